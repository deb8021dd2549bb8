package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/model"
)

// A member of a oneOf that is new, or takes more than it did, may come to overlap another. A value that fits both was
// valid and is now refused, although no member refuses it.

// A choice is a place in an input where the new release has a oneOf.
type choice struct {
	at       site
	old, new *model.Type
}

// mostRivals bounds the pairs of members that are tried in one oneOf, and mostRivalsGivenUp those that use a whole budget.
const (
	mostRivals        = 500
	mostRivalsGivenUp = 2
)

// findOverlaps reports each oneOf that has come to overlap, and returns those for which that stays in doubt.
func (w *walker) findOverlaps() (doubts []choice) {
	for _, c := range w.prover.choices {
		// An anyOf that became a oneOf has its finding.
		isTold := slices.ContainsFunc(w.findings, func(f *finding) bool { return f.keyword == "combinator" && f.at.equals(c.at) })
		if isTold || w.prover.validator.Same(c.old, c.new) {
			continue
		}
		switch f, answer := w.findOverlap(c); answer {
		case decide.Found:
			w.findings = append(w.findings, f)
		case decide.Unknown:
			doubts = append(doubts, c)
		}
	}
	return doubts
}

// findOverlap searches for an input that was valid, and in which a value fits two members of a oneOf.
func (w *walker) findOverlap(c choice) (*finding, decide.Answer) {
	ways, _ := waysTo(c.at)
	// A parameter is part of no whole input, but a scalar can be judged alone.
	if len(ways) == 0 && holdsFields(c.new, 0) {
		return nil, decide.None
	}
	solver := w.prover.client
	if len(ways) > 0 && ways[0].input.isDocument() {
		solver = w.prover.validator
	}
	// Only members that have a rival are looked for among the old ones, since each takes a pass through them.
	kept := map[*model.Type]bool{}
	isKept := func(m *model.Type) bool {
		if _, known := kept[m]; !known {
			kept[m] = decide.IsExclusive(c.old) && slices.ContainsFunc(c.old.Members, func(was *model.Type) bool { return solver.Same(was, m) })
		}
		return kept[m]
	}
	tried, givenUp := 0, 0
	for a, b := range solver.Rivals(c.new.Members) {
		if isKept(a) && isKept(b) {
			continue
		}
		if tried++; tried > mostRivals || givenUp == mostRivalsGivenUp {
			return nil, decide.Unknown
		}
		both := []decide.Condition{decide.Is(a), decide.Is(b)}
		v, answer := solver.Find(decide.Is(a), decide.Is(b), decide.Is(c.old), decide.Like(c.old))
		if answer == decide.None {
			continue
		}
		f := &finding{at: c.at, situation: refusedAsWhole, keyword: "oneOf", oldType: c.old, newType: c.new, message: nowOverlaps}
		f.refused = &refusal{conditions: both, value: v}
		if len(ways) > 0 {
			f.example, answer = w.search(ways[0], both, true)
		}
		switch {
		case answer == decide.Found:
			return f, answer
		case answer == decide.Unknown, len(ways) > 1:
			givenUp++
		}
	}
	if givenUp > 0 {
		return nil, decide.Unknown
	}
	return nil, decide.None
}

var nowOverlaps = nowHas.with(" alternatives that overlap, and `oneOf` refuses a value that fits two.")

// warnOfOverlap reports a oneOf that may have come to overlap, unless every input that holds it is proved to refuse
// nothing, or the search of a whole input has since found the overlap.
func (w *walker) warnOfOverlap(c choice, unharmed map[[2]*model.Type]bool) {
	ways, _ := waysTo(c.at)
	mayBeHarmed := func(to way) bool { return !unharmed[[2]*model.Type{to.input.old, to.input.new}] }
	if len(ways) > 0 && !slices.ContainsFunc(ways, mayBeHarmed) ||
		slices.ContainsFunc(w.findings, func(f *finding) bool { return f.keyword == "oneOf" && f.at.equals(c.at) }) {
		return
	}
	w.findings = append(w.findings, &finding{
		at: c.at, situation: undecided, keyword: "oneOf", oldType: c.old, newType: c.new,
		message: mayNow.with(" have alternatives that overlap, and `oneOf` refuses a value that fits two. The search for one did not finish."),
	})
}
