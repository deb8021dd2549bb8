package diff

import (
	"cmp"
	"sync"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// proveConstraint judges a constraint that came, went or was edited by what it does together with the rest of its type.
// A bound that every member of the enum meets refuses nothing, and a pattern that admits more is no break.
func (w *walker) proveConstraint(f *finding) {
	solver := w.solverAt(f.at)
	if solver == nil {
		return
	}
	k := cmp.Or(f.gained, f.lost)
	if k.Class == model.Merging || k.Class == model.Permission {
		proveAsWhole(f)
		return
	}
	// A CEL rule is judged later, by [walker.judgeRule] and then [walker.proveRule].
	if k.Keyword == celrule.Keyword || !isUnderstood(*k) || f.lost != nil && !isUnderstood(*f.lost) {
		return
	}

	refuses, admits := decide.None, decide.None
	if f.gained != nil {
		f.refused = refusing(decide.Breaks(f.newType, *f.gained))
		f.refused.value, refuses = solver.Find(decide.Is(withoutUnknownKeywords(f.oldType)), f.refused.conditions[0])
	}
	if f.lost != nil {
		_, admits = solver.Find(decide.Is(withoutUnknownKeywords(f.newType)), decide.Breaks(f.oldType, *f.lost))
	}

	switch {
	case f.gained == nil && k.Keyword == "patternProperties":
		// If the object is closed, the keys that matched are now refused.
		f.refused = refusing(decide.IsNot(f.newType))
	case refuses == decide.Unknown:
	case refuses == decide.Found && (admits == decide.None || admits == decide.Unknown && f.situation == tightened):
		f.situation = tightened
	case refuses == decide.Found:
		f.situation = shifted
	case admits != decide.None:
		f.situation, f.refused = loosened, nil
	case f.situation == loosened || f.gained == nil:
		f.situation, f.refused = loosenedHarmless, nil
	case f.lost == nil:
		f.situation = tightened
		f.clear()
	default:
		f.clear()
	}
}

// A ruleEdit is a CEL rule that is new to a type. A CRD repeats its rules in every version, and the two questions about
// one are slow to answer, so each is asked once.
type ruleEdit struct {
	oldType, newType *model.Type
	// isKept reports whether every old value is sure to meet the rule.
	isKept func() bool
	// breaker returns an old value that breaks it, or nil if none was found.
	breaker func() *instance.Value
}

func (p *prover) ruleEdit(f *finding) *ruleEdit {
	const mostCompared = 16 // One rule may stand on thousands of types that differ.
	earlier := p.ruleEdits[f.new]
	for _, e := range earlier[max(len(earlier)-mostCompared, 0):] {
		if p.server.Same(e.oldType, f.oldType) && p.server.Same(e.newType, f.newType) {
			return e
		}
	}
	e := &ruleEdit{oldType: f.oldType, newType: f.newType}
	e.isKept = sync.OnceValue(func() bool { return instance.Upgrade(e.oldType, e.newType).Keeps(celrule.Parse(f.new)) })
	e.breaker = sync.OnceValue(func() *instance.Value {
		v, _ := p.server.Find(decide.Is(withoutUnknownKeywords(e.oldType)), decide.Breaks(e.newType, *f.gained))
		return v
	})
	p.ruleEdits[f.new] = append(earlier, e)
	return e
}

// proveRule looks for a value that breaks an edited CEL rule. A new rule is breaking without one.
func (w *walker) proveRule(f *finding) {
	// A rule about oldSelf judges an update, which takes two values.
	if !f.at.in.stored || f.gained == nil || celrule.Parse(f.gained.Value.Text()).IsTransition() {
		return
	}
	f.refused = refusing(decide.Breaks(f.newType, *f.gained))
	if f.situation != undecided {
		return
	}
	if f.refused.value = w.prover.ruleEdit(f).breaker(); f.refused.value != nil {
		f.situation = shifted
	}
}

// proveAsWhole handles the constraints that change how the rest of a type is read, such as the keys of a list.
func proveAsWhole(f *finding) {
	switch {
	case f.keyword == "combinator" && f.gained.Value != `"oneOf"`:
		f.situation = loosened
	case f.keyword == "combinator", f.at.in.stored:
		f.refused = refusing(decide.IsNot(f.newType))
	}
}
