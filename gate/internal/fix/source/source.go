// Package source reads a program's file for editing: how its literals are laid out, where their values go, and which
// names it takes from a package.
package source

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// File is a parsed source file. Its offsets are those of its text.
type File struct {
	*layout.Tree
	Dialect use.Dialect

	language *syntax.Language
	style    style
	// nodes are all those of the syntax tree, each before its kids, and parents leads back up.
	nodes   []*syntax.Node
	parents map[*syntax.Node]*syntax.Node
	// values are what each variable is given, and references the places that read it.
	values, references map[*syntax.Variable][]*syntax.Node
	// named holds the places that spell each name, and embedded the names of Go's embedded fields.
	named    map[string][]*syntax.Node
	embedded map[string]bool
	// refs remembers [File.pathReferences], and unseen [File.hasUnseenMention].
	refs   []reference
	unseen map[string]bool
	// written leads from an expression to its place in the layout, and expressions back.
	written     map[*syntax.Node]*layout.Node
	expressions map[*layout.Node]*syntax.Node
}

// Parse reads the text of a file in a language.
func Parse(name, text string, language *syntax.Language) (*File, error) {
	body, err := language.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	f := &File{
		Tree: &layout.Tree{Text: text, Program: true}, Dialect: language.Dialect, language: language, style: styles[language.Dialect],
		parents: map[*syntax.Node]*syntax.Node{}, named: map[string][]*syntax.Node{}, embedded: map[string]bool{},
		values: map[*syntax.Variable][]*syntax.Node{}, references: map[*syntax.Variable][]*syntax.Node{},
		written: map[*syntax.Node]*layout.Node{}, expressions: map[*layout.Node]*syntax.Node{}, unseen: map[string]bool{},
	}
	f.index(syntax.NewFile(name, name, language, body, nil).Body, nil)
	for _, n := range f.nodes {
		if f.written[n] == nil && (isContainer(n) || isLiteral(n)) && n.End > n.Start {
			f.lay(n, &layout.Node{Start: int(n.Start), End: int(n.End)})
		}
	}
	return f, nil
}

func (f *File) index(n, parent *syntax.Node) {
	if _, seen := f.parents[n]; n == nil || seen {
		return
	}
	f.nodes, f.parents[n] = append(f.nodes, n), parent
	if n.Op == syntax.Name {
		f.named[n.Text] = append(f.named[n.Text], n)
	}
	switch {
	case n.Op == syntax.Field && n.Is(syntax.Embedded):
		f.embedded[n.Text] = true
	case n.Op != syntax.Name || n.Var == nil:
	case f.isTarget(n):
		f.values[n.Var] = append(f.values[n.Var], parent.Kids[1])
	default:
		f.references[n.Var] = append(f.references[n.Var], n)
	}
	if f.isTarget(n) && n.Var != nil {
		f.index(n.Var.Type, n)
	}
	for _, kid := range n.Kids {
		f.index(kid, n)
	}
}

func (f *File) isTarget(n *syntax.Node) bool {
	parent := f.parents[n]
	return parent != nil && parent.Op == syntax.Assign && parent.Kids[0] == n
}

func isContainer(n *syntax.Node) bool {
	return n.Op == syntax.Object || n.Op == syntax.List || n.Op == syntax.Call
}

func isLiteral(n *syntax.Node) bool { return n.Op == syntax.String || n.Op == syntax.Scalar }

// lay fills in the place of an expression, which may be wider than the expression by parentheses or a cast.
func (f *File) lay(n *syntax.Node, at *layout.Node) *layout.Node {
	f.Nodes, f.expressions[at] = append(f.Nodes, at), n
	if int(n.Start) != at.Start || int(n.End) != at.End || !isContainer(n) && !isLiteral(n) {
		at.Value = "=" + strings.Join(strings.Fields(f.Text[at.Start:at.End]), "")
		return at
	}
	switch f.written[n] = at; n.Op {
	case syntax.String:
		at.Value = string(model.StringValue(n.Text))
	case syntax.Scalar:
		at.Value = n.Text
	case syntax.List:
		at.Kind = layout.List
		for _, item := range n.Kids {
			if item.Op == syntax.Spread || item.End == item.Start {
				at.Open = true
			} else {
				at.Add(f.lay(item, &layout.Node{Start: int(item.Start), End: int(item.End)}))
			}
		}
	default:
		// The named arguments of a call are members too, but they cannot move as those of a literal can.
		at.Kind = layout.Object
		for _, pair := range n.Kids {
			if pair.Op != syntax.Pair || len(pair.Kids) != 1 || pair.NameSpan.End == pair.NameSpan.Start {
				at.Open = true
				continue
			}
			at.Add(f.lay(pair.Kids[0], &layout.Node{
				Start: int(pair.Start), End: int(pair.End), Key: pair.Text, KeyStart: int(pair.NameSpan.Start), KeyEnd: int(pair.NameSpan.End),
			}))
		}
	}
	return at
}

func (f *File) textOf(span textenc.Span) string { return f.Text[span.Start:span.End] }

// only returns the one value that a name is ever given, or nil.
func (f *File) only(name *syntax.Node) *syntax.Node {
	if name.Op != syntax.Name || len(f.values[name.Var]) == 0 {
		return nil
	}
	// Python's `import a.b` and `import a.c` both give a the same module.
	first, others := f.values[name.Var][0], f.values[name.Var][1:]
	if slices.ContainsFunc(others, func(n *syntax.Node) bool {
		return n.Op != syntax.Import || first.Op != syntax.Import || n.Text != first.Text
	}) {
		return nil
	}
	return first
}

// scopeOf returns the nearest function or class around a node, or nil.
func (f *File) scopeOf(n *syntax.Node) *syntax.Node {
	for n != nil && n.Op != syntax.Func && n.Op != syntax.Class {
		n = f.parents[n]
	}
	return n
}

func (f *File) isGlobal(n *syntax.Node) bool { return f.scopeOf(n) == nil }
