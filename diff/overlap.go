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
	if len(ways) == 0 {
		return nil, decide.None
	}
	solver := w.prover.client
	if ways[0].input.isDocument() {
		solver = w.prover.validator
	}
	isKept := map[*model.Type]bool{}
	for _, m := range c.new.Members {
		isKept[m] = decide.IsExclusive(c.old) && slices.ContainsFunc(c.old.Members, func(was *model.Type) bool { return solver.Same(was, m) })
	}
	tried, givenUp := 0, 0
	for a, b := range solver.Rivals(c.new.Members) {
		if isKept[a] && isKept[b] {
			continue
		}
		if tried++; tried > mostRivals || givenUp == mostRivalsGivenUp {
			return nil, decide.Unknown
		}
		both := []decide.Condition{decide.Is(a), decide.Is(b)}
		if _, answer := solver.Find(decide.Is(a), decide.Is(b), decide.Is(c.old), decide.Like(c.old)); answer == decide.None {
			continue
		}
		switch e, answer := w.search(ways[0], both, true); {
		case answer == decide.Found:
			f := &finding{at: c.at, situation: refusedAsWhole, oldType: c.old, newType: c.new, example: e, refused: refusing(both...)}
			f.keyword, f.message = "oneOf", nowOverlaps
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
	if !slices.ContainsFunc(ways, func(way way) bool { return !unharmed[[2]*model.Type{way.input.old, way.input.new}] }) ||
		slices.ContainsFunc(w.findings, func(f *finding) bool { return f.keyword == "oneOf" && f.at.equals(c.at) }) {
		return
	}
	w.findings = append(w.findings, &finding{
		at: c.at, situation: undecided, keyword: "oneOf", oldType: c.old, newType: c.new,
		message: mayNow.with(" have alternatives that overlap, and `oneOf` refuses a value that fits two. The search for one did not finish."),
	})
}
