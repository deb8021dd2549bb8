package eval

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// escaped is something that may be called from out of sight.
type escaped struct {
	callee value
	cause  *use.Cause
	// beside are the values that went there with it, and may come back as its arguments.
	beside []value
}

// letEscape notes a callee for runEscaped. What a test does to a function of the program says nothing of its real callers.
func (e *evaluator) letEscape(x escaped) {
	if !e.module.isTest || e.tests[x.callee.where().file.Name] {
		e.escaped = append(e.escaped, x)
	}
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

// callersLast orders definitions, to be taken from the end, so that a function tends to be evaluated before those that it
// calls, which then have a caller. First come those that no function mentions, and of those the classes.
func (e *evaluator) callersLast(all []*definition) []*definition {
	rank := func(d *definition) (rank int) {
		if !e.mentioned[d.first.where().node.Text] {
			rank += 2
		}
		if has[*class](d.first) {
			rank++
		}
		if fn, ok := d.first.(*function); ok && fn.closure.class != nil && fn.node.Text == fn.file.Language.Constructor {
			return -1
		}
		return rank
	}
	all = slices.DeleteFunc(all, func(d *definition) bool { return d.called })
	slices.SortStableFunc(all, func(a, b *definition) int { return cmp.Compare(rank(a), rank(b)) })
	return all
}

// callFromOutside evaluates a function or a class that the program does not call. If other programs can, its arguments
// are unknown. Otherwise it gets none, and is evaluated for what it spells out.
func (e *evaluator) callFromOutside(d *definition) {
	if d.called || d.offered {
		return
	}
	d.offered = true
	at, callee := d.first.where(), d.first
	reachable := !at.file.Borrowed && d.context.call == nil
	if fn, ok := callee.(*function); ok {
		if c := e.classOf(fn); c != nil {
			owner := e.definitions[c.node]
			if owner.instance == nil {
				e.callFromOutside(owner)
			}
			if d.called {
				return
			}
			callee = e.method(fn, &unknown{origin: at, cause: &use.Cause{At: at.location(), Why: use.NoCaller}, class: c}, c)
			if owner.instance != nil {
				callee = e.method(fn, owner.instance, c)
			}
		}
	}
	cause := &use.Cause{At: at.location(), Why: use.NoCaller, Name: at.node.Text}
	e.within(context{frame: &frame{file: at.file}, module: d.context.module}, func() {
		e.callback(func(bool) {
			a := e.given(at.node)
			a.others = func(parameter origin) value {
				if !reachable {
					return never
				}
				return &unknown{origin: parameter, cause: cause}
			}
			e.expose(cause, e.invokeOne(at.node, callee, a))
		})
	})
}

// classOf returns the class of which a function is a method, or nil.
func (e *evaluator) classOf(fn *function) *class {
	if c := cmp.Or(fn.closure.class, fn.attachedTo); c != nil && e.definitions[c.node] != nil {
		return c
	}
	return nil
}
