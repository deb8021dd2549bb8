package fix

import (
	"maps"
	"slices"
	"unicode/utf16"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
)

// describe returns the edits of each proposal that was kept, as a report gives them. all is the code with all of them.
func (r *round) describe(all *edited) map[*proposal]*diff.Fix {
	if r.After.Chart != nil {
		return r.describeValues(all)
	}
	fixes := map[*proposal]*diff.Fix{}
	for _, p := range r.kept {
		if first := p.parts[0]; len(p.parts) == 1 && len(first.edits) > 0 && first.renames == nil && first.move == nil {
			fixes[p] = &diff.Fix{Edits: first.file.reported(first.file.asLines(first.edits))}
			continue
		}
		files, _ := r.apply([]*proposal{p}) // What can be made only beside others is not described.
		fixes[p] = r.fixOf(slices.Collect(maps.Keys(files)), files)
	}
	return fixes
}

// describeValues gives one fix to all the proposals that share a file, or a layer of their values. Made one by one, two
// moves would each write the parent that they share.
func (r *round) describeValues(all *edited) map[*proposal]*diff.Fix {
	// Each file leads to another of its group, and so at last to the one that stands for the group.
	links := map[string]string{}
	groupOf := func(name string) string {
		for links[name] != "" {
			name = links[name]
		}
		return name
	}
	for _, p := range r.kept {
		names := slices.Clone(all.layers[p.mends[0].changeKey()])
		for _, part := range p.parts {
			names = append(names, part.file.name)
		}
		for _, name := range names {
			if from, to := groupOf(name), groupOf(names[0]); from != to {
				links[from] = to
			}
		}
	}
	groups := map[string][]string{}
	for name := range all.files {
		groups[groupOf(name)] = append(groups[groupOf(name)], name)
	}
	shared, fixes := map[string]*diff.Fix{}, map[*proposal]*diff.Fix{}
	for group, names := range groups {
		shared[group] = r.fixOf(names, all.files)
	}
	for _, p := range r.kept {
		fixes[p] = shared[groupOf(p.parts[0].file.name)]
	}
	return fixes
}

// fixOf returns the edits that give some files their new content.
func (r *round) fixOf(names []string, edited map[string]*edit.File) *diff.Fix {
	fix := &diff.Fix{}
	for _, name := range slices.Sorted(slices.Values(names)) {
		f, err := r.open(name)
		if err != nil {
			return nil
		}
		fix.Edits = append(fix.Edits, f.reported(edit.Between(f.Text, edited[name].Text))...)
	}
	return fix
}

// asLines turns edits into those of whole lines, as [edit.Between] finds them. It looks only at the lines that they span,
// since a long file may have thousands of proposals.
func (f *file) asLines(edits []edit.Edit) []edit.Edit {
	start, end := len(f.Text), 0
	for _, e := range edits {
		start, end = min(start, f.LineStart(e.Start)), max(end, f.NextLine(e.End))
	}
	shifted := func(edits []edit.Edit, by int) (all []edit.Edit) {
		for _, e := range edits {
			e.Start, e.End = e.Start+by, e.End+by
			all = append(all, e)
		}
		return all
	}
	text, _ := edit.Apply(f.Text[start:end], shifted(edits, -start)) // They were kept, so they do not clash.
	return shifted(edit.Between(f.Text[start:end], text), start)
}

// reported gives edits their lines and columns.
func (f *file) reported(edits []edit.Edit) (all []diff.Edit) {
	column := func(at int) int { return len(utf16.Encode([]rune(f.Text[f.LineStart(at):at]))) + 1 }
	for _, e := range edits {
		all = append(all, diff.Edit{
			File: f.name, Line: f.Line(e.Start), Column: column(e.Start), EndLine: f.Line(e.End), EndColumn: column(e.End), Text: e.Text,
		})
	}
	return all
}
