package fix_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate"
)

func TestFixMendsMoreReleasesInOneFileThanTheGateCounts(t *testing.T) {
	const releases, counted = 25, 20
	var all strings.Builder
	for i := range releases {
		fmt.Fprintf(&all, `---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kiln%d}
spec:
  chart: {spec: {chart: kiln, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}}
  values:
    heat: 2
`, i)
	}
	files := map[string]string{"releases.yaml": all.String()}
	for folder, key := range map[string]string{"old": "heat", "new": "warmth"} {
		files[folder+"/Chart.yaml"] = "apiVersion: v2\nname: kiln\nversion: 1.0.0\n"
		files[folder+"/values.yaml"] = key + ": 1\n"
		files[folder+"/templates/map.yaml"] = "kind: ConfigMap\ndata:\n  heat: {{ .Values." + key + " }}\n"
	}
	lay(t, files)
	s := scenario{before: gate.Release{Locator: "old"}, after: gate.Release{Locator: "new"}}
	outcome, err := gate.Check(t.Context(), s.before, s.after, gate.Options{Policy: gate.Policy{Uses: []string{"releases.yaml"}, Render: gate.RenderNever}})
	if err != nil {
		t.Fatal(err)
	}
	if got := outcome.Document.Comparisons[0].Usage.Fixable; got != counted {
		t.Errorf("the gate counts %d", got)
	}
	if got := s.fix(t, "releases.yaml").Places; got != releases {
		t.Errorf("fix mends %d", got)
	}
}
