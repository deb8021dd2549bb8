package eval

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// class is one of the program's own, or an interface.
type class struct {
	origin
	members *object
	// order is the class and its own bases, as they are searched for a member.
	order  []*class
	fields []field
	// validators are those that it declares itself.
	validators []*bound
	traits
	escaped bool
}

// traits are what a class gets from the bases and decorators that are not the program's.
type traits struct {
	record, settings, dictionary, enum, component bool
	// resource is a base class from the package, and unknownBase says why another is not known.
	resource    *term
	unknownBase *use.Cause
}

type field struct {
	origin
	typ *typ
}

func (e *evaluator) defineClass(n *syntax.Node) value {
	c := &class{origin: e.at(n), members: e.newObject(n)}
	c.order = []*class{c}
	for _, base := range n.Kids[0].Kids {
		if base.Op == syntax.Pair || base.Op == syntax.Merge || base.Op == syntax.Spread {
			if has[*class](e.eval(base.Kids[0])) {
				// It is a metaclass of the program's own.
				c.unknownBase = e.cause(base, use.NotFollowed, base.Text)
			}
			continue
		}
		for alt := range alternatives(e.eval(base)) {
			e.inherit(base, c, alt.value)
		}
	}
	if !n.Is(syntax.Interface) {
		e.define(c)
	}
	body := e.context
	body.frame = e.newFrame(n.Scope, e.frame)
	body.frame.class = c
	e.within(body, func() { e.sequence(n.Kids[1:]) })
	for i, v := range n.Scope.Variables {
		held := body.frame.cells[i].content
		if b, ok := held.value.(*bound); ok && b.validates {
			c.validators, held.value = append(c.validators, b), b.callee
		}
		if held.value != nil && v.Name != "" {
			e.put(c.members, v.Name, held)
		}
	}
	if hook := e.memberAmong(n, c, c, c.order[1:], e.language().SubclassHook); hook != nil {
		e.callBound(n, &bound{origin: c.origin, callee: hook, receiver: c}, e.given(n))
	}
	return c
}

func (e *evaluator) inherit(n *syntax.Node, c *class, base value) {
	if t, ok := base.(*typ); ok {
		if base = e.resolved(t).class; base == nil {
			return
		}
	}
	switch base := base.(type) {
	case *class:
		// A base that several share comes after all of them.
		c.order = append(slices.DeleteFunc(c.order, func(k *class) bool { return slices.Contains(base.order, k) }), base.order...)
		c.record, c.settings, c.dictionary = c.record || base.record, c.settings || base.settings, c.dictionary || base.dictionary
		c.enum, c.component = c.enum || base.enum, c.component || base.component
		c.resource, c.unknownBase = cmp.Or(c.resource, base.resource), cmp.Or(c.unknownBase, base.unknownBase)
	case *term:
		c.resource = base
	case *unknown:
		switch does := e.builtinNamed(base.name); does {
		case syntax.Record, syntax.Settings:
			c.record, c.settings = true, c.settings || does == syntax.Settings
		case syntax.Dictionary:
			c.dictionary = true
		case syntax.Enum:
			c.enum = true
		case syntax.Component:
			c.component = true
		case syntax.PlainBase, syntax.ToString, syntax.Inspect:
		default:
			c.unknownBase = e.cause(n, use.Library, base.name)
		}
	default:
		c.unknownBase = e.cause(n, use.NotFollowed, "")
	}
}

func (e *evaluator) declareField(n *syntax.Node) {
	f := field{e.at(n), e.typeOf(n.Kids[0])}
	if c := e.frame.class; c != nil {
		c.fields = append(c.fields, f)
	}
}

// defines reports whether a class, which may be nil, or one of its own bases has a member.
func (c *class) defines(name string) bool {
	return c != nil && slices.ContainsFunc(c.order, func(k *class) bool { return k.members.slot(name) != nil })
}

// knowsBases reports whether what a class inherits from outside the program leaves its instances alone.
func (c *class) knowsBases() bool { return c != nil && c.component && c.unknownBase == nil }

// allFields returns the fields of a class, those of its bases first.
func (c *class) allFields() (all []field) {
	if len(c.order) == 1 {
		return c.fields
	}
	for _, k := range slices.Backward(c.order) {
		for _, f := range k.fields {
			if i := slices.IndexFunc(all, func(known field) bool { return known.node.Text == f.node.Text }); i >= 0 {
				all[i] = f
			} else {
				all = append(all, f)
			}
		}
	}
	return all
}

func (e *evaluator) construct(n *syntax.Node, c *class, a arguments) value {
	switch {
	case c.dictionary:
		return e.builtin(n, syntax.MakeObject, e.complete(n, a))
	case c.enum:
		return e.argumentOr(e.complete(n, a), 0, "", nil)
	}
	o := e.newObject(n)
	o.class = c
	for _, k := range c.order {
		if d := e.definitions[k.node]; d != nil {
			d.called, d.instance = d.called || !e.module.isTest, o
		}
	}
	if constructor := e.member(n, o, c, c.file.Language.Constructor); constructor != nil {
		// A constructor of JavaScript may return another object.
		return e.join(o, withoutNull(e.invoke(n, constructor, a)))
	}
	e.constructBase(n, o, a)
	return o
}

// constructBase does what the constructor of a base class from outside the program does.
func (e *evaluator) constructBase(n *syntax.Node, receiver value, a arguments) value {
	o, ok := only(receiver).(*object)
	if !ok || o.class == nil {
		return e.giveAway(n, e.cause(n, use.NotFollowed, ""), a.positional, a.named)
	}
	switch c := o.class; {
	case c.resource != nil:
		o.resource = e.callPackage(n, c.resource, a)
		e.options[o] = e.options[o.resource]
	case c.component:
		e.noteOptions(o, a, false)
	case c.record:
		e.fillRecord(n, o, a)
	case c.unknownBase != nil:
		a = e.complete(n, a)
		e.open(o, e.giveAway(n, c.unknownBase, a.positional, a.named), c.unknownBase, false)
	}
	return e.null(n)
}
