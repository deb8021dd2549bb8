package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// control says how a statement ends. The zero value says that it goes on to the next.
type control struct {
	// stopped says that it never goes on. If it does not jump either, it throws.
	stopped bool
	// jumps are the ways in which it may leave.
	jumps jumps
}

type jumps uint8

const (
	returned jumps = 1 << iota
	broke
	continued
)

// land notes that this is where some jumps lead.
func (c *control) land(j jumps) {
	if c.jumps&j != 0 {
		c.stopped, c.jumps = false, c.jumps&^j
	}
}

func eitherFlow(flows []control) control {
	either := control{stopped: len(flows) > 0}
	for _, flow := range flows {
		either.stopped, either.jumps = either.stopped && flow.stopped, either.jumps|flow.jumps
	}
	return either
}

func (e *evaluator) block(n *syntax.Node) value {
	outer := e.frame
	if n.Scope != nil {
		e.frame = e.newFrame(n.Scope, outer)
	}
	v := e.sequence(n.Kids)
	e.frame = outer
	return v
}

func (e *evaluator) sequence(nodes []*syntax.Node) value {
	last := never
	for i, n := range nodes {
		last = e.eval(n)
		rest, flow := nodes[i+1:], e.flow
		switch {
		case len(rest) == 0:
		case flow.stopped:
			e.skip(rest...)
			return never
		case flow.jumps != 0:
			e.branch(2, func(arm int) {
				if arm == 0 {
					last = e.take(rest...)
				} else {
					e.flow = control{stopped: true, jumps: flow.jumps}
				}
			})
			return last
		case n.Op > syntax.Assign || n.Op == syntax.Block || n.Op == syntax.Seq:
			// On another call this statement may jump, and the rest be skipped.
			e.reached[rest[0]] = true
		}
	}
	return last
}

// take evaluates code that another call may skip.
func (e *evaluator) take(nodes ...*syntax.Node) value {
	if len(nodes) == 0 {
		return never
	}
	e.reached[nodes[0]] = true
	return e.sequence(nodes)
}

// skip notes code that does not run here. If no other call takes it either, it is evaluated at the end.
func (e *evaluator) skip(nodes ...*syntax.Node) {
	if len(nodes) == 0 {
		return
	}
	if _, known := e.reached[nodes[0]]; !known {
		where := e.context
		where.argument = never
		e.reached[nodes[0]], e.skipped = false, append(e.skipped, skipped{where, nodes})
	}
}

func (e *evaluator) conditional(n *syntax.Node) value {
	condition := n.Kids[0]
	arms := [...][]*syntax.Node{n.Kids[1:2], n.Kids[2:]}
	switch e.test(condition) {
	case yes:
		e.skip(arms[1]...)
		return e.take(arms[0]...)
	case no:
		e.skip(arms[0]...)
		return e.take(arms[1]...)
	}
	var results [2]value
	e.branch(2, func(i int) {
		e.narrow(condition, i == 0)
		results[i] = e.take(arms[i]...)
	})
	return e.join(results[:]...)
}

// try lets the handlers, and what follows, see every value that the body assigns on its way.
func (e *evaluator) try(n *syntax.Node) {
	outerStart, mark := e.branchStart, len(e.changes)
	e.time++
	e.branchStart = e.time
	e.tries++
	e.eval(n.Kids[0])
	e.tries--
	body, changes := e.flow, slices.Clone(e.changes[mark:])
	e.branchStart = outerStart
	// An enclosing branch needs only the changes to what was there before it.
	e.changes = append(e.changes[:mark], slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return c.cell.owner.born >= outerStart })...)
	if len(n.Kids) == 1 {
		return
	}
	e.branch(len(n.Kids), func(i int) {
		if i == 0 {
			e.flow = body
			return
		}
		for _, c := range changes {
			e.replace(c.cell, e.merged(c.cell.content, c.before))
		}
		e.eval(n.Kids[i])
	})
}
