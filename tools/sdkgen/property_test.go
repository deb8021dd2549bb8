package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

var seeds = flag.Uint64("seeds", 90, "how many random schemas to try")

// TestRandomSchemasReadAsTheirSDKs goes through the built command, so that this module need not track the program's
// dependencies.
func TestRandomSchemasReadAsTheirSDKs(t *testing.T) {
	program := filepath.Join(t.TempDir(), "schemadiff.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", "../..", "-o", program, "./cmd/schemadiff").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	for language, generate := range generators {
		if language == "nodejs" {
			continue // Its SDK shows only the constants that are strings.
		}
		for seed := range *seeds {
			t.Run(fmt.Sprint(language, "/", seed), func(t *testing.T) {
				t.Parallel()
				checkSDK(t, program, newSchema(seed), generate)
			})
		}
	}
}

func checkSDK(t *testing.T, program string, spec schema.PackageSpec, generate generator) {
	folder := t.ArtifactDir()
	files, err := generate(encode(t, spec))
	if errors.Is(err, errGeneratorFault) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := writeFiles(folder, files); err != nil {
		t.Fatal(err)
	}
	for _, c := range changes(t, program, spec, folder) {
		t.Errorf("%s %s %v: %s", c.Rule, c.Subject, c.Sides, c.Message)
	}
	if t.Failed() {
		t.Logf("schema: %s", encode(t, spec))
		return
	}

	// The comparison must not be empty merely because it is blind.
	resource := spec.Resources[slices.Min(slices.Collect(maps.Keys(spec.Resources)))]
	resource.InputProperties["extra"] = schema.PropertySpec{TypeSpec: schema.TypeSpec{Type: "string"}}
	if got := changes(t, program, spec, folder); len(got) != 1 || got[0].Rule != "field-removed" {
		t.Errorf("an input that only the schema has gives %+v", got)
	}
}

type change struct {
	Rule, Subject, Message string
	Sides                  []string
}

// changes compares a schema with an SDK, docstrings included.
func changes(t *testing.T, program string, spec schema.PackageSpec, sdk string) []change {
	t.Helper()
	file := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(file, encode(t, spec), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), program, "--format", "json", file, sdk).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s\nschema: %s", err, out, encode(t, spec))
	}
	var report struct{ Changes []change }
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	return report.Changes
}

func encode(t *testing.T, spec schema.PackageSpec) []byte {
	t.Helper()
	data, err := json.Marshal(spec)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
