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
// reports false if the value may also be read or get elsewhere, or if it has to keep a type that the code declares for
// it. exported is as for [Renaming].
func (f *File) Sinks(value *layout.Node, exported func(name string) bool) ([]Sink, bool) {
	t := tracer{File: f, exported: exported}
	ok := t.follow(f.expressions[value], nil)
	return t.sinks, ok && len(t.sinks) > 0 && !slices.ContainsFunc(t.declared, t.binds)
}

type tracer struct {
	*File
	exported func(string) bool
	sinks    []Sink
	declared []declaration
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
	case syntax.Object, syntax.Merge, syntax.Either, syntax.Or, syntax.And, syntax.Coalesce:
		return t.follow(parent, keys)
	case syntax.Typed:
		t.declare(parent.Kids[1], keys)
		return t.follow(parent, keys)
	case syntax.If:
		// To ask whether a container is empty tells nothing of its keys.
		return parent.Kids[0] == n && len(keys) > 0 || parent.Kids[0] != n && t.follow(parent, keys)
	case syntax.Param:
		return t.followParameter(parent, keys)
	case syntax.Assign:
		return t.followVariable(parent.Kids[0], keys)
	case syntax.Return:
		return t.followResult(parent, keys)
	case syntax.Call:
		return parent.Kids[0] != n && t.followArgument(parent, n, keys)
	}
	return false
}

func (t *tracer) followVariable(name *syntax.Node, keys []string) bool {
	if name.Op != syntax.Name || name.Var == nil || name.Text == "" || t.isGlobal(name) && t.exported(name.Text) {
		return false
	}
	if scope := t.scopeOf(name); scope != nil && scope.Op == syntax.Class {
		return false // It is also read as a part of the class and of its instances.
	}
	t.declare(name.Var.Type, keys)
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
	t.declare(n.Kids[0], keys)
	for _, ref := range t.references[name.Var] {
		if call := t.parents[ref]; call.Op != syntax.Call || call.Kids[0] != ref || !t.follow(call, keys) {
			return false
		}
	}
	return true
}

func (t *tracer) followArgument(call, argument *syntax.Node, keys []string) bool {
	callee := call.Kids[0]
	if scalar, _ := t.wrapperOf(call); scalar != "" {
		return t.follow(call, keys)
	}
	if p := t.pathOf(callee); p != nil {
		t.sinks = append(t.sinks, Sink{Callee: p.names(), Keys: keys})
		return true
	}
	function := t.only(callee)
	if function == nil || function.Op != syntax.Func {
		return t.language.Builtins[callee.Text] == syntax.MakeObject && callee.Var == nil && t.follow(call, keys)
	}
	parameters := slices.DeleteFunc(slices.Clone(function.Kids), func(n *syntax.Node) bool { return n.Op != syntax.Param })
	i := slices.Index(call.Kids[1:], argument)
	switch {
	case argument.Op == syntax.Merge, slices.ContainsFunc(call.Kids, func(n *syntax.Node) bool { return n.Op == syntax.Spread }):
		return false
	case argument.Op != syntax.Pair:
	default:
		i, keys = slices.IndexFunc(parameters, func(p *syntax.Node) bool { return p.Text == argument.Text }), keys[1:]
	}
	return i >= 0 && i < len(parameters) && !parameters[i].Is(syntax.RestItems|syntax.RestKeys) && t.followParameter(parameters[i], keys)
}

func (t *tracer) followParameter(parameter *syntax.Node, keys []string) bool {
	binding := parameter.Kids[0]
	return binding.Op == syntax.Assign && t.followVariable(binding.Kids[0], keys)
}

// Literal returns the literal that a value is, or that the variable in its place is given once. It may be nil.
func (f *File) Literal(value *layout.Node) *layout.Node {
	n := f.origin(f.expressions[value])
	if scalar, _ := f.wrapperOf(n); scalar != "" {
		n = n.Kids[1]
	}
	if n.Op == syntax.Call {
		return nil
	}
	return f.written[n]
}

// origin follows the variables that are given only one value.
func (f *File) origin(n *syntax.Node) *syntax.Node {
	for range longestChain {
		if value := f.only(n); value != nil {
			n = value
		}
	}
	return n
}

// Present returns the parts of a value that a list can be put around: the value itself, or the branches of a condition
// that are not null. It reports false unless each surely is there. fromPackage says whether a dotted name belongs to
// the package, whose classes never give null.
func (f *File) Present(value *layout.Node, fromPackage func(names []string) bool) (parts []*layout.Node, ok bool) {
	n := f.expressions[value]
	if f.isPresent(n, fromPackage) {
		return []*layout.Node{value}, true
	}
	if n.Op != syntax.If || len(n.Kids) != 3 {
		return nil, false
	}
	for _, branch := range n.Kids[1:] {
		switch {
		case branch.Op == syntax.Scalar && branch.Text == "null":
		case f.written[branch] == nil || !f.isPresent(branch, fromPackage):
			return nil, false
		default:
			parts = append(parts, f.written[branch])
		}
	}
	return parts, true
}

func (f *File) isPresent(n *syntax.Node, fromPackage func(names []string) bool) bool {
	switch n = f.origin(n); n.Op {
	case syntax.Call:
		p := f.pathOf(n.Kids[0])
		scalar, _ := f.wrapperOf(n)
		return scalar != "" || p != nil && fromPackage(p.names()) || f.language.Builtins[n.Kids[0].Text] == syntax.MakeObject
	case syntax.Scalar:
		return n.Text != "null"
	case syntax.Join:
		return slices.ContainsFunc(n.Kids, func(kid *syntax.Node) bool { return kid.Op == syntax.String || kid.Op == syntax.Template })
	}
	return n.Op == syntax.String || n.Op == syntax.Template || n.Op == syntax.Object
}
