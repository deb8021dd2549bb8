package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// annotate holds a value against an annotation, and fills in from the annotation what is unknown of the value.
func (e *evaluator) annotate(given *use.Value, annotation *syntax.Node) *use.Value {
	instance := e.instance(annotation, given)
	vague := func(v *use.Value) bool { return v.Kind == use.Unknown || v.Kind == use.Some && v.Shape == model.Any }
	if instance.Kind == use.Unknown || !some(given, vague) {
		return given
	}
	if given.Kind != use.Choice {
		return instance
	}
	filled := e.across(annotation, given, func(v *use.Value) *use.Value {
		if vague(v) {
			e.escape(annotation, v)
			return instance
		}
		return v
	})
	return e.derive(given, e.wrap(annotation, 0, []*use.Value{filled}))
}

// instance returns a value of the type that an annotation states. given is what is annotated so, or nil.
func (e *evaluator) instance(n *syntax.Node, given *use.Value) *use.Value {
	switch n.Op {
	case syntax.Either, syntax.Join:
		return e.union(n, n.Kids, given)
	case syntax.Index:
		return e.generic(n, given)
	case syntax.Opaque, syntax.List:
		return e.unfollowed(n, n.Kids)
	case syntax.Name:
		if shape, ok := primitive(n.Text); ok && n.Var == nil {
			return e.some(n, shape)
		}
	}
	return e.classInstance(n, e.eval(n), given)
}

func (e *evaluator) classInstance(n *syntax.Node, class, given *use.Value) *use.Value {
	return e.across(n, class, func(v *use.Value) *use.Value {
		switch {
		case v.Is(use.Symbol):
			instance := e.term(use.Instance, n, v, "")
			if given != nil {
				instance.Items = []*use.Value{given}
			}
			return instance
		case v.IsNull(), v.Kind == use.Some:
			return v
		case v.IsTerm():
			e.lend(n, v)
		}
		return e.unknown(n)
	})
}

func primitive(name string) (model.Shape, bool) {
	switch name {
	case "str", "string":
		return model.String, true
	case "int":
		return model.Integer, true
	case "float", "number":
		return model.Number, true
	case "bool", "boolean":
		return model.Boolean, true
	}
	return model.Any, false
}

func (e *evaluator) union(n *syntax.Node, members []*syntax.Node, given *use.Value) *use.Value {
	isNull := func(m *syntax.Node) bool { return m.Op == syntax.Scalar }
	if given != nil && (len(members) > 2 || len(members) == 2 && !slices.ContainsFunc(members, isNull)) {
		given = e.choice(n, use.Doubtful, given)
	}
	instances := make([]*use.Value, len(members))
	for i, member := range members {
		instances[i] = e.instance(member, given)
	}
	return e.choice(n, 0, instances...)
}

func (e *evaluator) generic(n *syntax.Node, given *use.Value) *use.Value {
	arguments := n.Kids[1:]
	switch n.Kids[0].Text {
	case "Union", "Input", "Output", "OutputInstance", "InputType", "Promise", "Awaitable", "Readonly", "Final", "ClassVar":
		return e.union(n, arguments, given)
	case "Optional":
		return e.choice(n, 0, e.union(n, arguments, given), e.null(n))
	case "Array", "ReadonlyArray", "List", "list", "Sequence", "Iterable":
		if given != nil {
			given = e.peekItems(n, given)
		}
		return e.repeat(n, e.union(n, arguments, given))
	}
	return e.unfollowed(n, n.Kids)
}

// peekItems returns the items that a list has now, without forbidding it to grow. It is nil if there are none.
func (e *evaluator) peekItems(n *syntax.Node, list *use.Value) *use.Value {
	return e.acrossOrNil(n, list, func(v *use.Value) *use.Value {
		switch {
		case v.IsNull() || v.Kind == use.List && len(v.Items) == 0:
			return nil
		case v.Kind == use.List && len(v.Items) < mostAlternatives:
			return e.choice(n, 0, slices.Clone(v.Items)...)
		}
		return e.unknown(n)
	})
}

// unfollowed covers a type that holds others in some way: values of those may be made and read anywhere.
func (e *evaluator) unfollowed(n *syntax.Node, parts []*syntax.Node) *use.Value {
	for _, part := range parts {
		e.escape(part, e.instance(part, e.unknown(part)))
	}
	return e.unknown(n)
}
