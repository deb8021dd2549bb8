// Package gomod gets Go modules through the user's go command, so that their proxy and their credentials apply.
package gomod

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/registry"
	"github.com/schemadiff/schemadiff/model"
)

// Source reads go:MODULE@VERSION.
var Source = registry.Registry{Form: "go:MODULE@VERSION", Scheme: model.SemVer, Package: parse}

// pkg is a module in all its major versions. The version of a release says which path it has, so a range can go from
// example.com/sdk/v6 on to example.com/sdk/v7.
type pkg struct {
	// base is the path without its major version, and written is the path as the locator has it.
	base, written string
}

func parse(path string) (registry.Package, error) {
	// The check refuses whatever go could take for a flag, a pattern or a folder.
	if err := module.CheckPath(path); err != nil || strings.Contains(path, "...") {
		return nil, fmt.Errorf("%q is not the path of a Go module", path)
	}
	base, _, _ := module.SplitPathVersion(path)
	return pkg{base: base, written: path}, nil
}

func (p pkg) Name() string { return p.base }
func (p pkg) Key() string  { return "go:" + p.base }

// pathFor returns the path of the module at a major version such as "v7".
func (p pkg) pathFor(major string) string {
	switch {
	case strings.HasPrefix(p.base, "gopkg.in/"):
		return p.base + "." + major
	case major == "v0" || major == "v1":
		return p.base
	}
	return p.base + "/" + major
}

func (p pkg) Download(ctx context.Context, w *registry.Workspace, version string) ([]byte, error) {
	version = "v" + strings.TrimPrefix(version, "v")
	path := p.pathFor(semver.Major(version))
	if strings.HasSuffix(version, "+incompatible") {
		path = p.base
	}
	a, err := run(ctx, w, "mod", "download", "-json", "--", path+"@"+version)
	// A module that needs a newer Go than the user's is downloaded and verified all the same, and we compile nothing.
	if err != nil && (a.Zip == "" || !registry.Says(err, "requires go >=")) {
		return nil, err
	}
	zip, err := os.Open(a.Zip)
	if err != nil {
		return nil, err
	}
	defer zip.Close()
	return limit.Download.ReadAll(zip)
}

// Latest is the newest release under the path as it is written, as it is for go itself.
func (p pkg) Latest(ctx context.Context, w *registry.Workspace) (string, error) {
	a, err := run(ctx, w, "list", "-m", "-json", "--", p.written+"@latest")
	return a.Version, err
}

// Versions lists each major version in the range. An open range ends with the major version of the written path.
func (p pkg) Versions(ctx context.Context, w *registry.Workspace, r source.Range) ([]string, error) {
	first, last := r.Majors()
	if r.Open() {
		_, suffix, _ := module.SplitPathVersion(p.written)
		written, _ := strconv.ParseUint(strings.TrimLeft(suffix, "/.v"), 10, 64) // No suffix is version 0 or 1.
		last = max(first, written)
	}
	const most = 50
	if last-first >= most {
		return nil, fmt.Errorf("the range spans more than %d major versions", most)
	}
	var versions []string
	for major := max(first, 1); major <= max(last, 1); major++ {
		a, err := run(ctx, w, "list", "-m", "-json", "-versions", "--", p.pathFor(fmt.Sprint("v", major)))
		if err != nil {
			return nil, err
		}
		versions = append(versions, a.Versions...)
	}
	return versions, nil
}

// answer is what go says of a module.
type answer struct {
	Version, Zip string
	Versions     []string
}

var client = registry.Client{
	Program: "go",
	// GOFLAGS may name the project's go.mod or a program to run. Only a value that is not empty overrides `go env -w`.
	Set:     []string{"GOTOOLCHAIN=local", "GOWORK=off", "GO111MODULE=on", "GOFLAGS=-mod=mod"},
	Explain: explain,
}

// run returns the answer even if go fails, for what it got before that.
func run(ctx context.Context, w *registry.Workspace, args ...string) (answer, error) {
	// go would use the go.mod of any folder above this one.
	if err := w.Write("go.mod", "module workspace\n"); err != nil {
		return answer{}, err
	}
	out, err := w.Run(ctx, client, args...)
	var a answer
	if json.Unmarshal([]byte(out), &a) != nil {
		err = cmp.Or(err, errors.New("go gave an answer that is not JSON"))
	}
	return a, err
}

// explain picks the cause from the JSON of `go mod download`, which writes nothing to standard error.
func explain(line string) (string, bool) {
	quoted, ok := strings.CutPrefix(line, `"Error": `)
	var cause string
	if !ok || json.Unmarshal([]byte(strings.TrimSuffix(quoted, ",")), &cause) != nil {
		return "", false
	}
	return cause, true
}
