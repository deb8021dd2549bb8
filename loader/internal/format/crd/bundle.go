package crd

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Bundle gathers the CRDs of one release from any number of files. The zero value is empty.
type Bundle struct {
	entries []*entry
	others  int
	unread  []*unreadFile
	// kustomized says that a kustomization lies among the files, so that a partial CRD is a patch.
	kustomized bool
}

// Add reads some files of an input.
func (b *Bundle) Add(ctx context.Context, in *input.Input, list []*files.File, place Place) error {
	return b.AddChart(ctx, in, list, place, nil)
}

// AddChart is [Bundle.Add] for files whose templates have defaults, such as whether a version is served.
func (b *Bundle) AddChart(ctx context.Context, in *input.Input, list []*files.File, place Place, defaults *document.Node) error {
	found, err := reading{in, place, defaults}.all(ctx, list)
	if err != nil {
		return err
	}
	for _, file := range found {
		b.entries = append(b.entries, file.entries...)
		if file.unread != nil {
			b.unread = append(b.unread, file.unread)
		}
		b.others += file.others
	}
	b.kustomized = b.kustomized || slices.ContainsFunc(list, func(f *files.File) bool {
		return strings.HasPrefix(strings.ToLower(path.Base(f.Path)), "kustomization")
	})
	return nil
}

// Build adds the kinds to a release, with notes on what was left out.
func (b *Bundle) Build(api *model.API) error {
	b.keepFullestVariants()
	seen := map[string]*entry{}
	for _, e := range b.entries {
		if b.kustomized && e.asPatch != nil {
			api.Unexamined = append(api.Unexamined, *e.asPatch)
			continue
		}
		if e.fault != nil {
			return e.fault
		}
		// Two CRDs clash if they share either name, which differ in their form and so can share a map.
		names := []string{e.kind, e.plural}
		if i := slices.IndexFunc(names, func(name string) bool { return seen[name] != nil }); i >= 0 {
			if err := e.checkRepeats(seen[names[i]], names[i]); err != nil {
				return err
			}
			continue
		}
		seen[e.kind], seen[e.plural] = e, e
		api.Kinds = append(api.Kinds, e.kinds...)
	}
	for _, kind := range api.Kinds {
		api.Types = append(api.Types, kind.Input, kind.Output)
	}
	if b.others > 0 {
		what := english.Plural(b.others, "document that is not a CRD was", "documents that are not CRDs were")
		api.Notes = append(api.Notes, fmt.Sprintf("%d %s skipped.", b.others, what))
	}
	return nil
}

// version returns the release that all the CRDs state, if they agree.
func (b *Bundle) version() string {
	version := b.entries[0].release
	if slices.ContainsFunc(b.entries, func(e *entry) bool { return e.release != version }) {
		return ""
	}
	return version
}
