package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// storage is what a frame, a list and an object have in common: their content changes.
type storage struct {
	// born is the time of the journal at which it was made, and home the module that was running.
	home *module
	born int32
	// pinned says that something outside the program has it, and may read it now or later. A change then adds to its
	// content, and replaces nothing.
	pinned bool
	// call is the one whose variables a frame holds.
	call *call
	// escaped is set if something out of sight may change it, and says where.
	escaped *use.Cause
	// readers have read it as a whole.
	readers []*pass
}

// cell is a variable, or the value of a key.
type cell struct {
	content
	owner   *storage
	readers []*pass
	// private marks a variable that no other function can see.
	private bool
}

type content struct {
	// value is nil if nothing is assigned, and optional says that this is so on some runs.
	value    value
	optional bool
	// at is where a key is written.
	at origin
}

// journal records changes, so that each branch of a condition can start from the same state.
type journal struct {
	// time goes up at each branch and pass. What was made before branchStart exists in the other branches too.
	time, branchStart int32
	changes           []change
	flow              control
	// tries counts the enclosing Try statements.
	tries int
	// pass is the innermost one that is being evaluated, or nil.
	pass *pass
	// frozenBefore is set while code is evaluated only for what it names. What was made before then stays as it is.
	frozenBefore int32
}

// change is a cell with what it held before.
type change struct {
	cell   *cell
	before content
}

func (e *evaluator) newStorage() storage { return storage{born: e.time, home: e.module} }

func (e *evaluator) read(c *cell) value {
	e.watch(&c.readers, c.owner)
	return c.value
}

// keepsOldContent reports whether a change must leave what a container held possible. That is also so for what belongs
// to another module, since several programs may share that, and each sees only its own changes.
func (e *evaluator) keepsOldContent(s *storage) bool { return s.pinned || s.home != e.module }

// write assigns to a cell. A nil value deletes it.
func (e *evaluator) write(c *cell, now content) {
	if e.keepsOldContent(c.owner) {
		now = e.merged(now, c.content)
	}
	if now.value != nil {
		e.adopt(c.owner, now.value)
	}
	if c.value == nil && now.value != nil {
		e.touch(&c.owner.readers, c.owner)
	}
	if len(c.readers) > 0 && isNews(now.value, c.value) {
		if e.touch(&c.readers, c.owner); e.pass != nil {
			e.pass.changed = append(e.pass.changed, c)
		}
	}
	e.replace(c, now)
}

// adopt treats a value as its new container has been treated.
func (e *evaluator) adopt(owner *storage, v value) {
	if owner.escaped != nil {
		e.escape(owner.escaped, v)
	} else if owner.pinned {
		e.pin(v)
	}
}

func (e *evaluator) replace(c *cell, now content) {
	if c.owner.born < e.branchStart {
		e.changes = append(e.changes, change{c, c.content})
	}
	c.content = now
}

// merged returns the content of a cell that holds either of two.
func (e *evaluator) merged(a, b content) content {
	switch {
	case a.value == nil:
		b.optional = true
		return b
	case b.value == nil:
		a.optional = true
		return a
	case a.value != b.value:
		a.value = e.join(b.value, a.value)
	}
	a.optional = a.optional || b.optional
	return a
}

// branch evaluates some arms, of which exactly one runs, each from the present state. It leaves the state that any of
// them may leave.
func (e *evaluator) branch(arms int, arm func(i int)) {
	type outcome struct {
		content
		// arms counts those that changed the cell and go on, and last is the latest that changed it.
		arms, last int
	}
	outerStart, mark := e.branchStart, len(e.changes)
	var cells []*cell
	var outcomes map[*cell]*outcome
	flows := make([]control, arms)
	for i := range arms {
		e.time++
		e.branchStart, e.flow = e.time, control{}
		arm(i)
		flows[i] = e.flow
		for _, c := range slices.Backward(e.changes[mark:]) {
			o := outcomes[c.cell]
			if o == nil {
				if outcomes == nil {
					outcomes = map[*cell]*outcome{}
				}
				o = &outcome{last: -1}
				outcomes[c.cell], cells = o, append(cells, c.cell)
			}
			if o.last != i && e.outlives(c.cell, flows[i]) {
				if o.arms++; o.arms == 1 {
					o.content = c.cell.content
				} else {
					o.content = e.merged(o.content, c.cell.content)
				}
			}
			o.last, c.cell.content = i, c.before
		}
		e.changes = e.changes[:mark]
	}
	e.branchStart, e.flow = outerStart, eitherFlow(flows)
	for _, c := range slices.Backward(cells) {
		o, going := outcomes[c], 0
		for _, flow := range flows {
			if e.outlives(c, flow) {
				going++
			}
		}
		if o.arms > 0 && o.arms < going {
			e.replace(c, e.merged(o.content, c.content))
		} else if o.arms > 0 {
			e.replace(c, o.content)
		}
	}
}

// outlives reports whether a cell can still be read after an arm that ends in some way. Nothing can after an exception
// that is not caught, and a function's own variables cannot after it returns.
func (e *evaluator) outlives(c *cell, end control) bool {
	switch {
	case !end.stopped || e.tries > 0:
		return true
	case end.jumps == returned:
		return !c.private || c.owner.call != e.call
	}
	return end.jumps != 0
}

// maybe evaluates code that may or may not run.
func (e *evaluator) maybe(do func()) {
	e.branch(2, func(i int) {
		if i == 0 {
			do()
		}
	})
}

// dryRun evaluates code for what it names, and undoes what it changes.
func (e *evaluator) dryRun(do func()) {
	outer := e.journal
	e.time++
	e.branchStart, e.frozenBefore, e.changes = e.time, e.time, nil
	do()
	for _, c := range slices.Backward(e.changes) {
		c.cell.content = c.before
	}
	outer.time = e.time
	e.journal = outer
}
