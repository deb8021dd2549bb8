package fix

import (
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/fix/source"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// proposal is some edits that are made together or not at all.
type proposal struct {
	mends []*finding
	parts []part
	// deprecatedBefore holds the fields of a successor that were deprecated in the kind that it replaces too. To meet
	// that deprecation is nothing new.
	deprecatedBefore map[*model.Field]bool
}

// part is what a proposal does to one file. Renames and moves are kept as such, and become edits only together with
// those of other proposals: two renames may share an import, and two moves a new parent.
type part struct {
	of      *proposal
	file    *file
	edits   []edit.Edit
	renames *renames
	move    *layout.Move
}

func (r *round) add(mends []*finding, parts ...part) *proposal {
	p := &proposal{mends: mends, parts: parts}
	for i := range parts {
		parts[i].of = p
	}
	r.proposals = append(r.proposals, p)
	return p
}

var errClash = errors.New("another edit is to the same place")

func partsByFile(proposals []*proposal) map[string][]part {
	byName := map[string][]part{}
	for _, p := range proposals {
		for _, part := range p.parts {
			byName[part.file.name] = append(byName[part.file.name], part)
		}
	}
	return byName
}

// apply returns the files that some proposals edit.
func (r *round) apply(proposals []*proposal) (map[string]*edit.File, error) {
	byName, files := partsByFile(proposals), map[string]*edit.File{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		f := r.files[name]
		text, err := r.editedText(f, byName[name])
		if err != nil {
			return nil, err
		}
		if text == f.Text {
			continue
		}
		if files[name], err = f.content.With(text); err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, errNotFound
	}
	return files, nil
}

func (r *round) editedText(f *file, parts []part) (string, error) {
	var edits []edit.Edit
	var tables []*renames
	moves := map[int][]layout.Move{}
	for _, p := range parts {
		edits = append(edits, p.edits...)
		if p.renames != nil {
			tables = append(tables, p.renames)
		}
		if p.move != nil {
			moves[p.move.Root] = append(moves[p.move.Root], *p.move)
		}
	}
	if len(tables) > 0 {
		renamed, err := f.program.Rename(source.Renaming{
			To: r.renamer(f, tables...), Exported: r.isExported,
			Declared: func(name string) bool { return f.program.Dialect == use.Go && r.declaredInGo(path.Dir(f.name))[name] },
		})
		if err != nil {
			return "", err
		}
		edits = append(edits, renamed...)
	}
	text, ok := edit.Apply(f.Text, edits)
	if !ok {
		return "", errClash
	}
	if len(moves) == 0 {
		return text, nil
	}
	tree, err := f.Tree, error(nil)
	if text != f.Text {
		tree, err = f.parse(text)
	}
	if err != nil || len(tree.Nodes) != len(f.Nodes) {
		// Moves find their objects by counting, so they wait for the next round.
		return "", errClash
	}
	// A move leaves the count alone for all that comes before it. Within one object, a part moves before its whole.
	for _, root := range slices.Backward(slices.Sorted(maps.Keys(moves))) {
		slices.SortStableFunc(moves[root], func(a, b layout.Move) int { return len(b.From) - len(a.From) })
		if tree, err = tree.Apply(slices.CompactFunc(moves[root], func(a, b layout.Move) bool { return slices.Equal(a.From, b.From) }), f.parse); err != nil {
			return "", err
		}
	}
	return tree.Text, nil
}
