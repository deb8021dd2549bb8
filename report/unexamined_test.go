package report

import (
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

var notRead = []model.Unexamined{
	{What: "b.json", File: "new/b.json", Why: "It is in no known format."},
	{What: "pulumi-kiln", File: "setup.py", Line: 7, Why: "It went from `1.0` to `2.0`."},
}

func TestUnexaminedIsInEveryFormat(t *testing.T) {
	single, moved, steps := alone(checked(result("acme", "1.0.0", "1.0.1", diff.Patch))), bump(), history()
	single.Comparisons[0].Unexamined, steps.Comparisons[1].Unexamined = notRead, notRead
	moved.Comparisons[0].Unexamined, moved.Bump.Unexamined = notRead[:1], notRead[1:]
	for _, doc := range []*Document{single, moved, steps} {
		for _, format := range Formats() {
			out := written(t, format, doc, Options{})
			wantAll(t, out, "new/b.json", "in no known format", "pulumi-kiln", "setup.py")
			if format != JSON && format != GitLab {
				wantAll(t, out, "2 things were not examined.")
			}
		}
	}
}

func TestVerdictCountsWhatWasNotExamined(t *testing.T) {
	with := func(r *diff.Result) *Document {
		r.Unexamined = notRead
		return alone(r)
	}
	same := func() *diff.Result { return result("acme", "1.0.0", "1.0.1", diff.Patch) }
	strict := with(checked(same()))
	strict.Strict = true
	filtered := checked(same())
	filtered.Filtered = 1
	for want, doc := range map[string]*Document{
		"Passed: no breaking API changes.":                                              alone(filtered),
		"Passed; 2 things were not examined. In the rest, no breaking API changes.":     with(checked(same())),
		"Incomplete: 2 things were not examined. In the rest, no breaking API changes.": strict,
		"2 things were not examined. In the rest, no API changes.":                      with(same()),
		"Passed; 1 thing was not examined.":                                             {Bump: &Bump{Unexamined: notRead[:1]}},
	} {
		if out := written(t, Text, doc, Options{}); !strings.HasSuffix(out, "\n"+want+"\n") {
			t.Errorf("want %q at the end of:\n%s", want, out)
		}
	}
	wantAll(t, written(t, GitHub, strict, Options{}), "::error file=setup.py,line=7,title=schemadiff%3A not-examined::")
	wantAll(t, written(t, JUnit, strict, Options{}), `errors="2"`)
	wantAll(t, written(t, GitHub, with(checked(same())), Options{}), "::warning file=setup.py,line=7,")
}

func TestSARIFLeavesToCodeScanningWhatItDoesItself(t *testing.T) {
	accepted := portRequired(diff.Change{Accepted: &diff.Acceptance{Reason: "We set it."}})
	out := written(t, SARIF, alone(checked(result("acme", "1.0.0", "2.0.0", diff.Major, accepted, alphaRemoved(diff.Change{})))), Options{})
	wantAll(t, out, `"schemadiff/v1"`, string(diff.KindRemoved))
	wantNone(t, out, "primaryLocationLineHash", `"ruleId": "`+string(accepted.Rule))
}
