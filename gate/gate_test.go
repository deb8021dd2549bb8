package gate_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

var oldKilns, newKilns = gate.Release{Locator: "../fixtures/crd/v1"}, gate.Release{Locator: "../fixtures/crd/v2"}

func checkKilns(t *testing.T, opts gate.Options) *gate.Outcome {
	t.Helper()
	outcome, err := gate.Check(t.Context(), oldKilns, newKilns, opts)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestTheZeroOptionsFailOnABreak(t *testing.T) {
	if got := checkKilns(t, gate.Options{}).Status(); got != gate.Failed {
		t.Errorf("got status %d, want a failure", got)
	}
}

func TestWrongArgumentsAreErrors(t *testing.T) {
	for name, policy := range map[string]gate.Policy{
		"an unknown threshold": {FailOn: "braking"},
		"an unknown impact":    {MinImpact: diff.Unused},
		"an unknown stability": {MinStability: 3},
		"an unknown rendering": {Render: "sometimes"},
		"a flag as a version":  {KubeVersion: "--debug"},
		"standard input twice": {Uses: []string{"-", "-"}},
	} {
		if _, err := gate.Check(t.Context(), oldKilns, newKilns, gate.Options{Policy: policy}); !errors.Is(err, gate.ErrUsage) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := gate.History(t.Context(), []string{oldKilns.Locator}, gate.Options{}); !errors.Is(err, gate.ErrUsage) {
		t.Errorf("a history of one release: got %v", err)
	}
}

func TestAFieldReplacesItsKeyAndTheRestOfTheFileHolds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "policy.yaml")
	if _, err := gate.LoadPolicy(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file that is missing: got %v", err)
	}
	text := "fail-on: any\nrules: {field-removed: warning, constraint-tightened: warning}\n"
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	policy, err := gate.LoadPolicy(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := checkKilns(t, gate.Options{Policy: policy}).Status(); got != gate.Failed {
		t.Errorf("with the file's threshold: got status %d", got)
	}
	policy.FailOn = diff.FailOnBreaking
	if got := checkKilns(t, gate.Options{Policy: policy}).Status(); got != gate.Passed {
		t.Errorf("with the caller's threshold: got status %d", got)
	}
}

func TestWhatIsAcceptedPassesTheNextRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "policy.yaml")
	first := checkKilns(t, gate.Options{Policy: gate.Policy{Path: path}, Accept: "No kiln is fired yet."})
	if first.Accepted != 2 || first.Status() != gate.Passed {
		t.Errorf("got %d entries and status %d", first.Accepted, first.Status())
	}
	policy, err := gate.LoadPolicy(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := checkKilns(t, gate.Options{Policy: policy}).Status(); got != gate.Passed {
		t.Errorf("the next run: got status %d", got)
	}
}

func TestAHistoryLeavesTheCallersPolicyAlone(t *testing.T) {
	opts := gate.Options{Policy: gate.Policy{Include: []string{"*:Kiln"}}}
	for range 2 {
		outcome, err := gate.History(t.Context(), []string{oldKilns.Locator, newKilns.Locator}, opts)
		if err != nil {
			t.Fatal(err)
		}
		if lives := outcome.Document.History.Lives; len(lives) != 1 || len(lives[0].Events) == 0 {
			t.Errorf("got the lives %+v", lives)
		}
	}
}
