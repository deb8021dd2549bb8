package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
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
