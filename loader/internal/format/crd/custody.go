package crd

import (
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/model"
)

// Describe tells a chart what Helm does with its CRDs on an upgrade, and which of them were not read. Helm deletes the
// managed ones once the templates no longer render them, and leaves alone those that are installed once. Of the rest,
// only rendering can tell.
func (b *Bundle) Describe(api *model.API) {
	chart := api.Chart
	for _, file := range b.unread {
		chart.UnreadKinds = append(chart.UnreadKinds, file.kinds...)
		api.Unexamined = append(api.Unexamined, file.Unexamined)
	}
	for _, kind := range api.Kinds {
		own := slices.DeleteFunc(slices.Clone(b.entries), func(e *entry) bool { return !strings.HasPrefix(kind.Key, e.plural+"/") })
		switch {
		case len(own) == 0:
		case !slices.ContainsFunc(own, func(e *entry) bool { return e.place != Rendered || e.mayBeKept }):
			chart.Managed = append(chart.Managed, kind.Name)
		case !slices.ContainsFunc(own, func(e *entry) bool { return e.place != Installed }):
			chart.InstalledOnce = append(chart.InstalledOnce, kind.Name)
		}
	}
}

// unreadFile is a template of a chart whose CRDs only rendering can show.
type unreadFile struct {
	model.Unexamined
	// kinds holds the names of those CRDs' kinds, and perhaps others.
	kinds []string
}

var kindLine = lazyregexp.New(`(?m)\bkind: *["']?(\w+)`)

func newUnreadFile(f *files.File, text []byte) *unreadFile {
	file := &unreadFile{Unexamined: model.Unexamined{
		What: "the CRDs in " + path.Base(f.Path), File: f.Display, Digest: kube.Digest(text),
		Why: "Template actions shape their schemas or their names. To compare them, pipe in the output of `helm template --include-crds`.",
	}}
	for _, m := range kindLine().FindAllSubmatch(text, -1) {
		file.kinds = append(file.kinds, string(m[1]))
	}
	return file
}

// keepFullestVariants leaves one of the variants of a CRD among which a chart's values choose: the longest, since the
// others are commonly the same without descriptions or without a schema.
func (b *Bundle) keepFullestVariants() {
	fullest := map[string]*entry{}
	for _, e := range b.entries {
		if other := fullest[e.plural]; other == nil || e.specLength() > other.specLength() {
			fullest[e.plural] = e
		}
	}
	b.entries = slices.DeleteFunc(b.entries, func(e *entry) bool {
		other := fullest[e.plural]
		return e != other && e.place >= Rendered && other.place >= Rendered
	})
}
