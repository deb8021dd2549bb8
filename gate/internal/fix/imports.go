package fix

import (
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/source"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/userfile"
)

// proposeImports moves Go programs to the import path of the new major version. That mends no finding, since the gate
// reads either path as the package, but nothing compiles without it.
func (r *round) proposeImports() {
	if from, to, ok := r.majors(); ok {
		if parts := r.moveImports(from, to); len(parts) > 0 {
			r.add(nil, parts...)
		}
	}
}

// majors returns the suffixes of the two releases' import paths in Go, if they differ.
func (r *round) majors() (from, to string, ok bool) {
	from, to = majorSuffix(r.Before.Version), majorSuffix(r.After.Version)
	return from, to, from != to && r.After.Conventions.Generated && r.Before.Version != "" && r.After.Version != ""
}

// onOldMajor reports whether the new release has a path of its own, and no Go program imports that yet. Each name then
// means what it did in the old one.
func (r *round) onOldMajor() bool {
	from, to, ok := r.majors()
	return ok && len(r.moveImports(to, from)) == 0
}

func (r *round) moveImports(from, to string) (parts []part) {
	for _, name := range r.Code.Files() {
		if language := usage.LanguageOf(name); language == nil || language.Dialect != use.Go {
			continue
		}
		if f, err := r.open(name); err == nil {
			if edits := f.program.MoveImports(from, to, r.fromPackage); len(edits) > 0 {
				parts = append(parts, part{file: f, edits: edits})
			}
		}
	}
	return parts
}

// declaredInGo returns the names that the Go files in a folder declare for their whole package. No import there can have
// one of them. It asks the disk, since tests and the files outside `--uses` count too, and no edit changes such a name.
func (r *round) declaredInGo(folder string) map[string]bool {
	if r.declared[folder] == nil {
		r.declared[folder] = map[string]bool{}
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if path.Ext(entry.Name()) != ".go" {
				continue
			}
			// A file that we cannot read, the compiler cannot either.
			data, _ := userfile.Read(filepath.Join(folder, entry.Name()))
			if f, err := edit.NewFile(data); err == nil {
				for _, name := range source.PackageNames(f.Text) {
					r.declared[folder][name] = true
				}
			}
		}
	}
	return r.declared[folder]
}

// majorSuffix returns what Go adds to a module's path for a version: "v7" for 7.1.0, and nothing below 2.
func majorSuffix(version string) string {
	major, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	if n, err := strconv.Atoi(major); err != nil || n < 2 {
		return ""
	}
	return "v" + major
}
