package eval

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// backlog is the work that is put off until every file has been run.
type backlog struct {
	escaped []escaped
	// postponed evaluates callbacks again, and resolves annotations.
	postponed []func()
	skipped   []skipped
	// defined are the functions and classes that have not yet been checked for a caller.
	defined []*definition
	reads   []reading
	texts   []*scalar
}

// skipped is code that a call did not take.
type skipped struct {
	context context
	nodes   []*syntax.Node
}

// finish evaluates all that running the files has left out.
func (e *evaluator) finish() {
	// What runs now belongs to no module, so it replaces nothing in any.
	e.module = &module{}
	e.finishExports()
	var uncalled []*definition
	for transformed := 0; ; {
		e.catchUp()
		if len(e.defined) > 0 {
			uncalled, e.defined = append(uncalled, e.callersLast(e.defined)...), nil
		}
		// A transformation is not called until the resources are known, and those may be in a function without a caller.
		i := len(uncalled) - 1
		switch {
		case transformed < len(e.resources):
			for ; transformed < len(e.resources); transformed++ {
				e.applyTransforms(e.resources[transformed])
			}
		case i >= 0:
			d := uncalled[i]
			uncalled = uncalled[:i]
			e.callFromOutside(d)
		default:
			e.finishReads()
			return
		}
	}
}

func (e *evaluator) catchUp() {
	for {
		switch e.runEscaped(); {
		case len(e.postponed) > 0:
			do := e.postponed[0]
			e.postponed = e.postponed[1:]
			do()
		case len(e.skipped) > 0:
			s := e.skipped[0]
			if e.skipped = e.skipped[1:]; !e.reached[s.nodes[0]] {
				e.within(s.context, func() { e.runSkipped(s.nodes) })
			}
		default:
			return
		}
	}
}

// runSkipped evaluates a branch that no call takes. What it sets still counts, since it would not compile or run any
// more, unless it belongs to a transformation of other types.
func (e *evaluator) runSkipped(nodes []*syntax.Node) {
	if e.transforming {
		e.dryRun(func() { e.take(nodes...) })
	} else {
		e.maybe(func() { e.take(nodes...) })
	}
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
