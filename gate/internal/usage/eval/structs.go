package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// A pointer is not a value of its own here: it is the struct that it points to. So a struct is copied on assignment only
// until its address is taken. From then on, only *p copies it.

// handOver returns the value of an expression in Go as it is passed on: copied or shared.
func (e *evaluator) handOver(n *syntax.Node, v value) value {
	if n.Is(syntax.Lent) {
		e.lend(n, v)
	}
	if n.Is(syntax.Address | syntax.Composite) {
		for alt := range alternatives(v) {
			if o := structOf(alt.value); o != nil {
				o.byValue = !n.Is(syntax.Address)
			}
		}
	}
	if n.Is(syntax.ByValue | syntax.Dereferenced) {
		return e.copyStructs(v, n.Is(syntax.Dereferenced), 0)
	}
	return v
}

// structOf returns the fields of a struct, the program's or the package's, or nil.
func structOf(v value) *object {
	switch v := v.(type) {
	case *object:
		if v.class != nil && v.node.Is(syntax.Composite) {
			return v
		}
	case *term:
		return v.inputs()
	}
	return nil
}

// copyStructs copies the structs among the alternatives of a value, and those that they hold without a pointer.
func (e *evaluator) copyStructs(v value, pointedTo bool, depth int) value {
	if !has[*object](v) && !has[*term](v) || depth > mostRecursion {
		return v
	}
	return mapped(v, func(alt alternative) alternative {
		from := structOf(alt.value)
		if from == nil || !from.byValue && !pointedTo || from.escaped != nil {
			return alt
		}
		o := e.copy(from.node, from, &copying{}).(*object)
		o.byValue = true
		for _, x := range o.entries {
			x.value = e.copyStructs(x.value, false, depth+1)
		}
		if t, ok := alt.value.(*term); ok {
			alt.value = e.copyTerm(t, o)
		} else {
			alt.value = o
		}
		return alt
	})
}

// copyTerm returns another literal of the package's, written in the same place, with the given fields.
func (e *evaluator) copyTerm(t *term, fields *object) *term {
	copied, out := *t, *t.out
	out.Index, out.Flags = int32(len(e.terms)), out.Flags&^use.Copied
	copied.out, copied.named = &out, fields
	t.out.Flags |= use.Copied
	e.terms = append(e.terms, &copied)
	return &copied
}

// lend allows for an assignment to a variable through its address. A container needs none of this, since it is shared.
func (e *evaluator) lend(n *syntax.Node, held value) {
	if n.Var == nil || !has[*scalar](held) {
		return
	}
	if c, _ := e.frame.find(n.Var); c != nil {
		e.write(c, content{value: e.join(held, e.unknown(n, e.cause(n, use.NotFollowed, ""))), at: c.at})
	}
}
