package report

import (
	"errors"
	"fmt"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// Document is what a report is about: one comparison, a dependency bump or a history.
type Document struct {
	// Comparisons holds exactly one result unless Bump or History is set. A bump has one for each package that was
	// compared, and a history one for each step, the newest first.
	Comparisons []*diff.Result `json:"comparisons"`
	// Bump is set if the comparisons are of dependencies that moved together.
	Bump *Bump `json:"bump,omitempty"`
	// History is set if the comparisons are successive steps of one API.
	History *History `json:"history,omitempty"`
	// Notes are sentences about the run as a whole, such as that a policy entry has expired. They have the form of
	// [diff.Change.Message].
	Notes []string `json:"notes,omitempty"`
	// Strict says that whatever was not examined makes the run incomplete.
	Strict bool `json:"-"`
}

// Bump lists the dependencies that moved and were not compared.
type Bump struct {
	// NotChecked are the packages that have nothing to compare. They pass.
	NotChecked []Package `json:"notChecked,omitempty"`
	// Failed are the packages that could not be fetched or read.
	Failed []Package `json:"failed,omitempty"`
	// Unexamined lists what moved and may have an API, and belongs to no comparison. Each comparison has its own list.
	Unexamined []model.Unexamined `json:"unexamined,omitempty"`
}

// Package is a dependency that was not compared.
type Package struct {
	Name string `json:"name"`
	// Old and New are its versions, or the ranges that stand in for them. Either may be empty.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Origin is the line that pins it.
	Origin model.Location `json:"origin,omitzero"`
	// Reason says why it was not compared and, for a failure, what to do. It is plain text, such as that of an error.
	Reason string `json:"reason"`
}

// single reports whether the document is one comparison.
func (d *Document) single() bool { return d.Bump == nil && d.History == nil }

func (d *Document) validate() error {
	switch {
	case d == nil || slices.Contains(d.Comparisons, nil):
		return errors.New("report: no result to write")
	case d.Bump != nil && d.History != nil:
		return errors.New("report: a document is a bump or a history, not both")
	case d.single() && len(d.Comparisons) != 1:
		return fmt.Errorf("report: %d comparisons in a document that is neither a bump nor a history", len(d.Comparisons))
	case d.History != nil && len(d.History.Releases) != len(d.Comparisons)+1:
		return fmt.Errorf("report: a history of %d releases has %d steps", len(d.History.Releases), len(d.Comparisons))
	case d.History != nil && slices.ContainsFunc(d.History.Kinds, func(p Presence) bool { return len(p.In) != len(d.History.Releases) }):
		return errors.New("report: the presence of a kind is not given for each release")
	}
	return nil
}

// view prepares the document for every format but JSON, which shows it as it is.
func (d *Document) view(opts Options) *view.Report {
	choice := view.Options{AllDocs: opts.Docs == DocsAll, NoDocs: opts.Docs == DocsNone, Embedded: opts.Embedded, Strict: d.Strict}
	v := &view.Report{Notes: d.Notes, Strict: d.Strict}
	for _, r := range d.Comparisons {
		v.Comparisons = append(v.Comparisons, view.NewComparison(r, choice))
	}
	if d.History != nil {
		v.History = d.History.view()
	}
	if d.Bump != nil {
		convert := func(p Package) view.Package { return view.Package(p) }
		v.Bump = &view.Bump{NotChecked: lists.Map(d.Bump.NotChecked, convert), Failed: lists.Map(d.Bump.Failed, convert), Unexamined: d.Bump.Unexamined}
	}
	return v
}
