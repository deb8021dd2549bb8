package diff

import (
	"cmp"
	"slices"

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
	// A CEL rule is judged later, by [judgeRule] and then [walker.proveRule].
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

// A ruleSearch is a finished search for a value of one type that breaks a CEL rule of another. The value may be nil.
type ruleSearch struct {
	oldType, newType *model.Type
	value            *instance.Value
}

// proveRule looks for a value that breaks an edited CEL rule. A new rule is breaking without one.
func (w *walker) proveRule(solver *decide.Solver, f *finding) {
	// A rule about oldSelf judges an update, which takes two values.
	if !f.at.in.stored || f.gained == nil || celrule.Parse(f.gained.Value.Text()).IsTransition() {
		return
	}
	f.refused = refusing(decide.Breaks(f.newType, *f.gained))
	if f.situation != undecided {
		return
	}
	// A CRD repeats its rules in every version, and a search with rules is slow.
	earlier := w.prover.ruled[f.new]
	if i := slices.IndexFunc(earlier, func(e ruleSearch) bool { return solver.Same(e.oldType, f.oldType) && solver.Same(e.newType, f.newType) }); i >= 0 {
		f.refused.value = earlier[i].value
	} else {
		f.refused.value, _ = solver.Find(decide.Is(withoutUnknownKeywords(f.oldType)), f.refused.conditions[0])
		w.prover.ruled[f.new] = append(earlier, ruleSearch{f.oldType, f.newType, f.refused.value})
	}
	if f.refused.value != nil {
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
