package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/model"
)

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
	case syntax.DeepMerge:
		for _, from := range e.after(n, a, 1).positional.items {
			e.deepMerge(n, first, from, 0)
		}
		return first
	case syntax.WithDefaults:
		o := e.makeObject(n, e.after(n, a, 1))
		o.factory = first
		return o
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

// deepMerge merges objects at every depth. Where either holds something else, such as a list, both values stay possible.
func (e *evaluator) deepMerge(n *syntax.Node, into, from value, depth int) {
	target, ok := only(into).(*object)
	source, both := only(from).(*object)
	if !ok || !both || depth > mostRecursion || source.others != nil || source.escaped != nil {
		if e.escape(e.causeOf(n, from), into, from); ok {
			e.merge(n, target, from, true)
		}
		return
	}
	for _, x := range e.entriesOf(source) {
		switch old := e.lookup(target, x.key); {
		case old != nil && has[*object](old.value) && !has[*scalar](x.value):
			e.deepMerge(n, old.value, x.value, depth+1)
		default:
			keepsOld := x.optional || old != nil && (has[*list](old.value) || agreed(x.value, isAbsent) != no)
			e.put(target, x.key, content{value: e.copy(n, x.value, &copying{deep: true}), optional: keepsOld, at: x.at})
		}
	}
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
		return e.get(n, into, key, never)
	case no:
		e.store(n, into, key, v)
		return v
	}
	held := e.join(e.get(n, into, key, never), v)
	e.store(n, into, key, held)
	return held
}
