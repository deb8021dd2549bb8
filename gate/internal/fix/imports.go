package fix

import (
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// proposeImports moves Go programs to the import path of the new major version. That mends no finding, since the gate
// reads either path as the package, but nothing compiles without it.
func (r *round) proposeImports() {
	from, to := majorSuffix(r.Before.Version), majorSuffix(r.After.Version)
	if from == to || !r.After.Conventions.Generated || r.Before.Version == "" || r.After.Version == "" {
		return
	}
	var parts []part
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
	if len(parts) > 0 {
		r.add(nil, parts...)
	}
}

// majorSuffix returns what Go adds to a module's path for a version: "v7" for 7.1.0, and nothing below 2.
func majorSuffix(version string) string {
	major, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	if n, err := strconv.Atoi(major); err != nil || n < 2 {
		return ""
	}
	return "v" + major
}
