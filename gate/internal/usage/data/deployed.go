package data

import (
	"context"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Deployed is what a user's data files say as a whole: the manifests with their patches, and the values of each release.
type Deployed struct {
	documents []use.Document
	releases  []*gitops.Release
	loose     []looseValues
	unread    []model.Unexamined
	// moved, if set, are the only releases that count.
	moved []*gitops.Release
}

// looseValues is a document that no tool is seen to use.
type looseValues struct {
	*gitops.Release
	// named says that the user gave this very file, and likely that it is values by that or by its name.
	named, likely bool
}

// Gather reads the files together. shown gives the name for reports of a file that only the source knows.
func Gather(ctx context.Context, source files.Source, shown func(string) string, read []*File) (*Deployed, error) {
	d := &Deployed{}
	set, names := &files.Set{Source: source}, map[string]string{}
	var paths []string
	for _, f := range read {
		d.documents = append(d.documents, f.Documents...)
		set.Add(f.path, f.raw, f.docs)
		paths, names[f.path] = append(paths, f.path), f.name
	}
	repository, err := gitops.Read(ctx, set, paths)
	if err != nil {
		return nil, err
	}
	rename := func(file string) string {
		if _, known := names[file]; !known && file != "" {
			names[file] = shown(file)
		}
		return names[file]
	}

	converter, seen := newConverter(rename), map[*tree.Value]bool{}
	for _, o := range repository.Objects {
		if !seen[o.Value] && o.KnownAt("kind") != "" {
			seen[o.Value], d.documents = true, append(d.documents, converter.manifest(o))
		}
	}
	for _, release := range gitops.Distinct(repository.Releases) {
		d.releases = append(d.releases, release.WithFileNames(rename))
	}
	for _, entry := range repository.Unread {
		entry.File = rename(entry.File)
		d.unread = append(d.unread, entry)
	}
	for _, f := range read {
		for _, doc := range f.docs {
			if !repository.Claims(f.path) && doc.Is(document.Object) && (doc.Get("apiVersion") == nil || doc.Get("kind") == nil) {
				release := gitops.FromValuesFile(doc).WithFileNames(rename)
				d.loose = append(d.loose, looseValues{release, f.named, f.named || saysValues(path.Base(f.name))})
			}
		}
	}
	return d, nil
}

// WithMoved returns the same for a bump that moved these releases.
func (d *Deployed) WithMoved(releases []*gitops.Release) *Deployed {
	narrowed := *d
	narrowed.moved = releases
	return &narrowed
}

// Moved returns the releases of [Deployed.WithMoved], or nil.
func (d *Deployed) Moved() []*gitops.Release { return d.moved }

// AsTheyAreNow returns some releases with the values that these files give them, which may have been edited since.
func (d *Deployed) AsTheyAreNow(releases []*gitops.Release) []*gitops.Release {
	releases = slices.Clone(releases)
	for i, r := range releases {
		if found := r.Among(d.releases); found != nil {
			current := *found
			current.Before, releases[i] = r.Before, &current
		}
	}
	return releases
}

// Documents returns what to hold against two releases of an API.
func (d *Deployed) Documents(before, after *model.API) []use.Document {
	documents := slices.Clone(d.documents)
	converter := newConverter(func(file string) string { return file })
	for _, r := range d.Releases(before, after) {
		// Whatever is missing may be in the part that could not be read.
		values := converter.value(r.Values, len(r.Unread) > 0)
		documents = append(documents, use.Document{Role: use.ReleaseValues, At: r.Values.At, Value: values})
	}
	return documents
}

// Unread returns the files that bear on two releases of an API, and could not be read.
func (d *Deployed) Unread(before, after *model.API) []model.Unexamined {
	var unread []model.Unexamined
	if !before.Conventions.Generated {
		unread = slices.Clone(d.unread)
	}
	for _, r := range d.Releases(before, after) {
		for _, entry := range r.Unread {
			if !slices.Contains(unread, entry) {
				unread = append(unread, entry)
			}
		}
	}
	return unread
}
