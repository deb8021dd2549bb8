//go:build realdata

package realdata_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/realdata"
)

// released lists the commits whose exported names are a promise.
var released = []string{"3221f35"}

const module = "github.com/schemadiff/schemadiff"

// outputIn returns the standard output of a program that must succeed.
func outputIn(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return string(out)
}

func TestExportedNamesKeepWorking(t *testing.T) {
	root := realdata.Root(t)
	for _, commit := range released {
		old := t.TempDir()
		archive, exported := filepath.Join(old, "release.tar"), filepath.Join(old, "release.api")
		outputIn(t, root, "git", "archive", "--output", archive, commit)
		outputIn(t, old, "tar", "-xf", archive)
		outputIn(t, old, "apidiff", "-m", "-w", exported, module)
		if breaks := outputIn(t, root, "apidiff", "-m", "-incompatible", exported, module); breaks != "" {
			t.Errorf("a program written against %s would break:\n%s", commit, breaks)
		}
	}
}
