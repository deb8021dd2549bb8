package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// NewFile links the names in body to their variables, and rewrites its statements so that only Assign is left of Let,
// Var, Update, Export and ImportAll, with a Name, an Attr or an Index as its target. The first kid of a Param becomes
// the statement that assigns its Argument.
//
// source is the file whose text was parsed. It is nil if the spans in body are already those on disk.
func NewFile(name, path string, language *Language, body *Node, source *textenc.File) *File {
	if source != nil && source.Offset(0) > 0 {
		relocate(body, source)
	}
	top := &scope{Scope: &Scope{}, node: New(Func, body.Pos)}
	f := &File{
		Name: name, Path: path, Language: language, Body: body, Scope: top.Scope,
		Exports: map[string]*Variable{}, Mentions: map[string]bool{},
	}
	r := resolver{file: f, top: top, scope: top}
	r.loaders = map[string]bool{}
	for name, does := range language.Builtins {
		if _, last, dotted := strings.Cut(name, "."); dotted && does == Load {
			r.loaders[last] = true
		}
	}
	r.walk(body)
	r.link()
	if language.ExportsAll {
		f.Exports = top.names
	}
	return f
}

// relocate moves spans from the text of a file to its bytes. The two differ only if it has a byte-order mark.
func relocate(n *Node, source *textenc.File) {
	if n == nil {
		return
	}
	for _, span := range [...]*textenc.Span{&n.Span, &n.NameSpan} {
		if *span != (textenc.Span{}) {
			*span = source.OnDisk(*span)
		}
	}
	for _, kid := range n.Kids {
		relocate(kid, source)
	}
}

type scope struct {
	*Scope
	node   *Node
	parent *scope
	// names maps to nil what a function leaves to an enclosing one.
	names map[string]*Variable
}

// lookup finds a name. The members of a class are no plain names within its methods.
func (s *scope) lookup(name string) *Variable {
	for inner := false; s != nil; s = s.parent {
		if v := s.names[name]; v != nil && (!inner || s.node.Op != Class) {
			v.Captured = v.Captured || inner
			return v
		}
		inner = inner || s.node.Op != Block
	}
	return nil
}

// nearest returns the enclosing scope of one of some ops. The file's own counts as a Func.
func (s *scope) nearest(ops ...Op) *scope {
	for !slices.Contains(ops, s.node.Op) {
		s = s.parent
	}
	return s
}

func (s *scope) set(name string, v *Variable) {
	if s.names == nil {
		s.names = map[string]*Variable{}
	}
	s.names[name] = v
}

// add makes a variable that no name leads to.
func (s *scope) add() *Variable {
	v := &Variable{Scope: s.Scope, Index: len(s.Variables)}
	s.Variables = append(s.Variables, v)
	return v
}

func (s *scope) declare(name string) *Variable {
	v, ok := s.names[name]
	if !ok {
		v = s.add()
		v.Name = name
		s.set(name, v)
	}
	return v
}

type reference struct {
	node  *Node
	scope *scope
}

// resolver links names only at the end, because a declaration may follow its uses.
type resolver struct {
	file       *File
	top, scope *scope
	references []reference
	classes    []*scope
	// loaders are the last names of the library functions that import a module, such as import_module.
	loaders map[string]bool
	// exports are the Exports of a plain name, and targets the Names that are assigned.
	exports, targets []*Node
}

func (r *resolver) link() {
	for _, ref := range r.references {
		ref.node.Var = ref.scope.lookup(ref.node.Text)
	}
	for _, target := range r.targets {
		if target.Var == nil {
			// JavaScript makes a global of a name that is assigned and never declared.
			target.Var = r.top.declare(target.Text)
		}
	}
	for _, ref := range r.references {
		if ref.node.Var == nil {
			ref.node.Var = r.top.names[ref.node.Text]
		}
	}
	for _, class := range r.classes {
		for _, v := range class.Variables {
			v.Outer = class.parent.lookup(v.Name)
		}
	}
	for _, export := range r.exports {
		if v := export.Kids[0].Var; v != nil && v.Scope == r.top.Scope {
			r.file.Exports[export.Text] = v
		}
	}
}

func (r *resolver) walk(n *Node) {
	r.notice(n)
	switch n.Op {
	case Name:
		if r.mention(n); n.Var == nil {
			r.references = append(r.references, reference{n, r.scope})
		}
	case Attr:
		r.mention(n)
		r.walkKids(n)
	case Import:
		r.file.Imports = append(r.file.Imports, n)
	case Call:
		if len(n.Kids) == 2 && n.Kids[1].Op == String && r.file.Language.Builtins[n.Kids[0].Text] == Load {
			r.file.Imports = append(r.file.Imports, n.Kids[1])
			defer func(computes bool) { r.file.ComputesImports = computes }(r.file.ComputesImports)
		}
		r.walkKids(n)
	case Block, Func, Class:
		r.walkScope(n)
	case Param:
		for _, fallback := range n.Kids[1:] {
			r.walk(fallback)
		}
		n.Kids[0] = r.bind(Var, n.Kids[0], New(Argument, n.Pos))
	case Assign, Let, Var:
		r.assignment(n)
	case Outside:
		inner := r.scope
		r.scope = cmp.Or(inner.parent, inner)
		r.walkKids(n)
		r.scope = inner
	case Update:
		*n = *r.update(n)
	case Yield:
		r.scope.nearest(Func).node.Flags |= Generator
		r.walkKids(n)
	case Global:
		r.scope.nearest(Func).set(n.Text, r.top.declare(n.Text))
	case Nonlocal:
		if s := r.scope.nearest(Func); s != r.top {
			s.set(n.Text, nil)
		}
	case Export:
		r.export(n)
	case ImportAll:
		r.walkKids(n)
		v := r.top.add()
		r.file.Stars = append(r.file.Stars, v)
		*n = *New(Assign, n.Pos, &Node{Op: Name, Pos: n.Pos, Var: v}, n.Kids[0])
	default:
		r.walkKids(n)
	}
}

func (r *resolver) walkKids(n *Node) {
	for _, kid := range n.Kids {
		r.walk(kid)
	}
}

// notice looks out for the words that make a file worth running, whatever it imports.
func (r *resolver) notice(n *Node) {
	switch f, text := r.file, n.Text; {
	case text == "kind" || text == "chart" || text == "Kind" || text == "Chart" || n.Op == String && strings.Contains(text, "apiVersion"):
		f.MayHoldManifests = true
	case n.Op == Name && r.file.Language.Builtins[text] == Load, r.loaders[text]:
		f.ComputesImports = true
	case (n.Op == String || n.Op == Token) && strings.Contains(text, ":") && !strings.ContainsAny(text, " \n"):
		f.Tokens = append(f.Tokens, text)
	}
}

func (r *resolver) mention(n *Node) {
	if r.scope.nearest(Func) != r.top {
		r.file.Mentions[n.Text] = true
	}
}

func (r *resolver) walkScope(n *Node) {
	inner, kids := &scope{Scope: &Scope{}, node: n, parent: r.scope}, n.Kids
	if n.Op == Class {
		for _, base := range kids[0].Kids {
			r.file.Mentions[base.Text] = true
		}
		r.walk(kids[0])
		r.classes, kids = append(r.classes, inner), kids[1:]
	}
	r.scope = inner
	for _, kid := range kids {
		r.walk(kid)
	}
	if r.scope = inner.parent; n.Op != Block || len(inner.Variables) > 0 {
		n.Scope = inner.Scope
	}
}

// export offers a variable itself, so that other files see what it is given later, or else one that holds the value.
func (r *resolver) export(n *Node) {
	r.walkKids(n)
	if n.Kids[0].Op == Name {
		n.Op, r.exports = Seq, append(r.exports, n)
		return
	}
	v := r.top.add()
	v.Declaration, r.file.Exports[n.Text] = n, v
	*n = *New(Assign, n.Pos, &Node{Op: Name, Pos: n.Pos, Var: v}, n.Kids[0])
}
