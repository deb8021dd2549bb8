package decide

import (
	"cmp"
	"iter"
	"slices"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// A search looks for a value of one shape.
//
// Trying every way to make a formula true would take too long: to be none of ten objects, a value can fail each of them
// in many ways. So the search builds a value from the facts that are certain, and only then looks at the choices. It
// takes up one that this value does not happen to meet, tries each of its ways, and goes on from there.
type search struct {
	*Solver
	shape      model.Shape
	guide      guide
	conditions []Condition
}

// A choice is what a search has committed to so far.
type choice struct {
	facts []*fact
	// types holds the whole types that the value is, or is not.
	types []*Condition
	// pending holds the formulas of which some part must hold, and for which no part has been picked.
	pending []*formula
}

// run returns the best value for a choice and one more formula.
func (s *search) run(c choice, f *formula) result {
	c = choice{slices.Clip(c.facts), slices.Clip(c.types), slices.Clip(c.pending)}
	if !s.commit(&c, f) {
		return none
	}
	if !s.spend(1 + len(c.facts) + len(c.pending)) {
		return unknown
	}
	r := s.buildWithRules(c.facts)
	if r.answer == None {
		return none
	}
	i := s.unmet(c.pending, r.value)
	if i < 0 {
		if r.answer == Found && s.meetsAll(s.conditions, r.value) == instance.Valid {
			return r
		}
		return unknown
	}
	ways := c.pending[i].parts
	c.pending = slices.Delete(slices.Clone(c.pending), i, i+1)
	best := none
	for _, way := range ways {
		if best = best.or(s.run(c, way)); s.settled(best) || s.steps >= s.limit && best.answer == Unknown {
			break
		}
	}
	return best
}

// commit adds a formula to a choice. It reports false if that plainly contradicts what is there. Each part is held
// against all the earlier ones, so a large choice is left unfinished once the budget is gone.
func (s *search) commit(c *choice, f *formula) bool {
	const large = 256
	if len(c.facts)+len(c.types) > large && !s.spend(len(c.facts)/16) {
		return true
	}
	if f.of != nil {
		s.spend(len(c.types) / 4)
		for _, known := range c.types {
			if known.t == f.of.t || known.not != f.of.not && s.types.same(known.t, f.of.t) {
				return known.not == f.of.not
			}
		}
		c.types = append(c.types, f.of)
	}
	switch {
	case f.fact != nil:
		if slices.ContainsFunc(c.facts, func(known *fact) bool { return s.contradict(known, f.fact) }) {
			return false
		}
		c.facts = append(c.facts, f.fact)
	case f.some:
		c.pending = append(c.pending, f)
		return len(f.parts) > 0
	default:
		for _, part := range f.parts {
			if !s.commit(c, part) {
				return false
			}
		}
	}
	return true
}

// contradict reports whether one fact is the opposite of the other. That holds even if we cannot evaluate them.
func (s *search) contradict(a, b *fact) bool {
	switch {
	case a.not == b.not || a.kind != b.kind || a.Condition.kind != b.Condition.kind:
		return false
	case a.Condition.kind == ofType:
		return s.types.same(a.t, b.t)
	case a.Condition.kind == hasPart || a.constraint.Keyword != b.constraint.Keyword:
		return false
	case a.constraint.Keyword == listType && !slices.Equal(instance.MapKeys(a.t), instance.MapKeys(b.t)):
		return false
	case a.constraint.Keyword == "format":
		if a.not {
			a, b = b, a
		}
		if slices.Contains(instance.WiderFormats(a.constraint.Value.Text()), b.constraint.Value.Text()) {
			return true
		}
	}
	return sameWords(a.constraint, b.constraint) && s.types.same(a.constraint.Of, b.constraint.Of)
}

// unmet returns the position of the formula with the fewest ways among those that a value does not meet, or -1. A nil
// value meets none.
func (s *search) unmet(pending []*formula, v *instance.Value) int {
	best := -1
	for i, f := range pending {
		if (best < 0 || len(f.parts) < len(pending[best].parts)) && (v == nil || !s.holds(f, v)) {
			best = i
		}
	}
	return best
}

// holds reports whether a value surely makes a formula true.
func (s *search) holds(f *formula, v *instance.Value) bool {
	switch {
	case f.of != nil:
		return s.meets(*f.of, v) == instance.Valid
	case f.fact != nil:
		return s.judge(f.fact, v) == instance.Valid
	case f.some:
		return slices.ContainsFunc(f.parts, func(part *formula) bool { return s.holds(part, v) })
	}
	return !slices.ContainsFunc(f.parts, func(part *formula) bool { return !s.holds(part, v) })
}

func (s *search) judge(f *fact, v *instance.Value) instance.Verdict {
	if f.kind != keysFact && f.kind != itemsFact {
		return s.meets(f.Condition, v)
	}
	verdict := instance.Valid
	for _, m := range v.Members {
		verdict = max(verdict, s.check(s.typeOfKey(f.t, m.Key), m.Value))
	}
	for i, item := range v.Items {
		verdict = max(verdict, s.check(cmp.Or(instance.TypeOfItem(f.t, i), anything), item))
	}
	if f.not {
		return verdict.Not()
	}
	return verdict
}

// build returns a value of which all the facts are true.
func (s *search) build(facts []*fact) result {
	for _, f := range facts {
		if f.kind == enumFact && !f.not {
			return s.pickListed(facts, f.t)
		}
	}
	switch s.shape {
	case model.Null:
		return s.pick(facts, instance.Parse("null"))
	case model.Boolean:
		return s.pick(facts, instance.Parse("true"), instance.Parse("false"))
	case model.String:
		return s.buildString(facts)
	case model.List:
		return s.buildList(facts)
	case model.Object:
		return s.buildObject(facts)
	default:
		return s.buildNumber(facts)
	}
}

func (s *search) pickListed(facts []*fact, enum *model.Type) result {
	best := none
	for _, e := range enum.Enum {
		if best.answer == Found && len(e.Value) > len(best.json) {
			continue
		}
		if v := instance.Parse(e.Value); v.Shape == s.shape {
			best = best.or(s.pick(facts, v))
		}
	}
	return best
}

// pick returns the first of the values of which all the facts are true. It returns None if each has one that is false.
func (s *search) pick(facts []*fact, values ...*instance.Value) result {
	r := none
	for _, v := range values {
		if !s.spend(1) {
			return unknown
		}
		verdict := instance.Valid
		for _, f := range facts {
			if verdict = max(verdict, s.judge(f, v)); verdict == instance.Invalid {
				break
			}
		}
		switch verdict {
		case instance.Valid:
			return found(v)
		case instance.Unknown:
			r = unknown
		}
	}
	return r
}

// guess is pick for values that are only some of those that might do.
func (s *search) guess(facts []*fact, values ...*instance.Value) result {
	return s.pick(facts, values...).or(unknown)
}

// constraints yields the constraints among some facts, each with whether it must hold or fail.
func constraints(facts []*fact) iter.Seq2[model.Constraint, bool] {
	return func(yield func(model.Constraint, bool) bool) {
		for _, f := range facts {
			k := f.constraint
			if f.Condition.kind == meetsConstraint && (k.Class != model.Uninterpreted || k.Of != nil) && !yield(k, !f.not) {
				return
			}
		}
	}
}

// excluded returns the values of the search's shape that the facts rule out one by one.
func (s *search) excluded(facts []*fact) (values []*instance.Value) {
	for _, f := range facts {
		if f.kind != enumFact {
			continue
		}
		for _, e := range f.t.Enum {
			if v := instance.Parse(e.Value); v.Shape == s.shape {
				values = append(values, v)
			}
		}
	}
	return values
}
