package decide

import (
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// learnKeys notes how an object type tells keys apart: by the names of its fields, and by its patterns.
func (p *objectPlan) learnKeys(t *model.Type) {
	for _, f := range t.Fields {
		if f.Role == model.KeyPattern {
			p.learnSort(p.types.matching(f.Name))
		} else if !p.declared[f.Name] {
			p.declared[f.Name], p.named = true, append(p.named, f.Name)
		}
	}
}

func (p *objectPlan) learnSort(t *model.Type) {
	if !slices.ContainsFunc(p.sorts, func(known *model.Type) bool { return p.types.same(known, t) }) {
		p.sorts = append(p.sorts, t)
	}
}

// mostSorts bounds the patterns of keys in one object. Each doubles the keys that have to be tried.
const mostSorts = 6

// otherKeys yields the keys that are worth trying beside the chosen ones: each that a fact names, and of all the others
// one for each combination of the patterns that a key can match. It yields false last if it may have left some out.
func (p *objectPlan) otherKeys(chosen members) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		var taken []model.Value
		for _, key := range p.named {
			if _, ok := chosen[key]; !ok && !yield(key, true) {
				return
			}
			taken = append(taken, model.StringValue(key))
		}
		for _, key := range slices.Sorted(maps.Keys(chosen)) {
			taken = append(taken, model.StringValue(key))
		}
		sorts := p.sorts[:min(len(p.sorts), mostSorts)]
		sure := len(sorts) == len(p.sorts)
		for combination := range 1 << len(sorts) {
			r := p.newKey(sorts, combination, taken)
			if r.answer == Found && !yield(r.value.Text, true) {
				return
			}
			sure = sure && r.answer != Unknown
		}
		if !sure {
			yield("", false)
		}
	}
}

var anyString = &model.Type{Shape: model.String}

// newKey returns a key that is not taken, and is of those sorts whose bits are set in the combination.
func (p *objectPlan) newKey(sorts []*model.Type, combination int, taken []model.Value) result {
	if len(sorts) == 0 {
		for n := 0; ; n++ {
			key := string(rune('a' + n%26))
			if n >= 26 {
				key += strconv.Itoa(n / 26)
			}
			if !slices.Contains(taken, model.StringValue(key)) {
				return found(instance.String(key))
			}
		}
	}
	conditions := []Condition{Is(anyString)}
	for i, t := range sorts {
		conditions = append(conditions, Condition{t: t, not: combination&(1<<i) == 0})
	}
	// The empty key is valid, but makes a puzzling example, so it comes last.
	r := p.solve(append(slices.Clip(conditions), IsNot(p.types.oneOf(append(slices.Clip(taken), `""`)...))))
	if empty := instance.String(""); r.answer == None && !slices.Contains(taken, `""`) && p.meetsAll(conditions, empty) != instance.Invalid {
		return found(empty)
	}
	return r
}
