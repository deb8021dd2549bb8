package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// importedBy returns the assignments that the statement around a specifier makes to names.
func (f *File) importedBy(specifier *syntax.Node) (assignments []*syntax.Node) {
	statement := specifier
	for parent := f.parents[statement]; parent != nil && (parent.Op == syntax.Call || parent.Op == syntax.Assign); parent = f.parents[parent] {
		statement = parent
	}
	if statement.Op != syntax.Assign {
		return nil
	}
	if statement.Kids[0].Text != "" {
		return []*syntax.Node{statement}
	}
	// A pattern is a nameless variable for the whole, and then an assignment for each part.
	for _, n := range f.parents[statement].Kids {
		if n != statement && n.Op == syntax.Assign {
			assignments = append(assignments, n)
		}
	}
	return assignments
}

var (
	importStart = lazyregexp.New(`^\s*(from|import|const|let|var)\b|^\s*(\w+\s+)?"`)
	lineComment = lazyregexp.New(`\s(#|//).*`)
	closingLine = lazyregexp.New(`^\s*(#.*)?$`)
)

var typeKeyword = lazyregexp.New(`\btype[ \t]+$`)

// withTypeKeyword moves the start of an imported name to the keyword before it, as in TypeScript's {type BucketArgs}.
func (f *File) withTypeKeyword(start int) int {
	return start - len(typeKeyword().FindString(f.Text[f.LineStart(start):start]))
}

// importsType reports whether a use starts from an import that TypeScript leaves out of what it emits.
func (f *File) importsType(ref reference) bool {
	if start, _ := f.statementAround(ref.path[0].node); start >= 0 && strings.HasPrefix(f.Text[start:], "import type ") {
		return true
	}
	return slices.ContainsFunc(ref.path, func(s step) bool {
		start := int(s.node.NameSpan.Start)
		return s.node.Op == syntax.Attr && f.withTypeKeyword(start) < start
	})
}

// statementAround returns where the import around a specifier starts, and where its last line ends. The start is
// negative unless the statement has its lines to itself.
func (f *File) statementAround(specifier *syntax.Node) (start, end int) {
	start, end = int(specifier.Start), int(specifier.End)
	for _, assignment := range f.importedBy(specifier) {
		name := assignment.Kids[0]
		start, end = min(start, int(name.Start)), max(end, int(name.End))
	}
	// The brackets around a list of names may stand on lines of their own.
	count := func(bracket string) int {
		return strings.Count(lineComment().ReplaceAllString(f.Text[start:end], ""), bracket)
	}
	for start = f.LineStart(start); start > 0 && count("}") > count("{"); {
		start = f.LineStart(start - 1)
	}
	for end = f.LineEnd(end); end < len(f.Text) && count("(") > count(")"); {
		end = f.LineEnd(f.NextLine(end))
	}
	statement := f.Text[start:end]
	if _, rest, _ := strings.Cut(statement, ";"); !importStart().MatchString(statement) || !closingLine().MatchString(strings.Split(rest, "//")[0]) {
		return -1, end
	}
	return end - len(strings.TrimLeft(statement, " \t")), end
}

// dropUnusedImports removes the names that every use has left, and a statement that has no other.
func (r *renamer) dropUnusedImports() error {
	isUnused := func(assignment *syntax.Node) bool {
		v := assignment.Kids[0].Var
		left, ok := r.left[v]
		return ok && left == len(r.references[v])
	}
	specifiers := map[*syntax.Node]bool{}
	for v := range r.left {
		specifiers[r.pathOf(r.values[v][0])[0].node] = true
	}
	for _, specifier := range slices.Collect(maps.Keys(specifiers)) {
		all := r.importedBy(specifier)
		unused := slices.DeleteFunc(slices.Clone(all), func(n *syntax.Node) bool { return !isUnused(n) })
		for _, assignment := range unused {
			if name := assignment.Kids[0]; r.Exported(name.Text) && len(r.references[name.Var]) > 0 {
				return layout.ErrShared
			}
		}
		switch start, end := r.statementAround(specifier); {
		case len(unused) == 0:
		case start < 0:
			return layout.ErrLayout
		case len(unused) < len(all):
			r.dropNames(all, isUnused)
		case lineComment().MatchString(r.Text[start:end]):
			r.dropAllButComments(start, end)
		case r.LineStart(start) > 0:
			// The line break before it goes, since the imports that were added have theirs in front too.
			r.edits = append(r.edits, edit.Delete(r.LineEnd(r.LineStart(r.LineStart(start)-1)), end))
		default:
			r.dropFirstLine(end)
		}
	}
	return nil
}

// redirectBareImports lets Python's `import a.b` follow the uses of a.b once the last has left, since that module may be
// gone. The statement binds only a, so no use leads back to it. targets are the new names of refs, or nil.
func (r *renamer) redirectBareImports(refs []reference, targets [][]string) {
	for i, bare := range refs {
		if bare.node.Op != syntax.Import || r.parents[bare.node].Op != syntax.Seq || targets[i] != nil || len(bare.path) < 2 {
			continue
		}
		module := bare.path.names()
		isInside := func(names []string) bool { return layout.IsPrefix(module, names) }
		var successor []string
		stays := false
		for j, ref := range refs {
			switch names := ref.path.names(); {
			case j == i || !isInside(names):
			case targets[j] == nil || isInside(targets[j]):
				stays = true
			case successor == nil:
				// What follows the module has as many steps as before.
				successor = targets[j][:max(1, len(targets[j])-len(names)+len(module))]
			}
		}
		if successor != nil && !stays {
			r.replace(bare.node.Start, bare.node.End, strings.Join(successor, r.style.separator))
		}
	}
}

// dropAllButComments removes a statement, and leaves each of its comments on a line of its own.
func (r *renamer) dropAllButComments(start, end int) {
	comments := lineComment().FindAllString(r.Text[start:end], -1)
	for i, comment := range comments {
		comments[i] = strings.TrimSpace(comment)
	}
	r.replace(int32(start), int32(end), strings.Join(comments, r.LineBreak()+r.Text[r.LineStart(start):start]))
}

// dropFirstLine removes the statement that a file starts with, and the line break that follows it.
func (r *renamer) dropFirstLine(end int) {
	for i, e := range r.edits {
		if e.Start == end && e.End == end {
			r.edits[i] = edit.Edit{End: end, Text: strings.TrimPrefix(e.Text, r.LineBreak())}
			return
		}
	}
	r.edits = append(r.edits, edit.Delete(0, r.NextLine(end)))
}

// dropNames removes some of the names of an import, each with the comma and the space that lead to the next.
func (r *renamer) dropNames(all []*syntax.Node, isUnused func(*syntax.Node) bool) {
	start := func(i int) int {
		return r.withTypeKeyword(int(min(all[i].Kids[0].Start, all[i].Kids[1].NameSpan.Start)))
	}
	lastKept := len(all) - 1
	for isUnused(all[lastKept]) {
		lastKept--
	}
	for i, assignment := range all {
		end := int(assignment.Kids[0].End)
		switch {
		case !isUnused(assignment):
		case r.StartsLine(start(i)) && strings.Trim(r.Text[end:r.LineEnd(end)], ", ") == "":
			r.edits = append(r.edits, edit.Delete(r.LineStart(start(i)), r.NextLine(end)))
		case i < lastKept || r.StartsLine(start(i)) && strings.HasPrefix(r.Text[end:], ","):
			r.edits = append(r.edits, edit.Delete(start(i), len(r.Text)-len(strings.TrimLeft(r.Text[end:], ", "))))
		default:
			r.edits = append(r.edits, edit.Delete(len(strings.TrimRight(r.Text[:start(i)], ", ")), end))
		}
	}
}
