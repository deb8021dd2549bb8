//go:build realdata

package fix_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/gate"
)

func TestAMovedValueRendersAsItDid(t *testing.T) {
	charts, _ := filepath.Abs("testdata/portal")
	before, after := gate.Release{Locator: filepath.Join(charts, "v1")}, gate.Release{Locator: filepath.Join(charts, "v2")}
	lay(t, map[string]string{"values.yaml": "server:\n  replicas: 2\n  config: {url: https://portal.example.com, theme: dark}\nmetrics:\n  port: 9100\n"})
	render := func(chart gate.Release) string {
		out, err := exec.CommandContext(t.Context(), "helm", "template", "--skip-schema-validation", "-f", "values.yaml", chart.Locator).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		// The new chart has dropped a setting that these values leave out.
		return regexp.MustCompile(` *legacy: .*\n`).ReplaceAllString(string(out), "")
	}
	want := render(before)
	if render(after) == want {
		t.Fatal("the values need no fix")
	}
	fixes, err := gate.Fix(t.Context(), before, after, gate.Options{Policy: gate.Policy{Uses: []string{"values.yaml"}, Render: gate.RenderAlways}})
	if err == nil {
		err = fixes.Write(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(want, render(after)); d != "" || fixes.Status() != gate.Passed {
		t.Errorf("status %d (-old +new):\n%s", fixes.Status(), d)
	}
}
