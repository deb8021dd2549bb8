package diff

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// A span names the two bounds that limit one thing, and what a change to both is called.
type span struct{ lower, upper, name string }

var spans = [...]span{
	{"minimum", "maximum", "range"},
	{"minLength", "maxLength", "length"},
	{"minItems", "maxItems", "item count"},
	{"minProperties", "maxProperties", "key count"},
}

// joinRanges makes one finding of the two on a lower and an upper bound.
func joinRanges(findings []*finding) []*finding {
	for _, s := range spans {
		find := func(keyword string) int {
			return slices.IndexFunc(findings, func(f *finding) bool { return f.keyword == keyword && f.isOnBound() })
		}
		if lower, upper := find(s.lower), find(s.upper); lower >= 0 && upper >= 0 {
			findings[lower] = joinBounds(s.name, findings[lower], findings[upper])
			findings = slices.Delete(findings, upper, upper+1)
		}
	}
	return findings
}

func (f *finding) isOnBound() bool {
	class := cmp.Or(f.gained, f.lost).Class
	return class == model.LowerBound || class == model.UpperBound
}

func joinBounds(name string, lower, upper *finding) *finding {
	f := &finding{at: lower.at, keyword: name, oldType: lower.oldType, newType: lower.newType, gained: cmp.Or(lower.gained, lower.lost)}
	f.old, f.new = describeRange(lower.lost, upper.lost), describeRange(lower.gained, upper.gained)
	switch {
	case f.old == "":
		f.message = nowHas.with(" the " + name + " " + english.Code(f.new) + ".")
	case f.new == "":
		f.message = noLongerHas.with(" the " + name + " " + english.Code(f.old) + ".")
	default:
		f.message = its.with(" " + name + " changes from " + english.Code(f.old) + " to " + english.Code(f.new) + ".")
	}

	oneEndIs := func(s *situation) bool { return lower.situation == s || upper.situation == s }
	switch {
	case oneEndIs(tightened) && oneEndIs(loosened):
		f.situation = shifted
	case oneEndIs(tightened):
		f.situation = tightened
	case oneEndIs(loosened):
		f.situation = loosened
	case oneEndIs(tightenedHarmless):
		f.situation = tightened
		f.clear()
		return f
	default:
		f.situation = lower.situation
	}
	bounds := &model.Type{}
	for _, end := range [...]*finding{upper, lower} {
		if end.situation == tightened && end.refused != nil {
			bounds.Constraints = append(bounds.Constraints, *end.gained)
			f.refused = &refusal{conditions: []decide.Condition{decide.IsNot(bounds)}, value: end.refused.value}
		}
	}
	return f
}

// describeRange writes "1 to 10", "at least 1" or "at most 10 (exclusive)". It returns "" if there is neither bound.
func describeRange(lower, upper *model.Constraint) string {
	switch {
	case lower != nil && upper != nil:
		return constraintValue(*lower) + " to " + constraintValue(*upper)
	case lower != nil:
		return "at least " + constraintValue(*lower)
	case upper != nil:
		return "at most " + constraintValue(*upper)
	default:
		return ""
	}
}
