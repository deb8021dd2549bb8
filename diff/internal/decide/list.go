package decide

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

const listType = "x-kubernetes-list-type"

// A listPlan is what the facts ask of a list.
type listPlan struct {
	*search
	facts       []*fact
	least, most int
	// lists give each item a type.
	lists []*model.Type
	// wanted each ask for some item. They return what that item must meet at an index, and false if it cannot be there.
	wanted []func(index int) ([]Condition, bool)
	// positions is the number of first items that some type treats differently from the rest.
	positions int
	// distinct and repeated are the ways in which no two items may be alike, and in which two must be.
	distinct, repeated []likeness
}

// A likeness holds the keys by which two items are alike. Without any, they are alike if they are equal.
type likeness []string

func (s *search) buildList(facts []*fact) result {
	p := &listPlan{search: s, facts: facts}
	if p.least, p.most = sizes(facts); p.least > p.most {
		return none
	}
	for _, f := range facts {
		switch keyword := f.constraint.Keyword; {
		case f.kind == itemsFact && f.not:
			p.positions = max(p.positions, len(f.t.Members))
			p.wanted = append(p.wanted, func(i int) ([]Condition, bool) { return []Condition{IsNot(instance.TypeOfItem(f.t, i))}, true })
		case f.kind == itemsFact:
			p.positions, p.lists = max(p.positions, len(f.t.Members)), append(p.lists, f.t)
		case f.part != nil:
			p.positions = max(p.positions, f.part.Index+1)
			p.wanted = append(p.wanted, func(i int) ([]Condition, bool) { return f.part.conditions, f.part.leadsToItem(i) })
		case f.constraint.Class == model.Uninterpreted || keyword != "uniqueItems" && keyword != listType:
		case f.not:
			p.repeated = append(p.repeated, likenessOf(f))
		default:
			p.distinct = append(p.distinct, likenessOf(f))
		}
	}
	return p.place(0, nil)
}

func likenessOf(f *fact) likeness {
	if f.constraint.Value == `"map"` {
		return instance.MapKeys(f.t)
	}
	return nil
}

// place finds an index for each of the wanted items from the n-th on. Extra holds what those before ask, by index.
func (p *listPlan) place(n int, extra [][]Condition) result {
	if !p.spend(5 + len(extra)) {
		return unknown
	}
	if n == len(p.wanted) {
		return p.complete(extra)
	}
	best := none
	// Past the positions and the items that are placed, one index is as good as the next.
	for i := range min(max(p.positions, len(extra))+1, p.most) {
		conditions, ok := p.wanted[n](i)
		if !ok {
			continue
		}
		more := append(slices.Clone(extra), make([][]Condition, max(0, i+1-len(extra)))...)
		more[i] = slices.Concat(more[i], conditions)
		r := p.solve(p.conditionsAt(i, more))
		if r.answer != None {
			r = p.place(n+1, more)
		}
		if best = best.or(r); best.answer == Found || p.steps >= p.limit {
			return best.or(unknown)
		}
	}
	return best
}

func (p *listPlan) conditionsAt(i int, extra [][]Condition) []Condition {
	conditions := p.guide.forItems()
	for _, t := range p.lists {
		conditions = append(conditions, Is(instance.TypeOfItem(t, i)))
	}
	if i < len(extra) {
		conditions = append(conditions, extra[i]...)
	}
	return conditions
}

// complete builds the shortest list in which the wanted items have these places.
func (p *listPlan) complete(extra [][]Condition) result {
	length := max(p.least, len(extra))
	if len(p.repeated) == 0 {
		r := p.fill(length, extra, nil)
		if r.answer != Found {
			return r
		}
		if r = p.guess(p.facts, r.value); r.answer == Found {
			return r
		}
		// An enum rules out this very list. A longer one may do.
		for longer := length + 1; longer <= min(length+2, p.most) && r.answer != Found; longer++ {
			if r = p.fill(longer, extra, nil); r.answer == Found {
				r = p.guess(p.facts, r.value)
			}
		}
		if length == 0 && p.most == 0 {
			return p.pick(p.facts, &instance.Value{Shape: model.List})
		}
		return r.or(unknown)
	}

	// One item repeats an earlier one.
	best := none
	for second := 1; second < min(max(p.positions, len(extra))+2, p.most); second++ {
		for first := range second {
			r := p.fill(max(length, second+1), extra, &[2]int{first, second})
			if r.answer == Found {
				r = p.guess(p.facts, r.value)
			}
			if best = best.or(r); best.answer == Found || p.steps >= p.limit {
				return best.or(unknown)
			}
		}
	}
	return best
}

// fill builds a list item by item. Twins, if set, are the indexes of the two that must be alike.
func (p *listPlan) fill(length int, extra [][]Condition, twins *[2]int) result {
	if length > longest {
		return unknown
	}
	list := &instance.Value{Shape: model.List}
	for i := range length {
		if !p.spend(1 + i*len(p.distinct)) {
			return unknown
		}
		conditions := p.conditionsAt(i, extra)
		if twins != nil && i == twins[0] && len(p.repeated[0]) == 0 {
			conditions = append(conditions, p.conditionsAt(twins[1], extra)...)
		}
		r := p.solve(conditions)
		if r.answer != Found {
			return r
		}
		if alike := p.likenessConditions(list.Items, twins); len(alike) > 0 {
			// Other values for the earlier items might have left room for this one, unless all are asked the same.
			if r = p.solve(append(conditions, alike...)); r.answer == None && p.positions+len(extra) == 0 && twins == nil && p.byEquality() {
				return none
			} else if r.answer != Found {
				return unknown
			}
		}
		list.Items = append(list.Items, r.value)
	}
	return result{answer: Found, value: list}
}

func (p *listPlan) byEquality() bool {
	return !slices.ContainsFunc(p.distinct, func(keys likeness) bool { return len(keys) > 0 })
}

// likenessConditions returns what the next item must meet to differ from the earlier ones, and to repeat its twin.
func (p *listPlan) likenessConditions(earlier []*instance.Value, twins *[2]int) (conditions []Condition) {
	for _, keys := range p.distinct {
		if len(keys) == 0 && len(earlier) > 0 {
			values := make([]model.Value, len(earlier))
			for i, item := range earlier {
				values[i] = item.JSON()
			}
			conditions = append(conditions, IsNot(p.types.oneOf(values...)))
			continue
		}
		// One key that is new is enough. With a twin it has to be one in which the two may differ.
		i := slices.IndexFunc(keys, func(key string) bool { return twins == nil || !slices.Contains(p.repeated[0], key) })
		if i < 0 {
			continue
		}
		var differs []Condition
		for _, item := range earlier {
			if v := item.Get(keys[i]); v != nil {
				differs = append(differs, IsNot(p.types.oneOf(v.JSON())))
			}
		}
		conditions = append(conditions, Has(Step{In: model.Object, Key: keys[i]}, differs...))
	}
	if twins == nil || len(earlier) != twins[1] {
		return conditions
	}
	twin := earlier[twins[0]]
	if len(p.repeated[0]) == 0 {
		return append(conditions, Is(p.types.oneOf(twin.JSON())))
	}
	for _, key := range p.repeated[0] {
		if v := twin.Get(key); v != nil {
			conditions = append(conditions, Has(Step{In: model.Object, Key: key}, Is(p.types.oneOf(v.JSON()))))
		} else {
			conditions = append(conditions, Lacks(key))
		}
	}
	return conditions
}
