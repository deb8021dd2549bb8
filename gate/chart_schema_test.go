package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

// tangledChart returns a chart whose schema has n definitions that all reach each other, each with a field of one type.
func tangledChart(folder string, n int, fieldType string) []txtar.File {
	definitions := make([]string, n)
	for i := range n {
		definitions[i] = fmt.Sprintf(`"T%d": {"type": "object", "properties": {"next": {"$ref": "#/$defs/T%d"}, "far": {"$ref": "#/$defs/T%d"},
			"f%[1]d": {"type": %[4]q}}}`, i, (i+1)%n, (7*i+3)%n, fieldType)
	}
	return []txtar.File{
		{Name: folder + "/Chart.yaml", Data: []byte("apiVersion: v2\nname: kiln\nversion: 1.0.0\n")},
		{Name: folder + "/templates/map.yaml", Data: []byte("data: {{ toYaml .Values.top }}\n")},
		{Name: folder + "/values.schema.json", Data: []byte(`{"properties": {"top": {"$ref": "#/$defs/T0"}}, "$defs": {` + strings.Join(definitions, ",") + "}}")},
	}
}

func TestDefinitionsThatReachEachOtherGetTheirShortestPaths(t *testing.T) {
	const n = 100
	// The user's value lies at none of the shortest paths.
	values := txtar.File{Name: "values.yaml", Data: []byte("top: {next: {next: {next: {next: {next: {f5: hot}}}}}}\n")}
	t.Chdir(t.TempDir())
	files := slices.Concat(tangledChart("old", n, "string"), tangledChart("new", n, "integer"), []txtar.File{values})
	if err := txtar.Write(&txtar.Archive{Files: files}, "."); err != nil {
		t.Fatal(err)
	}

	r := checkCharts(t, gate.Policy{})
	if r.Summary.Breaking != n || len(r.Notes) != 1 || !strings.Contains(r.Notes[0], "shortest path") {
		t.Fatalf("%d breaking changes, with the notes %q", r.Summary.Breaking, r.Notes)
	}
	for _, c := range r.Changes {
		if len(c.Also) > 2 {
			t.Errorf("%s has %d other subjects", c.Subject, len(c.Also))
		}
	}
	if !slices.ContainsFunc(r.Changes, func(c diff.Change) bool { return c.Subject == "top.far.f3" }) {
		t.Error("no change is at top.far.f3")
	}
	if r := checkCharts(t, gate.Policy{Uses: []string{"values.yaml"}, Render: gate.RenderNever}); r.Gate.Passed {
		t.Error("a value that the new schema refuses passes")
	}
}
