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
			e.letEscape(escaped{v, cause, values})
		}
		return true
	})
}

// loosen marks a container as changed in any way, and reports whether that is news.
func (e *evaluator) loosen(s *storage, cause *use.Cause) bool {
	if s.escaped != nil || s.born < e.frozenBefore || e.module.isTest && s.home != e.module {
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
	if o.class == nil || e.module.isTest {
		return true
	}
	for _, c := range o.class.order {
		for _, x := range c.members.entries {
			isPrivate := strings.HasPrefix(x.key, "_") && !strings.HasSuffix(x.key, "__")
			if fn, ok := x.value.(*function); ok && !isPrivate && x.key != c.file.Language.Constructor && !fn.escaped {
				fn.escaped = true
				e.letEscape(escaped{callee: e.method(fn, o, o.class), cause: cause})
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
	if !t.guessed && t.inputs() == nil && !e.module.isTest && !e.tests[cause.At.File] {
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
			e.letEscape(escaped{callee: v, cause: &use.Cause{At: v.where().location(), Why: use.Callback}})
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
