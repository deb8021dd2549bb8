package eval

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// giveAway hands values to something that is not followed, and returns what comes of it.
func (e *evaluator) giveAway(n *syntax.Node, cause *use.Cause, values ...value) *unknown {
	e.escape(cause, values...)
	e.runEscaped()
	return &unknown{origin: e.at(n), cause: cause, from: slices.Clip(slices.DeleteFunc(slices.Clone(values), holdsNothing))}
}

// holdsNothing reports whether a value can plainly lead to no part of the package.
func holdsNothing(v value) bool {
	switch v := v.(type) {
	case *scalar:
		return true
	case *list:
		return !slices.ContainsFunc(v.items, func(item value) bool { return !has[*scalar](item) || count(item) > 1 })
	case *object:
		return len(v.entries) == 0 && v.others == nil
	}
	return false
}

// walk visits values and, where visit says so, their parts.
func walk(values []value, visit func(value) (descend bool)) {
	for stack := slices.Clone(values); len(stack) > 0; {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; v == nil || !visit(v) {
			continue
		}
		switch v := v.(type) {
		case *choice:
			for _, alt := range v.alternatives {
				stack = append(stack, alt.value)
			}
		case *list:
			stack = append(stack, v.items...)
		case *object:
			stack = append(stack, v.others, v.resource)
			for _, x := range v.entries {
				stack = append(stack, x.value)
			}
		case *term:
			if inputs := v.inputs(); inputs != nil {
				stack = append(stack, inputs)
			}
		case *unknown:
			stack = append(stack, v.from...)
		}
	}
}

// escape notes that values go where they may be read by name, called, and changed in any way.
func (e *evaluator) escape(cause *use.Cause, values ...value) {
	walk(values, func(v value) bool {
		switch v := v.(type) {
		case *scalar:
			e.noteText(v, true)
		case *list:
			return e.loosen(&v.storage, cause)
		case *object:
			return e.escapeObject(cause, v)
		case *term:
			e.escapeTerm(cause, v, false)
		case *unknown:
			if v.imports != nil {
				e.escapeComputed(cause, v)
			}
			return false
		case *module:
			e.escapeModule(cause, v)
		case *function, *bound, *class:
			e.escaped = append(e.escaped, escaped{v, cause, values})
		}
		return true
	})
}

// loosen marks a container as changed in any way, and reports whether that is news.
func (e *evaluator) loosen(s *storage, cause *use.Cause) bool {
	if s.escaped != nil || s.born < e.frozenBefore {
		return false
	}
	s.escaped, s.pinned = cause, true
	e.touch(&s.readers, s)
	return true
}

func (e *evaluator) escapeObject(cause *use.Cause, o *object) bool {
	if o.isOptions || o.class != nil && cause.Why == use.Bounded {
		// Its transformations may come back to any resource.
		here := context{frame: &frame{file: o.file}, module: e.module}
		e.within(here, func() {
			for _, fn := range append(e.ownTransforms(o.node, o), e.transformsOf(o.node, o)...) {
				e.register(o.node, fn)
			}
		})
	}
	if o.isOptions || !e.loosen(&o.storage, cause) {
		return false
	}
	for _, x := range o.entries {
		e.touch(&x.readers, &o.storage)
	}
	if o.class == nil {
		return true
	}
	for _, c := range o.class.order {
		for _, x := range c.members.entries {
			isPrivate := strings.HasPrefix(x.key, "_") && !strings.HasSuffix(x.key, "__")
			if fn, ok := x.value.(*function); ok && !isPrivate && x.key != c.file.Language.Constructor && !fn.escaped {
				fn.escaped = true
				e.escaped = append(e.escaped, escaped{callee: e.method(fn, o, o.class), cause: cause})
			}
		}
	}
	return true
}

// method returns a function of a class as it is called on an instance.
func (e *evaluator) method(fn *function, instance value, c *class) value {
	switch {
	case fn.node.Is(syntax.Static):
		return fn
	case fn.node.Is(syntax.OnClass):
		instance = c
	}
	return &bound{origin: fn.origin, callee: fn, receiver: instance}
}

// escapeTerm records that the outputs below a term may be read: all of them, or those that the program names somewhere.
func (e *evaluator) escapeTerm(cause *use.Cause, t *term, whole bool) {
	if !t.guessed && t.inputs() == nil {
		e.set.Escapes = append(e.set.Escapes, use.Escape{Value: t.out, Cause: cause, Whole: whole})
	}
}

// noteText looks at a string that leaves the program. It may be a manifest, or name an attribute, as in attrgetter("a.b").
func (e *evaluator) noteText(s *scalar, mayName bool) {
	const longestPath = 100
	switch {
	case s.shape != model.String:
	case strings.Contains(s.text, "apiVersion") && strings.Contains(s.text, "kind") && strings.ContainsAny(s.text, "\n{"):
		e.texts = append(e.texts, s)
	case mayName && len(s.text) < longestPath && !strings.ContainsAny(s.text, " /:-"):
		for name := range strings.SplitSeq(s.text, ".") {
			e.noteName(name)
		}
	}
}

// pin notes that something outside the program has some values, and may read them now or later. It calls the functions
// among them, and changes nothing.
func (e *evaluator) pin(values ...value) {
	walk(values, func(v value) bool {
		var s *storage
		switch v := v.(type) {
		case *scalar:
			e.noteText(v, false)
		case *list:
			s = &v.storage
		case *object:
			if v.isOptions || v.class != nil && v.class.component {
				return false
			}
			s = &v.storage
		case *function, *bound:
			e.escaped = append(e.escaped, escaped{callee: v, cause: &use.Cause{At: v.where().location(), Why: use.Callback}})
		case *unknown:
			return false
		}
		if s == nil {
			return true
		}
		news := !s.pinned
		s.pinned = true
		return news
	})
}

// extent says how much of an output may be read.
type extent uint8

const (
	// byName is what the program names somewhere.
	byName extent = iota
	// dataOnly is all of it, unless it is a resource, which is passed by reference.
	dataOnly
	everything
)

// reading is a place that reads values and changes nothing. It is worked out at the end, when they are complete.
type reading struct {
	cause  *use.Cause
	values []value
	extent extent
}

// publish notes that all of some values is read, as it is when they are serialized or are the outputs of a stack.
func (e *evaluator) publish(cause *use.Cause, values ...value) {
	if len(values) > 0 {
		e.pin(values...)
		e.reads = append(e.reads, reading{cause, values, everything})
	}
}

// expose notes that code which we do not have gets some values, and is trusted to leave them as they are.
func (e *evaluator) expose(cause *use.Cause, values ...value) {
	e.reads = append(e.reads, reading{cause, values, byName})
	for _, v := range values {
		for alt := range alternatives(v) {
			if !has[*object](alt.value) && !has[*list](alt.value) && !isCallable(alt.value) {
				continue
			}
			e.pin(alt.value)
		}
	}
}

// finishReads lets the terms within what is read escape.
func (e *evaluator) finishReads() {
	type visit struct {
		value  value
		extent extent
	}
	seen := map[visit]bool{}
	for _, r := range e.reads {
		walk(r.values, func(v value) bool {
			if _, ok := v.(*scalar); ok || seen[visit{v, r.extent}] {
				return false
			}
			seen[visit{v, r.extent}] = true
			switch v := v.(type) {
			case *object:
				return !v.isOptions && (r.extent != dataOnly || v.class == nil || !v.class.component)
			case *unknown:
				return r.extent == everything
			case *term:
				if !v.isSymbol() || r.cause.Why == use.Reflection {
					e.escapeTerm(r.cause, v, r.extent == everything || r.extent == dataOnly && v.out.Kind == use.Member)
				}
			}
			return true
		})
	}
}

// escaped is something that may be called from out of sight.
type escaped struct {
	callee value
	cause  *use.Cause
	// beside are the values that went there with it, and may come back as its arguments.
	beside []value
}

// runEscaped evaluates what has escaped as if it were called now, with unknown arguments.
func (e *evaluator) runEscaped() {
	for len(e.escaped) > 0 && e.depth < deepest/2 {
		x := e.escaped[0]
		if e.escaped = e.escaped[1:]; !e.firstEscape(x.callee) {
			continue
		}
		at := x.callee.where()
		e.within(context{frame: &frame{file: at.file}, call: e.call, module: e.module}, func() {
			e.callback(func(bool) {
				a := e.given(at.node)
				a.others = func(parameter origin) value { return &unknown{origin: parameter, cause: x.cause, from: x.beside} }
				e.escape(x.cause, e.invokeOne(at.node, x.callee, a))
			})
		})
	}
}

// firstEscape reports whether a callee is still to be evaluated with unknown arguments. Past the bound, that is done for
// just one of the closures of a function.
func (e *evaluator) firstEscape(callee value) (first bool) {
	switch v := callee.(type) {
	case *function:
		first, v.escaped = !v.escaped, true
	case *bound:
		first, v.escaped = !v.escaped && v.after == nil, true
	case *class:
		first, v.escaped = !v.escaped, true
	}
	d := e.definitions[callee.where().node]
	if d == nil {
		return first
	}
	first, d.escaped = first && (!d.escaped || e.canRepeat() && len(d.open) == 0), true
	return first
}
