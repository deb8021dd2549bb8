package policy

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

func TestGlobs(t *testing.T) {
	for _, test := range []struct {
		pattern, text string
		want          bool
	}{
		{"a", "a", true}, {"a", "ab", false}, {"*", "", true}, {"a*", "a/b:c", true}, {"*c", "abc", true},
		{"a*a", "a", false}, {"a*b*c", "acbc", true}, {"a*b*b", "ab", false}, {"**", "x", true},
		{"rules[]", "rules[]", true}, {"a?[a]{b}", "ax[a]{b}", false}, {"A*", "a", false},
	} {
		if got := NewGlobs(test.pattern).Match(test.text); got != test.want {
			t.Errorf("%q against %q: got %v", test.pattern, test.text, got)
		}
	}
}

// sample has a fold of three subjects, and a change to a shared type.
func sample() *diff.Result {
	change := func(rule diff.RuleID, reachedFrom []string, subjects ...string) diff.Change {
		c := diff.Change{Rule: rule}
		for _, s := range subjects {
			owner, _, _ := strings.Cut(s, ".")
			c.Findings = append(c.Findings, diff.Finding{Subject: s, Owner: model.Name{Name: owner}, Level: diff.Breaking, ReachedFrom: reachedFrom})
		}
		whole, _ := c.Split(func(*diff.Finding) bool { return true })
		return *whole
	}
	r := &diff.Result{Old: diff.Release{Name: "Acme_SDK"}, New: diff.Release{Name: "Acme_SDK"}}
	r.SetChanges([]diff.Change{
		change(diff.KindRemoved, nil, "Job", "JobList", "JobPatch"),
		change(diff.FieldRequired, []string{"Pod"}, "Spec.ip"),
	})
	return r
}

func outline(r *diff.Result) string {
	var lines []string
	for _, c := range r.Changes {
		line := fmt.Sprint(c.Level, " ", strings.Join(append([]string{c.Subject}, c.Also...), "+"))
		if c.Accepted != nil {
			line += " accepted:" + c.Accepted.Reason
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, r.Notes...), "; ")
}

func TestPolicyAppliesToMembers(t *testing.T) {
	const untouched = "breaking Job+JobList+JobPatch; breaking Spec.ip"
	// It is still the 15th in UTC.
	now := time.Date(2030, 6, 16, 1, 0, 0, 0, time.FixedZone("east", 2*60*60))
	for _, test := range []struct{ policy, want, notes string }{
		{"include: JobList", "breaking Job+JobList+JobPatch", ""},
		{"include: Pod", "breaking Spec.ip", ""},
		{"include: Spec", "breaking Spec.ip", ""},
		{"include: pod", "The include and exclude patterns leave out every change (2 in all).", ""},
		{"exclude: Job", "breaking JobList+JobPatch; breaking Spec.ip", ""},
		{"exclude: [Job*, Pod]", "breaking Spec.ip", ""},
		{"rules: {kind-removed: warning}", "breaking Spec.ip; warning Job+JobList+JobPatch", ""},
		{"accept: [{rule: kind-removed, subject: Job, reason: r}]", "breaking Job accepted:r; breaking JobList+JobPatch; breaking Spec.ip", ""},
		{
			"accept: [{rule: kind-removed, subject: '*List', reason: r}, {rule: kind-removed, subject: '*', reason: s}]",
			"breaking Job+JobPatch accepted:s; breaking JobList accepted:r; breaking Spec.ip", "",
		},
		{"accept: [{rule: field-required, subject: '*', package: acme-sdk, reason: r, until: 2030-06-15}]", untouched + " accepted:r", ""},
		{"accept: [{rule: field-required, subject: '*', package: other, reason: r}]", untouched, ""},
		{
			"accept: [{rule: field-required, subject: '*', reason: r, until: 2030-06-14}]", untouched,
			"The accept entry for `*` (`p:1`) expired after 2030-06-14.",
		},
		{"accept: [{rule: field-required, subject: Pod, reason: r}]", untouched, "The accept entry for `Pod` (`p:1`) matches nothing."},
		{
			"accept:\n- {rule: field-removed, subject: '*', reason: r}\n- {rule: deprecated, subject: '*', reason: r}", untouched,
			"2 accept entries in `p` match nothing: those on lines 2, 3.",
		},
		{"include: Job\naccept: [{rule: field-required, subject: '*', reason: r}]", "breaking Job+JobList+JobPatch", ""},
	} {
		p, r := must(parse("p", []byte(test.policy))), sample()
		ledger := NewLedger(p.Path, p.Accept, now)
		ledger.Observe(r)
		p.Select(r)
		ledger.Accept(r)
		if got, notes := outline(r), strings.Join(ledger.Notes(), " "); got != test.want || notes != test.notes {
			t.Errorf("%s\n got %s | %s\nwant %s | %s", test.policy, got, notes, test.want, test.notes)
		}
	}
}

func TestAcceptSplitsUsesWithTheFold(t *testing.T) {
	r := sample()
	r.Changes[0].Uses = []diff.Use{{Line: 1}, {Line: 2, Subject: "JobList"}, {Line: 3, Subject: "JobPatch"}}
	NewLedger("p", []Entry{{Rule: diff.KindRemoved, Subjects: []string{"Job"}}}, time.Now()).Accept(r)
	want := [][]diff.Use{{{Line: 1}}, {{Line: 2}, {Line: 3, Subject: "JobPatch"}}}
	if d := cmp.Diff(want, [][]diff.Use{r.Changes[0].Uses, r.Changes[1].Uses}); d != "" {
		t.Error(d)
	}
}

func TestFailingNamesEveryMemberOnce(t *testing.T) {
	results := []*diff.Result{sample(), sample()}
	for _, r := range results {
		r.Changes[1].Impact = diff.Unused
		if err := r.Judge(diff.Gate{FailOn: diff.FailOnBreaking}); err != nil {
			t.Fatal(err)
		}
	}
	want := []Entry{{
		Rule: diff.KindRemoved, Subjects: []string{"Job", "JobList", "JobPatch"}, Package: "Acme_SDK", Acceptance: diff.Acceptance{Reason: "r"},
	}}
	if d := cmp.Diff(want, Failing(results, "r"), ignoreLines); d != "" {
		t.Error(d)
	}
}
