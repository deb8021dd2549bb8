package syntax

import (
	"cmp"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// NewFile links the names in body to their variables, and rewrites its statements so that only Assign is left of Let,
// Var, Update, Export and ImportAll, with a Name, an Attr or an Index as its target.
//
// source is the file whose text was parsed. It is nil if the spans in body are already those on disk.
func NewFile(name, path string, language *Language, body *Node, source *textenc.File) *File {
	if source != nil && source.Offset(0) > 0 {
		relocate(body, source, map[*Node]bool{})
	}
	f := &File{Name: name, Path: path, Language: language, Body: body, Exports: map[string]*Variable{}}
	top := &scope{op: Func, names: map[string]*Variable{}}
	r := resolver{file: f, top: top, scope: top}
	r.walk(body)
	for _, ref := range r.references {
		ref.node.Var = ref.scope.lookup(ref.node.Text)
	}
	for _, n := range r.assignments {
		target := n.Kids[0]
		if target.Var == nil {
			// JavaScript makes a global of a name that is assigned and never declared.
			target.Var = r.variable()
			target.Var.Shared = true
		}
		target.Var.Values = append(target.Var.Values, n.Kids[1])
	}
	if language.ExportsAll {
		f.Exports = top.names
	}
	return f
}

// relocate moves spans from the text of a file to its bytes. The two differ only if it has a byte-order mark.
func relocate(n *Node, source *textenc.File, done map[*Node]bool) {
	if n == nil || done[n] {
		return
	}
	done[n] = true
	for _, span := range [...]*textenc.Span{&n.Span, &n.NameSpan} {
		if *span != (textenc.Span{}) {
			*span = source.OnDisk(*span)
		}
	}
	for _, kid := range n.Kids {
		relocate(kid, source, done)
	}
}

type scope struct {
	op     Op
	parent *scope
	// names maps to nil what a function leaves to an enclosing one.
	names map[string]*Variable
	// argument belongs to a Func, and members to a Class.
	argument *Variable
	members  map[string]*Variable
}

func (s *scope) lookup(name string) *Variable {
	for ; s != nil; s = s.parent {
		if v := s.names[name]; v != nil {
			return v
		}
	}
	return nil
}

func (s *scope) nearest(op Op) *scope {
	for s != nil && s.op != op {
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

type reference struct {
	node  *Node
	scope *scope
}

// resolver links names only at the end, because a declaration may follow its uses.
type resolver struct {
	file        *File
	top, scope  *scope
	references  []reference
	assignments []*Node
}

func (r *resolver) variable() *Variable {
	v := &Variable{File: r.file}
	r.file.Variables = append(r.file.Variables, v)
	return v
}

func (r *resolver) declare(s *scope, name string) *Variable {
	v, ok := s.names[name]
	if !ok {
		v = r.variable()
		s.set(name, v)
	}
	return v
}

func (r *resolver) walk(n *Node) {
	switch n.Op {
	case Name:
		if n.Var == nil {
			r.references = append(r.references, reference{n, r.scope})
		}
	case Attr:
		if !r.member(n) {
			r.walk(n.Kids[0])
		}
	case Argument:
		n.Op, n.Var = Name, r.scope.nearest(Func).argument
	case Block, Func, Class:
		r.scope = &scope{op: n.Op, parent: r.scope}
		if n.Op == Func {
			n.Var = r.variable()
			r.scope.argument = n.Var
		}
		r.walkKids(n)
		r.scope = r.scope.parent
	case Assign, Let, Var:
		if n.Kids[1] != nil {
			r.walk(n.Kids[1])
		}
		*n = *r.bind(n.Op, n.Kids[0], n.Kids[1])
	case Outside:
		inner := r.scope
		r.scope = cmp.Or(inner.parent, inner)
		r.walkKids(n)
		n.Op, r.scope = Seq, inner
	case Update:
		*n = *r.update(n.Kids[0], n.Kids[1])
	case Global:
		r.scope.nearest(Func).set(n.Text, r.declare(r.top, n.Text))
	case Nonlocal:
		if s := r.scope.nearest(Func); s != r.top {
			s.set(n.Text, nil)
		}
	case Export:
		r.walkKids(n)
		v := r.file.Exports[n.Text]
		if v == nil {
			v = r.variable()
			r.file.Exports[n.Text] = v
		}
		*n = *r.assign(&Node{Op: Name, Pos: n.Pos, Var: v}, n.Kids[0])
	case ImportAll:
		r.walkKids(n)
		v := r.variable()
		r.file.Stars = append(r.file.Stars, v)
		*n = *r.assign(&Node{Op: Name, Pos: n.Pos, Var: v}, n.Kids[0])
	default:
		r.walkKids(n)
	}
}

func (r *resolver) walkKids(n *Node) {
	for _, kid := range n.Kids {
		r.walk(kid)
	}
}

// member turns `self.x` within a class into a variable of the class.
func (r *resolver) member(n *Node) bool {
	if of := n.Kids[0]; of.Op != Name || of.Text != r.file.Language.Receiver {
		return false
	}
	class := r.scope.nearest(Class)
	if class == nil {
		return false
	}
	v := class.members[n.Text]
	if v == nil {
		if class.members == nil {
			class.members = map[string]*Variable{}
		}
		v = r.variable()
		v.Shared = true
		class.members[n.Text] = v
	}
	n.Op, n.Var, n.Kids = Name, v, nil
	return true
}

func (r *resolver) assign(target, value *Node) *Node {
	if value == nil {
		return New(Seq, target.Pos)
	}
	n := New(Assign, target.Pos, target, value)
	r.assignments = append(r.assignments, n)
	return n
}

// update hands the old value and the operand to something unknown, and assigns what comes of that.
func (r *resolver) update(target, operand *Node) *Node {
	r.walk(target)
	r.walk(operand)
	result := New(Compute, target.Pos, target, operand)
	switch target.Op {
	case Name:
		return r.assign(target, result)
	case Attr, Index:
		return New(Opaque, target.Pos, append(target.Kids, operand)...)
	default:
		return result
	}
}

// bind returns the statements that give a value, which is already resolved, to a target.
func (r *resolver) bind(op Op, target, value *Node) *Node {
	var annotation *Node
	if target.Op == Typed {
		target, annotation = target.Kids[0], target.Kids[1]
		r.walk(annotation)
	}
	if target.Op == Name || target.Op == Attr && r.member(target) {
		switch {
		case target.Var != nil:
		case op == Let:
			target.Var = r.declare(r.scope, target.Text)
		case op == Var:
			target.Var = r.declare(r.scope.nearest(Func), target.Text)
		}
		r.walk(target)
		if annotation != nil && target.Var != nil && target.Var.Type == nil {
			target.Var.Type, annotation = annotation, nil
		}
		if annotation == nil {
			return r.assign(target, value)
		}
	}
	if value == nil {
		value = New(Opaque, target.Pos)
	}
	if annotation != nil {
		value = New(Typed, target.Pos, value, annotation)
	}
	switch target.Op {
	case Name:
		return r.assign(target, value)
	case List, Object:
		return r.destructure(op, target, value)
	case Assign:
		r.walk(target.Kids[1])
		return r.bind(op, target.Kids[0], New(Fallback, target.Pos, value, target.Kids[1]))
	case Attr, Index:
		r.walkKids(target)
		return New(Assign, target.Pos, target, value)
	default:
		r.walk(target)
		return New(Opaque, target.Pos, target, value)
	}
}

func (r *resolver) destructure(op Op, pattern, value *Node) *Node {
	whole := &Node{Op: Name, Pos: pattern.Pos, Var: r.variable()}
	out := New(Seq, pattern.Pos, r.assign(whole, value))
	counted := true
	for i, target := range pattern.Kids {
		var part *Node
		switch {
		case target.Op == Spread || target.Op == Merge:
			target, part, counted = target.Kids[0], New(Opaque, target.Pos, whole), false
		case target.Op == Pair && len(target.Kids) > 1:
			r.walk(target.Kids[1])
			target, part = target.Kids[0], New(Index, target.Pos, whole, target.Kids[1])
		case target.Op == Pair:
			target, part = target.Kids[0], Named(Attr, Pos{target.Line, target.NameSpan}, target.Text, whole)
		case counted:
			part = New(Index, target.Pos, whole, Named(Scalar, target.Pos, strconv.Itoa(i)))
		default:
			part = New(Each, target.Pos, whole)
		}
		out.Kids = append(out.Kids, r.bind(op, target, part))
	}
	out.Kids = append(out.Kids, whole)
	return out
}
