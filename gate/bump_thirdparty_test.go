//go:build unix

package gate_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/gitrepo/gittest"
	"github.com/schemadiff/schemadiff/loader"
)

// TestPackagesThatMayBeSDKs bumps a package whose name only mentions Pulumi. Each release holds one file beside its manifest.
func TestPackagesThatMayBeSDKs(t *testing.T) {
	const (
		nothing  = `{}`
		settings = `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": {"a": {"type": "string"}}}`
		provider = `{"name": "cloud", "resources": {"cloud:index:Disk": {"inputProperties": {"a": {"type": "string"}}}}}`
	)
	for _, test := range []struct {
		name, before, after  string
		compared, unexamined int
	}{
		{name: "a library", before: nothing, after: nothing},
		{name: "a tool with settings", before: settings, after: settings},
		{name: "a tool that gains settings", before: nothing, after: settings},
		{name: "a tool that loses them", before: settings, after: nothing},
		{name: "a provider", before: provider, after: provider, compared: 1},
		{name: "a provider that loses its API", before: provider, after: nothing, unexamined: 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			serveByNPM(t, map[string]string{"1.0.0": test.before, "2.0.0": test.after})
			repo := gittest.New(t)
			repo.Write("package.json", `{"dependencies": {"acme-pulumi": "1.0.0"}}`)
			repo.Commit("base")
			repo.Write("package.json", `{"dependencies": {"acme-pulumi": "2.0.0"}}`)
			outcome, err := gate.Bump(t.Context(), "HEAD", "", gate.Options{Loader: loader.Options{Repository: repo.Dir, CacheDir: t.TempDir()}})
			if err != nil {
				t.Fatal(err)
			}
			doc := outcome.Document
			if len(doc.Comparisons) != test.compared || len(doc.Bump.Unexamined) != test.unexamined || len(doc.Bump.Failed)+len(doc.Bump.NotChecked) > 0 {
				t.Errorf("%d compared, and %+v; want %d, and %d unexamined", len(doc.Comparisons), doc.Bump, test.compared, test.unexamined)
			}
		})
	}
}

// serveByNPM puts an npm on the PATH that packs each version with the given schema.json.
func serveByNPM(t *testing.T, schemas map[string]string) {
	t.Helper()
	dir := t.TempDir()
	write := func(name, text string) {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o777)); err != nil {
			t.Fatal(err)
		}
	}
	for version, schema := range schemas {
		write(version+"/package/package.json", `{"name": "acme-pulumi", "version": "`+version+`"}`)
		write(version+"/package/schema.json", schema)
	}
	write("npm", `#!/bin/sh
for release; do :; done
exec tar -czf release.tgz -C "$(dirname "$0")/${release##*@}" package
`)
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}
