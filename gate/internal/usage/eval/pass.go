package eval

import (
	"slices"
)

// isNews reports whether a value can be something that the old one could not. Values count as the same if they were made
// at the same place from the same parts, so that a loop which only repeats itself comes to an end.
func isNews(now, before value) bool { return now == nil || !covers(before, now, 3) }

func covers(known, v value, depth int) bool {
next:
	for alt := range alternatives(v) {
		for other := range alternatives(known) {
			if alt.value == other.value || alt.value.where() == other.value.where() && coversParts(other.value, alt.value, depth) {
				continue next
			}
		}
		return false
	}
	return true
}

func coversParts(known, v value, depth int) bool {
	const mostParts = 32
	if depth == 0 {
		return true
	}
	switch v := v.(type) {
	case *object:
		other, ok := known.(*object)
		return ok && !slices.ContainsFunc(v.entries[:min(len(v.entries), mostParts)], func(x *entry) bool {
			return !covers(other.held(x.key), x.value, depth-1)
		})
	case *list:
		other, ok := known.(*list)
		return ok && !slices.ContainsFunc(v.items[:min(len(v.items), mostParts)], func(item value) bool {
			return !slices.ContainsFunc(other.items[:min(len(other.items), mostParts)], func(x value) bool { return covers(x, item, depth-1) })
		})
	case *term:
		other, ok := known.(*term)
		return ok && v.out.Text == other.out.Text && (v.of == nil || other.of == nil || coversParts(other.of, v.of, depth-1))
	}
	return true
}

// pass is one evaluation of code that may also run later than it stands: a turn of a loop, or a callback.
type pass struct {
	start  int32
	parent *pass
	// stale says that something which it read has changed since.
	stale bool
	// changed are the cells that it gave a new value after they were read.
	changed []*cell
	// again evaluates a callback once more. It is nil for a loop, which sees to that itself.
	again func()
}

// watch notes that the current pass depends on something.
func (e *evaluator) watch(readers *[]*pass, owner *storage) {
	if p := e.pass; p != nil && owner.born < p.start && (len(*readers) == 0 || (*readers)[len(*readers)-1] != p) {
		*readers = append(*readers, p)
	}
}

// touch tells the passes that depend on something that it has changed.
func (e *evaluator) touch(readers *[]*pass, owner *storage) {
	for _, p := range *readers {
		for ; p != nil && owner.born < p.start; p = p.parent {
			if !p.stale && p.again != nil {
				e.postponed = append(e.postponed, p.again)
			}
			p.stale = true
		}
	}
	*readers = nil
}

// watched evaluates code as a pass, and returns that.
func (e *evaluator) watched(again, do func()) *pass {
	e.time++
	p := &pass{start: e.time, parent: e.pass, again: again}
	e.pass = p
	do()
	if e.pass = p.parent; p.parent != nil {
		p.parent.changed = append(p.parent.changed, p.changed...)
	}
	return p
}

// callback evaluates code that really runs at some later time: now, and again at the end if what it read has changed.
func (e *evaluator) callback(do func(first bool)) {
	where, passes := e.context, 1
	var again func()
	again = func() {
		if passes++; passes <= mostPasses {
			e.within(where, func() { e.watched(again, func() { e.maybe(func() { do(false) }) }) })
		}
	}
	e.within(where, func() { e.watched(again, func() { e.maybe(func() { do(true) }) }) })
}
