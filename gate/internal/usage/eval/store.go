package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// store assigns to a key of a value. n is the assignment.
func (e *evaluator) store(n *syntax.Node, into, key, v value) {
	e.acrossBranches(withoutNull(into), func(into value) value {
		name, named := stringOf(key)
		switch into := into.(type) {
		case *object:
			if setter := e.member(n, into, into.class, syntax.SetterOf(name)); setter != nil {
				return e.invoke(n, setter, e.given(n, v))
			}
			if e.holder(into, name) != nil {
				return e.inEmbedded(into, name, func(inner value) value {
					e.store(n, inner, key, v)
					return never
				})
			}
			e.setKey(n, into, key, v)
			e.recognize(into)
		case *class:
			if fn, ok := v.(*function); ok {
				fn.attachedTo = into
			}
			e.setKey(n, into.members, key, v)
		case *list:
			e.storeItem(into, key, v)
		case *module:
			if !named || !e.assignExport(n, into, name, v) {
				e.giveAway(n, e.cause(n, use.NotFollowed, ""), v)
			}
		case *term:
			e.storeInTerm(n, into, key, v)
		default:
			e.giveAway(n, e.cause(n, use.NotFollowed, ""), v)
		}
		return never
	})
}

// storeInTerm changes an object of arguments. On a resource, an assignment sets no input.
func (e *evaluator) storeInTerm(n *syntax.Node, into *term, key, v value) {
	if inputs := into.inputs(); inputs != nil {
		e.setKey(n, inputs, key, v)
		return
	}
	if name, ok := stringOf(key); ok {
		e.term(use.Member, n, into, name)
	}
	e.giveAway(n, e.cause(n, use.NotFollowed, ""), v)
}

// remove takes a key or an item out of a value.
func (e *evaluator) remove(n *syntax.Node, from, key value) {
	e.acrossBranches(withoutNull(from), func(from value) value {
		name, named := stringOf(key)
		switch from := from.(type) {
		case *list:
			e.append(from, true)
		case *object:
			for _, x := range e.entriesOf(from) {
				if !named {
					e.write(&x.cell, content{value: x.value, optional: true, at: x.at})
				} else if x.key == name {
					e.write(&x.cell, content{})
				}
			}
		case *term:
			if from.inputs() != nil {
				e.remove(n, from.inputs(), key)
			}
		}
		return never
	})
}
