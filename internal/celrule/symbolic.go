package celrule

import (
	"maps"
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/parser"
)

// eval returns what an expression is worth in this case.
func (c *evaluation) eval(e ast.Expr, names scope) term {
	if c.steps++; c.steps > mostSteps {
		return c.abandon()
	}
	switch e.Kind() {
	case ast.LiteralKind:
		return constantOf(e.AsLiteral())
	case ast.IdentKind:
		if t, ok := names[e.AsIdent()]; ok {
			return t
		}
		return term{name: e.AsIdent()}
	case ast.SelectKind:
		switch of := c.eval(e.AsSelect().Operand(), names); of.form {
		case failure:
			return failed
		case optional: // As in CEL, a field of an optional is optional.
			return c.optionalMember(of, e.AsSelect().FieldName())
		default:
			return unwrap(c.member(of, e.AsSelect().FieldName()))
		}
	case ast.ListKind:
		if len(e.AsList().OptionalIndices()) > 0 {
			break
		}
		items := c.evalEach(e.AsList().Elements(), names)
		if slices.ContainsFunc(items, term.isFailure) {
			return failed
		}
		return holding(writtenList, items...)
	case ast.CallKind:
		return c.call(e, names)
	}
	return c.unseen(e, names)
}

func (c *evaluation) evalEach(exprs []ast.Expr, names scope) []term {
	terms := make([]term, len(exprs))
	for i, e := range exprs {
		terms[i] = c.eval(e, names)
	}
	return terms
}

// truth returns true, false, or nil for an error.
func (c *evaluation) truth(t term) ref.Val {
	switch t.form {
	case failure:
		return nil
	case constant:
		return t.value
	}
	return types.Bool(c.whether("is " + t.name))
}

// anything returns the result of something that we do not see into, and that may fail.
func (c *evaluation) anything(name string) term {
	if c.whether("fails " + name) {
		return failed
	}
	return term{name: name}
}

// unseen is anything for a whole expression, which is named by its text and the variables around it.
func (c *evaluation) unseen(e ast.Expr, names scope) term {
	name, err := parser.Unparse(e, ast.NewSourceInfo(nil))
	if err != nil {
		return c.abandon()
	}
	for _, variable := range slices.Sorted(maps.Keys(names)) {
		name += "; " + variable + " = " + names[variable].name
	}
	return c.anything(name)
}

func unwrap(t term) term {
	if len(t.items) == 0 {
		return failed
	}
	return t.items[0]
}

// call evaluates the operators and macros that do not evaluate all their operands first, and passes the rest on.
func (c *evaluation) call(e ast.Expr, names scope) term {
	call := e.AsCall()
	args := call.Args()
	switch function := call.FunctionName(); function {
	case operators.LogicalAnd, operators.LogicalOr:
		return c.fold(types.Bool(function == operators.LogicalOr), len(args), func(i int) term { return c.eval(args[i], names) })
	case operators.Conditional:
		switch c.truth(c.eval(args[0], names)) {
		case types.True:
			return c.eval(args[1], names)
		case types.False:
			return c.eval(args[2], names)
		}
		return failed
	case operators.Has:
		if len(args) != 1 || args[0].Kind() != ast.SelectKind {
			return c.abandon()
		}
		of := c.eval(args[0].AsSelect().Operand(), names)
		if of.form == failure {
			return failed
		}
		return truthOf(len(c.optionalMember(of, args[0].AsSelect().FieldName()).items) > 0)
	case operators.All, operators.Exists, operators.ExistsOne, "existsOne", operators.Filter, operators.Map,
		"transformList", "transformMap", "transformMapEntry", "optMap", "optFlatMap", "sortBy", "bind":
		if len(args) == 2 && call.IsMemberFunction() {
			return c.evalLoop(e, names)
		}
		return c.unseen(e, names)
	}
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	operands := c.evalEach(args, names)
	if slices.ContainsFunc(operands, term.isFailure) {
		return failed
	}
	return c.apply(call.FunctionName(), operands)
}

// optionalMember evaluates of.?key.
func (c *evaluation) optionalMember(of term, key string) term {
	if of.form != optional {
		return c.member(of, key)
	}
	if len(of.items) == 0 {
		return of
	}
	return c.member(of.items[0], key)
}

// fold joins n truths by ||, where true decides, or by &&, where false does. An error counts only if nothing decides.
func (c *evaluation) fold(deciding types.Bool, n int, operand func(int) term) term {
	result := constantOf(!deciding)
	for i := range n {
		switch c.truth(operand(i)) {
		case deciding:
			return constantOf(deciding)
		case nil:
			result = failed
		}
	}
	return result
}
