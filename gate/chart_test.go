package gate_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

var updateCharts = flag.Bool("update-charts", false, "rewrite what the fixtures of charts expect")

// A fixture in testdata/charts holds two releases of a chart, a user's values, and what three runs find: "changes"
// without the values, "static" with them, and "rendered" with helm too.
func TestChartsWithoutValues(t *testing.T) { runCharts(t, "changes", gate.Policy{}) }

func TestChartsWithoutHelm(t *testing.T) {
	runCharts(t, "static", gate.Policy{Uses: []string{"values.yaml"}, Render: gate.RenderNever})
}

func TestHelmIsAbsent(t *testing.T) {
	unpackCharts(t, "testdata/charts/ignored.txtar")
	t.Setenv("PATH", t.TempDir())
	policy := gate.Policy{Uses: []string{"values.yaml"}}
	r := checkCharts(t, policy)
	if r.Gate.Passed || len(r.Unexamined) != 1 || !strings.Contains(r.Unexamined[0].Why, "no `helm`") {
		t.Errorf("passed is %v, and unexamined are %v", r.Gate.Passed, r.Unexamined)
	}
	policy.Render = gate.RenderAlways
	if _, err := gate.Check(t.Context(), gate.Release{Locator: "old"}, gate.Release{Locator: "new"}, gate.Options{Policy: policy}); err == nil {
		t.Error("--render always does without helm")
	}
}

func TestChartsAsWindowsSavesThem(t *testing.T) {
	paths, _ := filepath.Glob("testdata/charts/*.txtar")
	policy := gate.Policy{Uses: []string{"values.yaml"}, Render: gate.RenderNever}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive := unpackCharts(t, path)
			want := listChanges(checkCharts(t, policy))
			// The old release stays as it is, like a commit beside its work tree.
			for _, f := range archive.Files {
				if strings.HasPrefix(f.Name, "old/") {
					continue
				}
				saving := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
				if strings.Contains(f.Name, "/templates/") {
					saving = unicode.UTF8BOM // Helm takes a template byte for byte, but for this mark.
				}
				saved, _ := saving.NewEncoder().String(strings.ReplaceAll(string(f.Data), "\n", "\r\n"))
				if err := os.WriteFile(f.Name, []byte(saved), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if d := cmp.Diff(want, listChanges(checkCharts(t, policy))); d != "" {
				t.Errorf("-want +got:\n%s", d)
			}
		})
	}
}

func runCharts(t *testing.T, section string, policy gate.Policy) {
	t.Helper()
	paths, err := filepath.Glob("testdata/charts/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive := unpackCharts(t, path)
			if _, version, ok := strings.Cut(string(archive.Comment), "--kube-version "); ok && section != "changes" {
				policy.KubeVersion = strings.Fields(version)[0]
				defer func() { policy.KubeVersion = "" }()
			}
			got := listChanges(checkCharts(t, policy))
			want := &archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == section })]
			if *updateCharts {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if d := cmp.Diff(string(want.Data), got); d != "" {
				t.Errorf("-want +got:\n%s", d)
			}
		})
	}
}

// unpackCharts writes a fixture to a new working folder. A chart that has no Chart.yaml there gets a plain one.
func unpackCharts(t *testing.T, path string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files := &txtar.Archive{Files: slices.Clone(archive.Files)}
	for i, name := range []string{"old/Chart.yaml", "new/Chart.yaml"} {
		if !slices.ContainsFunc(files.Files, func(f txtar.File) bool { return f.Name == name }) {
			files.Files = append(files.Files, txtar.File{Name: name, Data: fmt.Appendf(nil, "apiVersion: v2\nname: kiln\nversion: %d.0.0\n", i+1)})
		}
	}
	t.Chdir(t.TempDir())
	if err := txtar.Write(files, "."); err != nil {
		t.Fatal(err)
	}
	return archive
}

func checkCharts(t *testing.T, policy gate.Policy) *diff.Result {
	t.Helper()
	outcome, err := gate.Check(t.Context(), gate.Release{Locator: "old"}, gate.Release{Locator: "new"}, gate.Options{Policy: policy})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Document.Comparisons[0]
}

// listChanges lists what a user would be told: with values, only the changes that bear on them.
func listChanges(r *diff.Result) string {
	var b strings.Builder
	for _, c := range r.Changes {
		if c.Impact == diff.Unused {
			continue
		}
		fmt.Fprintf(&b, "%s %s %s: %s\n", c.Level, c.Rule, strings.Join(append([]string{c.Subject}, c.Also...), ", "), c.Message)
		if c.Guessed {
			fmt.Fprintf(&b, "  guessed successor: %s\n", c.Successor)
		} else if c.Successor != "" {
			fmt.Fprintf(&b, "  successor: %s\n", c.Successor)
		}
		for _, u := range c.Uses {
			fmt.Fprintf(&b, "  %s at %s:%d: %s\n", u.Impact, u.File, u.Line, u.Advice)
		}
	}
	for _, u := range r.Unexamined {
		fmt.Fprintf(&b, "unexamined %s: %s\n", u.What, u.Why)
	}
	return b.String()
}
