package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

func (e *evaluator) loop(n *syntax.Node) {
	e.repeat(n, func() {
		if e.test(n.Kids[0]) == no {
			e.skip(n.Kids[1])
			return
		}
		e.maybe(func() { e.take(n.Kids[1]) })
		e.flow.land(broke | continued)
	})
}

// repeat evaluates the turns of a loop, of which there may be any number, until they find nothing new. If that takes too
// long, the variables that still change are unknown for one last turn.
func (e *evaluator) repeat(n *syntax.Node, turns func()) {
	var left jumps
	for i, last := 0, false; ; i++ {
		var p *pass
		e.metered(e.repeating || i > 0, func() { p = e.watched(nil, turns) })
		left, e.flow = left|e.flow.jumps, control{}
		if !p.stale || last || e.credit < -startingCredit {
			break
		}
		if last = i >= mostTurns || !e.canRepeat(); last {
			cause := e.cause(n, use.Bounded, "")
			for _, c := range p.changed {
				e.escape(cause, c.value)
				e.replace(c, e.merged(c.content, content{value: e.unknown(n, cause), at: e.at(n)}))
			}
		}
	}
	e.flow.jumps = left
}

func (e *evaluator) forEach(n *syntax.Node) {
	part := elements
	if n.Is(syntax.OverKeys) {
		part = keys
	} else if n.Is(syntax.OverPairs) {
		part = pairs
	}
	items := e.parts(n, e.eval(n.Kids[0]), part)
	if len(items.items) == 0 {
		e.skip(n.Kids[1])
	}
	e.iterate(items, func(item value) {
		e.argument = item
		e.take(n.Kids[1])
	})
}

// iterate evaluates the body of a loop for each item. Past the bound it does so once for all that are left.
func (e *evaluator) iterate(over *list, body func(item value)) {
	if !over.varying {
		e.turns(over.items, true, body)
		return
	}
	e.repeat(over.node, func() { e.turns(over.items, false, body) })
}

func (e *evaluator) turns(items []value, certain bool, body func(item value)) {
	var left jumps
	for i := 0; i < len(items); i++ {
		item, again := items[i], e.repeating || i > 0
		if i+1 < len(items) && !e.canRepeat() {
			item, i, certain = e.join(items[i:]...), len(items), false
		}
		e.flow = control{}
		e.metered(again, func() {
			if certain {
				body(item)
			} else {
				e.maybe(func() { body(item) })
			}
		})
		e.flow.land(continued)
		if left |= e.flow.jumps; e.flow.stopped {
			e.flow.jumps = left
			e.flow.land(broke)
			return
		}
		certain = certain && left == 0
	}
	e.flow = control{jumps: left &^ broke}
}
