package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// function is one of the program's own, with the variables around it.
type function struct {
	origin
	closure *frame
	// defaults holds those that are computed at the definition, by the position of their Param.
	defaults map[int]value
	// attachedTo is the class that it was assigned to, if it is a method that is declared apart.
	attachedTo *class
	// escaped says that it has been evaluated as called from out of sight.
	escaped bool
}

// bound is something to call, with its receiver or some of its arguments.
type bound struct {
	origin
	// callee is nil for the constructor of a base class that is not the program's.
	callee   value
	receiver value
	preset   *arguments
	// after is set for `super`, which is no callee but the receiver as the classes after this one see it.
	after *class
	// validates marks a method of a record with the arguments of its decorator.
	validates bool
	// spreads says that the callee takes the keys of the first argument as named ones.
	spreads bool
	escaped bool
}

// definition is what has become of a function or a class, however often its statement ran.
type definition struct {
	// first is the *function or the *class, and context where it was made.
	first   value
	context context
	// evaluated says that its body has been, and called that this was for a caller other than a test.
	evaluated, called bool
	// escaped and offered say that it has been evaluated with unknown arguments: on escaping, and for want of a caller.
	escaped, offered bool
	open             []*call
	// steps counts the nodes of its own body that have been evaluated.
	steps int
	// instance is the latest of a class.
	instance *object
}

// call is one that is being followed.
type call struct {
	definition *definition
	site       *use.Caller
	fn         *function
	receiver   value
	arguments  arguments
	// recurs says that it has called itself with the same arguments.
	recurs  bool
	results []value
	yielded *list
}

// caller returns the chain of calls that leads here.
func (e *evaluator) caller() *use.Caller {
	if e.call == nil {
		return nil
	}
	return e.call.site
}

func (e *evaluator) define(v value) {
	if n := v.where().node; e.definitions[n] == nil {
		d := &definition{first: v, context: e.context}
		e.definitions[n], e.defined = d, append(e.defined, d)
	}
}

func (e *evaluator) defineFunction(n *syntax.Node) value {
	fn := &function{origin: e.at(n), closure: e.frame}
	for i, param := range n.Kids {
		if param.Op == syntax.Param && len(param.Kids) > 1 && param.Kids[1].Op == syntax.Outside {
			if fn.defaults == nil {
				fn.defaults = map[int]value{}
			}
			fn.defaults[i] = e.eval(param.Kids[1].Kids[0])
		}
	}
	e.define(fn)
	return fn
}

func (e *evaluator) callBound(n *syntax.Node, b *bound, a arguments) value {
	if b.preset != nil && !b.validates {
		named := e.newObject(n)
		e.merge(n, named, b.preset.named, false)
		e.merge(n, named, a.named, false)
		a = e.prepend(n, a, b.preset.positional.items...)
		a.named, a.positional.varying = named, a.positional.varying || b.preset.positional.varying
	}
	if b.spreads {
		keys := e.given(n)
		e.merge(n, keys.named, e.operand(e.complete(n, a), 0), false)
		a = keys
	}
	if b.callee == nil {
		return e.constructBase(n, b.receiver, a)
	}
	return e.acrossBranches(b.callee, func(callee value) value {
		fn, ok := callee.(*function)
		if !ok || b.receiver == nil {
			return e.invokeOne(n, callee, a)
		}
		if fn.file.Language.ReceiverIsArgument {
			return e.callFunction(n, fn, b.receiver, e.prepend(n, a, b.receiver))
		}
		return e.callFunction(n, fn, b.receiver, a)
	})
}

// callFunction follows a call of one of the program's functions. The receiver may be nil.
func (e *evaluator) callFunction(n *syntax.Node, fn *function, receiver value, a arguments) value {
	d := e.definitions[fn.node]
	for _, open := range d.open {
		if open.fn == fn && open.receiver == receiver && sameArguments(open.arguments, a) {
			// The recursion has come round to where it was, so it returns whatever that call does.
			open.recurs = true
			return e.join(open.results...)
		}
	}
	if len(d.open) >= mostRecursion || e.depth > deepest || d.evaluated && a.others == nil && (!e.canRepeat() || e.isGreedy(d)) {
		return e.cutOff(n, fn, receiver, a)
	}
	c := &call{site: &use.Caller{At: e.at(n).location(), Parent: e.caller()}, definition: d, fn: fn, receiver: receiver, arguments: a}
	if e.doubtful {
		a = e.doubtedArguments(n, a)
	}
	again := d.evaluated
	d.evaluated, d.called, d.open = true, d.called || !e.module.isTest, append(d.open, c)
	var result value
	e.within(context{frame: fn.closure, call: c, module: e.module, transforming: e.transforming}, func() {
		e.metered(again, func() { result = e.run(fn, receiver, a) })
		if c.recurs && e.canRepeat() {
			// Its results are known now, and so is what it makes of them.
			e.flow = control{}
			e.metered(true, func() { e.maybe(func() { result = e.run(fn, receiver, a) }) })
		}
	})
	d.open = d.open[:len(d.open)-1]
	return result
}

// cutOff gives up on a call that is past the bound.
func (e *evaluator) cutOff(n *syntax.Node, fn *function, receiver value, a arguments) value {
	cause := e.cause(n, use.Bounded, fn.node.Text)
	e.publish(cause, a.positional, a.named)
	e.escape(cause, fn, receiver, a.positional, a.named)
	return e.unknown(n, cause)
}

// sameArguments reports whether two calls are given the same, as far as it is known.
func sameArguments(a, b arguments) bool {
	alike := func(x, y value) bool {
		s, isScalar := x.(*scalar)
		t, both := y.(*scalar)
		return same(x, y) || isScalar && both && !s.exact && !t.exact || !isNews(x, y) && has[*unknown](x) && count(x) == 1
	}
	return slices.EqualFunc(a.positional.items, b.positional.items, alike) &&
		slices.EqualFunc(a.named.entries, b.named.entries, func(x, y *entry) bool { return x.key == y.key && alike(x.value, y.value) })
}

func (e *evaluator) doubtedArguments(n *syntax.Node, a arguments) arguments {
	a = e.after(n, a, 0)
	for i, v := range a.positional.items {
		a.positional.items[i] = doubted(v)
	}
	named := e.newObject(n)
	e.mergeObject(n, named, a.named, false)
	a.named = named
	return a
}

func (e *evaluator) run(fn *function, receiver value, a arguments) value {
	n := fn.node
	e.frame = e.newFrame(n.Scope, fn.closure)
	if !n.Is(syntax.Arrow) {
		if receiver == nil && fn.file.Language.ReceiverIsArgument {
			receiver, _ = e.nth(a, 0)
		}
		if e.frame.receiver = receiver; receiver == nil {
			e.frame.receiver = e.unknown(n, e.cause(n, use.NoCaller, n.Text))
		}
	}
	if n.Is(syntax.Generator) {
		e.call.yielded = e.newList(n)
	}
	body := 1
	for ; body < len(n.Kids) && n.Kids[body].Op == syntax.Param; body++ {
		e.argument = e.parameter(fn, body, a)
		e.eval(n.Kids[body].Kids[0])
	}
	if e.sequence(n.Kids[body:]); !e.flow.stopped {
		e.call.results = append(e.call.results, e.null(n))
	}
	if n.Is(syntax.Generator) {
		return e.call.yielded
	}
	if annotation := n.Kids[0]; annotation.Op != syntax.Opaque || len(annotation.Kids) > 0 {
		return e.annotate(e.join(e.call.results...), e.typeOf(annotation))
	}
	return e.join(e.call.results...)
}

// receiver evaluates This or Super.
func (e *evaluator) receiver(n *syntax.Node) value {
	var this value
	for f := e.frame; f != nil; f = f.parent {
		switch {
		case f.class != nil && this == nil:
			return f.class
		case f.class != nil:
			return &bound{origin: e.at(n), receiver: this, after: f.class}
		case f.receiver != nil && n.Op == syntax.This:
			return f.receiver
		case f.receiver != nil:
			this = f.receiver
		}
	}
	return e.unknown(n, e.cause(n, use.NotFollowed, ""))
}
