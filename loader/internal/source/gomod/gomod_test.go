package gomod

import (
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/goproxytest"
	"github.com/schemadiff/schemadiff/loader/internal/source/sourcetest"
)

const pseudo = "v2.1.1-0.20240102030405-abcdefabcdef"

func serve(t *testing.T) {
	proxy := goproxytest.New(t)
	for path, versions := range map[string][]string{
		"example.com/Acme/sdk":    {"v0.9.0", "v1.0.0", "v1.1.0"},
		"example.com/Acme/sdk/v2": {"v2.0.0", "v2.1.0", "v2.2.0-rc.1", pseudo},
	} {
		for _, version := range versions {
			proxy.Publish(path, version, map[string]string{"a.go": "api " + version})
		}
	}
	proxy.Publish("example.com/future", "v1.0.0", map[string]string{"go.mod": "module example.com/future\ngo 1.999\n", "a.go": "api future"})
}

func TestReleases(t *testing.T) {
	serve(t)
	// Neither of these may reach go.
	t.Setenv("GOFLAGS", "-modfile=absent.mod")
	t.Setenv("GOTOOLCHAIN", "go1.999.0")
	env := sourcetest.Env(t)
	for locator, want := range map[string]string{
		"go:example.com/Acme/sdk@v1.0.0":       "v1.0.0",
		"go:example.com/Acme/sdk/v2@2.0.0":     "v2.0.0",
		"go:example.com/Acme/sdk@v2.1.0":       "v2.1.0",
		"go:example.com/Acme/sdk/v2@" + pseudo: pseudo,
		"go:example.com/Acme/sdk@latest":       "v1.1.0",
		"go:example.com/Acme/sdk/v2@latest":    "v2.1.0",
		"go:example.com/future@v1.0.0":         "future",
	} {
		sourcetest.Expect(t, Source, env, locator, want)
	}
	env.Offline = true
	t.Setenv("PATH", "")
	sourcetest.Expect(t, Source, env, "go:example.com/Acme/sdk@v1.0.0", "v1.0.0")
}

func TestRanges(t *testing.T) {
	serve(t)
	env := sourcetest.Env(t)
	for span, want := range map[string]string{
		"sdk@v0.9.0..v1.0.0":    "sdk@v0.9.0 sdk@v1.0.0",
		"sdk@1.1.0..2":          "sdk@v1.1.0 sdk@v2.0.0 sdk@v2.1.0",
		"sdk@v1.0.0..latest":    "sdk@v1.0.0 sdk@v1.1.0",
		"sdk/v2@v1.1.0..latest": "sdk/v2@v1.1.0 sdk/v2@v2.0.0 sdk/v2@v2.1.0",
	} {
		const prefix = "go:example.com/Acme/"
		sourcetest.ExpectRange(t, Source, env, prefix+span, strings.ReplaceAll(want, "sdk", prefix+"sdk"))
	}
}

func TestErrors(t *testing.T) {
	serve(t)
	for locator, want := range map[string]string{
		"go:example.com/Acme/sdk@v1.5.0": "go failed: example.com/Acme/sdk@v1.5.0",
		"go:example.com/Acme/sdk@main":   `"main" is not a version`,
		"go:example.com/Acme/sdk@v1.1":   "not a whole version",
		"go:-x@v1.0.0":                   "not the path of a Go module",
		"go:example.com/a...@v1.0.0":     "not the path of a Go module",
		"go:./sdk@v1.0.0":                "not the path of a Go module",
	} {
		if _, err := Source.Load(t.Context(), sourcetest.Env(t), locator); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", locator, err, want)
		}
	}
}
