package view

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// absorbStatusFields merges a new field "status" into the change that gives its kind the subresource of that name.
func absorbStatusFields(entries []*Entry) []*Entry {
	gained := map[model.Name]int{}
	for i, e := range entries {
		if e.Rule == diff.AttributeChanged && e.Keyword == "subresource" && e.Old == "" && slices.Equal(e.Values, []string{"status"}) {
			for _, owner := range e.Owners() {
				gained[owner] = i
			}
		}
	}
	for i, e := range entries {
		if e.Rule != diff.FieldAdded || e.Path != "status" || e.Level != diff.Compatible || len(e.Uses) > 0 {
			continue
		}
		unexplained := slices.ContainsFunc(e.Owners(), func(owner model.Name) bool {
			at, ok := gained[owner]
			return !ok || entries[at].outcome() != e.outcome() || e.Fails && !entries[at].Fails
		})
		if !unexplained {
			at := gained[e.Owner]
			entries[at], entries[i] = entries[at].absorb(e), nil
		}
	}
	return slices.DeleteFunc(entries, func(e *Entry) bool { return e == nil })
}

// absorbNotableEdits makes a remark of an edit to a docstring, such as a newly stated default, if its field has
// changed in some other way too. The field would otherwise stand under two headings.
func absorbNotableEdits(entries []*Entry) []*Entry {
	plain := func(e *Entry) bool { return len(e.Uses) == 0 && !e.IsSweep() && !e.IsUpstream() }
	edits := map[string][]int{}
	for i, e := range entries {
		if e.Level == diff.Docs && e.Tag.Notable() && !e.Fails && plain(e) {
			edits[e.Subject] = append(edits[e.Subject], i)
		}
	}
	for i, e := range entries {
		if e == nil || e.Level == diff.Docs || e.IsKind() || e.Successor != "" || !plain(e) {
			continue
		}
		for _, at := range edits[e.Subject] {
			if edit := entries[at]; edit != nil && edit.outcome() == e.outcome() && slices.Equal(edit.Subjects(), e.Subjects()) {
				entries[i], entries[at] = entries[i].absorb(edit), nil
				entries[i].Remarks = append(entries[i].Remarks, edit)
			}
		}
	}
	return slices.DeleteFunc(entries, func(e *Entry) bool { return e == nil })
}

// absorb returns a copy of e that also stands for another change, and keeps its own places.
func (e *Entry) absorb(other *Entry) *Entry {
	both := *e
	both.parts = slices.Concat(e.Parts(), other.Parts())
	return &both
}
