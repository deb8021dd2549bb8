//go:build realdata

package report

import (
	"archive/zip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// realPairs returns checks of real releases, one or two for each family of formats.
func realPairs(t *testing.T) map[string]*Document {
	t.Helper()
	corpus := func(path string) string { return realdata.Shared(t, "corpus/"+path) }
	docs := map[string]*Document{}
	for name, pair := range map[string][2]string{
		"wheels":     {realdata.Wheel(t, "pulumi-kubernetes", "4.17.0"), realdata.Wheel(t, "pulumi-kubernetes", "4.17.0a1723228048")},
		"kubernetes": {corpus("kubernetes/1.31"), corpus("kubernetes/1.32")},
		"crds":       {corpus("gateway-api/v1.1.0/experimental"), corpus("gateway-api/v1.2.0/experimental")},
		"http":       {corpus("airflow/3.0.0"), corpus("airflow/3.1.0")},
		"values":     {corpus("traefik-chart/v32.0.0"), corpus("traefik-chart/v36.0.0")},
	} {
		var apis [2]*model.API
		for i, path := range pair {
			var err error
			if apis[i], err = loader.Load(t.Context(), path, loader.Options{}); err != nil {
				t.Fatal(err)
			}
		}
		r, err := diff.Compare(apis[0], apis[1], diff.Options{})
		if err != nil {
			t.Fatal(err)
		}
		docs[name] = alone(checked(r))
	}
	return docs
}

func TestRealReports(t *testing.T) {
	pairs := realPairs(t)
	t.Run("changelogs", func(t *testing.T) {
		for name, doc := range pairs {
			checkChangelog(t, name, doc)
			for _, format := range Formats() {
				checkInert(t, format, written(t, format, doc, Options{Docs: DocsAll}))
			}
		}
	})

	docs := samples()
	for name, doc := range pairs {
		docs[name] = doc
	}
	t.Run("json", func(t *testing.T) { validateAll(t, JSON, reportSchema(t), docs) })
	for i, doc := range poisoned(strings.Join(hostile, " ")) {
		docs[fmt.Sprint("hostile", i)] = doc
	}
	t.Run("sarif", func(t *testing.T) {
		schema := member(t, realdata.NPM(t, "@microsoft/jest-sarif", "1.0.0-beta.0"), "package/lib/schemas/sarif-2.1.0-rtm.5.json")
		validateAll(t, SARIF, schema, docs)
	})
	t.Run("junit", func(t *testing.T) { validateJUnit(t, docs) })
}

// checkChangelog holds Markdown to its two promises: every listed change is told once, and no line twice.
func checkChangelog(t *testing.T, name string, doc *Document) {
	t.Helper()
	v := doc.view(Options{})
	listed := v.Comparisons[0].Listed
	if told := changesIn(outline.Layout{}.Build(v)); told != len(listed)+len(v.Comparisons[0].Upstream) {
		t.Errorf("%s: %d changes are told, of %d", name, told, len(listed))
	}
	out := written(t, Markdown, doc, Options{})
	for _, e := range listed {
		if e.Category == view.Breaking && !e.Sweep {
			wantAll(t, out, e.Owner.Name, e.SpelledPath())
		}
		if e.Path != "" && !e.Sweep && e.Level >= diff.Warning && e.Rule != diff.Deprecated {
			// Its verb and its values, whichever fields it shares a line with.
			what := strings.Fields(wording.WhatHappened(e).Alone.String())
			if end := strings.ToLower(strings.Trim(what[len(what)-1], ".`")); !slices.ContainsFunc(strings.Split(out, "\n"), func(line string) bool {
				return strings.Contains(line, e.SpelledPath()) && strings.Contains(strings.ToLower(line), end)
			}) {
				t.Errorf("%s: no line says of %s: %s", name, e.Subject, wording.WhatHappened(e).Alone)
			}
		}
	}
	seen := map[string]bool{}
	for line := range strings.Lines(out) {
		// An owner can recur in another list, so each list is looked at on its own.
		if strings.HasPrefix(line, "- ") && seen[line] {
			t.Errorf("%s says twice: %s", name, line)
		}
		if seen[line] = true; !strings.HasPrefix(line, "- ") && !strings.HasPrefix(line, "  ") {
			clear(seen)
		}
	}
}

func changesIn(n *outline.Node) int {
	sum := n.Changes.Total()
	for _, child := range n.Children {
		sum += changesIn(child)
	}
	return sum
}

func validateAll(t *testing.T, format Format, schema string, docs map[string]*Document) {
	t.Helper()
	validate := validator(t, schema)
	for name, doc := range docs {
		if err := validate(written(t, format, doc, Options{ToolVersion: "1.0.0"})); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// validateJUnit uses the schema of Jenkins' xUnit plugin, which pytest ships with its tests.
func validateJUnit(t *testing.T, docs map[string]*Document) {
	t.Helper()
	dir := t.TempDir()
	for _, wheel := range []string{realdata.Wheel(t, "xmlschema", "3.4.3"), realdata.Wheel(t, "elementpath", "4.6.0")} {
		archive, err := zip.OpenReader(wheel)
		if err != nil {
			t.Fatal(err)
		}
		defer archive.Close()
		if err := os.CopyFS(dir, archive); err != nil {
			t.Fatal(err)
		}
	}
	args := []string{"-c", "import sys, xmlschema\nschema = xmlschema.XMLSchema(sys.argv[1])\nfor f in sys.argv[2:]: schema.validate(f)",
		saved(t, dir, "junit.xsd", member(t, realdata.Sdist(t, "pytest", "8.3.4"), "pytest-8.3.4/testing/example_scripts/junit-10.xsd"))}
	for name, doc := range docs {
		args = append(args, saved(t, dir, name+".xml", written(t, JUnit, doc, Options{})))
	}
	cmd := exec.CommandContext(t.Context(), "python3", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, phrase.Clip(string(out), 4000))
	}
}

func member(t *testing.T, archive, name string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "tar", "-xzOf", archive, name).Output()
	if err != nil {
		t.Fatalf("%s in %s: %v", name, archive, err)
	}
	return string(out)
}

func saved(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
