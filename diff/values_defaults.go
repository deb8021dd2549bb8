package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// isEmpty reports whether a default is one that templates take for no value at all.
func isEmpty(s *model.Setting) bool {
	return slices.Contains([]model.Value{"", "null", `""`, "[]", "{}", "false"}, s.Default) &&
		!slices.ContainsFunc(s.Keys, func(k *model.Setting) bool { return !isEmpty(k) })
}

// compareDefaults compares the defaults of a key. Those of a map are its members'.
func (v valuesWalker) compareDefaults(p valuePair) {
	from, to := p.old.Default, p.new.Default
	if from == to || isEmpty(p.old) && isEmpty(p.new) || cmp.Or(from, "{}") == cmp.Or(to, "{}") || from.Text() == to.Text() {
		return
	}
	f := &finding{situation: defaultChanged, old: string(from), new: string(to), message: valueMessage("default", string(from), string(to))}
	if isImageVersion(p.path, from, to) {
		f.situation, f.cause = imageUpdated, imageCause
		f.nameless = &wording{message: nowHas.with(" a new image version as the default.")}
	}
	v.report(p, f)
}

// imageCause is the cause of every new image tag and digest.
const imageCause = "images"

var (
	versionKey = lazyregexp.New(`(?i)(^|[a-z_-])(tag|digest|sha|sha256)([A-Z]\w*)?$`)
	imageName  = lazyregexp.New(`^([\w.-]+(?::\d+)?/[\w./-]+|[\w.-]+)(:\w[\w.-]*)?(@sha256:[0-9a-f]+)?$`)
)

// isImageVersion reports whether all that a new default changes is the tag or the digest of an image.
func isImageVersion(path []string, from, to model.Value) bool {
	if strings.ContainsAny(string(from+to), "[{") {
		return false
	}
	name := path[len(path)-1]
	aboutImage := slices.ContainsFunc(path, func(step string) bool { return strings.Contains(strings.ToLower(step), "image") })
	if name == "tag" || name == "digest" || aboutImage && (versionKey().MatchString(name) || strings.HasSuffix(strings.ToLower(name), "version")) {
		return true
	}
	was, is := imageName().FindStringSubmatch(from.Text()), imageName().FindStringSubmatch(to.Text())
	return aboutImage && was != nil && is != nil && was[1] == is[1]
}
