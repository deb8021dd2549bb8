//go:build realdata && linux

package realdata_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/report"
)

// TestLargeInputsUnderMemoryCap runs the command on inputs at its limits, with 2 GiB of addresses.
func TestLargeInputsUnderMemoryCap(t *testing.T) {
	binary := realdata.Binary(t)
	const addresses = "-v 2097152"
	for _, c := range []struct {
		name, shape, ulimit string
		exit                int
		// want is in the JSON report, or with exit 2 in the error.
		want string
	}{
		{"graph", "graph", addresses, 1, `"reachedFromCut": true`},
		{"big", "big", addresses, 1, `"subject": "T0.f0"`},
		{"subtypes", "subtypes", addresses, 1, `"subject": "Base.value"`},
		{"values", "values", addresses, 2, "old.json:1: over the document size limit of 5000000 values"},
		{"too little memory", "big", "-d 460800", 2, "more memory than the 450 MiB that ulimit -d allows"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			if out, err := exec.CommandContext(t.Context(), realdata.Shared(t, "faults/large"), c.shape, dir).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			args := []string{"-c", "ulimit " + c.ulimit + ` && exec "$@"`, "sh", binary, "check", "old.json", "new.json", "--format", "json"}
			for _, format := range report.Formats() {
				args = append(args, "--report", fmt.Sprintf("%s=report.%[1]s", format))
			}
			var stdout, stderr bytes.Buffer
			cmd := exec.CommandContext(t.Context(), "sh", args...)
			cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
			if err := cmd.Run(); cmd.ProcessState.ExitCode() != c.exit {
				t.Fatalf("got %v, want exit %d\n%.500s", err, c.exit, &stderr)
			}
			said, files := stdout.String(), 2+len(report.Formats())
			if c.exit == 2 {
				said, files = stderr.String(), 2
			}
			if !strings.Contains(said, c.want) {
				t.Errorf("no %q in\n%.500s", c.want, said)
			}
			if entries, _ := os.ReadDir(dir); len(entries) != files {
				t.Errorf("want %d files, got %v", files, entries)
			}
		})
	}
}
