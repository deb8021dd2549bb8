package eval

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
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
		if pattern, _ := stringOf(first); formatReads().MatchString(pattern) {
			e.publish(e.cause(n, use.Published, n.CalleeName()), a.positional, a.named)
		}
		return e.some(n, model.String)
	case syntax.Serialize:
		e.publish(e.cause(n, use.Published, n.CalleeName()), a.positional, a.named)
		return e.some(n, model.String)
	case syntax.GetVariable:
		return e.join(e.environmentVariable(n), e.argumentOr(a, 1, "default", e.null(n)))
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

// formatReads matches a format that takes a part of its argument: "{0.spec}".
var formatReads = lazyregexp.New(`\{\w*[.\[][^\s"{}]*\}`)

func isList(v value) truth {
	switch v := v.(type) {
	case *list:
		return yes
	case *object:
		return no
	case *scalar:
		if v.shape != model.Any {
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
