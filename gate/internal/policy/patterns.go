package policy

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// Includes keeps track of the include patterns of one run that name nothing. A mistyped one would turn the gate off.
type Includes struct {
	// ByPackage says that the releases are of different packages, as in a bump.
	ByPackage bool

	patterns []*include
	// packages are those that were compared, in order. Without ByPackage there is one, which has no name.
	packages []string
}

type include struct {
	text  string
	globs Globs
	// found holds the packages in which the pattern names something.
	found map[string]bool
	// nearest is the subject that takes the fewest edits to reach, and distance their number.
	nearest  string
	distance int
}

// NewIncludes starts a run. If widen is set, it gives the globs that a pattern stands for.
func NewIncludes(patterns []string, widen func(...string) []string) *Includes {
	in := &Includes{}
	for _, text := range patterns {
		globs := []string{text}
		if widen != nil {
			globs = widen(text)
		}
		in.patterns = append(in.patterns, &include{text: text, globs: NewGlobs(globs...), found: map[string]bool{}})
	}
	return in
}

// Observe looks for each pattern in two releases of a package. One that matches a change needs no search.
func (in *Includes) Observe(pkg string, r *diff.Result, before, after *model.API) {
	if !in.ByPackage {
		pkg = ""
	}
	if !slices.Contains(in.packages, pkg) {
		in.packages = append(in.packages, pkg)
	}
	for _, p := range in.patterns {
		for i := 0; i < len(r.Changes) && !p.found[pkg]; i++ {
			p.found[pkg] = touches(&r.Changes[i], p.globs)
		}
		p.found[pkg] = p.found[pkg] || p.search(diff.Subjects(after)) || p.search(diff.Subjects(before))
	}
}

func (p *include) search(subjects iter.Seq[string]) bool {
	word := strings.ToLower(strings.ReplaceAll(p.text, "*", ""))
	for subject := range subjects {
		if p.globs.Match(subject) {
			return true
		}
		for _, part := range likeParts(subject, p.text) {
			// The difference in length alone takes that many edits, which rules out nearly all.
			if p.nearest != "" && max(len(part)-len(word), len(word)-len(part)) > p.distance {
				continue
			}
			d := levenshtein.ComputeDistance(word, strings.ToLower(part))
			if p.nearest == "" || d < p.distance || d == p.distance && len(subject) < len(p.nearest) {
				p.nearest, p.distance = subject, d
			}
		}
	}
	return false
}

// likeParts returns what a pattern may have been meant to spell of a subject: all of it, all but its group, or as much of
// either end as a "*" leaves.
func likeParts(subject, pattern string) []string {
	parts := []string{subject, subject[strings.IndexByte(subject, ':')+1:]}
	n := min(len(pattern)-strings.Count(pattern, "*"), len(subject))
	if strings.HasSuffix(pattern, "*") {
		parts = append(parts, subject[:n])
	}
	if strings.HasPrefix(pattern, "*") {
		parts = append(parts, subject[len(subject)-n:])
	}
	return parts
}

func (p *include) namesNothing() bool {
	for _, found := range p.found {
		if found {
			return false
		}
	}
	return true
}

// isSlip reports whether a pattern is so near to a subject that it was hardly meant for another package.
func (p *include) isSlip() bool { return p.distance <= min(2, len(p.text)/2) }

// Err is the error if no pattern names anything, so that every change would be left out. The patterns of a bump may be
// for packages that did not move, so there one of them must also look mistyped.
func (in *Includes) Err() error {
	if len(in.packages) == 0 || slices.ContainsFunc(in.patterns, func(p *include) bool { return !p.namesNothing() }) {
		return nil
	}
	for _, p := range in.patterns {
		if !in.ByPackage || p.isSlip() {
			return fmt.Errorf("the include pattern %q names nothing in the releases, so every change would be left out: did you mean %q?", p.text, p.nearest)
		}
	}
	return nil
}

// Notes points out the patterns that name nothing: anywhere, or else in one package of a bump.
func (in *Includes) Notes() []string {
	var notes []string
	for _, p := range in.patterns {
		missing := slices.DeleteFunc(slices.Clone(in.packages), func(pkg string) bool { return p.found[pkg] })
		if len(missing) == 0 {
			continue
		}
		where := "the releases"
		if in.ByPackage {
			for i, pkg := range missing {
				missing[i] = english.Code(pkg)
			}
			where = strings.Join(missing, ", ")
		}
		note := "The include pattern " + english.Code(p.text) + " names nothing in " + where + "."
		if p.namesNothing() && (!in.ByPackage || p.isSlip()) {
			note += " Did you mean " + english.Code(p.nearest) + "?"
		}
		notes = append(notes, note)
	}
	return notes
}
