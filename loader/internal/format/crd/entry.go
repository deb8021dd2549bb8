package crd

import (
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// entry is a definition that has been converted. It does without the parsed document, which is several times as large.
type entry struct {
	file string
	line int32
	// kind and plural are the CRD's names with its group: "Widget.example.com", "widgets.example.com".
	kind, plural string
	release      string
	place        Place
	// mayBeKept says that its template speaks of the policy by which Helm keeps an object.
	mayBeKept bool

	// kinds are its versions, unless it has a fault. That counts only if the definition turns out to be needed.
	kinds []*model.Kind
	fault error
	// asPatch is what to say of a partial CRD if it lies beside a kustomization. It is nil for a whole one.
	asPatch *model.Unexamined
	// definition gets the document back, for the rare CRD that has to be held against another of its name.
	definition func() (definition, error)
}

func newEntry(d definition, place Place) *entry {
	e := &entry{file: d.file, line: d.node.Line, kind: d.qualified("kind"), plural: d.qualified("plural"), release: d.release(), place: place}
	e.kinds, e.fault = d.kinds()
	if d.isPatch() {
		e.asPatch = &model.Unexamined{
			What: "the patch " + path.Base(d.file), File: d.file, Line: int(d.node.Line), Digest: d.node.JSON(),
			Why: "Kustomize patches are not applied. Pipe in the output of `kustomize build` to compare the result.",
		}
	}
	return e
}

// copyAs returns the entry of the same definition in the other release. The two share their types, so a comparison
// finds nothing in those and never asks for their locations. Only the kinds get the file's name.
func (e *entry) copyAs(file string) *entry {
	own := new(*e)
	own.file, own.kinds = file, slices.Clone(e.kinds)
	for i, kind := range e.kinds {
		own.kinds[i] = new(*kind)
		own.kinds[i].Location.File = file
	}
	return own
}

// checkRepeats refuses an entry that shares a name with an earlier one, and declares something else.
func (e *entry) checkRepeats(first *entry, name string) error {
	earlier, err := first.definition()
	if err != nil {
		return err
	}
	d, err := e.definition()
	if err != nil || earlier.equal(d) {
		return err
	}
	return d.errorf(d.node, "%s is defined twice with different content, here and in %s:%d", name, first.file, first.line)
}

// specLength tells the variants of a CRD apart by how much they say.
func (e *entry) specLength() int {
	d, err := e.definition()
	if err != nil {
		return 0 // checkRepeats reports it.
	}
	return len(d.spec().JSON())
}
