package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// mostAlternatives bounds the size of a choice, and so the cost of every operation on one.
const mostAlternatives = 64

// choice returns a value that is any one of several.
func (e *evaluator) choice(n *syntax.Node, flags use.Flags, items ...*use.Value) *use.Value {
	switch {
	case len(items) == 0:
		return e.unknown(n)
	case len(items) == 1 && flags == 0:
		return items[0]
	}
	return e.wrap(n, flags, items)
}

// wrap is like choice, and always makes a new value.
func (e *evaluator) wrap(n *syntax.Node, flags use.Flags, items []*use.Value) *use.Value {
	v := e.value(use.Choice, n)
	v.Flags, v.Items = flags, slices.Clip(items)
	if room(v, mostAlternatives) < 0 {
		e.escape(n, items...)
		return e.unknown(n)
	}
	return v
}

// room returns what is left of a budget after the nodes of a choice.
func room(v *use.Value, budget int) int {
	if v.Kind == use.Choice {
		for _, item := range v.Items {
			if budget = room(item, budget); budget < 0 {
				break
			}
		}
	}
	return budget - 1
}

// across applies an operation to each alternative of a value. One that yields nil drops out.
func (e *evaluator) across(n *syntax.Node, v *use.Value, op func(*use.Value) *use.Value) *use.Value {
	if result := e.acrossOrNil(n, v, op); result != nil {
		return result
	}
	return e.unknown(n)
}

func (e *evaluator) acrossOrNil(n *syntax.Node, v *use.Value, op func(*use.Value) *use.Value) *use.Value {
	if v.Kind != use.Choice {
		return op(v)
	}
	outer := e.doubt
	e.doubt |= v.Flags & use.Doubtful
	var results []*use.Value
	for _, item := range v.Items {
		if result := e.acrossOrNil(n, item, op); result != nil {
			results = append(results, result)
		}
	}
	e.doubt = outer
	if len(results) == 0 {
		return nil
	}
	return e.choice(n, v.Flags&use.Doubtful, results...)
}

// some reports whether any alternative of a value passes a test.
func some(v *use.Value, test func(*use.Value) bool) bool {
	if v.Kind != use.Choice {
		return test(v)
	}
	return slices.ContainsFunc(v.Items, func(item *use.Value) bool { return some(item, test) })
}

// only returns the one alternative of a value, or the value if it has several. It accepts nil.
func only(v *use.Value) *use.Value {
	for v != nil && v.Kind == use.Choice && len(v.Items) == 1 {
		v = v.Items[0]
	}
	return v
}

func is(kind use.Kind) func(*use.Value) bool {
	return func(v *use.Value) bool { return v.Kind == kind }
}
