package match

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// suspect is a member of a change that could be why an object is no longer taken.
type suspect struct {
	*diff.Finding
	change *diff.Change
}

func suspectsByKind(changes []diff.Change) map[model.Name][]suspect {
	byKind := map[model.Name][]suspect{}
	for i := range changes {
		c := &changes[i]
		if c.Rule == diff.DocChanged || c.Rule == diff.Deprecated || c.Rule == diff.Undeprecated || c.Tag != "" {
			continue
		}
		for j := range c.Findings {
			if f := &c.Findings[j]; f.Side == model.Input {
				byKind[f.Place.Owner] = append(byKind[f.Place.Owner], suspect{f, c})
			}
		}
	}
	return byKind
}

// limitsValues reports whether all that a change can do to an object is to have it refused or pruned when it is created.
// A new default alters an object, another way of merging alters its updates, and so does a transition rule.
func (s suspect) limitsValues() bool {
	switch c := s.change; {
	case s.Side != model.Input || s.Level < diff.Warning:
		return false
	case c.Keyword == celrule.Keyword:
		return !celrule.Parse(c.New).IsTransition()
	case c.Rule == diff.FieldRequired || c.Rule == diff.FieldAdded:
		return s.New.Field.Extras().Default == "" || c.Rule == diff.FieldAdded && instance.KeepsUnknown(orAny(s.Old.Owner))
	case c.Rule == diff.FieldRemoved:
		return !instance.KeepsUnknown(orAny(s.New.Owner)) // What is kept there may no longer be read.
	case c.Rule == diff.ConstraintChanged:
		return !slices.ContainsFunc(orAny(s.New.Type).Constraints, func(k model.Constraint) bool {
			return k.Keyword == c.Keyword && k.Class == model.Merging
		})
	default:
		return c.Rule == diff.FieldRetyped || c.Rule == diff.EnumValueRemoved || c.Rule == diff.ConstraintTightened
	}
}

// sharedSteps counts the steps that a change's place and a path into an object have in common. A key of the object
// may be a field in one release and a key of a map in the other.
func (s suspect) sharedSteps(path []instance.Step) int {
	for i, step := range s.Place.Steps {
		if i == len(path) || path[i].IsItem() != (step.In == model.List) || step.In == model.Object && step.Name != path[i].Key {
			return i
		}
	}
	return len(s.Place.Steps)
}

// relevance is how well a change explains a problem. Greater is better.
type relevance uint8

const (
	unrelated relevance = iota
	// within is a change to a part of the value at fault: a new default may break a rule that was there before.
	within
	// around is a change to something that holds it, such as a field that is newly declared.
	around
	// samePlace is any change to the value at fault, and sameDemand the one to what it fails to meet.
	samePlace
	sameDemand
)

// cause returns the change that explains a problem best, or nil, and whether it is a change to the very place.
func (t trial) cause(p *instance.Problem) (best *suspect, direct bool) {
	var rank [3]int
	for i := range t.suspects {
		s := &t.suspects[i]
		r := t.relevance(s, p)
		if candidate := [...]int{int(r), s.sharedSteps(p.Path), int(s.Level)}; r != unrelated && slices.Compare(candidate[:], rank[:]) > 0 {
			best, rank = s, candidate
		}
	}
	return best, rank[0] >= int(samePlace)
}

func (t trial) relevance(s *suspect, p *instance.Problem) relevance {
	shared, c := s.sharedSteps(p.Path), s.change
	// These decide which keys there are and what they hold, and so bear on demands that have not changed.
	reshapes := c.Rule == diff.FieldAdded || c.Rule == diff.FieldRemoved || c.Rule == diff.FieldRetyped || c.Rule == diff.DefaultChanged ||
		s.Old.Type != nil && s.New.Type != nil && (s.Old.Type.Shape != s.New.Type.Shape || instance.KeepsUnknown(s.Old.Type) != instance.KeepsUnknown(s.New.Type))
	switch atProblem, atChange := shared == len(p.Path), shared == len(s.Place.Steps); {
	case atProblem && atChange && s.isAbout(p):
		return sameDemand
	case atProblem && !reshapes && t.demandedBefore(p) && p.Keyword == celrule.Keyword:
		return unrelated
	case atProblem && atChange:
		return samePlace
	case atChange && reshapes:
		return around
	case atProblem && reshapes && t.demandedBefore(p):
		return within
	}
	return unrelated
}

// isAbout reports whether a change is to the demand that a value at its place fails to meet.
func (s suspect) isAbout(p *instance.Problem) bool {
	switch c := s.change; p.Keyword {
	case instance.Missing:
		return c.Rule == diff.FieldRequired || c.Rule == diff.FieldAdded || c.Rule == diff.DefaultChanged || c.Keyword == p.Keyword
	case instance.Pruned:
		return c.Rule == diff.FieldRemoved
	case instance.WrongType, instance.DroppedNull:
		return c.Rule == diff.FieldRetyped
	case instance.NotInEnum:
		if isNullInEnum(p) {
			// Either the enum is new, or the field has become nullable, so that its null is no longer dropped.
			return c.Rule == diff.FieldRetyped || c.Keyword == p.Keyword && s.Level >= diff.Warning
		}
		return c.Rule == diff.EnumValueRemoved || c.Keyword == p.Keyword
	}
	return isAbout(s.change, p.Constraint)
}

func isNullInEnum(p *instance.Problem) bool {
	return p.Keyword == instance.NotInEnum && p.Value.Shape == model.Null
}

// demandedBefore reports whether the old type at a problem's place has the same constraint.
func (t trial) demandedBefore(p *instance.Problem) bool {
	before := instance.TypeAt(t.old, p.Path)
	return before != nil && slices.ContainsFunc(before.Constraints, func(k model.Constraint) bool {
		return k.Keyword == p.Keyword && k.Value == p.Constraint.Value
	})
}

// standsFor lists the keywords of changes that cover other keywords.
var standsFor = map[string][]string{
	"range": {"minimum", "maximum"}, "length": {"minLength", "maxLength"}, "item count": {"minItems", "maxItems"},
	"key count": {"minProperties", "maxProperties"}, "x-kubernetes-list-map-keys": {"x-kubernetes-list-type"},
}

// isAbout reports whether a change is to a constraint. A type may have many CEL rules, and each changes on its own.
func isAbout(c *diff.Change, k model.Constraint) bool {
	if c.Keyword == celrule.Keyword {
		return k.Keyword == c.Keyword && k.Value.Text() == c.New
	}
	return k.Keyword == c.Keyword || slices.Contains(standsFor[c.Keyword], k.Keyword)
}
