package view

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

// merge joins the changes that a reader counts as one. JSON and the formats for CI keep them apart, because each has an
// ID that a script may hold and a line that an annotation points at.
func merge(entries []*Entry, opts Options) []*Entry {
	entries = mergeBy(entries, upstreamKey, join)
	entries = mergeBy(entries, sameEditKey, join)
	entries = mergeBy(entries, absentStatusKey, join)
	entries = mergeBy(entries, limitsKey, joinLimits)
	if !opts.AllDocs && !opts.NoDocs {
		entries = absorbNotableEdits(entries)
	}
	entries = mergeBy(entries, samePathsKey, join)
	entries = mergeBy(entries, sameKindKey, join)
	return absorbStatusFields(entries)
}

// outcome is what the policy and the user's code made of a change. Changes are merged only if it is the same.
type outcome struct {
	accepted   bool
	acceptance diff.Acceptance
	impact     diff.Impact
}

func (e *Entry) outcome() outcome {
	o := outcome{impact: e.Impact}
	if e.Accepted != nil {
		o.accepted, o.acceptance = true, *e.Accepted
	}
	return o
}

// mergeBy joins the entries that have the same key. An entry with no key, or with uses of its own to show, stays alone.
func mergeBy[K comparable](entries []*Entry, key func(*Entry) (K, bool), join func([]*Entry) *Entry) []*Entry {
	type fullKey struct {
		key K
		outcome
	}
	index := map[fullKey]int{}
	groups := make([][]*Entry, 0, len(entries))
	for i, e := range entries {
		if k, ok := key(e); ok && len(e.Uses) == 0 {
			if at, seen := index[fullKey{k, e.outcome()}]; seen {
				groups[at] = append(groups[at], e)
				continue
			}
			index[fullKey{k, e.outcome()}] = len(groups)
		}
		groups = append(groups, entries[i:i+1:i+1])
	}
	return lists.Map(groups, func(group []*Entry) *Entry {
		if len(group) == 1 {
			return group[0]
		}
		return join(group)
	})
}

// join returns one entry with the places of all. It reads as the first, which is the worst, since results are ordered
// by level.
func join(entries []*Entry) *Entry {
	joined, change := *entries[0], *entries[0].Change
	joined.Change, joined.parts, change.Findings = &change, nil, nil
	for _, e := range entries {
		joined.parts = append(joined.parts, e.Parts()...)
		joined.Fails = joined.Fails || e.Fails
		change.Findings = append(change.Findings, e.Findings...)
		change.Stability = max(change.Stability, e.Stability)
		if e.Upstream == "" {
			change.Upstream = ""
		}
	}
	return &joined
}

func joinLimits(entries []*Entry) *Entry {
	joined := join(entries)
	joined.Limits = entries
	return joined
}
