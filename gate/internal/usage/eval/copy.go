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
	// byAlias gives the fields of instances the keys that their classes state.
	byAlias bool
	done    map[value]value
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
			if how.byAlias && v.class != nil {
				for _, x := range e.entriesOf(o) {
					if alias := v.class.aliasOf(x.key); alias != x.key {
						e.put(o, alias, x.content)
						x.content = content{}
					}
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

// roundTripOf returns x if a call of a method of the receiver is JSON.parse(JSON.stringify(x)), and otherwise nil.
func (e *evaluator) roundTripOf(call *syntax.Node, receiver value) *syntax.Node {
	library, ok := receiver.(*unknown)
	if !ok || len(call.Kids) != 2 || e.builtinNamed(library.name+"."+call.Kids[0].Text) != syntax.Deserialize {
		return nil
	}
	inner := call.Kids[1]
	if inner.Op != syntax.Call || len(inner.Kids) != 2 || inner.Kids[0].Op != syntax.Attr {
		return nil
	}
	method, argument := inner.Kids[0], inner.Kids[1]
	isPlain := argument.Op != syntax.Pair && argument.Op != syntax.Merge && argument.Op != syntax.Spread
	if !isPlain || method.Kids[0].Text != call.Kids[0].Kids[0].Text || e.builtinNamed(library.name+"."+method.Text) != syntax.Serialize {
		return nil
	}
	return argument
}

// aliasOf returns the key under which pydantic dumps a field of a class, as Field(alias="hostNetwork") states it.
func (c *class) aliasOf(field string) string {
	for _, k := range c.order {
		x := k.members.slot(field)
		if x == nil || x.at.node == nil || x.at.node.Op != syntax.Assign {
			continue
		}
		for _, name := range [...]string{"serialization_alias", "alias"} {
			for _, argument := range x.at.node.Kids[1].Kids {
				if argument.Op == syntax.Pair && argument.Text == name && argument.Kids[0].Op == syntax.String {
					return argument.Kids[0].Text
				}
			}
		}
		break
	}
	return field
}
