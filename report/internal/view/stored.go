package view

import (
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

// withFindings returns a copy of a change that was decoded from JSON, with as much of its findings as its subjects
// tell. JSON holds a subject only as text, and this file is the one place where reports read that text.
func withFindings(stored *diff.Change) *diff.Change {
	c := *stored
	for _, subject := range append([]string{c.Subject}, c.Also...) {
		p := StoredPlace(subject)
		c.Findings = append(c.Findings, diff.Finding{Subject: subject, Owner: p.Owner, Path: p.Path})
	}
	if c.Rule == diff.Deprecated && len(c.Values) == 0 && strings.Contains(c.Message, "`") {
		// The message quotes the start of the notice, and New is all of it.
		c.Statement.Notice = c.New
	}
	lead := &c.Findings[0]
	lead.SuccessorPlace.Owner, lead.PromotedFrom = StoredPlace(c.Successor).Owner, StoredPlace(c.PromotedFrom).Owner
	if path := StoredPlace(c.Successor).Path; path != "" {
		lead.SuccessorPlace.Steps = []diff.Step{{In: model.Object, Name: path}}
	}
	lead.ReachingKinds = lists.Map(c.ReachedFrom, func(kind string) model.Name { return StoredPlace(kind).Owner })
	return &c
}

// StoredPlace takes apart a subject from stored JSON. One with no group is left whole, because nothing tells the field
// "name" of the type Pet from the path "Pet.name" in a JSON Schema.
func StoredPlace(subject string) Place {
	group, rest, ok := strings.Cut(subject, ":")
	if !ok || strings.Contains(group, " ") {
		return Place{Owner: model.Name{Name: subject}}
	}
	kind, path, _ := strings.Cut(rest, ".")
	return Place{Owner: model.Name{Group: group, Name: kind}, Path: path}
}
