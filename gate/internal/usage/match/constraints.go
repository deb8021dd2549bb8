package match

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// meetsChange holds a value against what a change now asks of it.
func (q *question) meetsChange(v *use.Value) verdict {
	t := q.New.Type
	switch {
	case q.change.Keyword == "enum":
		return q.new.inEnum(v, t)
	case v.IsNull():
		return valid
	case !slices.ContainsFunc(t.Constraints, func(k model.Constraint) bool { return isAbout(q.change, k) }):
		// The loss of a permission tightens, as does a map that becomes an object. Either is about undeclared fields.
		wasPermitted := slices.ContainsFunc(orAny(q.Old.Type).Constraints, func(k model.Constraint) bool {
			return k.Class == model.Permission && isAbout(q.change, k)
		})
		if q.change.Rule == diff.ConstraintTightened && (wasPermitted || q.change.Keyword == "additionalProperties") {
			return q.new.onlyDeclared(v, t)
		}
		return unknown
	}
	return q.meetsAll(q.new, t, v, func(k model.Constraint) bool { return isAbout(q.change, k) })
}

// wasValid reports whether the old release surely took a value, as far as the constraints of its type go.
func (q *question) wasValid(v *use.Value) bool {
	t := orAny(q.Old.Type)
	return q.old.fits(v, t) != invalid && q.meetsAll(q.old, t, v, func(k model.Constraint) bool {
		return k.Keyword == q.change.Keyword || isAbout(q.change, k)
	}) == valid
}

func (q *question) meetsAll(r *release, t *model.Type, v *use.Value, counts func(model.Constraint) bool) (worst verdict) {
	for _, k := range t.Constraints {
		if counts(k) {
			worst = max(worst, q.meets(r, t, k, v))
		}
	}
	return worst
}

// meets holds a value against one constraint. Bounds and duplicates can be judged on a value of which only parts are
// known. All else goes to the validator.
func (q *question) meets(r *release, t *model.Type, k model.Constraint, v *use.Value) verdict {
	switch limit := k.Value.Number(); {
	case limit != nil && (k.Class == model.LowerBound || k.Class == model.UpperBound || k.Class == model.Divisor):
		return withinBound(r.measure(v, k.Keyword), limit, k)
	case k.Keyword == "additionalProperties":
		return r.onlyDeclared(v, t)
	case k.Keyword == "uniqueItems" || k.Class == model.Merging && k.Value.Text() == "set":
		return r.allDistinct(v)
	case k.Class == model.Merging, k.Keyword == celrule.Keyword && celrule.Parse(k.Value.Text()).IsTransition():
		return unknown
	}
	value := instanceOf(v)
	var outcome instance.Outcome
	switch custom := q.New.Kind != nil && q.New.Kind.AppliesToStored(); {
	case value == nil, value.Shape == model.Any:
		return unknown
	case custom:
		outcome = instance.AdmitPart(t, value)
	case value.Shape == model.Object && r.api.Conventions.KindsAreTypes:
		return unknown // A chart's defaults are laid under it.
	default:
		outcome = instance.Check(t, value)
	}
	worst := valid
	for _, p := range outcome.Problems {
		switch {
		case len(p.Path) == 0 && p.Keyword == instance.WrongType, p.Keyword == instance.Pruned && v.Dialect != use.Data:
			return unknown // A program may spell its keys in a way of its own.
		case len(p.Path) == 0 && p.Constraint == k:
			worst = max(unknown, validIf(p.Verdict != instance.Invalid))
		}
	}
	return worst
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
