package syntax

import (
	"strconv"
	"strings"
)

// assignment rewrites a Let, a Var or an Assign in place.
func (r *resolver) assignment(n *Node) {
	declares, value := n.Op != Assign, n.Kids[1]
	if value != nil {
		r.walk(value)
	}
	*n = *r.bind(n.Op, n.Kids[0], value)
	if !declares || n.Op != Assign || n.Kids[0].Var == nil || n.Kids[0].Var.Declaration != nil {
		return
	}
	unordered := r.file.Language.Unordered && r.scope.nearest(Func) == r.top
	if unordered || value.Op == Func || value.Op == Class || value.Op == Type {
		n.Kids[0].Var.Declaration = n
	}
}

// update turns `a += b` into `a = a + b`.
func (r *resolver) update(n *Node) *Node {
	r.walkKids(n)
	target := n.Kids[0]
	result := New(Compute, n.Pos, n.Kids...)
	switch n.Text {
	case "+=", "|=":
		result.Op, result.Flags = Join, InPlace
	case "??=":
		result.Op = Coalesce
	case "||=":
		result.Op = Or
	case "&&=":
		result.Op = And
	}
	switch target.Op {
	case Name:
		r.targets = append(r.targets, target)
	case Attr, Index:
	default:
		return New(Opaque, n.Pos, n.Kids...)
	}
	return New(Assign, n.Pos, target, result)
}

// bind returns the statements that give a value, which is already resolved, to a target.
func (r *resolver) bind(op Op, target, value *Node) *Node {
	var annotation *Node
	if target.Op == Typed {
		target, annotation = target.Kids[0], target.Kids[1]
		r.walk(annotation)
	}
	if target.Op == Name {
		r.declare(op, target)
		if annotation != nil && target.Var != nil && target.Var.Type == nil {
			target.Var.Type = annotation
		}
	}
	switch {
	case value == nil && annotation != nil:
		return New(Type, target.Pos, annotation)
	case value == nil:
		return New(Seq, target.Pos)
	case annotation != nil && (target.Var == nil || target.Var.Type != annotation):
		value = New(Typed, target.Pos, value, annotation)
	}
	switch target.Op {
	case Name:
		return New(Assign, target.Pos, target, value)
	case List, Object:
		return r.destructure(op, target, value)
	case Assign:
		r.walk(target.Kids[1])
		return r.bind(op, target.Kids[0], New(Coalesce, target.Pos, value, target.Kids[1]))
	case Scalar:
		// It is a gap in a pattern: [, b] = x.
		return value
	case Attr, Index:
		r.walkKids(target)
		return New(Assign, target.Pos, target, value)
	default:
		r.walk(target)
		return New(Opaque, target.Pos, target, value)
	}
}

func (r *resolver) declare(op Op, name *Node) {
	switch op {
	case Let:
		name.Var = r.scope.declare(name.Text)
	case Var:
		name.Var = r.scope.nearest(Func, Class).declare(name.Text)
	}
	if name.Var == nil {
		r.references, r.targets = append(r.references, reference{name, r.scope}), append(r.targets, name)
	}
}

// destructure turns `{a, b: [c]} = x` into one assignment for each name.
func (r *resolver) destructure(op Op, pattern, value *Node) *Node {
	whole := &Node{Op: Name, Pos: pattern.Pos, Var: r.scope.add()}
	out := New(Seq, pattern.Pos, New(Assign, pattern.Pos, whole, value))
	rest := New(Rest, pattern.Pos, whole)
	counted := true
	for i, target := range pattern.Kids {
		var part, key *Node
		switch {
		case target.Op == Spread || target.Op == Merge:
			target, part, counted = target.Kids[0], rest, false
			if i+1 < len(pattern.Kids) {
				part = New(Slice, target.Pos, whole)
			}
		case target.Op == Pair && len(target.Kids) > 1:
			r.walk(target.Kids[1])
			target, part = target.Kids[0], New(Index, target.Pos, whole, target.Kids[1])
		case target.Op == Pair:
			r.notice(target)
			at := Pos{target.Line, target.NameSpan}
			if value.Op == Import && r.file.Language.FoldersAreModules {
				module := value.Text + "." + target.Text
				if strings.HasSuffix(value.Text, ".") {
					module = value.Text + target.Text
				}
				r.file.Imports = append(r.file.Imports, Named(Import, at, module).With(Optional))
			}
			target, part, key = target.Kids[0], Named(Attr, at, target.Text, whole), Named(String, at, target.Text)
		case counted:
			key = Named(Scalar, target.Pos, strconv.Itoa(i))
			part = New(Index, target.Pos, whole, key)
		default:
			part = New(Index, target.Pos, whole, Named(Scalar, target.Pos, strconv.Itoa(i-len(pattern.Kids))))
		}
		if key != nil {
			rest.Kids = append(rest.Kids, key)
		}
		out.Kids = append(out.Kids, r.bind(op, target, part))
	}
	out.Kids = append(out.Kids, whole)
	return out
}
