package diff_test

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

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

var update = flag.Bool("update", false, "rewrite the want section of each fixture")

// TestRules runs the fixture of each rule: old to new gives exactly the changes in want, among them the rule's, and
// old to near does not give the rule's.
func TestRules(t *testing.T) {
	for _, rule := range diff.Rules() {
		if rule.ID == diff.VersionUnserved {
			continue // It takes manifests, and is tested in package gate.
		}
		if slices.Contains([]diff.RuleID{diff.RenderFailed, diff.ValueIgnored, diff.ImmutableChanged, diff.ObjectDeleted}, rule.ID) {
			continue // These take a chart, and are tested with the other changes to charts.
		}
		t.Run(string(rule.ID), func(t *testing.T) {
			releases, r := runFixture(t, filepath.Join("testdata", "rules", string(rule.ID)+".txtar"))
			if !fires(r, rule.ID) {
				t.Error("the rule does not fire")
			}
			if releases["near"] == nil {
				t.Fatal("the fixture has no near miss")
			}
			if near := compare(t, releases["old"], releases["near"]); fires(near, rule.ID) {
				t.Errorf("the rule fires on the near miss:\n%s", listChanges(near))
			}
		})
	}
}

// TestPairingAndFolding runs the fixtures that are about no one rule.
func TestPairingAndFolding(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { runFixture(t, path) })
	}
}

func runFixture(t *testing.T, path string) (map[string]*model.API, *diff.Result) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	releases := map[string]*model.API{}
	want := &archive.Files[len(archive.Files)-1]
	for _, f := range archive.Files[:len(archive.Files)-1] {
		releases[f.Name] = load(t, f.Data)
		if r := compare(t, releases[f.Name], load(t, f.Data)); len(r.Changes) > 0 {
			t.Errorf("%s differs from itself:\n%s", f.Name, listChanges(r))
		}
	}
	r := compare(t, releases["old"], releases["new"])
	if *update {
		want.Data = []byte(listChanges(r))
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if d := cmp.Diff(string(want.Data), listChanges(r)); d != "" {
		t.Errorf("-want +got:\n%s", d)
	}
	return releases, r
}

func load(t testing.TB, data []byte) *model.API {
	t.Helper()
	path := filepath.Join(t.TempDir(), "release")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	api, err := loader.Load(t.Context(), path, loader.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return api
}

func fires(r *diff.Result, rule diff.RuleID) bool {
	for _, c := range r.Changes {
		if c.Rule == rule {
			return true
		}
	}
	return false
}

func listChanges(r *diff.Result) string {
	var b strings.Builder
	for _, c := range r.Changes {
		fmt.Fprintf(&b, "%s %s %s %v %s\n", c.Level, c.Rule, c.Subject, c.Sides.Names(), c.Message)
		for _, detail := range [][2]string{
			{"also", strings.Join(c.Also, ", ")}, {"successor", c.Successor}, {"promoted from", c.PromotedFrom},
			{"reached from", strings.Join(c.ReachedFrom, ", ")}, {"tag", string(c.Tag)},
			{"example", strings.TrimSpace(c.ExampleFor + " " + string(c.Example))}, {"upstream", c.Upstream},
		} {
			if detail[0] == "successor" && c.Guessed {
				detail[0] = "guessed successor"
			}
			if detail[1] != "" {
				fmt.Fprintf(&b, "  %s: %s\n", detail[0], detail[1])
			}
		}
		if c.Migration != nil {
			for _, d := range c.Migration.Differences {
				fmt.Fprintf(&b, "  there: %s %s %s\n", d.Level, d.Path, d.Message)
			}
		}
	}
	return b.String()
}
