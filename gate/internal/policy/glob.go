package policy

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
)

// Globs is a set of patterns in which only "*" is special: it matches any run of characters.
type Globs struct {
	// exact keeps a long list of plain subjects, as --accept writes for a sweep, from costing quadratic time.
	exact    map[string]bool
	patterns [][]string
}

// NewGlobs compiles patterns.
func NewGlobs(patterns ...string) Globs {
	g := Globs{exact: map[string]bool{}}
	for _, pattern := range patterns {
		if strings.Contains(pattern, "*") {
			g.patterns = append(g.patterns, strings.Split(pattern, "*"))
		} else {
			g.exact[pattern] = true
		}
	}
	return g
}

// Match reports whether any of the patterns matches all of text.
func (g Globs) Match(text string) bool {
	return g.exact[text] || slices.ContainsFunc(g.patterns, func(literals []string) bool {
		rest, ok := strings.CutPrefix(text, literals[0])
		for _, literal := range literals[1 : len(literals)-1] {
			if ok {
				_, rest, ok = strings.Cut(rest, literal)
			}
		}
		return ok && strings.HasSuffix(rest, literals[len(literals)-1])
	})
}

// covers reports whether any of the patterns matches the subject of a finding, by any of its names.
func (g Globs) covers(f *diff.Finding) bool {
	return g.Match(f.Subject) || slices.ContainsFunc(f.Aliases, func(a diff.Alias) bool { return g.Match(a.Subject) })
}

// coversOwner is the same for the kind or type that the subject starts with.
func (g Globs) coversOwner(f *diff.Finding) bool {
	return g.Match(f.Owner.String()) ||
		slices.ContainsFunc(f.Aliases, func(a diff.Alias) bool { return !a.Owner.IsZero() && g.Match(a.Owner.String()) })
}

// MatchPackage reports whether any of the patterns matches the name of a package. As in Python, case does not matter,
// and "-", "_" and "." are alike: a wheel and its lockfile may spell one name differently.
func MatchPackage(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return NewGlobs(lockfile.NormalizePython(pattern)).Match(lockfile.NormalizePython(name))
	})
}
