package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// callingBuiltin follows the builtins that call a function, or make one. It returns nil for any other.
func (e *evaluator) callingBuiltin(n *syntax.Node, does syntax.Builtin, a arguments) value {
	first, second := e.operand(a, 0), e.operand(a, 1)
	switch does {
	case syntax.Apply:
		if has[*function](first) || has[*bound](first) {
			// It is JavaScript's f.apply(receiver, arguments).
			spread := e.given(n)
			e.extend(n, spread.positional, e.operand(a, 2))
			return e.callBound(n, &bound{origin: e.at(n), callee: first, receiver: second}, spread)
		}
		e.giveAway(n, e.cause(n, use.NotFollowed, ""), e.after(n, a, 2).positional)
		return e.apply(n, first, e.argumentOr(a, 1, "func", never))
	case syntax.Map, syntax.FlatMap, syntax.Filter, syntax.Find, syntax.Visit:
		if has[*scalar](second) {
			// It is a method of a string, or of something else, by the same name.
			return e.some(n, model.Any)
		}
		return e.mapItems(n, does, first, second)
	case syntax.MapWith:
		if len(a.positional.items) != 2 {
			return nil
		}
		return e.mapItems(n, syntax.Map, second, first)
	case syntax.FilterWith:
		return e.mapItems(n, syntax.Filter, second, first)
	case syntax.Reduce:
		return e.reduce(n, first, second, e.argumentOr(a, 2, "", nil))
	case syntax.ReduceWith:
		return e.reduce(n, second, first, e.argumentOr(a, 2, "", nil))
	case syntax.Partial:
		preset := e.after(n, a, 1)
		return &bound{origin: e.at(n), callee: first, preset: &preset}
	case syntax.Bind:
		preset := e.after(n, a, 2)
		return &bound{origin: e.at(n), callee: first, receiver: second, preset: &preset}
	case syntax.CallOn:
		return e.callBound(n, &bound{origin: e.at(n), callee: first, receiver: second}, e.after(n, a, 2))
	}
	return nil
}

// apply calls a function with the value of an output or a promise.
func (e *evaluator) apply(n *syntax.Node, to, fn value) (result value) {
	e.callback(func(first bool) {
		v := e.invoke(n, fn, e.given(n, to))
		if first {
			result = v
		} else if isNews(v, result) {
			// What was made of the first result stands, so this one can only be allowed for.
			cause := e.cause(n, use.Late, "")
			e.escape(cause, result, v)
		}
	})
	return result
}

// mapItems calls a function with each item of a value, and returns what the builtin makes of the results.
func (e *evaluator) mapItems(n *syntax.Node, does syntax.Builtin, over, fn value) value {
	items, out := e.parts(n, over, elements), e.newList(n)
	if has[*object](over) && does == syntax.Visit {
		// A Map gives its callback the value and the key.
		items = e.parts(n, over, values)
	}
	if len(items.items) == 0 {
		// The function does not run, but it is not one that others may call either.
		e.dryRun(func() { e.invoke(n, fn, e.given(n, never, never)) })
	}
	e.iterate(items, func(item value) {
		result := item
		if !isNull(fn) {
			result = e.invoke(n, fn, e.withPosition(n, over, item))
		}
		switch passes := agreed(result, e.isTrue); {
		case does == syntax.Map || does == syntax.FlatMap:
			e.append(out, false, result)
		case passes != no && does != syntax.Visit:
			e.append(out, passes == perhaps, withoutNull(item))
		}
	})
	switch does {
	case syntax.FlatMap:
		return e.flatten(n, out)
	case syntax.Find:
		if len(out.items) > 0 && !out.varying {
			return out.items[0]
		}
		return e.join(e.anyOf(out.items), e.null(n))
	case syntax.Visit:
		return e.some(n, model.Any)
	}
	return out
}

// withPosition returns the arguments of a callback. JavaScript adds the position of the item, and its container.
func (e *evaluator) withPosition(n *syntax.Node, over value, values ...value) arguments {
	if e.language().MissingIsNull {
		values = append(values, e.some(n, model.Any), over)
	}
	return e.given(n, values...)
}

// reduce folds the items of a value with a function. start may be nil.
func (e *evaluator) reduce(n *syntax.Node, over, fn, start value) value {
	items := e.parts(n, over, elements)
	if start == nil {
		start = e.position(n, items, 0)
	}
	owner := e.newStorage()
	total := &cell{owner: &owner, content: content{value: start}}
	e.iterate(items, func(item value) {
		e.write(total, content{value: e.invoke(n, fn, e.withPosition(n, over, e.read(total), item))})
	})
	return total.value
}

// callWithItems calls the functions among some arguments, such as the key of a sort, with any items of a value.
func (e *evaluator) callWithItems(n *syntax.Node, of value, a arguments) {
	for _, fn := range [...]value{e.operand(a, 1), e.argumentOr(a, -1, "key", never)} {
		if isCallable(fn) {
			item := e.join(e.parts(n, of, elements).items...)
			e.invoke(n, fn, e.given(n, item, item))
		}
	}
}
