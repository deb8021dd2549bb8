package decide

import (
	"maps"
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// An objectPlan is what the facts ask of an object.
type objectPlan struct {
	*search
	facts       []*fact
	least, most int
	// objects give each member a type, and names are types that every key must have.
	objects, names  []*model.Type
	present, absent []string
	// wanted each ask for some member. They return what it must meet under a key, and false if it cannot be there.
	wanted []func(key string) ([]Condition, bool)
	// named holds the keys that some fact names, in order, and declared those among them that are fields.
	named    []string
	declared map[string]bool
	// sorts are the types of strings by which the facts tell the other keys apart.
	sorts []*model.Type
}

// members holds the keys that an object is to have, each with what is asked of its value beyond its type.
type members map[string][]Condition

func (s *search) buildObject(facts []*fact) result {
	p := &objectPlan{search: s, facts: facts, declared: map[string]bool{}}
	if p.least, p.most = sizes(facts); p.least > p.most {
		return none
	}
	// Each key costs a step. Listing thousands only to give up would make every later search as slow as the object is wide.
	for _, f := range facts {
		if f.kind == keysFact && len(f.t.Fields) > max(fewSteps, s.limit-s.steps) {
			s.spend(len(f.t.Fields))
			return unknown
		}
	}
	// A part is asked for at one key or at few, so those go first.
	for _, f := range facts {
		if f.part != nil {
			p.addPart(f.part)
		}
	}
	for _, f := range facts {
		p.add(f)
	}
	p.named = list.SortedSet(slices.Concat(p.named, p.present, p.absent))
	s.spend(len(p.named))

	chosen := members{}
	for _, key := range p.present {
		chosen[key] = nil
		if r := p.valueOf(key, nil); r.answer == None {
			return none
		}
	}
	return p.place(0, chosen)
}

func (p *objectPlan) addPart(part *part) {
	if part.In == model.Object {
		p.present = append(p.present, part.Key)
	} else if part.Owner != nil {
		p.learnKeys(part.Owner)
	}
	p.wanted = append(p.wanted, func(key string) ([]Condition, bool) { return part.conditions, part.leadsToKey(key) })
}

func (p *objectPlan) add(f *fact) {
	switch k := f.constraint; {
	case f.kind == keysFact && f.not:
		p.learnKeys(f.t)
		p.wanted = append(p.wanted, func(key string) ([]Condition, bool) { return p.refusedAt(f.t, key) })
	case f.kind == keysFact:
		p.learnKeys(f.t)
		p.objects = append(p.objects, f.t)
	case k.Keyword == "propertyNames" && k.Of != nil && f.not:
		p.learnSort(k.Of)
		p.wanted = append(p.wanted, func(key string) ([]Condition, bool) {
			return nil, p.check(k.Of, instance.String(key)) != instance.Valid
		})
	case k.Keyword == "propertyNames" && k.Of != nil:
		p.learnSort(k.Of)
		p.names = append(p.names, k.Of)
	case k.Class != model.Predicate || k.Keyword != "required":
	case f.not:
		p.absent = append(p.absent, k.Value.Text())
	default:
		p.present = append(p.present, k.Value.Text())
	}
}

// refusedAt returns the conditions under which an object refuses the value of a key.
func (p *objectPlan) refusedAt(t *model.Type, key string) ([]Condition, bool) {
	want := p.typeOfKey(t, key)
	if p.Server && !instance.IsNullable(want) {
		// The server drops a null that it cannot keep, and says nothing.
		return []Condition{IsNot(want), IsNot(p.types.oneOf("null"))}, want != anything
	}
	return []Condition{IsNot(want)}, want != anything
}

func (s *Solver) typeOfKey(t *model.Type, key string) *model.Type {
	return s.types.ofKey(t, key, s.Server && !instance.KeepsUnknown(t))
}

// place finds a key for each of the wanted members from the n-th on.
func (p *objectPlan) place(n int, chosen members) result {
	if len(chosen) > p.most {
		return none
	}
	if !p.spend(5 + 2*len(chosen)) {
		return unknown
	}
	if n == len(p.wanted) {
		return p.complete(chosen)
	}
	best := none
	try := func(key string) {
		conditions, ok := p.wanted[n](key)
		if !ok {
			return
		}
		conditions = slices.Concat(chosen[key], conditions)
		r := p.valueOf(key, conditions)
		if r.answer != None {
			more := maps.Clone(chosen)
			more[key] = conditions
			r = p.place(n+1, more)
		}
		best = best.or(r)
	}
	// A member that is there anyway is better than one more.
	for _, key := range slices.Sorted(maps.Keys(chosen)) {
		if try(key); best.answer == Found {
			return best
		}
	}
	isLast := n == len(p.wanted)-1
	for key, sure := range p.otherKeys(chosen) {
		if !sure || !p.spend(1) {
			return best.or(unknown)
		}
		if try(key); best.answer == Found && (!isLast || p.settled(best)) {
			break
		}
	}
	return best
}

// valueOf returns a value for a key that has the types which the plan gives it, and meets the extra conditions.
func (p *objectPlan) valueOf(key string, extra []Condition) result {
	conditions, known := p.guide.forKey(key, p.DeclaredOnly)
	foreign := !known && p.declared[key] && (p.DeclaredOnly || !slices.Contains(p.present, key))
	if foreign || slices.Contains(p.absent, key) {
		return none
	}
	for _, t := range p.names {
		if p.check(t, instance.String(key)) == instance.Invalid {
			return none
		}
	}
	for _, t := range p.objects {
		want := p.typeOfKey(t, key)
		// Most members are the same in both releases, and cannot be of the one type and not of the other.
		if slices.ContainsFunc(extra, func(c Condition) bool { return c.kind == ofType && c.not && p.types.same(c.t, want) }) {
			return none
		}
		conditions = append(conditions, Is(want))
	}
	return p.solve(append(conditions, extra...))
}

// complete builds an object with the chosen members, and as many more as it must have.
func (p *objectPlan) complete(chosen members) result {
	object := &instance.Value{Shape: model.Object}
	unsure := false
	for _, key := range slices.Sorted(maps.Keys(chosen)) {
		r := p.valueOf(key, chosen[key])
		if r.answer == None {
			return none
		}
		unsure = unsure || r.answer == Unknown
		object.Members = append(object.Members, instance.Member{Key: key, Value: r.value})
	}
	if unsure || p.least > longest {
		return unknown
	}
	for chosen = maps.Clone(chosen); len(chosen) < p.least; {
		key, r := p.spareMember(chosen)
		if r.answer != Found {
			return r
		}
		chosen[key], object = nil, object.With(key, r.value)
	}
	if p.most == 0 {
		return p.pick(p.facts, object)
	}
	if r := p.guess(p.facts, object); r.answer == Found {
		return r
	}
	// An enum rules out this very object. One with another member may do.
	key, r := p.spareMember(chosen)
	if r.answer != Found {
		return unknown
	}
	return p.guess(p.facts, object.With(key, r.value))
}

// spareMember returns a member that an object may have beside the chosen ones.
func (p *objectPlan) spareMember(chosen members) (string, result) {
	failed := none
	for key, sure := range p.otherKeys(chosen) {
		if !sure || !p.spend(1) {
			return "", unknown
		}
		r := p.valueOf(key, nil)
		if r.answer == Found {
			return key, r
		}
		failed = failed.or(r)
	}
	return "", failed
}
