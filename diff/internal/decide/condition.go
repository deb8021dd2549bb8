package decide

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// A Condition is something that a value must meet.
type Condition struct {
	kind conditionKind
	not  bool
	t    *model.Type
	// constraint is set for a condition on one constraint of t alone.
	constraint model.Constraint
	part       *part
}

type conditionKind uint8

const (
	ofType conditionKind = iota
	meetsConstraint
	hasPart
	guided
)

// part describes a member or an item that a value must have.
type part struct {
	Step
	conditions []Condition
}

// Step leads to a member of an object or to an item of a list.
type Step struct {
	// In is [model.Object] for the member Key, [model.Map] for any member that Owner does not declare, and [model.List]
	// for the item at Index, or for any item if that is negative.
	In    model.Shape
	Key   string
	Owner *model.Type
	Index int
}

var anything, nothing = &model.Type{}, &model.Type{Shape: model.Never}

// Is asks for a value of a type. A nil type admits any value.
func Is(t *model.Type) Condition {
	t = cmp.Or(t, anything)
	// A reference only leads to its target. Asking about that makes one question of all the places that refer to it.
	if t.Shape == model.Any && len(t.Enum) == 0 && len(t.Constraints) == 1 && t.Constraints[0].Keyword == "allOf" {
		t = cmp.Or(t.Constraints[0].Of, t)
	}
	return Condition{t: t}
}

// IsNot asks for a value that a type refuses.
func IsNot(t *model.Type) Condition { return Is(t).negated() }

// Breaks asks for a value that one constraint of a type refuses.
func Breaks(t *model.Type, k model.Constraint) Condition {
	return Condition{kind: meetsConstraint, not: true, t: t, constraint: k}
}

// Lacks asks for an object without a key.
func Lacks(key string) Condition { return Breaks(anything, requiredKey(key)) }

func requiredKey(key string) model.Constraint {
	return model.Constraint{Class: model.Predicate, Keyword: "required", Value: model.StringValue(key)}
}

// Has asks for a value with a part that meets the conditions.
func Has(step Step, conditions ...Condition) Condition {
	return Condition{kind: hasPart, part: &part{step, conditions}}
}

func (c Condition) negated() Condition {
	c.not = !c.not
	return c
}

// Part returns the part of a value that a chain of [Has] leads to, as deep as the chain is long.
func (s *Solver) Part(c Condition, v *instance.Value, depth int) *instance.Value {
	for _, candidate := range c.part.candidates(v) {
		if s.meetsAll(c.part.conditions, candidate) != instance.Valid {
			continue
		}
		if depth == 1 {
			return candidate
		}
		return s.Part(c.part.conditions[0], candidate, depth-1)
	}
	return nil
}

// candidates returns the members or items of a value that the step may lead to.
func (p *part) candidates(v *instance.Value) []*instance.Value {
	var values []*instance.Value
	for i, item := range v.Items {
		if p.leadsToItem(i) {
			values = append(values, item)
		}
	}
	for _, m := range v.Members {
		if p.leadsToKey(m.Key) {
			values = append(values, m.Value)
		}
	}
	return values
}

func (s Step) leadsToItem(index int) bool {
	return s.In == model.List && (s.Index < 0 || s.Index == index)
}

func (s Step) leadsToKey(key string) bool {
	if s.In == model.Map {
		return s.Owner == nil || !declares(s.Owner, key)
	}
	return s.In == model.Object && s.Key == key
}

func declares(t *model.Type, key string) bool {
	return slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Name == key && f.Role != model.KeyPattern })
}

// Meets reports whether a value surely meets all the conditions.
func (s *Solver) Meets(v *instance.Value, conditions ...Condition) bool {
	s.limit = s.steps + s.budget
	return s.meetsAll(conditions, v) == instance.Valid
}

func (s *Solver) meetsAll(conditions []Condition, v *instance.Value) instance.Verdict {
	verdict := instance.Valid
	for _, c := range conditions {
		if verdict = max(verdict, s.meets(c, v)); verdict == instance.Invalid {
			break
		}
	}
	return verdict
}

type verdictKey struct {
	t *model.Type
	v *instance.Value
}

func (s *Solver) meets(c Condition, v *instance.Value) instance.Verdict {
	verdict := instance.Valid
	switch c.kind {
	case ofType:
		verdict = s.check(c.t, v)
	case meetsConstraint:
		verdict = s.verdictOf(instance.Meets(c.t, c.constraint, v, s.Server))
	case hasPart:
		verdict = instance.Invalid
		for _, candidate := range c.part.candidates(v) {
			verdict = min(verdict, s.meetsAll(c.part.conditions, candidate))
		}
	}
	if c.not {
		return verdict.Not()
	}
	return verdict
}

func (s *Solver) check(t *model.Type, v *instance.Value) instance.Verdict {
	verdict, ok := s.verdicts[verdictKey{t, v}]
	if ok {
		return verdict
	}
	if s.steps >= s.limit+s.budget {
		return instance.Unknown
	}
	if s.Server {
		verdict = s.verdictOf(instance.AdmitPart(t, v))
	} else {
		verdict = s.verdictOf(instance.Check(t, v))
	}
	s.verdicts[verdictKey{t, v}] = verdict
	return verdict
}

func (s *Solver) verdictOf(o instance.Outcome) instance.Verdict {
	s.spend(1 + o.Steps)
	return o.Verdict()
}
