package eval

import (
	"cmp"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// otherProvider is the name of everything in a Pulumi SDK other than the target.
const otherProvider = "another provider"

// builtinNamed returns what the function of a dotted name does.
func (e *evaluator) builtinNamed(name string) syntax.Builtin {
	return cmp.Or(e.file.Language.Builtins[name], pulumi.Builtin(name))
}

// builtin follows a function of the language or of Pulumi's core. It returns nil for any other.
func (e *evaluator) builtin(n *syntax.Node, name string, a arguments) *use.Value {
	if name == otherProvider {
		e.lend(n, a.positional, a.named)
		return e.unknown(n)
	}
	does := e.builtinNamed(name)
	if a.exactly(1) {
		if result := e.unaryBuiltin(n, does, a.positional.Items[0]); result != nil {
			return result
		}
	}
	items := a.positional.Items
	switch does {
	case syntax.Inspect:
		return e.some(n, model.Any)
	case syntax.Serialize:
		e.lend(n, a.positional, a.named)
		return e.some(n, model.String)
	case syntax.MakeOptions:
		e.escape(n, a.positional)
		a.named.Flags |= use.Options
		return a.named
	case syntax.Collect:
		if len(items) > 0 {
			return a.positional
		}
		return a.named
	case syntax.MakeObject:
		object := e.value(use.Object, n)
		for _, item := range items {
			e.merge(n, object, item, true)
		}
		e.merge(n, object, a.named, true)
		return object
	case syntax.IsInstance:
		if a.exactly(2) && items[1].Is(use.Symbol) {
			e.escape(n, e.classInstance(n, items[1], nil))
			return e.some(n, model.Boolean)
		}
	case syntax.GetAttr:
		if a.exactly(2) && items[1].IsString() {
			return e.attr(n, items[0], items[1].Text)
		}
	case syntax.Load:
		e.loadUnknown(n)
	case syntax.Eval:
		e.expose(n, true)
	case syntax.Locals:
		if len(items) == 0 {
			e.expose(n, false)
		}
	case syntax.RegisterTransform:
		e.set.Rewrites = append(e.set.Rewrites, e.at(n))
	}
	return nil
}

func (e *evaluator) unaryBuiltin(n *syntax.Node, does syntax.Builtin, v *use.Value) *use.Value {
	switch does {
	case syntax.Identity, syntax.Interop:
		return v
	case syntax.Items:
		return e.repeat(n, e.each(n, v))
	case syntax.Pairs:
		return e.pairs(n, v)
	case syntax.Keys:
		e.lend(n, v)
		return e.repeat(n, e.some(n, model.String))
	case syntax.Load:
		if v.IsString() {
			return e.load(n, v.Text)
		}
	}
	return nil
}
