package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// logical evaluates the operands of Or, And or Coalesce, as far as they are needed.
func (e *evaluator) logical(n *syntax.Node, operands []*syntax.Node) value {
	first, rest := e.eval(operands[0]), operands[1:]
	if len(rest) == 0 {
		if len(n.Kids) == 1 {
			return withoutNull(first)
		}
		return first
	}
	result, goesOn := e.shortCircuit(n, first)
	next := func() {
		e.reached[rest[0]] = true
		e.depth++
		result = e.join(result, e.logical(n, rest))
		e.depth--
	}
	switch {
	case !goesOn:
		e.skip(rest...)
	case e.depth > deepest:
		return e.join(append(e.evalAll(rest), result)...)
	case result == never:
		next()
	default:
		e.maybe(next)
	}
	return result
}

// shortCircuit returns the alternatives of an operand with which the operation ends, and whether it may go on.
func (e *evaluator) shortCircuit(n *syntax.Node, operand value) (result value, goesOn bool) {
	result = mapped(operand, func(alt alternative) alternative {
		var ends truth
		switch n.Op {
		case syntax.Or:
			ends = e.isTrue(alt.value)
		case syntax.And:
			ends = e.isTrue(alt.value).not()
		default:
			ends = isAbsent(alt.value).not()
		}
		goesOn = goesOn || ends != yes
		if ends == no {
			alt.value = nil
		} else if ends == perhaps && n.Op == syntax.And {
			// Whatever it was, it is empty here: `...(x && {a: 1})` adds none of x.
			alt.value = e.null(n)
		}
		return alt
	})
	if n.Op != syntax.And {
		result = withoutNull(result)
	}
	return result, goesOn || operand == never
}

// narrow drops null from a variable, in the branch of a condition that shows it to be there.
func (e *evaluator) narrow(condition *syntax.Node, holds bool) {
	switch kids := condition.Kids; {
	case condition.Op == syntax.Not:
		e.narrow(kids[0], !holds)
	case condition.Op == syntax.And && holds, condition.Op == syntax.Or && !holds:
		for _, kid := range kids {
			e.narrow(kid, holds)
		}
	case condition.Op == syntax.Equal && !holds && kids[1].Op == syntax.Scalar && kids[1].Text == "null":
		e.narrow(kids[0], true)
	case condition.Op == syntax.Name && holds && condition.Var != nil:
		if c, _ := e.frame.find(condition.Var); c != nil && c.value != nil {
			e.replace(c, content{value: withoutNull(c.value)})
		}
	}
}
