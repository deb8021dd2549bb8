package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// arguments are those of a call.
type arguments struct {
	positional *list
	named      *object
	// others is set for a call from out of sight, and returns the value of a parameter that is not given otherwise.
	others func(parameter origin) value
}

func (e *evaluator) arguments(n *syntax.Node) arguments {
	a := e.given(n)
	for _, part := range n.Kids[1:] {
		if part.Op == syntax.Pair || part.Op == syntax.Merge {
			e.addPart(a.named, part, false)
		} else {
			e.addItem(a.positional, part)
		}
	}
	return a
}

// given returns some values as positional arguments.
func (e *evaluator) given(n *syntax.Node, values ...value) arguments {
	return arguments{positional: e.newList(n, values...), named: e.newObject(n)}
}

// prepend returns arguments with more positional ones in front.
func (e *evaluator) prepend(n *syntax.Node, a arguments, values ...value) arguments {
	all := a.positional
	a.positional = e.newList(n, slices.Concat(values, all.items)...)
	a.positional.varying, a.positional.fixed = all.varying, len(values)+all.fixed
	return a
}

// after returns the arguments without the first few positional ones.
func (e *evaluator) after(n *syntax.Node, a arguments, skipped int) arguments {
	all := a.positional
	a.positional = e.newList(n, slices.Clone(all.items[min(skipped, all.known()):])...)
	a.positional.varying, a.positional.fixed = all.varying, max(all.fixed-skipped, 0)
	return a
}

// nth returns a positional argument, or nil, and whether it is surely given.
func (e *evaluator) nth(a arguments, i int) (v value, sure bool) {
	switch l := a.positional; {
	case i < l.known():
		return l.items[i], true
	case l.known() < len(l.items):
		return e.anyOf(l.items[l.known():]), false
	}
	return nil, false
}

// argumentOr returns an argument that may be given by position or by name, or else a fallback. A negative position or an
// empty name stands for none.
func (e *evaluator) argumentOr(a arguments, i int, name string, fallback value) value {
	var v value
	if i >= 0 {
		var sure bool
		if v, sure = e.nth(a, i); sure {
			return v
		}
	}
	if x := a.named.slot(name); x != nil && x.value != nil {
		if !x.optional {
			return x.value
		}
		v = e.join(v, x.value)
	}
	if name != "" && a.named.others != nil {
		v = e.join(v, doubted(a.named.others))
	}
	if v == nil {
		return fallback
	}
	return e.join(v, fallback)
}

// parameter returns the value of the Param that is a function's kid i.
func (e *evaluator) parameter(fn *function, i int, a arguments) value {
	param, position := fn.node.Kids[i], i-1
	switch {
	case param.Is(syntax.RestItems):
		return e.complete(param, e.after(param, a, position)).positional
	case param.Is(syntax.RestKeys):
		return e.otherKeys(param, fn, a)
	case param.Is(syntax.NamedOnly):
		position = -1
	}
	v := e.argumentOr(a, position, param.Text, nil)
	if x := a.named.slot(param.Text); position >= 0 && position < a.positional.known() || x != nil && x.value != nil && !x.optional {
		if len(param.Kids) > 1 && fn.defaults[i] == nil {
			// In JavaScript a default also takes the place of undefined.
			return e.orDefault(param.Kids[1], v)
		}
		return v
	}
	if a.others != nil {
		if v = e.join(v, a.others(e.at(param))); len(param.Kids) > 1 && fn.defaults[i] == nil {
			v = withoutNull(v)
		}
	}
	switch {
	case fn.defaults[i] != nil:
		return e.join(v, fn.defaults[i])
	case len(param.Kids) > 1:
		return e.join(v, e.take(param.Kids[1]))
	case v == nil:
		return e.missing(param)
	}
	return v
}

func (e *evaluator) orDefault(fallback *syntax.Node, v value) value {
	if agreed(v, isAbsent) == no {
		e.skip(fallback)
		return v
	}
	return e.join(withoutNull(v), e.take(fallback))
}

// otherKeys returns the named arguments that no other parameter takes.
func (e *evaluator) otherKeys(param *syntax.Node, fn *function, a arguments) value {
	rest := e.copy(param, e.complete(param, a).named, &copying{}).(*object)
	if a.others != nil {
		rest.origin = e.at(param)
	}
	for _, other := range fn.node.Kids {
		if x := rest.slot(other.Text); x != nil && other.Op == syntax.Param && !other.Is(syntax.RestItems|syntax.RestKeys) {
			x.content = content{}
		}
	}
	return rest
}
