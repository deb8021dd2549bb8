// Package view sorts the changes of a result for a reader: into sections, and into those that a report lists and those
// that it only counts. It holds the facts that every format asks about, and no sentences.
package view

import (
	"github.com/schemadiff/schemadiff/model"
)

// StepReleases returns the releases that the comparison at an index lies between.
func StepReleases(h *History, i int) (from, to string) {
	last := len(h.Releases) - 1
	return h.Releases[last-i-1], h.Releases[last-i]
}

// A Report is one comparison, a bump or a history. Its fields mean what those of report.Document do.
type Report struct {
	Comparisons []*Comparison
	Bump        *Bump
	History     *History
	Notes       []string
	Strict      bool
}

// Bump lists the dependencies that moved and were not compared.
type Bump struct {
	NotChecked, Failed []Package
	Unexamined         []model.Unexamined
}

// Package is a dependency that was not compared. It has the fields of report.Package, which converts to it.
type Package struct {
	Name     string
	Old, New string
	Origin   model.Location
	Reason   string
}

// Options say what the reader asked to see.
type Options struct {
	// AllDocs lists every edit to a docstring, and NoDocs only those that fail the gate. With neither, the edits that
	// say something about the API are listed.
	AllDocs, NoDocs bool
	// Embedded leaves out what is meant for whoever runs the command, such as hints about flags.
	Embedded bool
	// Strict is that of the report.
	Strict bool
}

// IsSingle reports whether the report is one comparison.
func (r *Report) IsSingle() bool { return r.Bump == nil && r.History == nil }

// Failed returns the dependencies of a bump that could not be fetched or read.
func (r *Report) Failed() []Package {
	if r.Bump == nil {
		return nil
	}
	return r.Bump.Failed
}

// Unexamined returns all that the verdict does not cover: that of a bump itself, and then that of each comparison. What
// has no place of its own is at the line that moved its package.
func (r *Report) Unexamined() []model.Unexamined {
	var all []model.Unexamined
	if r.Bump != nil {
		all = append(all, r.Bump.Unexamined...)
	}
	for _, v := range r.Comparisons {
		for _, u := range v.Unexamined {
			if u.File == "" {
				u.File, u.Line = v.Origin.File, v.Origin.Line
			}
			all = append(all, u)
		}
	}
	return all
}

// NotChecked returns the dependencies of a bump that have nothing to compare.
func (r *Report) NotChecked() []Package {
	if r.Bump == nil {
		return nil
	}
	return r.Bump.NotChecked
}
