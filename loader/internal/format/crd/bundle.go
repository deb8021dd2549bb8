package crd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Bundle gathers the CRDs of one release from any number of files. The zero value is empty.
type Bundle struct {
	definitions []definition
	others      int
	unread      []*unreadFile
	// kustomized says that a kustomization lies among the files, so that a partial CRD is a patch.
	kustomized bool
}

// Add reads some files of an input.
func (b *Bundle) Add(ctx context.Context, in *input.Input, list []*files.File, place Place) error {
	return b.AddChart(ctx, in, list, place, nil)
}

// AddChart is [Bundle.Add] for files whose templates have defaults, such as whether a version is served.
func (b *Bundle) AddChart(ctx context.Context, in *input.Input, list []*files.File, place Place, defaults *document.Node) error {
	sources := make([]source, len(list))
	err := kube.EachText(ctx, list, func(i int, text []byte) (err error) {
		sources[i], err = readSource(in, list[i], string(text), place, defaults)
		if _, tooBig := errors.AsType[*limit.Error](err); err != nil && !tooBig && place >= Rendered && bytes.Contains(text, []byte("{{")) {
			// The chart's values and its other CRDs are still worth comparing.
			sources[i], err = source{unread: newUnreadFile(list[i], string(text))}, nil
		}
		for j := range sources[i].definitions {
			sources[i].definitions[j].mayBeKept = place == Rendered && strings.Contains(string(text), "helm.sh/resource-policy")
		}
		return err
	})
	if err != nil {
		return err
	}
	for i, src := range sources {
		for _, d := range src.definitions {
			// A chart may keep variants of a CRD, among which its values choose.
			d.place, d.templated = place, d.templated || place == Rendered || place == Stray
			b.definitions = append(b.definitions, d)
		}
		if src.unread != nil {
			b.unread = append(b.unread, src.unread)
		}
		b.others += src.others
		b.kustomized = b.kustomized || strings.HasPrefix(strings.ToLower(path.Base(list[i].Path)), "kustomization")
	}
	return nil
}

// Build adds the kinds to a release, with notes on what was left out.
func (b *Bundle) Build(api *model.API) error {
	b.keepFullestVariants()
	seen := map[string]definition{}
	for _, d := range b.definitions {
		if b.kustomized && d.isPatch() {
			api.Unexamined = append(api.Unexamined, model.Unexamined{
				What: "the patch " + path.Base(d.file), File: d.file, Line: int(d.node.Line), Digest: d.node.JSON(),
				Why: "Kustomize patches are not applied. Pipe in the output of `kustomize build` to compare the result.",
			})
			continue
		}
		kinds, err := d.kinds()
		if err != nil {
			return err
		}
		// Two CRDs clash if they share either name, which differ in their form and so can share a map.
		names := []string{d.qualified("kind"), d.qualified("plural")}
		if i := slices.IndexFunc(names, func(name string) bool { return seen[name].node != nil }); i >= 0 {
			if first := seen[names[i]]; !first.equal(d) {
				return d.errorf(d.node, "%s is defined twice with different content, here and in %s:%d",
					names[i], first.file, first.node.Line)
			}
			continue
		}
		seen[names[0]], seen[names[1]] = d, d
		api.Kinds = append(api.Kinds, kinds...)
	}
	for _, kind := range api.Kinds {
		api.Types = append(api.Types, kind.Input, kind.Output)
	}
	if b.others > 0 {
		api.Notes = append(api.Notes, count(b.others, "document that is not a CRD was", "documents that are not CRDs were")+" skipped.")
	}
	return nil
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// version returns the release that all the CRDs state, if they agree.
func (b *Bundle) version() string {
	version := b.definitions[0].release()
	if slices.ContainsFunc(b.definitions, func(d definition) bool { return d.release() != version }) {
		return ""
	}
	return version
}
