package source

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// Renaming says which dotted names become which.
type Renaming struct {
	// To returns the names that a path is to have, or nil if it stays.
	To func(names []string) []string
	// Exported reports whether another file may take a name from this one, so that it has to stay.
	Exported func(name string) bool
}

// Rename returns the edits after which each use of a path stands for its new one.
//
// Where all uses through a step agree on its new name, the step is respelled, be it in an import or in an expression.
// Any other use gets an import of its own, and an import that is left without a use goes.
func (f *File) Rename(to Renaming) ([]edit.Edit, error) {
	r := renamer{File: f, Renaming: to, wishes: map[step]map[string]bool{}, added: map[string]string{}, left: map[*syntax.Variable]int{}}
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
		if r.canRespell(ref, targets[i]) {
			r.respell(ref.path, targets[i])
		} else if err := r.reroot(ref, targets[i]); err != nil {
			return nil, err
		}
	}
	err := r.dropUnusedImports()
	return r.edits, err
}

type renamer struct {
	*File
	Renaming
	// wishes holds for each step the names that the uses through it want it to have.
	wishes map[step]map[string]bool
	// added holds the local names of the imports that were added, by their paths.
	added map[string]string
	// left counts the uses that no longer start from each variable.
	left  map[*syntax.Variable]int
	edits []edit.Edit
}

func (r *renamer) replace(start, end int32, text string) {
	r.edits = append(r.edits, edit.Edit{Start: int(start), End: int(end), Text: text})
}

func (r *renamer) canRespell(ref reference, target []string) bool {
	if len(target) != len(ref.path) {
		return false
	}
	for i, s := range ref.path {
		if s.name == target[i] {
			continue
		}
		if len(r.wishes[s]) > 1 || r.importedAs(s) != nil && r.bindingOf(target[:i+1]) != "" {
			return false
		}
	}
	return true
}

func (r *renamer) respell(p path, target []string) {
	for i, s := range p {
		if s.name == target[i] {
			continue
		}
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
		r.replace(span.Start, span.End, text)
	}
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
	name := r.nameGivenTo(s.node)
	if name == nil || name.Text != s.name || name.Start < s.node.NameSpan.Start || name.End > s.node.NameSpan.End {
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
	isShorthand := func(ref *syntax.Node) bool {
		parent := r.parents[ref]
		return parent.Op == syntax.Pair && parent.NameSpan == ref.Span
	}
	// Python may name a class in a string, as an annotation or in __all__.
	inString := regexp.MustCompile(`["'](\w+\[)*` + regexp.QuoteMeta(name.Text) + `[.\]"']`)
	return !r.Exported(name.Text) && !r.isTaken(to) && !inString.MatchString(r.Text) &&
		!slices.ContainsFunc(r.references[name.Var], isShorthand)
}

func (r *renamer) isTaken(name string) bool {
	for _, local := range r.added {
		if local == name {
			return true
		}
	}
	return slices.ContainsFunc(r.nodes, func(n *syntax.Node) bool { return n.Op == syntax.Name && n.Text == name })
}

// bindingOf returns the name that an import at the top of the file gives to a path, if any.
func (r *renamer) bindingOf(names []string) string {
	for _, n := range r.nodes {
		if r.isTarget(n) && n.Text != "" && r.only(n) != nil && slices.Equal(r.pathOf(n).names(), names) && r.isGlobal(n) {
			return n.Text
		}
	}
	return r.added[strings.Join(names, " ")]
}

func (f *File) isGlobal(n *syntax.Node) bool {
	for ; n != nil; n = f.parents[n] {
		if n.Op == syntax.Func || n.Op == syntax.Class {
			return false
		}
	}
	return true
}

// reroot writes a use anew: from the variable that it starts with if the new path lies below that, or else from an
// import of the new module.
func (r *renamer) reroot(ref reference, target []string) error {
	if name := r.nameGivenTo(ref.node); name != nil && r.importedAs(ref.path[len(ref.path)-1]) != nil {
		// A name that is imported and never read: it may be there for other files.
		ref.root, ref.own = name, 0
		_, err := r.addImport(ref, target, name.Text)
		r.left[name.Var] = 0
		return err
	}
	if ref.root.Op != syntax.Name || ref.root.Text == "" {
		return layout.ErrLayout
	}
	depth, local := len(ref.path)-ref.own, ref.root.Text
	if r.style.flat || depth >= len(target) || !slices.Equal(ref.path.names()[:depth], target[:depth]) {
		depth = max(len(target)-ref.own, 1)
		if local = r.bindingOf(target[:depth]); local == "" {
			var err error
			if local, err = r.addImport(ref, target[:depth], ""); err != nil {
				return err
			}
		}
		r.left[ref.root.Var]++
	}
	r.replace(ref.root.Start, ref.node.End, strings.Join(append([]string{local}, target[depth:]...), "."))
	return nil
}

// addImport imports a path on the line after the import that a use started from, and returns its local name.
func (r *renamer) addImport(ref reference, target []string, local string) (string, error) {
	specifier := ref.path[0].node
	first, last := r.statementAround(specifier)
	// The package is spelled as the file spells it. In Go that is the whole path of its root.
	_, steps := r.language.Split(specifier.Text)
	root, found := strings.CutSuffix(specifier.Text, strings.Join(append([]string{""}, steps...), r.style.separator))
	if !found || len(target) < 2 || r.style.importLine == nil || first < 0 {
		return "", layout.ErrLayout
	}
	step := target[len(target)-1]
	if local == "" {
		local = step
		for n := 2; r.isTaken(local); n++ {
			local = step + strconv.Itoa(n)
		}
	}
	module := strings.Join(append([]string{root}, target[1:len(target)-1]...), r.style.separator)
	line := r.style.importLine(r.Text[first:last], module, step, local)
	r.replace(int32(last), int32(last), r.LineBreak()+r.Text[r.LineStart(first):first]+line)
	r.added[strings.Join(target, " ")] = local
	return local, nil
}
