package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// member returns a member of a class as a receiver sees it, or nil. The class may be nil.
func (e *evaluator) member(n *syntax.Node, receiver value, c *class, name string) value {
	if c == nil {
		return nil
	}
	return e.memberAmong(n, receiver, c, c.order, name)
}

func (e *evaluator) memberAmong(n *syntax.Node, receiver value, c *class, order []*class, name string) value {
	for _, k := range order {
		if x := e.lookup(k.members, name); x != nil {
			return e.across(x.value, func(v value) value { return e.bindMember(n, receiver, c, v) })
		}
	}
	return nil
}

func (e *evaluator) bindMember(n *syntax.Node, receiver value, c *class, member value) value {
	fn, ok := member.(*function)
	switch {
	case !ok || fn.node.Is(syntax.Static):
		return member
	case fn.node.Is(syntax.OnClass):
		return &bound{origin: fn.origin, callee: fn, receiver: c}
	case fn.node.Is(syntax.Getter):
		return e.callBound(n, &bound{origin: fn.origin, callee: fn, receiver: receiver}, e.given(n))
	case receiver == c && fn.file.Language.ReceiverIsArgument:
		return fn
	}
	return &bound{origin: fn.origin, callee: fn, receiver: receiver}
}

// foreignMember returns a part of an instance that the program's classes do not define.
func (e *evaluator) foreignMember(n *syntax.Node, o *object, name string) value {
	switch c := o.class; {
	case name == "__dict__":
		return o
	case name == "__class__" || name == "constructor":
		return c
	case o.resource != nil:
		return e.attr(n, o.resource, name)
	case e.holder(o, name) != nil:
		return e.inEmbedded(o, name, func(inner value) value { return e.attr(n, inner, name) })
	case c.knowsBases() && (!e.language().MissingIsNull || n.Op == syntax.Attr && pulumi.IsComponentMember(name)):
		return e.foreign(n, pulumi.Core+".ComponentResource."+name)
	case c.unknownBase != nil:
		return e.unknown(n, c.unknownBase)
	case e.language().MissingIsNull:
		return e.null(n)
	}
	e.noteName(name)
	return e.unknown(n, e.cause(n, use.Unassigned, name))
}

func (e *evaluator) classAttr(n *syntax.Node, c *class, name string) value {
	if member := e.member(n, c, c, name); member != nil {
		return member
	}
	if c.resource != nil {
		return e.attr(n, c.resource, name)
	}
	if c.record && (name == "model_validate" || name == "parse_obj") {
		return &bound{origin: e.at(n), callee: c, spreads: true}
	}
	if strings.HasPrefix(name, "__") {
		return e.unknown(n, e.cause(n, use.NotFollowed, name))
	}
	// It may be another way to make an instance, which a base class provides.
	return e.giveAway(n, e.cause(n, use.NotFollowed, name), c)
}

func (e *evaluator) superAttr(n *syntax.Node, super *bound, name string) value {
	return e.across(super.receiver, func(receiver value) value {
		c := super.after
		if o, ok := receiver.(*object); ok && o.class != nil {
			c = o.class
		}
		if member := e.memberAmong(n, receiver, c, c.order[slices.Index(c.order, super.after)+1:], name); member != nil {
			return member
		}
		o, ok := receiver.(*object)
		switch {
		case name == e.language().Constructor:
			return &bound{origin: e.at(n), receiver: receiver}
		case ok && o.class != nil && (c.knowsBases() || o.resource != nil):
			return e.foreignMember(n, o, name)
		}
		return e.giveAway(n, cmp.Or(c.unknownBase, e.cause(n, use.NotFollowed, name)), receiver)
	})
}

// declaredAttr returns a part of an unknown value that is annotated as an instance of one of the program's classes.
func (e *evaluator) declaredAttr(n *syntax.Node, u *unknown, name string, part *unknown) value {
	for _, f := range u.class.allFields() {
		if f.node.Text == name {
			return e.annotate(part, f.typ)
		}
	}
	if member := e.member(n, u, u.class, name); member != nil {
		return e.join(member, mapped(member, func(alt alternative) alternative {
			if alt.value = part; isCallable(member) {
				alt.value = nil
			}
			return alt
		}))
	}
	// What a constructor stores has no annotation, but a resource in one instance is of the same kind in all.
	if d := e.definitions[u.class.node]; d != nil && d.instance != nil {
		if x := e.lookup(d.instance, name); x != nil && has[*term](x.value) {
			return x.value
		} else if x != nil {
			e.expose(u.why(), x.value)
		}
	}
	return part
}
