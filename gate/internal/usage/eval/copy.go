package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// copying says how a copy is made.
type copying struct {
	deep bool
	// plain turns instances into objects, and dropNull leaves out the keys that are null.
	plain, dropNull bool
	done            map[value]value
}

// copy returns a value with new containers, which stand where the old ones were written.
func (e *evaluator) copy(n *syntax.Node, of value, how *copying) value {
	inner := func(v value) value {
		if !how.deep {
			return v
		}
		if e.depth > deepest {
			return e.giveAway(n, e.cause(n, use.Bounded, ""), v)
		}
		e.depth++
		defer func() { e.depth-- }()
		return e.copy(n, v, how)
	}
	if how.done == nil {
		how.done = map[value]value{}
	}
	return e.across(of, func(v value) value {
		if done := how.done[v]; done != nil {
			return done
		}
		switch v := v.(type) {
		case *list:
			l := e.parts(n, v, elements)
			l.origin, how.done[v] = v.origin, l
			for i, item := range l.items {
				l.items[i] = inner(item)
			}
			return l
		case *object:
			o := e.newObject(n)
			o.origin, o.caller, o.isOptions, how.done[v] = v.origin, v.caller, v.isOptions, o
			if !how.plain {
				o.class, o.resource = v.class, v.resource
			}
			e.mergeObject(n, o, v, false)
			for _, x := range o.entries {
				if x.value = inner(x.value); how.dropNull {
					x.content = droppingNull(x.content)
				}
			}
			return e.recognize(o)
		}
		return v
	})
}

func droppingNull(c content) content {
	switch agreed(c.value, isAbsent) {
	case yes:
		return content{}
	case perhaps:
		c.value, c.optional = withoutNull(c.value), true
	}
	return c
}
