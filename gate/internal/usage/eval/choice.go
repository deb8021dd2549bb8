package eval

import (
	"iter"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// mostAlternatives bounds the size of a choice, and so the cost of every operation on one.
const mostAlternatives = 64

// choice is any one of several values, none of which is a choice.
type choice struct{ alternatives []alternative }

type alternative struct {
	value value
	// doubtful says that it may never get here, and present that it is not null if it does.
	doubtful, present bool
}

func (c *choice) where() origin {
	if len(c.alternatives) == 0 {
		return origin{}
	}
	return c.alternatives[0].value.where()
}

// never is the value of what yields nothing, because the program would fail or not get there: a part of null, or an item
// of an empty list.
var never value = &choice{}

func alternatives(v value) iter.Seq[alternative] {
	return func(yield func(alternative) bool) {
		c, ok := v.(*choice)
		if !ok {
			_ = v != nil && yield(alternative{value: v})
			return
		}
		for _, alt := range c.alternatives {
			if !yield(alt) {
				return
			}
		}
	}
}

func count(v value) int {
	if c, ok := v.(*choice); ok {
		return len(c.alternatives)
	}
	return 1
}

// only returns the one alternative of a value, or the value if it has several or none.
func only(v value) value {
	if c, ok := v.(*choice); ok && len(c.alternatives) == 1 {
		return c.alternatives[0].value
	}
	return v
}

// has reports whether any alternative of a value is of a type.
func has[T value](v value) bool {
	for alt := range alternatives(v) {
		if _, ok := alt.value.(T); ok {
			return true
		}
	}
	return false
}

// join returns a value that is any one of several, which may be nil.
func (e *evaluator) join(values ...value) value {
	if len(values) == 1 && values[0] != nil {
		return values[0]
	}
	var all []alternative
	compared := 0
	for _, v := range values {
		if c, ok := v.(*choice); ok && len(all) == 0 {
			all = append(all, c.alternatives...)
			continue
		}
		for alt := range alternatives(v) {
			compared += len(all)
			if all = include(all, alt); len(all) > mostAlternatives {
				all = e.shrink(all)
			}
		}
	}
	const comparisonsPerStep = 16
	e.charge(compared / comparisonsPerStep)
	return oneOf(all)
}

func oneOf(all []alternative) value {
	switch {
	case len(all) == 0:
		return never
	case len(all) == 1 && !all[0].doubtful && !all[0].present:
		return all[0].value
	}
	return &choice{all}
}

func include(all []alternative, alt alternative) []alternative {
	for i := range all {
		if known := &all[i]; same(known.value, alt.value) {
			known.doubtful, known.present = known.doubtful && alt.doubtful, known.present && alt.present
			return all
		}
	}
	return append(all, alt)
}

// same reports whether one value can stand for another.
func same(a, b value) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *scalar:
		b, ok := b.(*scalar)
		return ok && a.origin == b.origin && a.shape == b.shape && a.exact == b.exact && a.text == b.text
	case *unknown:
		b, ok := b.(*unknown)
		return ok && a.name == b.name && (a.origin == b.origin || a.name != "") && a.present == b.present && a.class == b.class &&
			a.imports == b.imports && len(a.from)+len(b.from) == 0
	case *term:
		b, ok := b.(*term)
		return ok && a.isSymbol() && b.isSymbol() && a.out.Text == b.out.Text && a.out.Flags == b.out.Flags &&
			a.of != nil && b.of != nil && same(a.of, b.of)
	}
	return false
}

// shrink makes room in a choice. It forgets which scalars there are, and if that is not enough, the rest too.
func (e *evaluator) shrink(all []alternative) (kept []alternative) {
	first := all[0].value.where()
	cause := &use.Cause{At: first.location(), Why: use.Bounded}
	for _, alt := range all {
		if s, ok := alt.value.(*scalar); ok {
			alt.value = &scalar{origin: first, shape: s.shape, cause: cause}
			if s.shape == model.Null {
				alt.value = &scalar{origin: first, shape: s.shape, exact: true, text: s.text}
			}
		}
		kept = include(kept, alt)
	}
	if len(kept) <= mostAlternatives/2 {
		return kept
	}
	lost := &choice{kept}
	e.escape(cause, lost)
	return []alternative{{value: &unknown{origin: first, cause: cause, from: []value{lost}}}}
}

// mapped returns a value with each alternative changed. One whose value becomes nil drops out.
func mapped(v value, change func(alternative) alternative) value {
	var all []alternative
	for alt := range alternatives(v) {
		if alt = change(alt); alt.value != nil {
			all = append(all, alt)
		}
	}
	return oneOf(all)
}

// doubted returns a value as one that may never get here.
func doubted(v value) value {
	return mapped(v, func(alt alternative) alternative {
		alt.doubtful = true
		return alt
	})
}

// withoutNull returns a value as it is when it is there.
func withoutNull(v value) value {
	switch v.(type) {
	case *list, *object, *function, *class, *module:
		return v
	}
	return mapped(v, func(alt alternative) alternative {
		switch v := alt.value.(type) {
		case *unknown:
			alt.present = alt.present || !v.present
		case *term:
			alt.present = alt.present || v.out.Kind == use.Member && !v.isSymbol()
		}
		if isNull(alt.value) {
			alt.value = nil
		}
		return alt
	})
}

// across applies an operation that changes nothing to each alternative of a value.
func (e *evaluator) across(v value, op func(value) value) value {
	c, ok := v.(*choice)
	if !ok {
		return op(v)
	}
	results := make([]value, len(c.alternatives))
	for i, alt := range c.alternatives {
		results[i] = e.follow(alt, op)
	}
	return e.join(results...)
}

// acrossBranches is across for an operation that may change something. It runs for just one of the alternatives.
func (e *evaluator) acrossBranches(v value, op func(value) value) value {
	if count(v) < 2 {
		return e.across(v, op)
	}
	all := v.(*choice).alternatives
	results := make([]value, len(all))
	e.branch(len(all), func(i int) { results[i] = e.follow(all[i], op) })
	return e.join(results...)
}

func (e *evaluator) follow(alt alternative, op func(value) value) value {
	e.spend(1)
	if !alt.doubtful {
		return op(alt.value)
	}
	outer := e.doubtful
	e.doubtful = true
	result := op(alt.value)
	e.doubtful = outer
	return doubted(result)
}
