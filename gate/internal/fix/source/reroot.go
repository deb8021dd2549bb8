package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// addedImport identifies an import that a renaming adds.
type addedImport struct {
	path string
	// beside is the specifier that it follows, if it serves only the uses of that one.
	beside *syntax.Node
}

// importFor returns the import of a path that a use needs. One inside a function, or of a type alone, is of no use to
// the rest of the file.
func (r *renamer) importFor(ref reference, names []string) addedImport {
	needed := addedImport{path: strings.Join(names, " ")}
	if specifier := ref.path[0].node; !r.isGlobal(specifier) || r.importsType(ref) {
		needed.beside = specifier
	}
	return needed
}

// bindingOf returns the name under which a use can reach a path, if an import gives it one.
func (r *renamer) bindingOf(ref reference, names []string) string {
	needed := r.importFor(ref, names)
	if !r.isGlobal(ref.path[0].node) {
		return r.added[needed] // A function may import for itself what the file imports only for the type checker.
	}
	if name := r.bindings[needed.path]; name != nil && r.serves(name, ref) {
		return name.Text
	}
	return r.added[needed]
}

// serves reports whether a global name has its value wherever the import that a use started from has one. It may instead
// be there for the type checker alone, or only further down.
func (f *File) serves(name *syntax.Node, ref reference) bool {
	for n := name; n != nil; n = f.parents[n] {
		if n.Op == syntax.If || n.Op == syntax.Try {
			return false
		}
	}
	return name.Start < ref.node.Start && (f.importsType(ref) || !f.importsType(reference{path: f.pathOf(name)}))
}

// globalBindings returns, by the paths that they stand for, the names that hold in all of the file.
func (f *File) globalBindings() map[string]*syntax.Node {
	bindings := map[string]*syntax.Node{}
	for _, n := range slices.Backward(f.nodes) {
		if !f.isTarget(n) || n.Text == "" || n.Text == "_" || f.only(n) == nil || !f.isGlobal(n) {
			continue
		}
		hides := func(other *syntax.Node) bool { return other.Var != n.Var }
		if p := f.pathOf(n); p != nil && !slices.ContainsFunc(f.named[n.Text], hides) {
			bindings[strings.Join(p.names(), " ")] = n
		}
	}
	return bindings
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
		standsAlone := ref.own == 0 && r.onlyStandsAlone(ref.root)
		mustStay := standsAlone && r.hasUnseenMention(ref.root.Text)
		if local = r.bindingOf(ref, target[:depth]); local == "" || mustStay && local != ref.root.Text {
			if local = ""; mustStay || standsAlone && ref.root.Text == target[depth-1] {
				local = ref.root.Text // Every use leaves the old import, so its name is free.
			}
			var err error
			if local, err = r.addImport(ref, target[:depth], local); err != nil {
				return err
			}
		}
		r.left[ref.root.Var]++
	}
	text := strings.Join(append([]string{local}, target[depth:]...), ".")
	if !strings.HasPrefix(r.Text[ref.root.Start:], ref.root.Text) {
		written := append([]string{ref.root.Text}, ref.path.names()[len(ref.path)-ref.own:]...)
		return r.replaceName(ref.root.Span, strings.Join(written, "."), text)
	}
	switch {
	case text == ref.root.Text:
	case r.isKeyToo(ref.root):
		text = ref.root.Text + ": " + text
	case r.isExportedAsItIs(ref.root):
		text += " as " + ref.root.Text
	}
	r.replace(ref.root.Start, ref.node.End, text)
	return nil
}

// onlyStandsAlone reports whether a name is imported, and no use of it goes on to a part or gives it another name.
func (r *renamer) onlyStandsAlone(name *syntax.Node) bool {
	p := r.pathOf(name)
	return r.importedAs(p[len(p)-1]) != nil && !slices.ContainsFunc(r.references[name.Var], func(ref *syntax.Node) bool {
		return r.parents[ref].Op == syntax.Attr || r.nameGivenTo(ref) != nil
	})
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
	if r.importsType(ref) {
		line = strings.Replace(line, "import", "import type", 1)
	}
	r.replace(int32(last), int32(last), r.LineBreak()+r.Text[r.LineStart(first):first]+line)
	r.added[r.importFor(ref, target)] = local
	return local, nil
}
