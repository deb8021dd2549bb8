package source

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// declaration is a type that the code states for something that a value passes through.
type declaration struct {
	annotation *syntax.Node
	// within says that it is the type of a container around the value, and not of the value itself.
	within bool
}

func (t *tracer) declare(annotation *syntax.Node, keys []string) {
	// A function that declares no result has an opaque one.
	if annotation != nil && (annotation.Op != syntax.Opaque || len(annotation.Kids) > 0) {
		t.declared = append(t.declared, declaration{annotation, len(keys) > 0})
	}
}

// binds reports whether a declared type might refuse the value once it is edited: `enabled: bool = "true"`. A container
// may be of a type that takes anything, or of one from the package, which changes with the release.
func (t *tracer) binds(d declaration) bool {
	if !d.within {
		return !t.takesAnything(d.annotation)
	}
	if slices.Contains([]string{"dict", "Dict", "Mapping"}, d.annotation.Text) {
		return false
	}
	var allows func(*syntax.Node) bool
	allows = func(n *syntax.Node) bool {
		if n == nil || n.Op == syntax.Class {
			return false
		}
		p := t.pathOf(n)
		return t.takesAnything(n) || p != nil && p[0].name == t.sinks[0].Callee[0] || slices.ContainsFunc(n.Kids, allows)
	}
	return !allows(d.annotation)
}

// takesAnything knows the words for any value, and TypeScript's `as const`. Go's interface{} and pulumi.Input are opaque.
func (f *File) takesAnything(annotation *syntax.Node) bool {
	return slices.Contains([]string{"Any", "any", "object", "unknown", "const"}, annotation.Text) ||
		f.Dialect == use.Go && annotation.Op == syntax.Opaque
}
