package source

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// Sink is a place where a value ends up: an argument of something that is imported.
type Sink struct {
	// Callee is the dotted name of what is called, and Keys lead from its arguments to the value.
	Callee, Keys []string
}

// Equal reports whether two sinks take a value in the same way.
func (s Sink) Equal(other Sink) bool {
	return slices.Equal(s.Callee, other.Callee) && slices.Equal(s.Keys, other.Keys)
}

// Sinks returns every place that a value gets to, through the containers, variables and functions of this file. It
// reports false if the value may also be read or get elsewhere. exported is as for [Renaming].
func (f *File) Sinks(value *layout.Node, exported func(name string) bool) ([]Sink, bool) {
	t := tracer{File: f, exported: exported}
	ok := t.follow(f.expressions[value], nil)
	return t.sinks, ok && len(t.sinks) > 0
}

type tracer struct {
	*File
	exported func(string) bool
	sinks    []Sink
	steps    int
}

// mostSteps bounds a trace, since variables may form a cycle.
const mostSteps = 2000

// follow goes on from an expression that holds the value under some keys.
func (t *tracer) follow(n *syntax.Node, keys []string) bool {
	parent := t.parents[n]
	if t.steps++; parent == nil || t.steps > mostSteps {
		return false
	}
	switch parent.Op {
	case syntax.Pair:
		return len(parent.Kids) == 1 && t.follow(parent, append([]string{parent.Text}, keys...))
	case syntax.List:
		return t.follow(parent, append([]string{"[]"}, keys...))
	case syntax.Object, syntax.Merge, syntax.Either, syntax.Coalesce, syntax.Typed:
		return t.follow(parent, keys)
	case syntax.Assign:
		return t.followVariable(parent.Kids[0], keys)
	case syntax.Return:
		return t.followResult(parent, keys)
	case syntax.Call:
		return parent.Kids[0] != n && t.followArgument(parent, keys)
	}
	return false
}

func (t *tracer) followVariable(name *syntax.Node, keys []string) bool {
	if name.Op != syntax.Name || name.Var == nil || name.Text == "" || t.isGlobal(name) && t.exported(name.Text) {
		return false
	}
	for _, ref := range t.references[name.Var] {
		if !t.follow(ref, keys) {
			return false
		}
	}
	return true
}

// followResult goes on from each call of the function that returns the value.
func (t *tracer) followResult(n *syntax.Node, keys []string) bool {
	for n != nil && n.Op != syntax.Func {
		n = t.parents[n]
	}
	name := t.nameGivenTo(n)
	if name == nil || t.exported(name.Text) {
		return false
	}
	for _, ref := range t.references[name.Var] {
		if call := t.parents[ref]; call.Op != syntax.Call || call.Kids[0] != ref || !t.follow(call, keys) {
			return false
		}
	}
	return true
}

func (t *tracer) followArgument(call *syntax.Node, keys []string) bool {
	callee := call.Kids[0]
	if p := t.pathOf(callee); p != nil {
		t.sinks = append(t.sinks, Sink{Callee: p.names(), Keys: keys})
		return true
	}
	return t.language.Builtins[callee.Text] == syntax.MakeObject && callee.Var == nil && t.follow(call, keys)
}

// Literal returns the literal that a value is, or that the variable in its place is given once. It may be nil.
func (f *File) Literal(value *layout.Node) *layout.Node {
	n := f.expressions[value]
	for range longestChain {
		if f.only(n) == nil {
			break
		}
		n = f.only(n)
	}
	if n.Op == syntax.Call {
		return nil
	}
	return f.written[n]
}

// IsPresent reports whether a value surely is there, so that a list of it holds no null. fromPackage says whether a
// dotted name belongs to the package, whose classes and resources are never absent.
func (f *File) IsPresent(value *layout.Node, fromPackage func(names []string) bool) bool {
	n := f.expressions[value]
	for range longestChain {
		switch {
		case f.only(n) != nil:
			n = f.only(n)
		case n.Op == syntax.Call:
			p := f.pathOf(n.Kids[0])
			return p != nil && fromPackage(p.names()) || f.language.Builtins[n.Kids[0].Text] == syntax.MakeObject
		default:
			return n.Op == syntax.String || n.Op == syntax.Template || n.Op == syntax.Object || n.Op == syntax.Scalar && n.Text != "null"
		}
	}
	return false
}
