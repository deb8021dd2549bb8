package match

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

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
	case v.Kind != use.Choice:
		return valid
	case v.Is(use.Fallback):
		return unknownIf(len(v.Items) > 1 && r.isPresent(v.Items[len(v.Items)-1]) != valid)
	}
	first := r.isPresent(v.Items[0])
	for _, item := range v.Items[1:] {
		if r.isPresent(item) != first {
			return unknown
		}
	}
	return first
}

// checker returns the test of a value against the constraints of a type that have one keyword.
func (r *release) checker(t *model.Type, keyword string) func(*use.Value) verdict {
	if keyword == "enum" {
		return func(v *use.Value) verdict { return r.inEnum(v, t) }
	}
	var checks []func(*use.Value) verdict
	for _, c := range t.Constraints {
		if c.Keyword == keyword {
			checks = append(checks, r.constraintChecker(t, c))
		}
	}
	if len(checks) == 0 {
		// Only the loss of a permission tightens: that for undeclared fields.
		checks = append(checks, func(v *use.Value) verdict { return r.onlyDeclared(v, t) })
	}
	return func(v *use.Value) (worst verdict) {
		if v.IsNull() {
			return valid
		}
		for _, check := range checks {
			worst = max(worst, check(v))
		}
		return worst
	}
}

func (r *release) constraintChecker(t *model.Type, c model.Constraint) func(*use.Value) verdict {
	limit := c.Value.Number()
	switch {
	case limit != nil && (c.Class == model.LowerBound || c.Class == model.UpperBound || c.Class == model.Divisor):
		return func(v *use.Value) verdict { return withinBound(r.measure(v, c.Keyword), limit, c) }
	case c.Keyword == "pattern":
		pattern, err := regexp.Compile(c.Value.Text())
		return func(v *use.Value) verdict {
			if err != nil || !v.IsString() {
				return unknown
			}
			return validIf(pattern.MatchString(v.Text))
		}
	case c.Keyword == "additionalProperties":
		return func(v *use.Value) verdict { return r.onlyDeclared(v, t) }
	case c.Keyword == "uniqueItems" || c.Class == model.Merging && c.Value.Text() == "set":
		return r.allDistinct
	}
	return func(*use.Value) verdict { return unknown }
}

// measure returns what a bound applies to: a number, a length or a count. It is nil if that is not known.
func (r *release) measure(v *use.Value, keyword string) *big.Rat {
	count := func(n int) *big.Rat { return big.NewRat(int64(n), 1) }
	switch object := r.objectOf(v); {
	case v.Is(use.Loose | use.Open | use.Varying):
		return nil
	case v.IsString() && strings.HasSuffix(keyword, "Length"):
		return count(utf8.RuneCountInString(v.Text))
	case v.Kind == use.List && strings.HasSuffix(keyword, "Items"):
		return count(len(v.Items))
	case object != nil && strings.HasSuffix(keyword, "Properties"):
		return count(len(object.Entries))
	}
	return r.constant(v).Number()
}

func withinBound(n, limit *big.Rat, c model.Constraint) verdict {
	switch {
	case n == nil:
		return unknown
	case c.Class == model.Divisor:
		return validIf(limit.Sign() != 0 && new(big.Rat).Quo(n, limit).IsInt())
	case n.Cmp(limit) == 0:
		return validIf(!c.Exclusive)
	}
	return validIf((n.Cmp(limit) > 0) == (c.Class == model.LowerBound))
}

func (r *release) onlyDeclared(v *use.Value, t *model.Type) verdict {
	object := r.objectOf(v)
	if object == nil || t.Shape != model.Object {
		return unknown
	}
	return max(validIf(r.undeclaredKey(object, t) == nil), unknownIf(object.Is(use.Open|use.Loose)))
}

func (r *release) allDistinct(list *use.Value) verdict {
	worst := unknownIf(list.Kind != use.List || list.Is(use.Loose|use.Varying))
	seen := map[model.Value]bool{}
	for _, item := range list.Items {
		value := r.constant(item)
		worst = max(worst, cmp.Or(unknownIf(value == "" && len(list.Items) > 1), validIf(!seen[value])))
		seen[value] = true
	}
	return worst
}
