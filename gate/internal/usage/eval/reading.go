package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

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
	if len(values) > 0 && !e.module.isTest {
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
				if !v.isSymbol() || r.cause.Why != use.Published && r.extent != byName {
					e.escapeTerm(r.cause, v, r.extent == everything || r.extent == dataOnly && v.out.Kind == use.Member)
				}
			}
			return true
		})
	}
}
