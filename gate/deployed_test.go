package gate_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

// TestDeployed runs testdata/deployed.txtar. Each folder below uses/ there is a repository of its own, and is held
// against a chart that loses a value and whose CRD tightens. A comment "used SUBJECT" or "maybe SUBJECT" states every use
// on its line.
func TestDeployed(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/deployed.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{}
	for _, f := range archive.Files {
		parts := strings.Split(f.Name, "/")
		if parts[0] != "uses" {
			continue
		}
		want[parts[1]] = slices.Clip(want[parts[1]])
		for i, line := range strings.Split(string(f.Data), "\n") {
			if _, marker, ok := strings.Cut(line, " # "); ok {
				want[parts[1]] = append(want[parts[1]], fmt.Sprintf("%s:%d: %s", f.Name, i+1, marker))
			}
		}
	}
	for name, lines := range want {
		t.Run(name, func(t *testing.T) {
			path := "uses/" + name
			if _, err := os.Stat(path + "/only"); err == nil {
				path += "/only"
			}
			opts := gate.Options{Policy: gate.Policy{Uses: []string{path}, Render: gate.RenderNever}}
			outcome, err := gate.Check(t.Context(), gate.Release{Locator: "old"}, gate.Release{Locator: "new"}, opts)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			result := outcome.Document.Comparisons[0]
			for _, c := range result.Changes {
				for _, u := range c.Uses {
					if strings.Contains(c.Message+u.Advice, "hush-hush") {
						t.Errorf("%q, %q: a secret is shown", c.Message, u.Advice)
					}
					if c.Level >= diff.Warning {
						got = append(got, fmt.Sprintf("%s:%d: %v %s", u.File, u.Line, u.Impact, c.Subject[strings.Index(c.Subject, ":")+1:]))
					}
				}
			}
			for _, u := range result.Unexamined {
				got = append(got, fmt.Sprintf("%s:%d: unexamined", u.File, u.Line))
			}
			slices.Sort(got)
			slices.Sort(lines)
			if d := cmp.Diff(lines, got); d != "" {
				t.Errorf("(-want +got):\n%s", d)
			}
		})
	}
}
