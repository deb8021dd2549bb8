package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGenerate(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1000000000")
	folder := t.TempDir()
	if err := generate(folder); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"man/schemadiff.1":            `"Sep 2001"`,
		"man/schemadiff-bump.1":       "--base origin/main",
		"completions/schemadiff.bash": "__start_schemadiff",
		"completions/_schemadiff":     "#compdef schemadiff",
	} {
		if text, err := os.ReadFile(filepath.Join(folder, file)); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q (%v)", file, want, err)
		}
	}
}
