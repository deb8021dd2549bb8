// Package goproxytest gives a test a Go module proxy of its own, in a folder.
package goproxytest

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
)

// Proxy is the only place from which go can get a module while the test runs.
type Proxy struct {
	t   testing.TB
	dir string
}

// New returns an empty proxy, and points go to it and to an empty module cache.
func New(t testing.TB) *Proxy {
	p := &Proxy{t: t, dir: t.TempDir()}
	cache := t.TempDir()
	for name, value := range map[string]string{
		"GOPROXY": "file:///" + strings.TrimPrefix(filepath.ToSlash(p.dir), "/"), "GOMODCACHE": cache,
		"GOSUMDB": "off", "GOPRIVATE": "", "GONOPROXY": "", "GOENV": "off",
	} {
		t.Setenv(name, value)
	}
	// go makes its cache read-only, which would keep the test from removing it.
	t.Cleanup(func() {
		p.check(filepath.WalkDir(cache, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o700) }))
	})
	return p
}

// Publish adds a release with these paths and contents. It gets a go.mod if it has none.
func (p *Proxy) Publish(path, version string, files map[string]string) {
	p.t.Helper()
	if files = maps.Clone(files); files["go.mod"] == "" {
		files["go.mod"] = "module " + path + "\n"
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, text := range files {
		f, err := w.Create(path + "@" + version + "/" + name)
		p.check(err)
		_, err = f.Write([]byte(text))
		p.check(err)
	}
	p.check(w.Close())

	escaped, err := module.EscapePath(path)
	p.check(err)
	dir := filepath.Join(p.dir, filepath.FromSlash(escaped), "@v")
	p.check(os.MkdirAll(dir, 0o700))
	list, _ := os.ReadFile(filepath.Join(dir, "list")) // There is none before the first release.
	for name, text := range map[string]string{
		"list": string(list) + version + "\n", version + ".info": `{"Version": "` + version + `"}`,
		version + ".mod": files["go.mod"], version + ".zip": archive.String(),
	} {
		p.check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
}

// Folder returns the paths and contents of the files below a folder.
func Folder(t testing.TB, path string) map[string]string {
	t.Helper()
	folder, files := os.DirFS(path), map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func (p *Proxy) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}
