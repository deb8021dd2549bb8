package policy

import (
	"fmt"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
)

// Select keeps the changes that Include and Exclude leave, and gives each the level that the policy sets for its rule.
// A fold is included whole, and excluded member by member.
func (p *Policy) Select(r *diff.Result) {
	if len(p.Include)+len(p.Exclude)+len(p.Levels) == 0 {
		return
	}
	include, exclude := NewGlobs(p.Include...), NewGlobs(p.Exclude...)
	var kept []diff.Change
	for i := range r.Changes {
		excluded, c := r.Changes[i].Split(exclude.covers)
		if excluded == nil {
			c = &r.Changes[i]
		}
		if c == nil || len(p.Include) > 0 && !touches(c, include) {
			if r.Changes[i].Level > diff.Docs {
				r.Filtered++
			}
			continue
		}
		if level, ok := p.levelOf(c); ok {
			c.SetLevel(level)
		}
		kept = append(kept, *c)
	}
	if len(kept) == 0 && len(r.Changes) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("The include and exclude patterns leave out every change (%d in all).", len(r.Changes)))
	}
	r.SetChanges(kept)
}

// KeepLevels gives back the policy's level to the changes that the user's code has raised.
func (p *Policy) KeepLevels(r *diff.Result) {
	if len(p.Levels) == 0 {
		return
	}
	for i := range r.Changes {
		if level, ok := p.levelOf(&r.Changes[i]); ok {
			r.Changes[i].SetLevel(level)
		}
	}
	r.SetChanges(r.Changes)
}

// touches reports whether a change is to a matching subject, to a field of one, or to a type that one reaches.
func touches(c *diff.Change, g Globs) bool {
	for i := range c.Findings {
		if f := &c.Findings[i]; g.covers(f) || g.coversOwner(f) {
			return true
		}
	}
	// A kind that was left off a cut list may match, and a break must not pass for that.
	return c.ReachedFromCut || slices.ContainsFunc(c.ReachedFrom, g.Match)
}
