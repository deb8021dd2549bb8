package view

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

// Each key in this file is equal for some changes that a reader counts as one.

// edit is what happened, wherever it did.
type edit struct {
	rule                       diff.RuleID
	level                      diff.Level
	fails, guessed, wholeGroup bool
	message, successor         string
	// notice is that of a deprecation, of which the message has only the start.
	notice string
	// before and after are the docstrings of an edit to one. Its message does not tell two edits apart.
	before, after string
}

func (e *Entry) edit() edit {
	key := edit{rule: e.Rule, level: e.Level, fails: e.Fails, guessed: e.Guessed, message: e.Message, successor: lastField(e.SuccessorPath())}
	key.notice, key.wholeGroup = e.Statement.Notice, e.WholeGroup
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

// samePathsKey joins the same edit at the same paths in the kinds of one group, which a list names on one line.
func samePathsKey(e *Entry) (namedEdit, bool) {
	if !e.isNested() || e.IsUpstream() || e.IsSweep() {
		return namedEdit{}, false
	}
	key := namedEdit{
		edit:  e.edit(),
		field: sortedSet(lists.Map(e.Findings, func(f diff.Finding) string { return PathKey(f.Path) })),
		kinds: sortedSet(lists.Map(e.Owners(), func(owner model.Name) string { return GroupFamily(owner.Group) })),
	}
	// By now an entry may stand for several edits.
	key.message = sortedSet(lists.Map(e.Parts(), func(part *Entry) string { return part.Message }))
	return key, true
}

// sortedSet returns a key for some strings, whatever their order. It reuses the slice.
func sortedSet(all []string) string {
	slices.Sort(all)
	return strings.Join(slices.Compact(all), "\x00")
}

// sameKindKey joins a kind that comes or goes in several versions or twin groups, if there is no more to say of it.
func sameKindKey(e *Entry) (namedEdit, bool) {
	if _, version := e.Owner.SplitVersion(); !e.IsKind() || version == "" || !e.Counterpart().IsZero() {
		return namedEdit{}, false
	}
	return namedEdit{edit: e.edit(), kinds: GroupFamily(e.Owner.Group) + ":" + e.Owner.Name}, true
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
