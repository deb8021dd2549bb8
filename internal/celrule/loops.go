package celrule

import (
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
)

// loop is a macro over a collection of the object, with the variables around it.
type loop struct {
	ast.Expr
	collection string
	names      scope
}

func (l loop) condition(c *evaluation, item term) ref.Val {
	args := l.AsCall().Args()
	return c.truth(c.eval(args[1], l.names.with(args[0].AsIdent(), item)))
}

// unseenLoop is unseen for a loop. It has the result of an earlier one if the two agree on every item, as x.port == 80
// and has(x.port) && x.port == 80 do where port was required.
func (c *evaluation) unseenLoop(l loop, collection term) term {
	macro := l.AsCall().FunctionName()
	if slices.Contains([]string{operators.All, operators.Exists, operators.ExistsOne, operators.Filter}, macro) {
		for _, earlier := range c.loops {
			if earlier.collection == l.collection && earlier.AsCall().FunctionName() == macro && c.inEveryCase(c.facts, func(inner *evaluation) bool {
				item := inner.anyItem(collection)
				return earlier.condition(inner, item) == l.condition(inner, item)
			}) {
				return c.unseen(earlier.Expr, earlier.names)
			}
		}
		c.loops = append(c.loops, l)
	}
	return c.unseen(l.Expr, l.names)
}

// evalLoop evaluates a macro with one variable. A list that is written out is unrolled. Of any other we can tell only
// where the condition is the same for every item that the old type allows, as f.type == 'CORS' is while CORS is new.
func (c *evaluation) evalLoop(e ast.Expr, names scope) term {
	call := e.AsCall()
	macro, variable, body := call.FunctionName(), call.Args()[0].AsIdent(), call.Args()[1]
	list := c.eval(call.Target(), names)
	l := loop{e, list.name, names}
	switch {
	case list.isCollection():
		unsurprising := types.Bool(macro == operators.All)
		if !c.inEveryCase(c.facts, func(inner *evaluation) bool { return l.condition(inner, inner.anyItem(list)) == unsurprising }) {
			return c.unseenLoop(l, list)
		}
	case list.form == failure:
		return failed
	case list.form != writtenList:
		return c.unseen(e, names)
	}

	condition := func(i int) term { return c.eval(body, names.with(variable, list.items[i])) }
	switch macro {
	case operators.All, operators.Exists:
		return c.fold(macro == operators.Exists, len(list.items), condition)
	case operators.ExistsOne, operators.Filter:
		var kept []term
		for i, item := range list.items {
			switch c.truth(condition(i)) {
			case types.True:
				kept = append(kept, item)
			case nil:
				return failed
			}
		}
		if macro == operators.Filter {
			return holding(writtenList, kept...)
		}
		return truthOf(len(kept) == 1)
	}
	return c.unseen(e, names)
}
