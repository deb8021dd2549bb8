package fix_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

// Whoever takes the fix of any one finding, as SARIF offers it, gets all the layers of the value and all the moves that
// share its new parent.
func TestTheFixOfAChartValueIsWhole(t *testing.T) {
	all := scenarios(t)
	s := all[slices.IndexFunc(all, func(s scenario) bool { return s.name == "values.txtar" })]
	lay(t, s.given)
	for program, files := range map[string][]string{"values.yaml": {"values.yaml"}, "layers": {"layers/base.yaml", "layers/helmfile.yaml"}} {
		outcome, err := gate.Check(t.Context(), s.before, s.after, gate.Options{Policy: gate.Policy{Uses: []string{program}, Render: gate.RenderNever}})
		if err != nil {
			t.Fatal(err)
		}
		fixes := 0
		for _, c := range outcome.Document.Comparisons[0].Changes {
			for _, u := range c.Uses {
				if u.Fix == nil {
					continue
				}
				fixes++
				for _, name := range files {
					if d := cmp.Diff(s.want[name], withFix(name, s.given[name], u.Fix)); d != "" {
						t.Errorf("%s after the fix for %s (-want +got):\n%s", name, c.Subject, d)
					}
				}
			}
		}
		if fixes == 0 {
			t.Errorf("%s: no finding has a fix", program)
		}
	}
}

// withFix makes the edits to one file. They are of whole lines.
func withFix(name, text string, fix *diff.Fix) string {
	lines := strings.SplitAfter(text, "\n")
	for _, e := range slices.Backward(fix.Edits) {
		if e.File == name {
			lines = slices.Replace(lines, e.Line-1, e.EndLine-1, e.Text)
		}
	}
	return strings.Join(lines, "")
}
