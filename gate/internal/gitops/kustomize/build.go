// Package kustomize works out the objects that a kustomization stands for: its resources, with its generators, patches
// and replacements applied. It runs nothing and fetches nothing, and every value keeps the line on which it was written.
//
// It does what decides which values an object has. Images, replica counts and the hashes of names are left as they are.
package kustomize

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/limit"
)

// Result is what a build gives.
type Result struct {
	Objects []Object
	// Charts are the entries of helmCharts.
	Charts []Chart
	// Remotes are the resources and components that are given by an address.
	Remotes []*tree.Value
	// Faults are the references that could not be followed.
	Faults []Fault
	// Files are those that the build read as kustomizations, objects or patches.
	Files map[string]bool
}

// Chart is a chart that a kustomization renders.
type Chart struct {
	Entry *tree.Value
	// Dir is the kustomization's folder, and Home the one in which it looks for copies of charts.
	Dir, Home string
	// Namespace is the kustomization's.
	Namespace string
}

// Fault is a reference to a file that cannot be read.
type Fault struct {
	Reference *tree.Value
	Err       error
}

// Builder builds the kustomizations of one repository, each once.
type Builder struct {
	files *files.Set
	built map[string]*Result
	// active holds the folders that are being built, so that one which takes itself in is noticed.
	active map[string]bool
	// steps counts the resources that were taken in. Components that take each other in twice over double it each time.
	steps int64
}

// NewBuilder returns a builder that reads from a set of files.
func NewBuilder(set *files.Set) *Builder {
	return &Builder{files: set, built: map[string]*Result{}, active: map[string]bool{}}
}

var fileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsKustomization reports whether a file is one, by its name.
func IsKustomization(name string) bool { return slices.Contains(fileNames, path.Base(name)) }

// fileIn returns the kustomization of a folder, or "".
func (b *Builder) fileIn(dir string) string {
	for _, name := range fileNames {
		// Some people give this name to a Kustomization of Flux, which is an object like any other.
		if name = path.Join(dir, name); b.files.Exists(name) && b.files.First(name).Get("spec") == nil {
			return name
		}
	}
	return ""
}

// Build returns what a folder stands for, which the caller must not change. As in Flux, a folder without a
// kustomization stands for all the YAML below it.
func (b *Builder) Build(dir string) *Result {
	if r := b.built[dir]; r != nil {
		return r
	}
	r := &Result{Files: map[string]bool{}}
	b.active[dir] = true
	if name := b.fileIn(dir); name != "" {
		b.include(r, name)
	} else {
		b.addFolder(r, dir)
	}
	delete(b.active, dir)
	b.built[dir] = r
	return r
}

// BuildWith is [Builder.Build] with more of a kustomization laid over it, as Flux and Argo CD do.
func (b *Builder) BuildWith(dir string, more *tree.Value) *Result {
	r := &Result{Files: map[string]bool{}}
	r.add(b.Build(dir))
	b.apply(r, more, dir)
	return r
}

func (r *Result) add(other *Result) {
	r.Objects, r.Charts = append(r.Objects, other.Objects...), append(r.Charts, other.Charts...)
	r.Remotes, r.Faults = append(r.Remotes, other.Remotes...), append(r.Faults, other.Faults...)
	maps.Copy(r.Files, other.Files)
}

func (r *Result) size() int64 {
	return int64(len(r.Objects) + len(r.Charts) + len(r.Remotes) + len(r.Faults))
}

func (r *Result) fail(reference *tree.Value, err error) {
	r.Faults = append(r.Faults, Fault{reference, err})
}

func (b *Builder) addFolder(r *Result, dir string) {
	built := map[string]bool{}
	for _, name := range b.files.Below(dir) {
		// The outermost folder with a kustomization speaks for all that is in it.
		owner := ""
		for at := path.Dir(name); at != dir && at != path.Dir(at); at = path.Dir(at) {
			if b.fileIn(at) != "" {
				owner = at
			}
		}
		switch ext := path.Ext(name); {
		case owner != "" && !built[owner] && !b.active[owner]:
			built[owner] = true
			r.add(b.Build(owner))
		case owner == "" && (ext == ".yaml" || ext == ".yml"):
			// A file that is no manifest is left to whoever reads the folder's other files.
			if docs, _ := b.files.Objects(name); slices.ContainsFunc(docs, func(doc *tree.Value) bool { return len(Objects(doc)) > 0 }) {
				r.addDocs(name, docs)
			}
		}
	}
}

func (r *Result) addDocs(name string, docs []*tree.Value) {
	r.Files[name] = true
	for _, doc := range docs {
		r.Objects = append(r.Objects, Objects(doc)...)
	}
}

// include applies the kustomization in a file to what has been gathered so far. That is nothing, unless it is a component.
func (b *Builder) include(r *Result, name string) {
	r.Files[name] = true
	b.apply(r, b.files.First(name), path.Dir(name))
}

func (b *Builder) apply(r *Result, k *tree.Value, dir string) {
	for _, resource := range slices.Concat(k.Get("resources").Items(), k.Get("bases").Items()) {
		b.addResource(r, resource, dir)
	}
	b.generate(r, k, dir)
	for _, component := range k.Get("components").Items() {
		b.addComponent(r, component, dir)
	}
	b.transform(r, k, dir)
}

// mostObjects bounds one build. Kustomizations that each take the next in twice would otherwise fill the memory.
const mostObjects = 50_000

var (
	errCycle   = errors.New("it takes itself in")
	errTooMany = fmt.Errorf("the kustomization has more than %d objects", mostObjects)
)

// follow returns the file or folder that a reference names, or false if it is not to be read.
func (b *Builder) follow(r *Result, reference *tree.Value, dir string) (string, bool) {
	name := path.Join(dir, reference.Text)
	b.steps++
	switch err := limit.Entries.Check(b.steps); {
	case err != nil:
		r.fail(reference, err)
	case r.size() > mostObjects:
		r.fail(reference, errTooMany)
	case reference.Text == "":
	case isRemote(reference.Text):
		r.Remotes = append(r.Remotes, reference)
	case b.active[name]:
		r.fail(reference, errCycle)
	default:
		return name, true
	}
	return "", false
}

func isRemote(reference string) bool {
	return strings.Contains(reference, "://") || strings.HasPrefix(reference, "git@") ||
		strings.HasPrefix(reference, "github.com/") || strings.Contains(reference, "?ref=") || strings.Contains(reference, "?version=")
}

func (b *Builder) addResource(r *Result, reference *tree.Value, dir string) {
	name, ok := b.follow(r, reference, dir)
	if !ok {
		return
	}
	docs, err := b.files.Objects(name)
	switch {
	case err == nil:
		r.addDocs(name, docs)
	case b.fileIn(name) != "" || len(b.files.Below(name)) > 0:
		r.add(b.Build(name))
	default:
		r.fail(reference, err)
	}
}

func (b *Builder) addComponent(r *Result, reference *tree.Value, dir string) {
	component, ok := b.follow(r, reference, dir)
	if !ok {
		return
	}
	name := b.fileIn(component)
	if name == "" {
		r.fail(reference, fmt.Errorf("%s: %w", path.Join(component, fileNames[0]), fs.ErrNotExist))
		return
	}
	b.active[component] = true
	b.include(r, name)
	delete(b.active, component)
}

// docsOf returns the documents of an entry that is either the name of a file or YAML written in place.
func (b *Builder) docsOf(r *Result, entry *tree.Value, dir string) []*tree.Value {
	if strings.ContainsAny(entry.Text, "\n{") {
		return r.inline(entry)
	}
	name := path.Join(dir, entry.Text)
	docs, err := b.files.Docs(name)
	if err != nil {
		r.fail(entry, err)
		return nil
	}
	r.Files[name] = true
	return docs
}

func (r *Result) inline(text *tree.Value) []*tree.Value {
	docs, err := text.Embedded()
	if err != nil {
		r.fail(text.WithText(text.Key), err)
	}
	return docs
}
