package source

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// A path is a dotted name from its package on, whatever imports and variables lead to it: in `ec2.Eip`, after
// `from pulumi_aws import ec2`, it is pulumi_aws, ec2 and Eip.
type path []step

// step is one name of a path, and the place that spells it: an attribute, an imported name, or a part of a specifier.
type step struct {
	name string
	node *syntax.Node
	// index counts the steps of a specifier.
	index int
}

func (p path) names() []string {
	names := make([]string, len(p))
	for i, s := range p {
		names[i] = s.name
	}
	return names
}

// longestChain bounds how many names and variables a path is followed through, since variables may form a cycle.
const longestChain = 40

// pathOf returns the path that an expression stands for, or nil.
func (f *File) pathOf(n *syntax.Node) path {
	var tail path
	for range longestChain {
		if specifier := f.specifierOf(n); specifier != nil {
			name, steps := f.language.Split(specifier.Text)
			head := path{{name: name, node: specifier}}
			for i, s := range steps {
				head = append(head, step{s, specifier, i + 1})
			}
			slices.Reverse(tail)
			return append(head, tail...)
		}
		switch {
		case n.Op == syntax.Attr:
			tail, n = append(tail, step{name: n.Text, node: n}), n.Kids[0]
		case f.only(n) != nil:
			n = f.only(n)
		default:
			return nil
		}
	}
	return nil
}

// specifierOf returns the node that names the module of an import, or of a call such as require("x").
func (f *File) specifierOf(n *syntax.Node) *syntax.Node {
	switch {
	case n.Op == syntax.Import:
		return n
	case n.Op == syntax.Call && len(n.Kids) == 2 && n.Kids[1].Op == syntax.String && f.language.Builtins[n.Kids[0].Text] == syntax.Load:
		return n.Kids[1]
	}
	return nil
}

// reference is a whole dotted expression that stands for a path.
type reference struct {
	node *syntax.Node
	path path
	// root is the variable that the expression starts with, or nil, and own counts the steps that follow it.
	root *syntax.Node
	own  int
}

// pathReferences returns the places that use a path. What only gives a path a shorter name is no use of it, unless
// that name is never read.
func (f *File) pathReferences() []reference {
	if f.refs != nil {
		return f.refs
	}
	for _, n := range f.nodes {
		parent := f.parents[n]
		if parent == nil || parent.Op == syntax.Attr || f.isTarget(n) || n.Op == syntax.Name && n.Text == "" {
			continue
		}
		if name := f.nameGivenTo(n); name != nil && (name.Text == "" || len(f.references[name.Var]) > 0) {
			continue
		}
		ref := reference{node: n, path: f.pathOf(n), root: n}
		for ; ref.root.Op == syntax.Attr; ref.own++ {
			ref.root = ref.root.Kids[0]
		}
		if ref.path != nil {
			f.refs = append(f.refs, ref)
		}
	}
	return f.refs
}

// nameGivenTo returns the name of the variable whose only value an expression is, or nil.
func (f *File) nameGivenTo(n *syntax.Node) *syntax.Node {
	if parent := f.parents[n]; parent != nil && parent.Op == syntax.Assign && parent.Kids[1] == n && f.only(parent.Kids[0]) != nil {
		return parent.Kids[0]
	}
	return nil
}

// UsesOn reports whether a line uses a dotted name that passes a test.
func (f *File) UsesOn(line int, test func(names []string) bool) bool {
	return slices.ContainsFunc(f.pathReferences(), func(ref reference) bool {
		return f.Line(int(ref.node.Start)) <= line && line <= f.Line(int(ref.node.End)) && test(ref.path.names())
	})
}

// Takes reports whether the file may take a name from a module, other than one whose dotted name passes a test.
func (f *File) Takes(name string, except func(names []string) bool) bool {
	return slices.ContainsFunc(f.nodes, func(n *syntax.Node) bool {
		if n.Op == syntax.Name && n.Text == name && n.Var == nil {
			return true // It comes from `import *`, or in Go from another file of the package.
		}
		if n.Op != syntax.Attr || n.Text != name {
			return false
		}
		p := f.pathOf(n)
		return p != nil && !except(p.names())
	})
}

// Imports reports whether any import of the file leads through a name.
func (f *File) Imports(name string) bool {
	return slices.ContainsFunc(f.nodes, func(n *syntax.Node) bool {
		if specifier := f.specifierOf(n); specifier != nil {
			return strings.Contains(specifier.Text, name)
		}
		return n.Op == syntax.Attr && n.Text == name && f.pathOf(n) != nil
	})
}
