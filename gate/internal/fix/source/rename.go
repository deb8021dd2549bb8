package source

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Renaming says which dotted names become which.
type Renaming struct {
	// To returns the names that a path is to have, or nil if it stays.
	To func(names []string) []string
	// Exported reports whether another file may take a name from this one, so that it has to stay.
	Exported func(name string) bool
	// Declared reports whether another file declares a name that holds in this one too, as those of a Go package do.
	Declared func(name string) bool
}

// Rename returns the edits after which each use of a path stands for its new one.
//
// Where all uses through a step agree on its new name, the step is respelled, be it in an import or in an expression.
// Any other use gets an import of its own, and an import that is left without a use goes.
func (f *File) Rename(to Renaming) ([]edit.Edit, error) {
	r := renamer{
		File: f, Renaming: to, wishes: map[step]map[string]bool{}, added: map[addedImport]string{}, left: map[*syntax.Variable]int{},
		bindings: f.globalBindings(), respelled: map[step]bool{},
	}
	refs := f.pathReferences()
	targets := make([][]string, len(refs))
	for i, ref := range refs {
		names := ref.path.names()
		if targets[i] = to.To(names); len(targets[i]) == len(names) {
			names = targets[i]
		}
		for j, s := range ref.path {
			if r.wishes[s] == nil {
				r.wishes[s] = map[string]bool{}
			}
			r.wishes[s][names[j]] = true
		}
	}
	for i, ref := range refs {
		if targets[i] == nil {
			continue
		}
		var err error
		switch {
		case r.isEmbedded(ref):
			err = layout.ErrLayout
		case r.canRespell(ref, targets[i]):
			err = r.respell(ref.path, targets[i])
		default:
			err = r.reroot(ref, targets[i])
		}
		if err != nil {
			return nil, err
		}
	}
	r.renameConversions()
	r.redirectBareImports(refs, targets)
	err := r.dropUnusedImports()
	return r.edits, err
}

type renamer struct {
	*File
	Renaming
	// wishes holds for each step the names that the uses through it want it to have.
	wishes map[step]map[string]bool
	// respelled holds the steps that have their new names. Many uses may lead through one.
	respelled map[step]bool
	// bindings are the [File.globalBindings].
	bindings map[string]*syntax.Node
	// added holds the local names of the imports that were added.
	added map[addedImport]string
	// left counts the uses that no longer start from each variable.
	left  map[*syntax.Variable]int
	edits []edit.Edit
}

func (r *renamer) replace(start, end int32, text string) {
	r.edits = append(r.edits, edit.Edit{Start: int(start), End: int(end), Text: text})
}

// replaceName respells a name within a span. That is all of the span, except in one of Python's quoted annotations, whose
// parts have the span of the whole string.
func (r *renamer) replaceName(span textenc.Span, name, text string) error {
	found := regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`).FindAllStringIndex(r.textOf(span), -1)
	if len(found) != 1 {
		return layout.ErrLayout
	}
	r.replace(span.Start+int32(found[0][0]), span.Start+int32(found[0][1]), text)
	return nil
}

func (r *renamer) canRespell(ref reference, target []string) bool {
	if len(target) != len(ref.path) {
		return false
	}
	for i, s := range ref.path {
		if s.name == target[i] {
			continue
		}
		if len(r.wishes[s]) > 1 || r.importedAs(s) != nil && r.bindingOf(ref, target[:i+1]) != "" {
			return false
		}
	}
	return true
}

func (r *renamer) respell(p path, target []string) error {
	for i, s := range p {
		if s.name == target[i] || r.respelled[s] {
			continue
		}
		r.respelled[s] = true
		span, text := s.node.NameSpan, target[i]
		if s.node.Op != syntax.Attr {
			span.Start, span.End = r.placeInSpecifier(p, i)
		}
		if name := r.importedAs(s); name != nil && r.canRenameVariable(name, text) {
			for _, ref := range r.references[name.Var] {
				r.replace(ref.Start, ref.End, text)
			}
		} else if name != nil && s.node.Op != syntax.Attr {
			r.replace(s.node.Start, s.node.Start, s.name+" ")
		} else if name != nil {
			text += r.aliasKeyword(s.node) + s.name
		}
		if err := r.replaceName(span, s.name, text); err != nil {
			return err
		}
	}
	return nil
}

// placeInSpecifier finds a step in the text of its specifier, going back from the last.
func (r *renamer) placeInSpecifier(p path, i int) (start, end int32) {
	specifier := p[i].node
	text := r.textOf(specifier.Span)
	for _, s := range slices.Backward(p[i:]) {
		if s.node == specifier {
			text = text[:max(0, strings.LastIndex(text, s.name))]
		}
	}
	start = specifier.Start + int32(len(text))
	return start, start + int32(len(p[i].name))
}

// importedAs returns the variable that gets its name from a step, as with `from a import b`, or nil.
func (r *renamer) importedAs(s step) *syntax.Node {
	if parent := r.parents[s.node]; parent == nil || parent.Op != syntax.Assign {
		return nil
	}
	name := r.parents[s.node].Kids[0]
	if name.Op != syntax.Name || name.Text != s.name || name.Start < s.node.NameSpan.Start || name.End > s.node.NameSpan.End {
		return nil
	}
	return name
}

// aliasKeyword returns what gives an imported name another: "as" in an import, and a colon in a pattern.
func (r *renamer) aliasKeyword(imported *syntax.Node) string {
	if p := r.pathOf(imported); p[0].node.Op != syntax.Import || p[len(p)-2].node.Op == syntax.Attr {
		return ": "
	}
	return " as "
}

// canRenameVariable reports whether every mention of a variable is in sight, and the new name is free.
func (r *renamer) canRenameVariable(name *syntax.Node, to string) bool {
	mustStay := func(ref *syntax.Node) bool {
		return r.isKeyToo(ref) || r.isExportedAsItIs(ref) || r.textOf(ref.Span) != name.Text
	}
	scope := r.scopeOf(name)
	isMember := scope != nil && scope.Op == syntax.Class
	return r.only(name) != nil && !isMember && !r.Exported(name.Text) && !r.isTaken(to) &&
		!r.hasUnseenMention(name.Text) && !slices.ContainsFunc(r.references[name.Var], mustStay)
}

// isKeyToo reports whether a name is JavaScript's {name}, which stands for {name: name}.
func (f *File) isKeyToo(name *syntax.Node) bool {
	parent := f.parents[name]
	return parent.Op == syntax.Pair && parent.NameSpan == name.Span
}

// isExportedAsItIs reports whether a name is that of `export {name}`, by which other packages may know it.
// [syntax.NewFile] turns that statement into a Seq that keeps its Text.
func (f *File) isExportedAsItIs(name *syntax.Node) bool {
	parent := f.parents[name]
	return parent.Op == syntax.Seq && parent.Text == name.Text
}

// inRemark matches a line up to some point in a comment that no type checker reads.
var inRemark = lazyregexp.New(`(^|\s)(#|//)|^\s*(/\*|\*)[^{]*$`)

// hasUnseenMention reports whether the text has a name where the syntax tree has none: in the bound of a type parameter,
// in a type that a comment states, or in a string, as Python's cast and __all__ take one.
func (f *File) hasUnseenMention(name string) bool {
	if _, known := f.unseen[name]; !known {
		f.unseen[name] = f.findUnseenMention(name)
	}
	return f.unseen[name]
}

func (f *File) findUnseenMention(name string) bool {
	if regexp.MustCompile(`["'](\w+\[)*` + regexp.QuoteMeta(name) + `[.\]"']`).MatchString(f.Text) {
		return true
	}
	return slices.ContainsFunc(regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`).FindAllStringIndex(f.Text, -1), func(at []int) bool {
		if before := f.Text[f.LineStart(at[0]):at[0]]; inRemark().MatchString(before) && !strings.Contains(before, "# type:") {
			return false
		}
		holds := func(span textenc.Span) bool { return int(span.Start) <= at[0] && at[1] <= int(span.End) }
		return !slices.ContainsFunc(f.nodes, func(n *syntax.Node) bool {
			return holds(n.NameSpan) || (n.Op == syntax.Name || n.Op == syntax.String || n.Op == syntax.Import) && holds(n.Span)
		})
	})
}

func (r *renamer) isTaken(name string) bool {
	for _, local := range r.added {
		if local == name {
			return true
		}
	}
	return len(r.named[name]) > 0 || r.Declared(name)
}
