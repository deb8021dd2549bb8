package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

func (e *evaluator) listBuiltin(n *syntax.Node, does syntax.Builtin, a arguments) value {
	first := e.operand(a, 0)
	switch does {
	case syntax.Collect:
		if len(a.positional.items) > 0 {
			return a.positional
		}
		return a.named
	case syntax.ToList:
		if mapper, ok := e.nth(a, 1); ok {
			return e.mapItems(n, syntax.Map, first, mapper)
		}
		return e.parts(n, first, elements)
	case syntax.Items:
		if first == never {
			return e.newList(n)
		}
		e.callWithItems(n, first, a)
		return e.slice(n, first)
	case syntax.Keys:
		return e.parts(n, first, keys)
	case syntax.Values:
		return e.parts(n, first, values)
	case syntax.Pairs:
		return e.parts(n, first, pairs)
	case syntax.Enumerate:
		return e.parts(n, e.parts(n, first, elements), pairs)
	case syntax.Zip:
		return e.zip(n, a.positional.items)
	case syntax.Range:
		return e.varyingList(n, e.some(n, model.Integer))
	case syntax.AnyItem:
		fallback := e.operand(a, 1)
		if e.language().MissingIsNull {
			fallback = never
		}
		return e.join(e.anyOf(e.parts(n, first, elements).items), fallback)
	case syntax.Concat:
		if isString(first) {
			return e.concatenate(n, a.positional.items)
		}
		return e.flatten(n, a.positional)
	case syntax.Flatten:
		return e.flatten(n, e.parts(n, first, elements))
	case syntax.Append, syntax.Insert, syntax.Extend, syntax.Reorder:
		if e.changeList(n, does, a); does == syntax.Reorder {
			return first
		}
		return e.some(n, model.Any)
	}
	return nil
}

// flatten returns the items of the lists within a list. JavaScript keeps an item that is no list.
func (e *evaluator) flatten(n *syntax.Node, lists *list) value {
	out := e.newList(n)
	for _, v := range lists.items {
		for alt := range alternatives(v) {
			item := oneOf([]alternative{alt})
			t, isTerm := alt.value.(*term)
			isItem := isList(alt.value) == no || isTerm && t.out.Kind == use.Call && t.of.isSymbol()
			if isItem && e.language().MissingIsNull {
				e.append(out, false, item)
			} else {
				e.extend(n, out, item)
			}
		}
		out.varying = out.varying || lists.varying || count(v) > 1
	}
	return out
}

func (e *evaluator) changeList(n *syntax.Node, does syntax.Builtin, a arguments) {
	added := e.after(n, a, 1).positional
	switch {
	case does == syntax.Reorder:
		e.callWithItems(n, e.operand(a, 0), a)
		added = e.newList(n)
	case does == syntax.Extend:
		added = e.parts(n, e.operand(a, 1), elements)
	case does == syntax.Insert && len(added.items) == 2 && !e.language().MissingIsNull:
		added.items = added.items[1:]
	}
	e.acrossBranches(e.operand(a, 0), func(v value) value {
		switch v := v.(type) {
		case *list:
			e.append(v, added.varying || does == syntax.Insert || does == syntax.Reorder, added.items...)
		case *object:
			e.remove(n, v, e.some(n, model.Any))
		default:
			e.giveAway(n, e.cause(n, use.NotFollowed, n.CalleeName()), added, a.named)
		}
		return never
	})
}
