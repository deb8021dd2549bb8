package report

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// envelope is the JSON form of a bump or a history.
type envelope struct {
	SchemaVersion int `json:"schemaVersion"`
	Document
}

// published returns a copy of the document as JSON and templates show it: a result, or else an envelope.
func published(doc *Document, opts Options) any {
	all := envelope{diff.SchemaVersion, *doc}
	all.Comparisons = make([]*diff.Result, len(doc.Comparisons))
	for i, original := range doc.Comparisons {
		r := *original
		r.SchemaVersion = diff.SchemaVersion
		if opts.Docs == DocsNone {
			failing := view.FailingIDs(&r)
			r.Changes = slices.DeleteFunc(slices.Clone(r.Changes), func(c diff.Change) bool {
				return c.Level == diff.Docs && !failing[c.ID]
			})
		}
		if r.Changes == nil {
			r.Changes = []diff.Change{}
		}
		if doc.single() {
			r.Notes = slices.Concat(r.Notes, doc.Notes)
			return &r
		}
		all.Comparisons[i] = &r
	}
	return all
}
