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

func (e *evaluator) callExpression(n *syntax.Node) value {
	first := n.Kids[0]
	if first.Op == syntax.Attr {
		receiver := e.eval(first.Kids[0])
		if original := e.roundTripOf(n, receiver); original != nil {
			return e.copy(n, e.eval(original), &copying{deep: true, plain: true})
		}
		return e.callMethod(n, receiver, first, e.arguments(n))
	}
	callee := e.eval(first)
	if does := e.language().Builtins[first.Text]; first.Op == syntax.Name && (does == syntax.Interop || does == syntax.Load) {
		// A file may define these for itself.
		callee = e.foreign(first, first.Text)
	}
	return e.invoke(n, callee, e.arguments(n))
}

func (e *evaluator) callMethod(n *syntax.Node, receiver value, method *syntax.Node, a arguments) value {
	does := cmp.Or(e.language().Methods[method.Text], pulumi.Method(method.Text))
	if does != syntax.Apply {
		receiver = withoutNull(receiver)
	}
	builtin := does != 0
	for alt := range alternatives(receiver) {
		builtin = builtin && e.hasBuiltin(alt.value, method.Text, does)
	}
	if builtin {
		return e.builtin(n, does, e.prepend(n, a, receiver))
	}
	return e.acrossBranches(receiver, func(v value) value {
		if does != 0 && e.hasBuiltin(v, method.Text, does) {
			return e.builtin(n, does, e.prepend(n, a, v))
		}
		return e.callOwnMethod(n, v, method, a)
	})
}

// hasBuiltin reports whether a method of a value is the language's own.
func (e *evaluator) hasBuiltin(receiver value, name string, does syntax.Builtin) bool {
	if o, ok := receiver.(*object); does == syntax.MakeOptions {
		return ok && o.isOptions
	}
	switch v := receiver.(type) {
	case *list, *scalar:
		return true
	case *object:
		if x := v.slot(name); x != nil && isCallable(x.value) || v.class.defines(name) {
			return false
		}
		// An instance also stands for its own __dict__.
		return v.class == nil || does == syntax.Apply || v.class.unknownBase == nil && v.resource == nil
	case *unknown:
		return v.name == "" && v.imports == nil && !v.class.defines(name) || does == syntax.Inspect
	case *term:
		isResource := v.out.Kind == use.Call && v.of.isSymbol() && v.inputs() == nil
		return does == syntax.Apply || !v.isSymbol() && !isResource
	case *function, *bound:
		return does == syntax.Bind || does == syntax.CallOn || does == syntax.Apply
	}
	return does == syntax.Apply && has[*module](receiver)
}

func isCallable(v value) bool { return has[*function](v) || has[*bound](v) || has[*class](v) }

func (e *evaluator) callOwnMethod(n *syntax.Node, receiver value, method *syntax.Node, a arguments) value {
	switch v := receiver.(type) {
	case *scalar:
		if v.shape != model.Any {
			return &unknown{origin: e.at(n), cause: e.causeOf(n, v), present: true}
		}
	case *object:
		if v.slot(method.Text) == nil && !v.class.defines(method.Text) && !v.class.knowsBases() && v.resource == nil && e.embedded(v) == nil {
			return e.giveAway(n, e.cause(n, use.NotFollowed, method.Text), v, a.positional, a.named)
		}
	}
	return e.acrossBranches(e.attr(method, receiver, method.Text), func(callee value) value {
		if fn, ok := callee.(*function); ok && has[*object](receiver) && !e.language().ReceiverIsArgument {
			return e.callFunction(n, fn, receiver, a)
		}
		return e.invokeOne(n, callee, a)
	})
}

func (e *evaluator) invoke(n *syntax.Node, callee value, a arguments) value {
	if count(callee) > 1 && has[*term](callee) && isAmbiguous(a) {
		// Which arguments go with which class is not followed.
		callee = doubted(callee)
	}
	return e.acrossBranches(withoutNull(callee), func(callee value) value { return e.invokeOne(n, callee, a) })
}

func isAmbiguous(a arguments) bool {
	return slices.ContainsFunc(a.positional.items, func(v value) bool { return count(v) > 1 && has[*object](v) }) ||
		slices.ContainsFunc(a.named.entries, func(x *entry) bool { return x.optional })
}

func (e *evaluator) invokeOne(n *syntax.Node, callee value, a arguments) value {
	if n.Is(syntax.Composite) {
		if built := e.foreignLiteral(n, callee, a); built != nil {
			return built
		}
	}
	switch v := callee.(type) {
	case *function:
		if n.Is(syntax.Construct) {
			instance := e.newObject(n)
			return e.join(withoutNull(e.callFunction(n, v, instance, a)), instance)
		}
		return e.callFunction(n, v, nil, a)
	case *bound:
		return e.callBound(n, v, a)
	case *class:
		return e.construct(n, v, a)
	case *term:
		return e.callPackage(n, v, a)
	case *object:
		if method := e.member(n, v, v.class, e.language().CallMethod); method != nil {
			return e.invoke(n, method, a)
		}
	case *module:
		if v.commonJS != nil {
			return e.invoke(n, e.key(v.commonJS, "exports", never), a)
		}
	case *scalar:
		if v.shape == model.Null {
			return never
		}
	case *unknown:
		return e.callUnknown(n, v, a)
	}
	return e.giveAway(n, e.cause(n, use.NotFollowed, ""), callee, a.positional, a.named)
}

// callPackage records a call of a class, a function or a method of the package.
func (e *evaluator) callPackage(n *syntax.Node, callee *term, a arguments) value {
	if e.language().TakesContext {
		var result value
		if a, result = e.withoutContext(n, callee, a); result != nil {
			return result
		}
	}
	t := e.term(use.Call, n, callee, "")
	t.arguments = e.complete(n, a)
	if t.inputs() != nil {
		// It is an object like any other, until a resource gets it.
		t.named = e.copy(n, t.named, &copying{}).(*object)
		return t
	}
	e.noteOptions(t, t.arguments, callee.isSymbol() && !pulumi.IsClassName(callee.out.Text))
	e.recognize(t.named)
	e.pin(t.positional, t.named)
	if callee.isSymbol() && !e.transforming {
		e.resources = append(e.resources, t)
	}
	e.runEscaped()
	return t
}

// complete spells out what a call from out of sight may add to some arguments.
func (e *evaluator) complete(n *syntax.Node, a arguments) arguments {
	if a.others == nil {
		return a
	}
	v := a.others(e.at(n))
	a = e.after(n, a, 0)
	a.named = e.copy(n, a.named, &copying{}).(*object)
	if v != never {
		e.extend(n, a.positional, e.varyingList(n, v))
		e.open(a.named, v, e.causeOf(n, v), false)
	}
	a.others = nil
	return a
}

func (e *evaluator) callUnknown(n *syntax.Node, callee *unknown, a arguments) value {
	if does := e.builtinNamed(callee.name); does != 0 {
		return e.namedBuiltin(n, callee, does, a)
	}
	if method, ok := strings.CutPrefix(callee.name, configuration+"."); ok {
		return e.setting(n, method, a)
	}
	if first, _ := e.nth(a, 0); first != nil {
		if token, ok := stringOf(first); ok && strings.Count(token, ":") == 2 {
			// Pulumi's runtime takes a type token in place of a class.
			e.escape(e.cause(n, use.NotFollowed, ""), e.token(n, token))
		}
	}
	e.recognize(a.named)
	switch {
	case callee.name == otherProvider:
		return e.send(n, e.cause(n, use.Provider, ""), a)
	case strings.HasPrefix(callee.name, pulumi.Core+"."):
		return e.send(n, e.cause(n, use.Library, callee.name), a)
	case callee.name != "":
		return e.giveAway(n, e.cause(n, use.Library, callee.name), a.positional, a.named)
	}
	result := e.giveAway(n, e.cause(n, use.Library, n.CalleeName()), a.positional, a.named)
	result.cause, result.from = callee.cause, append(result.from, callee.from...)
	return result
}
