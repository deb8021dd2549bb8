package view

import (
	"slices"
	"strings"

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

// edit is what happened, wherever it did.
type edit struct {
	rule               diff.RuleID
	level              diff.Level
	fails, guessed     bool
	message, successor string
	// before and after are the docstrings of an edit to one. Its message does not tell two edits apart.
	before, after string
}

func (e *Entry) edit() edit {
	key := edit{rule: e.Rule, level: e.Level, fails: e.Fails, guessed: e.Guessed, message: e.Message, successor: lastField(e.SuccessorPath())}
	if e.Rule == diff.DocChanged && !e.Tag.Notable() {
		key.before, key.after = e.Old, e.New
	}
	return key
}

type namedEdit struct {
	edit
	field, kinds string
}

// upstreamKey joins the same edit to one field of Kubernetes', wherever it is embedded.
func upstreamKey(e *Entry) (namedEdit, bool) {
	return namedEdit{edit: e.edit(), field: e.Upstream}, e.IsUpstream()
}

// sameEditKey joins the same edit to fields of one name in one kind, such as `spec.forProvider.tags` and
// `status.atProvider.tags`. The kind may be in several versions, and in twin groups that start alike, such as
// sql.example.com and sql.m.example.com.
func sameEditKey(e *Entry) (namedEdit, bool) {
	if !e.isNested() || e.IsUpstream() {
		return namedEdit{}, false
	}
	return namedEdit{e.edit(), lastField(e.Path), strings.Join(e.kindFamilies(), " ")}, true
}

// absentStatusKey joins the fields of a status that may now be absent. One edit to a project's markers does that to all.
func absentStatusKey(e *Entry) (edit, bool) { return e.edit(), e.IsAbsentStatus() }

// valueLimits are the keywords that together say which values a field takes. A CEL rule is a change of its own.
var valueLimits = []string{
	"format", "pattern", "minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems",
	"minProperties", "maxProperties",
}

// IsRange reports whether a change is to a lower and an upper bound at once. Its keyword is then a word of ours.
func (e *Entry) IsRange() bool {
	return slices.Contains([]string{"range", "length", "item count", "key count"}, e.Keyword)
}

// limitsKey joins the edits to the limits of one field: a pattern that takes the place of a minimum length is one
// change to a reader.
func limitsKey(e *Entry) (string, bool) {
	isConstraint := e.Rule == diff.ConstraintTightened || e.Rule == diff.ConstraintLoosened || e.Rule == diff.ConstraintChanged
	if !isConstraint || !slices.Contains(valueLimits, e.Keyword) && !e.IsRange() {
		return "", false
	}
	return strings.Join(e.Subjects(), "\x00"), true
}

func joinLimits(entries []*Entry) *Entry {
	joined := join(entries)
	joined.Limits = entries
	return joined
}
