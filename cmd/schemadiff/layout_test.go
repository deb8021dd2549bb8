package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// floors are the top-level folders, the highest first. docs/architecture.md says what each is for. Two packages
// of internal stand on the model: they hold values against its types, for both diff and gate.
var floors = []string{"cmd", "gate", "report", "diff", "loader", "internal/instance", "internal/celrule", "model", "internal"}

func TestEveryImportPointsDown(t *testing.T) {
	const module = "github.com/schemadiff/schemadiff/"
	floorOf := func(path string) int {
		rest, ours := strings.CutPrefix(path, module)
		if !ours {
			return -1
		}
		return slices.IndexFunc(floors, func(floor string) bool { return strings.HasPrefix(rest+"/", floor+"/") })
	}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[int]bool{}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := floorOf(paths[0])
		seen[from] = true
		for _, imported := range paths[1:] {
			if to := floorOf(imported); to >= 0 && to < from {
				t.Errorf("%s imports %s, which lies above it", paths[0], imported)
			}
		}
	}
	for i, floor := range floors {
		if !seen[i] && !strings.Contains(floor, "/") {
			t.Errorf("found no package in %s", floor)
		}
	}
}
