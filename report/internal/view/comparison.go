package view

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
)

// A Comparison is a result with its changes sorted into those that a report lists and those that it only counts.
type Comparison struct {
	*diff.Result
	Options Options
	// All holds every change as a reader counts them, Listed those that a changelog shows in its sections, and Upstream
	// those that it sets aside as Kubernetes' own.
	All, Listed, Upstream []*Entry
	// Each change is in exactly one of these counts, and is listed if it is in one of the first four. Possible are
	// those that may touch the user's code, and that a gate lets pass.
	Failing, Accepted, Possible, Rest, Unused, Quiet, SetAside Counts
	// unmerged holds an entry for each change of the result.
	unmerged []*Entry
}

// NewComparison sorts the changes of a result. It leaves the result as it is.
func NewComparison(r *diff.Result, opts Options) *Comparison {
	if opts.Embedded && r.Gate != nil && r.Gate.Passed {
		ungated := *r
		r, ungated.Gate = &ungated, nil
	}
	v := &Comparison{Result: r, Options: opts, unmerged: make([]*Entry, len(r.Changes))}
	failing := FailingIDs(r)
	for i := range r.Changes {
		e := NewEntry(&r.Changes[i])
		e.Fails, v.unmerged[i] = failing[e.ID], e
	}
	v.All = merge(v.unmerged, opts)
	for _, e := range v.All {
		counts := v.countsFor(e)
		counts[e.Category]++
		switch counts {
		case &v.Failing, &v.Accepted, &v.Possible, &v.Rest:
			v.Listed = append(v.Listed, e)
		case &v.SetAside:
			v.Upstream = append(v.Upstream, e)
		}
	}
	return v
}

// Itemized returns the changes for the formats that CI reads: each with its own ID, and none set aside.
func (v *Comparison) Itemized() []*Entry {
	return slices.DeleteFunc(slices.Clone(v.unmerged), func(e *Entry) bool {
		counts := v.countsFor(e)
		return counts == &v.Unused || counts == &v.Quiet
	})
}

// Breaks counts the breaking changes, whatever the gate made of them.
func (v *Comparison) Breaks() int {
	return v.Failing[Breaking] + v.Accepted[Breaking] + v.Possible[Breaking] + v.Rest[Breaking] + v.Unused[Breaking]
}

func (v *Comparison) countsFor(e *Entry) *Counts {
	switch {
	case e.Fails:
		return &v.Failing
	case e.Impact == diff.Unused, e.isHarmlessUse():
		return &v.Unused
	case v.IsQuiet(e):
		return &v.Quiet
	case e.IsUpstream():
		return &v.SetAside
	case e.Accepted != nil:
		return &v.Accepted
	case e.Impact == diff.Maybe && v.Gated():
		return &v.Possible
	default:
		return &v.Rest
	}
}

// IsQuiet reports whether e is an edit to a docstring that the reader did not ask to see.
func (v *Comparison) IsQuiet(e *Entry) bool {
	return e.Level == diff.Docs && !e.Fails && !v.Options.AllDocs && (v.Options.NoDocs || !e.Tag.Notable())
}

// Gated reports whether the result was judged by a gate that can fail.
func (v *Comparison) Gated() bool { return v.Gate != nil && v.Gate.FailOn != diff.FailOnNever }

// Failed reports whether the gate failed.
func (v *Comparison) Failed() bool { return v.Gate != nil && !v.Gate.Passed }

// FailingIDs returns the set of changes that fail the gate.
func FailingIDs(r *diff.Result) map[string]bool {
	if r.Gate == nil {
		return nil
	}
	ids := make(map[string]bool, len(r.Gate.Failing))
	for _, id := range r.Gate.Failing {
		ids[id] = true
	}
	return ids
}

// Headline returns the changes that the headline counts.
func (v *Comparison) Headline() Counts {
	switch {
	case v.Failed():
		return v.Failing
	case v.Gated():
		return Counts{}
	default:
		return Counts{Breaking: v.Rest[Breaking]}
	}
}

// ChangesAPI reports whether anything but docstrings changed.
func (v *Comparison) ChangesAPI() bool {
	return slices.ContainsFunc(v.All, func(e *Entry) bool { return e.Level > diff.Docs })
}

// OnPage returns the changes that the HTML page holds. It has room for those that a changelog only counts.
func (v *Comparison) OnPage() []*Entry {
	if !v.Options.NoDocs {
		return v.All
	}
	return slices.DeleteFunc(slices.Clone(v.All), v.IsQuiet)
}

// isHarmlessUse reports whether the user's code touches a change that asks nothing of it and alters nothing in it. A new
// default does alter the code that leaves its field out.
func (e *Entry) isHarmlessUse() bool {
	return e.Impact != "" && e.Level == diff.Compatible && e.Category != Deprecation &&
		!slices.ContainsFunc(e.Uses, func(u diff.Use) bool { return u.Omitted })
}
