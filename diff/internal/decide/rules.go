package decide

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// We cannot solve a CEL rule. But a rule such as "self.type == 'Gas' || !has(self.jet)" says which fields and which
// values matter to it, and a value that sets one or two of those most often makes it true, or false, as needed.

// mostProbes bounds the fields and values that are tried one at a time, and mostPaired those that are tried in pairs.
const (
	mostProbes = 40
	mostPaired = 12
)

// buildWithRules is [search.build] for facts among which there may be CEL rules.
func (s *search) buildWithRules(facts []*fact) result {
	var rules, others []*fact
	for _, f := range facts {
		if f.constraint.Keyword == celrule.Keyword && s.Server {
			rules = append(rules, f)
		} else {
			others = append(others, f)
		}
	}
	r := s.build(others)
	if len(rules) == 0 || r.answer != Found {
		return r
	}
	unmet := slices.DeleteFunc(slices.Clone(rules), func(f *fact) bool { return s.judge(f, r.value) == instance.Valid })
	if len(unmet) == 0 {
		return r
	}
	// Those that are unmet are the likeliest to stay so, and spare us the running of the others.
	rules = append(slices.Clip(unmet), list.Missing(rules, unmet)...)
	// A long rule is slow to run, and seldom turns on two fields, so it gets fewer tries.
	tries := 4 + 4000/len(unmet[0].constraint.Value)
	try := func(probes ...*fact) bool {
		tries--
		if r = s.build(slices.Concat(probes, others)); r.answer == Found {
			r = s.pick(rules, r.value)
		}
		return r.answer == Found || tries == 0 || s.steps >= s.limit
	}
	probes := s.probesFor(unmet)
	if slices.ContainsFunc(probes, func(p *fact) bool { return try(p) }) {
		return r.or(unknown)
	}
	for i, p := range probes[:min(len(probes), mostPaired)] {
		for _, earlier := range probes[:i] {
			if p.part != nil && earlier.part != nil && try(earlier, p) {
				return r.or(unknown)
			}
		}
	}
	return unknown
}

// mentions holds the names and the values that some rules mention.
type mentions struct {
	names  []string
	values []model.Value
}

// probesFor returns facts that each set one thing which the rules mention.
func (s *search) probesFor(rules []*fact) (probes []*fact) {
	m := mentions{values: []model.Value{"true", "false", `"a"`, "1"}}
	for _, f := range rules {
		m.add(celrule.Parse(f.constraint.Value.Text()))
	}
	conditions := s.probes(rules[0].t, m, 0)
	for _, c := range conditions[:min(len(conditions), mostProbes)] {
		if c.kind == ofType {
			probes = append(probes, &fact{enumFact, c})
		} else if f := s.formulaOf(c, s.shape); f.fact != nil {
			probes = append(probes, f.fact)
		}
	}
	return probes
}

func (m *mentions) add(rule *celrule.Rule) {
	names, literals := rule.Mentions()
	m.names = append(m.names, list.Missing(list.SortedSet(names), m.names)...)
	for _, v := range list.SortedSet(literals) {
		near := []model.Value{v}
		if n := v.Number(); n != nil {
			near = append(near, number(new(big.Rat).Add(n, big.NewRat(1, 1))).JSON(), number(new(big.Rat).Sub(n, big.NewRat(1, 1))).JSON())
		}
		m.values = append(m.values, list.Missing(near, append(slices.Clip(m.values), ""))...)
	}
}

// probes returns conditions on a value of a type, each of which sets one thing that is mentioned.
func (s *Solver) probes(t *model.Type, m mentions, depth int) (conditions []Condition) {
	const deepest = 4
	if t == nil || depth > deepest {
		return nil
	}
	within := func(step Step, inner *model.Type) {
		conditions = append(conditions, Has(step))
		for _, c := range s.probes(inner, m, depth+1) {
			conditions = append(conditions, Has(step, c))
		}
	}
	switch t.Shape {
	case model.Union:
		for _, member := range t.Members {
			conditions = append(conditions, s.probes(member, m, depth+1)...)
		}
	case model.List:
		first := len(conditions)
		within(Step{In: model.List, Index: -1}, t.Elem)
		// Two items are tried right after one.
		conditions = slices.Insert(conditions, first+1, Has(Step{In: model.List, Index: 1}))
	case model.Map:
		// A rule about keys most often wants them to be names, and not too long.
		conditions = append(conditions, Has(Step{In: model.Object, Key: "!"}))
		for _, v := range m.values {
			if n, err := strconv.Atoi(string(v)); err == nil && n > 1 && n < longest {
				conditions = append(conditions, Has(Step{In: model.Object, Key: strings.Repeat("a", n)}))
			}
		}
		within(Step{In: model.Map}, t.Elem)
	case model.Object:
		for _, name := range m.names {
			if types := instance.TypesOfKey(t, name); declares(t, name) {
				within(Step{In: model.Object, Key: name}, types[0])
			}
		}
	default:
		for _, v := range m.values {
			listed := slices.ContainsFunc(t.Enum, func(e model.EnumValue) bool { return e.Value == v })
			if instance.AdmitsShape(t, instance.Parse(v).Shape) && (listed || len(t.Enum) == 0) {
				conditions = append(conditions, Is(s.types.oneOf(v)))
			}
		}
		for _, e := range t.Enum[:min(len(t.Enum), 2)] {
			conditions = append(conditions, Is(s.types.oneOf(e.Value)))
		}
	}
	return conditions
}
