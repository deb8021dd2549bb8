package gate_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

// Each name is the subject that the first release of schemadiff gave a change, and so may stand in a user's policy.
func TestFormerSubjectsStillHold(t *testing.T) {
	unpackCharts(t, "testdata/aliases.txtar")
	for _, tc := range []struct {
		rule diff.RuleID
		name string
		want []string
	}{
		{diff.FieldRemoved, "limits.gpu", []string{"server.limits.gpu", "worker.limits.gpu"}},
		{diff.FieldRetyped, "host.port", []string{"hosts[].port"}},
		{diff.EnumValueRemoved, "fuel", []string{"server.burns"}},
		{diff.FieldRetyped, "login.user", []string{"db.auth.user"}},
		{diff.FieldRemoved, "vent", []string{"vent.angle", "vent.size"}},
		{diff.FieldRetyped, "log.level", []string{`["log.level"]`}},
		// Both have changed, and each can be accepted alone.
		{diff.FieldRetyped, "log.file", []string{"log.file"}},
		// The definition does not hold the field that refers to it.
		{diff.FieldRemoved, "tray", nil},
	} {
		subjects := func(r *diff.Result, keep func(diff.Change) bool) (found []string) {
			for _, c := range r.Changes {
				if c.Rule == tc.rule && keep(c) {
					found = append(append(found, c.Subject), c.Also...)
				}
			}
			slices.Sort(found)
			return found
		}
		every := func(diff.Change) bool { return true }

		r := checkCharts(t, acceptPolicy(t, tc.rule, tc.name))
		if got := subjects(r, func(c diff.Change) bool { return c.Accepted != nil }); !slices.Equal(got, tc.want) {
			t.Errorf("%s accepts %q, want %q", tc.name, got, tc.want)
		}
		if got := subjects(checkCharts(t, gate.Policy{Include: []string{tc.name}}), every); !slices.Equal(got, tc.want) {
			t.Errorf("%s includes %q, want %q", tc.name, got, tc.want)
		}
		rest := slices.DeleteFunc(subjects(r, every), func(subject string) bool { return slices.Contains(tc.want, subject) })
		if got := subjects(checkCharts(t, gate.Policy{Exclude: []string{tc.name}}), every); !slices.Equal(got, rest) {
			t.Errorf("without %s there are %q, want %q", tc.name, got, rest)
		}
	}
	// The rule of this one has changed as well.
	formerly := checkCharts(t, acceptPolicy(t, diff.ConstraintChanged, "code"))
	if !slices.ContainsFunc(formerly.Changes, func(c diff.Change) bool { return c.Subject == "pin" && c.Accepted != nil }) {
		t.Error("the edited pattern is not accepted")
	}
	if r := checkCharts(t, gate.Policy{Include: []string{"limits"}}); len(r.Changes) != 1 {
		t.Errorf("a definition's own name includes %d changes, want that of its field", len(r.Changes))
	}
	if r := checkCharts(t, gate.Policy{Include: []string{"limits.cpu"}}); len(r.Changes) != 0 {
		t.Errorf("a field that is as it was includes %d changes", len(r.Changes))
	}
}

func acceptPolicy(t *testing.T, rule diff.RuleID, subject string) gate.Policy {
	t.Helper()
	entry := fmt.Sprintf("version: 1\naccept:\n  - {rule: %s, subject: %q, package: kiln, reason: ok}\n", rule, subject)
	if err := os.WriteFile("policy.yaml", []byte(entry), 0o644); err != nil {
		t.Fatal(err)
	}
	policy, err := gate.LoadPolicy("policy.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return policy
}
