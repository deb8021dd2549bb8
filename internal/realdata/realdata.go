// Package realdata gives tests and benchmarks the inputs that are not part of the project: published packages, the
// shared corpus beside the checkout, and the built command.
//
// Packages come through pip and npm into the user's cache folder, and are pinned by hash in pins/*.txt. A line there is
// a SHA-256 and one of pypi:NAME==VERSION (a wheel), sdist:NAME==VERSION and npm:NAME@VERSION. Go modules come
// through go into its own cache, and have lines of the hash in go.sum and go:MODULE@VERSION.
package realdata

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/mod/modfile"
)

const module = "github.com/schemadiff/schemadiff"

// Wheel returns the path of a published wheel.
func Wheel(t testing.TB, name, version string) string {
	t.Helper()
	return fetch(t, "pypi:"+name+"=="+version)
}

// Sdist returns the path of a published source distribution.
func Sdist(t testing.TB, name, version string) string {
	t.Helper()
	return fetch(t, "sdist:"+name+"=="+version)
}

// NPM returns the path of a published npm archive.
func NPM(t testing.TB, name, version string) string {
	t.Helper()
	return fetch(t, "npm:"+name+"@"+version)
}

func fetch(t testing.TB, pin string) string {
	t.Helper()
	return must(t, func() (string, error) { return Fetch(t.Context(), pin) })
}

// Shared returns the path of a file or folder in ../shared, beside the checkout.
func Shared(t testing.TB, path string) string {
	t.Helper()
	path = filepath.Join(Root(t), "..", "shared", filepath.FromSlash(path))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("the shared corpus is needed beside the checkout: %v", err)
	}
	return path
}

// Root returns the root of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	return must(t, root)
}

// Binary returns the path of the command, built from the checkout.
func Binary(t testing.TB) string {
	t.Helper()
	return must(t, Build)
}

func must(t testing.TB, get func() (string, error)) string {
	t.Helper()
	path, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// workDir is taken at the start, since a test may change it.
var workDir, errWorkDir = os.Getwd()

// root looks for go.mod, because a build with -trimpath does not know where its sources are.
func root() (string, error) {
	for dir := workDir; errWorkDir == nil; dir = filepath.Dir(dir) {
		if data, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && modfile.ModulePath(data) == module {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return "", errors.Join(fmt.Errorf("%s is not in a checkout of %s", workDir, module), errWorkDir)
}

// Build builds the command into the checkout's bin folder, once in a process, and returns its path.
func Build() (string, error) { return build() }

var build = sync.OnceValues(func() (string, error) {
	dir, err := root()
	if err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "bin", "realdata", "schemadiff")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	unlock, err := lock(binary)
	if err != nil {
		return "", err
	}
	defer unlock()
	return binary, run(context.Background(), dir, "go", "build", "-o", binary, "./cmd/schemadiff")
})

// lock keeps other processes from making the same file, and creates its folder.
func lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return lockedfile.MutexAt(path + ".lock").Lock()
}

func run(ctx context.Context, dir string, argv ...string) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, bytes.TrimSpace(out))
	}
	return nil
}
