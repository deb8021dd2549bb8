// Package match judges changes against the uses that the readers found in a user's code.
//
// It resolves the uses in both releases, since the code may be written for either. What the code names and sets is
// looked up in the old one, to see what it loses. What it builds is held against the new one, to see if it is valid.
package match

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// Judge returns the changes with their impact and uses, and whether the code uses either release at all. A fold of
// which the code touches only some members becomes two changes.
func Judge(changes []diff.Change, before, after *model.API, target pulumi.Target, set *use.Set) (judged []diff.Change, found bool) {
	watched := watch(changes)
	j := newJudge(before, after, target, set, watched)
	j.objects = admitObjects(changes, j.old, j.new, set.Documents)
	if j.withoutObjects = j; len(j.others) < len(set.Documents) {
		rest := *set
		rest.Documents = j.others
		j.withoutObjects = newJudge(before, after, target, &rest, watched)
	}

	for i := range changes {
		touched, rest := j.split(&changes[i])
		for _, part := range [...]*diff.Change{touched, rest} {
			if part != nil {
				judged = append(judged, *part)
			}
		}
	}
	return judged, j.old.found() || j.new.found()
}

type judge struct {
	old, new *release
	// lost are the places that name a class or a module which only the old release has, by what they went with.
	lostTypes map[*model.Type][]site
	lostKinds map[*model.Kind][]site

	objects
	// withoutObjects judges the rest of the code, for the changes on which admitting the objects has said all.
	withoutObjects *judge
}

func newJudge(before, after *model.API, target pulumi.Target, set *use.Set, watched watchlist) *judge {
	j := &judge{}
	var wg sync.WaitGroup
	wg.Go(func() { j.old = newRelease(before, set, target, watched) })
	j.new = newRelease(after, set, target, watched)
	wg.Wait()
	j.findLostNames(set)
	return j
}

// split returns the members of a change that the code touches, and the rest. Either may be nil.
func (j *judge) split(c *diff.Change) (touched, rest *diff.Change) {
	worst := map[string]diff.Level{}
	for i := range c.Findings {
		f := &c.Findings[i]
		worst[f.Subject] = max(worst[f.Subject], f.Level)
	}
	uses := map[*diff.Finding][]diff.Use{}
	for i := range c.Findings {
		// A field that becomes required breaks as an input and is harmless as an output. Reading that output must not
		// count as a use of the breaking change.
		if f := &c.Findings[i]; f.Level >= diff.Warning || f.Level == worst[f.Subject] || len(j.harms[f]) > 0 {
			if found := j.uses(c, f); len(found) > 0 {
				uses[f], c.Level = found, max(c.Level, f.Level)
			}
		}
	}
	if len(uses) == 0 {
		c.Impact, c.Uses = diff.Unused, nil
		return nil, c
	}

	// The two sides of a subject stay together, unless the one that the code does not touch is the worse.
	reached, top := map[string]diff.Level{}, diff.Docs
	for f := range uses {
		reached[f.Subject], top = max(reached[f.Subject], f.Level), max(top, f.Level)
	}
	touched, rest = c.Split(func(f *diff.Finding) bool {
		level, ok := reached[f.Subject]
		return ok && f.Level <= level
	})
	if rest == nil {
		touched = c
	} else if rest.Impact, rest.Uses = diff.Unused, nil; rest.ID == touched.ID {
		sum := sha256.Sum256([]byte(rest.ID))
		touched.ID = hex.EncodeToString(sum[:len(rest.ID)/2])
	}

	touched.Impact, touched.Uses = diff.Maybe, nil
	for i := range c.Findings {
		f := &c.Findings[i]
		for _, u := range uses[f] {
			if u.Impact == diff.Used && f.Level == top {
				touched.Impact = diff.Used
			}
			if f.Subject != touched.Subject {
				u.Subject = f.Subject
			}
			touched.Uses = append(touched.Uses, u)
		}
	}
	touched.Uses = onePerLine(touched.Uses, j.new.ignores)
	return touched, rest
}

// onePerLine leaves one use for each line, sure ones first, and bounds the rest. Those that a comment accepts come last,
// so that they crowd out no other.
func onePerLine(uses []diff.Use, ignores ignores) []diff.Use {
	rank := func(u diff.Use) int {
		switch {
		case ignores.accepts(u):
			return 2
		case u.Impact == diff.Maybe:
			return 1
		}
		return 0
	}
	byPlace := func(a, b diff.Use) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) }
	byRank := func(a, b diff.Use) int { return cmp.Compare(rank(a), rank(b)) }
	slices.SortStableFunc(uses, func(a, b diff.Use) int { return cmp.Or(byPlace(a, b), byRank(a, b)) })
	var kept []diff.Use
	for _, u := range uses {
		last := len(kept) - 1
		if last < 0 || byPlace(kept[last], u) != 0 {
			kept = append(kept, u)
		} else if kept[last].Impact == u.Impact {
			kept[last].Route = withProjects(kept[last].Route, u.Route)
		}
	}
	slices.SortStableFunc(kept, byRank)
	doubts := 0
	return slices.Clip(slices.DeleteFunc(kept, func(u diff.Use) bool {
		if rank(u) == 1 {
			doubts++
		}
		return rank(u) == 1 && doubts > mostDoubts
	}))
}
