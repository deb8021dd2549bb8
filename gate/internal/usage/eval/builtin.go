package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// builtinNamed returns what the function or class of a dotted name does.
func (e *evaluator) builtinNamed(name string) syntax.Builtin {
	return cmp.Or(e.language().Builtins[name], pulumi.Builtin(name))
}

// namedBuiltin follows a builtin that is called by its name. Those here may return themselves, to be called again.
func (e *evaluator) namedBuiltin(n *syntax.Node, callee *unknown, does syntax.Builtin, a arguments) value {
	var last value
	if items := a.positional.items; len(items) > 0 {
		last = items[len(items)-1]
	}
	switch {
	case does == syntax.Wraps:
		return &bound{origin: e.at(n), callee: e.foreign(n, "functools.cache")}
	case does == syntax.Validator && isCallable(last):
		a.positional = e.newList(n, a.positional.items[:len(a.positional.items)-1]...)
		return &bound{origin: e.at(n), callee: last, preset: &a, validates: true}
	case does == syntax.Record && has[*class](last):
		for alt := range alternatives(last) {
			if c, ok := alt.value.(*class); ok {
				c.record = true
			}
		}
		return last
	case does == syntax.Decorator && isCallable(last):
		return last
	case does == syntax.Validator, does == syntax.Decorator, does == syntax.Record && last == nil:
		return &bound{origin: e.at(n), callee: callee, preset: &a}
	}
	return e.builtin(n, does, e.complete(n, a))
}

// builtin follows a function of the language or of Pulumi's core. A method has its receiver as the first argument.
func (e *evaluator) builtin(n *syntax.Node, does syntax.Builtin, a arguments) value {
	for _, group := range [...]func(*syntax.Node, syntax.Builtin, arguments) value{
		e.valueBuiltin, e.listBuiltin, e.objectBuiltin, e.callingBuiltin, e.pulumiBuiltin,
	} {
		if result := group(n, does, a); result != nil {
			return result
		}
	}
	return e.giveAway(n, e.cause(n, use.Library, n.CalleeName()), a.positional, a.named)
}

// operand returns a positional argument of a builtin, or never.
func (e *evaluator) operand(a arguments, i int) value { return e.argumentOr(a, i, "", never) }

func (e *evaluator) valueBuiltin(n *syntax.Node, does syntax.Builtin, a arguments) value {
	first, second := e.operand(a, 0), e.operand(a, 1)
	switch does {
	case syntax.Identity, syntax.Interop:
		return first
	case syntax.Inspect:
		return e.some(n, model.Any)
	case syntax.ToString:
		return e.concatenate(n, []value{first})
	case syntax.Reword:
		if has[*object](first) {
			return nil
		}
		return e.some(n, model.String)
	case syntax.Serialize:
		e.publish(e.cause(n, use.Published, n.CalleeName()), a.positional, a.named)
		return e.some(n, model.String)
	case syntax.StartsWith:
		return e.boolean(n, compareStrings(first, second, strings.HasPrefix))
	case syntax.EndsWith:
		return e.boolean(n, compareStrings(first, second, strings.HasSuffix))
	case syntax.Contains:
		return e.boolean(n, e.contains(first, second))
	case syntax.IsInstance:
		return e.boolean(n, e.isInstance(n, first, second))
	case syntax.IsList:
		return e.boolean(n, agreed(first, isList))
	case syntax.Cast:
		return e.annotate(second, e.typeOfValue(n, first))
	case syntax.Copy, syntax.Replace:
		return e.replaced(n, a)
	case syntax.DeepCopy:
		return e.copy(n, first, &copying{deep: true})
	case syntax.Fields:
		return e.fields(n, first, a)
	case syntax.FieldDefault:
		return e.fieldDefault(n, a)
	case syntax.Load:
		return e.loadComputed(n, a)
	case syntax.Eval:
		return e.exposeVariables(n, true)
	case syntax.Locals:
		if len(a.positional.items) == 0 {
			return e.exposeVariables(n, false)
		}
		return e.makeObject(n, a)
	}
	return nil
}

func isList(v value) truth {
	switch v.(type) {
	case *list:
		return yes
	case *object:
		return no
	case *scalar:
		if v.(*scalar).shape != model.Any {
			return no
		}
	}
	return perhaps
}

// replaced returns a copy of the first argument, changed by the named ones or by pydantic's `update`.
func (e *evaluator) replaced(n *syntax.Node, a arguments) value {
	changes := e.argumentOr(a, -1, "update", a.named)
	copied := e.copy(n, e.operand(a, 0), &copying{deep: a.named.slot("deep") != nil})
	if changes == a.named && (len(a.named.entries) == 0 && a.named.others == nil || a.named.slot("deep") != nil) {
		return copied
	}
	return e.across(copied, func(v value) value {
		o, ok := v.(*object)
		if !ok {
			o = e.newObject(n)
			e.merge(n, o, v, false)
		}
		e.merge(n, o, changes, true)
		return o
	})
}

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

func (e *evaluator) objectBuiltin(n *syntax.Node, does syntax.Builtin, a arguments) value {
	first, key := e.operand(a, 0), e.operand(a, 1)
	switch does {
	case syntax.MakeObject:
		return e.makeObject(n, a)
	case syntax.MergeInto:
		return e.acrossBranches(first, func(into value) value {
			for _, from := range slices.Concat(e.after(n, a, 1).positional.items, []value{a.named}) {
				if t, ok := into.(*term); ok && t.inputs() != nil {
					e.addInPlace(n, t.inputs(), from)
				} else if from != a.named || !has[*list](into) {
					e.addInPlace(n, into, from)
				}
			}
			return into
		})
	case syntax.Get:
		if key == never {
			return nil
		}
		return e.get(n, first, key, e.argumentOr(a, 2, "default", e.null(n)))
	case syntax.GetAttr:
		return e.getAttr(n, first, key, e.argumentOr(a, 2, "", nil))
	case syntax.Set:
		e.store(n, first, key, e.operand(a, 2))
		return first
	case syntax.SetDefault:
		return e.setDefault(n, first, key, e.argumentOr(a, 2, "", e.null(n)))
	case syntax.DefineProperty:
		descriptor := e.operand(a, 2)
		e.store(n, first, key, e.join(e.get(n, descriptor, e.literal(n, model.String, "value"), never),
			e.invoke(n, e.get(n, descriptor, e.literal(n, model.String, "get"), never), e.given(n))))
		return first
	case syntax.Remove:
		if key == never {
			key = e.some(n, model.Integer)
		}
		v := e.get(n, first, key, e.operand(a, 2))
		e.remove(n, first, key)
		return v
	}
	return nil
}

func (e *evaluator) makeObject(n *syntax.Node, a arguments) *object {
	o := e.newObject(n)
	for _, from := range a.positional.items {
		e.merge(n, o, from, true)
	}
	e.merge(n, o, a.named, true)
	return e.recognize(o)
}

func (e *evaluator) getAttr(n *syntax.Node, of, key, fallback value) value {
	return e.across(key, func(key value) value {
		name, known := stringOf(key)
		return e.across(of, func(v value) value {
			o, isObject := v.(*object)
			switch {
			case !known && isObject && o.class != nil && o.class.record:
				return e.join(e.anyOf(e.parts(n, o, values).items), fallback)
			case !known && !has[*scalar](v):
				return e.reflect(n, v)
			case fallback != nil && isObject && o.resource == nil && !o.class.defines(name):
				return e.key(o, name, fallback)
			}
			return e.orElse(e.attr(n, v, name), fallback)
		})
	})
}

func (e *evaluator) setDefault(n *syntax.Node, into, key, v value) value {
	switch e.contains(into, key) {
	case yes:
		return e.index(n, into, key)
	case no:
		e.store(n, into, key, v)
		return v
	}
	held := e.join(e.get(n, into, key, never), v)
	e.store(n, into, key, held)
	return held
}
