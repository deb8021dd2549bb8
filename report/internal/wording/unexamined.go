package wording

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// Unexamined names something that a verdict does not cover, says where it is, and why.
func Unexamined(u model.Unexamined) phrase.Phrase {
	what := phrase.Subject(u.What)
	switch at := Position(model.Location{File: u.File, Line: u.Line}); {
	case u.File == u.What || strings.HasSuffix(u.File, "/"+u.What):
		what = phrase.Subject(at)
	case u.File != "":
		what = phrase.Format("%s (%s)", what, phrase.Subject(at))
	}
	return phrase.Join(": ", what, phrase.FromMessage(strings.Join(strings.Fields(u.Why), " ")))
}

// gaps counts what was not examined, for a verdict to say so.
type gaps struct {
	n int
	// strict says that any of it makes the run incomplete.
	strict bool
}

func (g gaps) String() string {
	return english.Count(g.n, "thing") + english.Plural(g.n, " was", " were") + " not examined."
}

// after adds the count to a verdict that is bad anyway.
func (g gaps) after(verdict phrase.Phrase) phrase.Phrase {
	if g.n == 0 {
		return verdict
	}
	return phrase.Sentences(verdict, phrase.Stress(phrase.ToneCaution, g.String()))
}

// opening stands in for "Passed" and the like where something was not examined.
func (g gaps) opening(gated bool) phrase.Phrase {
	switch {
	case g.strict:
		return phrase.Stress(phrase.ToneBad, "Incomplete: "+g.String())
	case gated:
		return phrase.Stress(phrase.ToneCaution, "Passed; "+g.String())
	default:
		return phrase.Stress(phrase.ToneCaution, g.String())
	}
}

// good words a finding that lets a gate pass, such as "no breaking API changes". It claims that only of what was examined.
func (g gaps) good(gated bool, finding string) phrase.Phrase {
	switch {
	case g.n > 0:
		return phrase.Sentences(g.opening(gated), phrase.Words("In the rest, "+finding+"."))
	case gated:
		return phrase.Stress(phrase.ToneGood, "Passed: "+finding+".")
	default:
		return phrase.Stress(phrase.ToneGood, strings.ToUpper(finding[:1])+finding[1:]+".")
	}
}
