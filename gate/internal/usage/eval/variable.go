package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

func (e *evaluator) assign(target, value *syntax.Node) *use.Value {
	if target.Op == syntax.Name {
		return e.variable(target.Var, target)
	}
	v, into := e.eval(value), e.eval(target.Kids[0])
	key := e.literal(target, model.String, target.Text)
	if target.Op == syntax.Index {
		key = e.choice(target, 0, e.evalAll(target.Kids[1:])...)
	}
	e.store(target, into, key, v)
	return v
}

// variable returns all that a variable may hold. Each assigned expression is evaluated here, and only once.
func (e *evaluator) variable(v *syntax.Variable, n *syntax.Node) *use.Value {
	s := e.slots[v]
	switch {
	case s != nil && s.value != nil:
		return s.value
	case s != nil:
		s.missed = true
		return e.unknown(n)
	case limit.Nesting.Check(e.depth) != nil:
		at := e.at(n)
		e.later = append(e.later, func() { e.escapeAt(at, e.variable(v, n)) })
		return e.unknown(n)
	}
	s = &slot{}
	e.slots[v] = s
	file, doubt := e.file, e.doubt
	e.file, e.doubt = v.File, 0
	defer func() { e.file, e.doubt = file, doubt }()

	if len(v.Values) > 0 {
		n = v.Values[0]
	}
	value := e.assigned(n, e.evalAll(v.Values))
	if v.Shared && len(v.Values) > 0 {
		e.escape(n, value)
		value = e.choice(n, 0, value, e.unknown(n))
	}
	if v.Type != nil {
		value = e.annotate(value, v.Type)
	}
	if s.missed {
		e.escape(n, value)
	}
	s.value = value
	return value
}

// assigned returns the choice of a variable's values. Of several, a use may see any or none.
func (e *evaluator) assigned(n *syntax.Node, values []*use.Value) *use.Value {
	var first *use.Value
	var flags use.Flags
	distinct := values[:0]
	for _, v := range values {
		switch {
		case v.IsNull():
		case first == nil:
			first = v
		case sameName(first, v):
			continue
		default:
			flags = use.Doubtful
		}
		distinct = append(distinct, v)
	}
	return e.choice(n, flags, distinct...)
}

// sameName reports whether two values are one import, made twice.
func sameName(a, b *use.Value) bool {
	for range limit.Nesting.Max {
		if a == b || a.Kind != b.Kind || a.Text != b.Text || a.Kind != use.Member || !a.Is(use.Symbol) {
			break
		}
		a, b = a.Of, b.Of
	}
	return a == b || a.Kind == use.Unknown && b.Kind == use.Unknown && a.Text != "" && a.Text == b.Text
}

// function returns one whose callers are not followed: its parameters are unknown, and its results escape.
func (e *evaluator) function(n *syntax.Node) *use.Value {
	file, fn := e.file, e.unknown(n)
	e.later = append(e.later, func() {
		e.file = file
		e.escape(n, e.run(n))
	})
	if result := e.instance(n.Kids[0], nil); result.Kind != use.Unknown {
		e.results[fn] = result
	}
	return fn
}

// callback returns the result of a function that is written where it is passed, and is given one argument.
func (e *evaluator) callback(fn *syntax.Node, argument *use.Value) *use.Value {
	if e.slots[fn.Var] != nil {
		e.escape(fn, argument)
	}
	e.slots[fn.Var] = &slot{value: argument}
	return e.run(fn)
}

func (e *evaluator) run(fn *syntax.Node) *use.Value {
	outer := e.returned
	e.returned = nil
	for _, statement := range fn.Kids[1:] {
		e.eval(statement)
	}
	result := e.choice(fn, 0, e.returned...)
	e.returned = outer
	return e.annotate(result, fn.Kids[0])
}
