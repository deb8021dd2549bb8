package eval

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// arguments are those of a call: a List and an Object.
type arguments struct{ positional, named *use.Value }

func (e *evaluator) arguments(n *syntax.Node, nodes []*syntax.Node) arguments {
	a := arguments{e.list(n, nodes), e.object(n, nodes)}
	if items := a.positional.Items; len(items) == 3 && e.file.Language.Dialect == use.TypeScript && pulumi.AreOptions(only(items[2])) {
		only(items[2]).Flags |= use.Options
	}
	return a
}

// exactly reports whether there are this many positional arguments, and no others.
func (a arguments) exactly(count int) bool {
	return len(a.positional.Items) == count && a.positional.Flags == 0 && len(a.named.Entries) == 0 && a.named.Flags == 0
}

func (e *evaluator) call(n *syntax.Node) *use.Value {
	var callee *use.Value
	if first := n.Kids[0]; first.Op == syntax.Attr {
		receiver := e.eval(first.Kids[0])
		if !some(receiver, e.isNamespace) {
			if result := e.method(n, receiver, first.Text); result != nil {
				return result
			}
			e.across(n, receiver, func(v *use.Value) *use.Value {
				if v.IsTerm() {
					loosenTerm(v)
				} else {
					e.escape(n, v)
				}
				return nil
			})
		}
		callee = e.attr(first, receiver, first.Text)
	} else if callee = e.eval(first); first.Op == syntax.Name && slices.Contains([]syntax.Builtin{syntax.Load, syntax.Interop}, e.builtinNamed(first.Text)) {
		// A file may define these for itself.
		callee = e.foreign(first, first.Text)
	}

	if e.builtinNamed(only(callee).Text) == syntax.Cast && len(n.Kids) == 3 {
		return e.annotate(e.eval(n.Kids[2]), n.Kids[1])
	}
	a := e.arguments(n, n.Kids[1:])
	return e.across(n, callee, func(fn *use.Value) *use.Value {
		switch {
		case fn.IsTerm():
			call := e.term(use.Call, n, fn, "")
			call.Items = []*use.Value{a.positional, a.named}
			return call
		case fn.IsNull():
			return nil
		case fn.Kind == use.Unknown && fn.Text != "":
			if result := e.builtin(n, fn.Text, a); result != nil {
				return result
			}
		}
		return e.unknownCall(n, fn, a)
	})
}

func (e *evaluator) unknownCall(n *syntax.Node, fn *use.Value, a arguments) *use.Value {
	e.escape(n, a.positional, a.named)
	if items := a.positional.Items; len(items) > 0 && items[0].IsString() && strings.Count(items[0].Text, ":") == 2 {
		// Pulumi's runtime takes a type token in place of a class.
		e.escape(n, e.token(n, items[0].Text))
	}
	if result := e.results[fn]; result != nil {
		return result
	}
	return e.unknown(n)
}

func (e *evaluator) isNamespace(v *use.Value) bool {
	return v.Is(use.Symbol) || v.Kind == use.Unknown && (v.Text == otherProvider || strings.HasPrefix(v.Text, pulumi.Core) || e.modules[v] != nil)
}

// method follows the methods of outputs, promises, lists, dicts and configurations. It returns nil, with the arguments
// not yet evaluated, for any other.
func (e *evaluator) method(n *syntax.Node, receiver *use.Value, name string) *use.Value {
	nodes := n.Kids[1:]
	if len(nodes) == 1 && nodes[0].Op == syntax.Func {
		if result := e.methodWithCallback(n, receiver, name, nodes[0]); result != nil {
			return result
		}
	}
	switch {
	case name == "append" || name == "push":
		e.add(n, receiver, e.list(n, nodes))
		e.escape(n, e.object(n, nodes))
		return e.some(n, model.Any)
	case name == "get" && len(nodes) > 0:
		a := e.arguments(n, nodes)
		e.escape(n, a.positional, a.named)
		items := append(slices.Clone(a.positional.Items), e.null(n))
		if len(items) == 1 {
			e.escape(n, receiver)
			return e.unknown(n)
		}
		return e.choice(n, use.Fallback, e.index(n, receiver, items[:1]), items[1])
	case name == "values" && len(nodes) == 0:
		return e.repeat(n, e.each(n, receiver))
	case name == "items" && len(nodes) == 0:
		return e.pairs(n, receiver)
	case strings.HasPrefix(name, "require") && receiver.Kind == use.Unknown:
		a := e.arguments(n, nodes)
		e.escape(n, a.positional, a.named)
		return e.some(n, model.Any)
	case name == "format" || name == "join":
		if only(receiver).Shape != model.String && e.file.Language.Dialect == use.Python {
			return nil
		}
		a := e.arguments(n, nodes)
		e.lend(n, receiver, a.positional, a.named)
		return e.some(n, model.String)
	}
	return nil
}

func (e *evaluator) methodWithCallback(n *syntax.Node, receiver *use.Value, name string, fn *syntax.Node) *use.Value {
	switch name {
	case "apply", "then":
		return e.callback(fn, receiver)
	case "map":
		return e.repeat(n, e.callback(fn, e.each(n, receiver)))
	case "forEach", "some", "every", "findIndex":
		e.callback(fn, e.each(n, receiver))
		return e.some(n, model.Any)
	case "filter", "find":
		item := e.each(n, receiver)
		e.callback(fn, item)
		if item = e.choice(n, use.Doubtful, item); name == "filter" {
			return e.repeat(n, item)
		}
		return e.choice(n, 0, item, e.null(n))
	}
	return nil
}

// add appends the items of a list to a value.
func (e *evaluator) add(n *syntax.Node, into, items *use.Value) {
	e.across(n, into, func(v *use.Value) *use.Value {
		if v.Kind == use.List {
			e.changing(n, v)
			v.Items, v.Flags = append(v.Items, items.Items...), v.Flags|use.Varying
			e.derive(items, v)
		} else if !v.IsNull() {
			e.escape(n, v, items)
		}
		return nil
	})
}

// pairs returns the keys or positions of a value, each with its item.
func (e *evaluator) pairs(n *syntax.Node, of *use.Value) *use.Value {
	return e.repeat(n, e.tuple(n, e.some(n, model.Any), e.each(n, of)))
}
