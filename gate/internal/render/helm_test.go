//go:build unix

package render

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/schemadiff/schemadiff/model"
)

func TestHelmIsStoppedAtALimit(t *testing.T) {
	for name, tc := range map[string]struct {
		script  string
		timeout time.Duration
		want    string
	}{
		"it hangs":              {"exec sleep 600", 50 * time.Millisecond, "helm was stopped after 50ms"},
		"it prints without end": {"exec yes", timeout, "helm was stopped after it printed 1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			bin := t.TempDir()
			if err := os.WriteFile(filepath.Join(bin, "helm"), []byte("#!/bin/sh\n"+tc.script+"\n"), 0o700); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
			chart, err := Unpack(&model.Chart{})
			if err != nil {
				t.Fatal(err)
			}
			defer chart.Remove()
			chart.timeout, chart.mostOutput = tc.timeout, 1<<20
			if _, err := chart.Render(t.Context(), Target{}, []byte("{}")); !errors.Is(err, ErrLimit) || err.Error() != tc.want {
				t.Errorf("got %v, want %s", err, tc.want)
			}
		})
	}
}
