package report

import (
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

func TestAlertsPointAtWhatTheUserEdits(t *testing.T) {
	doc := func(c diff.Change, origin model.Location) *Document {
		r := result("acme", "1.0.0", "1.1.0", diff.Minor, c)
		r.Origin = origin
		return alone(r)
	}
	lock := model.Location{File: "uv.lock", Line: 9}
	for want, doc := range map[string]*Document{
		"file=main.py,line=3,":        doc(portRequired(diff.Change{Uses: []diff.Use{{File: "main.py", Line: 3}}}), lock),
		"file=uv.lock,line=9,":        doc(portRequired(diff.Change{}), lock),
		"file=api/apps.yaml,line=40,": doc(portRequired(diff.Change{}), model.Location{}),
		"file=a%2Cb%3A.whl,line=1,":   doc(alphaRemoved(diff.Change{}), model.Location{}),
	} {
		wantAll(t, written(t, GitHub, doc, Options{Source: "./a,b:.whl"}), "::error "+want)
	}
}

func TestAPassShowsNoErrors(t *testing.T) {
	doc := alone(judged(result("acme", "1.0.0", "1.1.0", diff.Minor, alphaRemoved(diff.Change{}),
		portRequired(diff.Change{Accepted: &diff.Acceptance{Reason: "known"}})), diff.Gate{FailOn: diff.FailOnBreaking, MinStability: model.Beta}))
	for format, failure := range map[Format]string{GitHub: "::error", SARIF: `"error"`, JUnit: "<failure", GitLab: "critical"} {
		out := written(t, format, doc, Options{})
		wantNone(t, out, failure)
		if format != SARIF { // It leaves accepted changes out.
			wantAll(t, out, "DeviceClass", "Accepted (known)")
		}
	}
}

func TestAPackageThatFailedIsAnError(t *testing.T) {
	doc := &Document{Bump: bump().Bump}
	for format, failure := range map[Format]string{GitHub: "::error file=requirements.txt,line=4", SARIF: `"error"`, JUnit: "<error", GitLab: "critical"} {
		wantAll(t, written(t, format, doc, Options{}), failure, "download its sdist")
	}
	for _, format := range []Format{Text, Markdown, HTML} {
		out := written(t, format, doc, Options{})
		wantAll(t, out, "Incomplete: 1 package could not be checked.", "download its sdist")
		wantNone(t, out, "Passed")
	}
}

// junitReport holds what the tests read of JUnit XML.
type junitReport struct {
	Failures int `xml:"failures,attr"`
	Suites   []struct {
		Cases []struct {
			Class string `xml:"classname,attr"`
			Name  string `xml:"name,attr"`
		} `xml:"testcase"`
	} `xml:"testsuite"`
}

// oversized has more changes than any host takes, with long messages that all need escapes.
func oversized() *Document {
	doc := many(12_000)
	for i := range doc.Comparisons[0].Changes {
		doc.Comparisons[0].Changes[i].Message = strings.Repeat(`"`, 5000)[:max(5000-i*100, 1100)]
	}
	return doc
}

func TestHostLimits(t *testing.T) {
	doc := oversized()

	levels := map[string]int{}
	for line := range strings.Lines(written(t, GitHub, doc, Options{})) {
		if command := ourAnnotation.FindStringSubmatch(line); command != nil {
			levels[command[1]]++
			if len(line)-len(command[0]) > 4096+len("\n") {
				t.Errorf("an annotation has %d characters", len(line))
			}
		}
	}
	if levels["error"] != 10 || levels["warning"] != 10 || levels["notice"] != 10 {
		t.Errorf("annotations by level: %v", levels)
	}

	var log struct {
		Runs []struct{ Results []struct{ Level string } }
	}
	out := written(t, SARIF, doc, Options{})
	if err := json.Unmarshal([]byte(out), &log); err != nil {
		t.Fatal(err)
	}
	if results := log.Runs[0].Results; len(results) != 5000 || results[2999].Level != "error" {
		t.Errorf("SARIF keeps %d results, and must keep the errors", len(results))
	}
	wantAll(t, out, "4,000 results of the least severe left out")

	var suites junitReport
	out = written(t, JUnit, doc, Options{})
	if err := xml.Unmarshal([]byte(out), &suites); err != nil {
		t.Fatal(err)
	}
	if len(out) >= 30_000_000 || suites.Failures != 3000 {
		t.Errorf("JUnit has %d bytes and %d failures", len(out), suites.Failures)
	}
}

// Hosts drop what looks like a repeat, and two lockfiles can move one package alike.
func TestRepeatsStayDistinct(t *testing.T) {
	doc := &Document{Comparisons: []*diff.Result{againstCode(), againstCode(), release(), release()}, Bump: &Bump{}}
	seen := map[string]bool{}
	distinct := func(key string) {
		if seen[key] {
			t.Errorf("%s occurs twice", key)
		}
		seen[key] = true
	}
	var items []struct{ Fingerprint string }
	var suites junitReport
	if json.Unmarshal([]byte(written(t, GitLab, doc, Options{})), &items) != nil || xml.Unmarshal([]byte(written(t, JUnit, doc, Options{})), &suites) != nil {
		t.Fatal("the reports do not decode")
	}
	for _, item := range items {
		distinct(item.Fingerprint)
	}
	for _, suite := range suites.Suites {
		for _, c := range suite.Cases {
			distinct(c.Class + " " + c.Name)
		}
	}
	if len(seen) < 80 {
		t.Errorf("only %d items and cases", len(seen))
	}
}

// GitLab publishes its format as a table of required fields.
func TestGitLabHasTheRequiredFields(t *testing.T) {
	validate := validator(t, `{"type": "array", "items": {
		"required": ["description", "check_name", "fingerprint", "severity", "location"],
		"properties": {
			"severity": {"enum": ["info", "minor", "major", "critical", "blocker"]},
			"location": {"required": ["path", "lines"], "properties": {
				"path": {"type": "string", "minLength": 1, "not": {"pattern": "^\\./"}},
				"lines": {"required": ["begin"], "properties": {"begin": {"type": "integer", "minimum": 1}}}}}}}}`)
	for name, doc := range samples() {
		if err := validate(written(t, GitLab, doc, Options{})); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
