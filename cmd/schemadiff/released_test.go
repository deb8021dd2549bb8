package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report"
)

// The files in testdata/released were written by commit 3221f35, the first release, when it compared the two releases
// of the fixtures' provider. They stand for what users have stored, so never write them again.

// withStoredFiles returns a copy of the stored files, and a function that runs a command there on the two releases. It
// is offline, so they can come only from the stored cache.
func withStoredFiles(t *testing.T) (folder string, run func(args ...string) string) {
	folder = t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/released")); err != nil {
		t.Fatal(err)
	}
	return folder, func(args ...string) string {
		args = append(args, "--offline", "pypi:pulumi-acme@2.3.0", "pypi:pulumi-acme@2.4.0")
		cmd := exec.CommandContext(t.Context(), "schemadiff", args...)
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "SCHEMADIFF_CACHE_DIR="+filepath.Join(folder, "cache"))
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}
}

func decodeResult(t *testing.T, text string) *diff.Result {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	var result diff.Result
	if err := decoder.Decode(&result); err != nil {
		t.Fatal(err)
	}
	return &result
}

func TestStoredPolicyStillAcceptsItsChanges(t *testing.T) {
	_, run := withStoredFiles(t)
	result := decodeResult(t, run("check", "--config", "policy.yaml", "-f", "json"))
	if result.Summary.Breaking == 0 || !result.Gate.Passed {
		t.Errorf("got %+v and %+v, want breaking changes that pass", result.Summary, result.Gate)
	}
	if out := run("check", "--config", "policy.yaml"); strings.Contains(out, "nothing") {
		t.Errorf("an entry matches nothing:\n%s", out)
	}
}

func TestStoredReportOpensAndKeepsItsChangeIDs(t *testing.T) {
	folder, run := withStoredFiles(t)
	stored, fresh := decodeResult(t, readFile(t, filepath.Join(folder, "report.json"))), decodeResult(t, run("-f", "json"))
	for _, was := range stored.Changes {
		if !slices.ContainsFunc(fresh.Changes, func(c diff.Change) bool {
			return c.ID == was.ID && c.Rule == was.Rule && c.Subject == was.Subject
		}) {
			t.Errorf("the change %s (%s, %s) is gone", was.ID, was.Rule, was.Subject)
		}
	}
	for _, format := range report.Formats() {
		if err := report.Write(io.Discard, format, &report.Document{Comparisons: []*diff.Result{stored}}, report.Options{}); err != nil {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestStoredChangelogIsReplacedBetweenItsMarkers(t *testing.T) {
	folder, run := withStoredFiles(t)
	path := filepath.Join(folder, "CHANGELOG.md")
	split := func() (own, ours string) {
		above, rest, _ := strings.Cut(readFile(t, path), "<!-- schemadiff:begin -->")
		ours, below, _ := strings.Cut(rest, "<!-- schemadiff:end -->")
		return above + below, ours
	}
	ownBefore, _ := split()
	run("--changelog", "CHANGELOG.md", "--include", "apps/v1:HostAlias.ip")
	own, ours := split()
	if own != ownBefore {
		t.Errorf("the maintainer's words changed from\n%s\nto\n%s", ownBefore, own)
	}
	if !strings.Contains(ours, "HostAlias") || strings.Contains(ours, "DeviceClassList") {
		t.Errorf("the section was not replaced:\n%s", ours)
	}
}
