package match

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// verdict is whether a value is valid. Greater is worse.
type verdict uint8

const (
	valid verdict = iota
	unknown
	invalid
)

func validIf(ok bool) verdict {
	if ok {
		return valid
	}
	return invalid
}

// mostChecks bounds the steps of one check of a value against a type. Past it, the verdict is unknown.
const mostChecks = 2000

// fitting checks values against the shapes and enums of types.
type fitting struct {
	*release
	steps int
}

func (r *release) fits(v *use.Value, t *model.Type) verdict { return (&fitting{release: r}).fits(v, t) }

func (c *fitting) fits(v *use.Value, t *model.Type) verdict {
	if t == nil || t.Shape == model.Any || v.IsNull() && v.Dialect != use.Data {
		return valid
	}
	if c.steps++; c.steps > mostChecks {
		return unknown
	}
	if v.Kind == use.Choice {
		worst := c.allFit(v.Items, t)
		if v.Is(use.Doubtful) {
			return min(worst, unknown)
		}
		return worst
	}
	if t.Shape == model.Union {
		best := invalid
		for _, member := range alternatives(t) {
			best = min(best, c.fits(v, member))
		}
		return best
	}

	shape := c.shapeOf(v)
	switch {
	case shape == model.Any || t.Shape == model.Remote:
		return unknown
	case !admitsShape(t, shape):
		if v.Dialect == use.PulumiYAML && shape.IsLeaf() && t.Shape.IsLeaf() {
			return unknown
		}
		return invalid
	case len(t.Enum) > 0:
		return c.inEnum(v, t)
	case shape == model.Number && t.Shape == model.Integer:
		return max(unknown, validIf(v.Kind != use.Literal))
	case v.Kind == use.List:
		return max(c.allFit(v.Items, t.Elem), unknownIf(v.Is(use.Loose)))
	case c.objectOf(v) != nil:
		return c.objectFits(c.objectOf(v), t)
	}
	return unknownIf(!shape.IsLeaf())
}

func unknownIf(condition bool) verdict {
	if condition {
		return unknown
	}
	return valid
}

func (c *fitting) allFit(values []*use.Value, t *model.Type) (worst verdict) {
	for _, v := range values {
		worst = max(worst, c.fits(v, t))
	}
	return worst
}

func (c *fitting) objectFits(object *use.Value, t *model.Type) verdict {
	worst := unknownIf(object.Is(use.Open | use.Loose))
	set := map[*model.Field]bool{}
	for _, entry := range object.Entries {
		fields := c.fieldsNamed(t, entry.Key, object.Dialect)
		for _, f := range fields {
			worst, set[f] = max(worst, c.fits(entry.Value, f.Type)), true
		}
		if len(fields) == 0 {
			worst = max(worst, c.fits(entry.Value, t.Elem), validIf(t.Shape == model.Map || !c.api.Conventions.Generated))
		}
	}
	if !object.Is(use.Open|use.Loose|use.Partial) && slices.ContainsFunc(t.Fields, func(f *model.Field) bool {
		return f.Is(model.Required) && exists(f, model.Input) && f.Extra == nil && !set[f]
	}) {
		return invalid
	}
	return worst
}

// constant returns the value of a literal or of an enum member, or the empty Value.
func (r *release) constant(v *use.Value) model.Value {
	if m := r.meaning(v); m.sort == aMember {
		return m.member.Value
	}
	if v.Kind == use.Literal {
		return v.JSON()
	}
	return ""
}

func (r *release) inEnum(v *use.Value, t *model.Type) verdict {
	value := r.constant(v)
	if value == "" {
		return unknownIf(r.meaning(v).typ != t)
	}
	return validIf(v.IsNull() || enumHas(t, value))
}

func enumHas(t *model.Type, value model.Value) bool {
	return slices.ContainsFunc(t.Enum, func(e model.EnumValue) bool { return e.Value == value })
}

// isPresent returns valid if a value is surely there, and invalid if it surely is not.
func (r *release) isPresent(v *use.Value) verdict {
	switch m := r.meaning(v); {
	case v.IsNull():
		return invalid
	case v.Kind == use.Unknown:
		return unknown
	case v.Kind == use.Member && !v.Is(use.Symbol):
		return unknownIf(v.Text != "id" && v.Text != "urn" && (m.field == nil || !m.field.Is(model.Required)))
	case v.Kind != use.Choice, len(v.Items) == 0:
		return valid
	case v.Is(use.Fallback):
		return unknownIf(len(v.Items) > 1 && r.isPresent(v.Items[len(v.Items)-1]) != valid)
	}
	first := r.isPresent(v.Items[0])
	if v.Is(use.Doubtful) {
		first = min(first, unknown)
	}
	for _, item := range v.Items[1:] {
		if r.isPresent(item) != first {
			return unknown
		}
	}
	return first
}
