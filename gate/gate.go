// Package gate does all that the schemadiff command does, for a Go program: it loads releases, compares them, applies a
// project's policy, holds the changes against the project's own code, and gives a verdict.
//
// Start from [LoadPolicy], put the policy in [Options], and call [Check], [Bump] or [History]. Each returns an [Outcome],
// whose document package report renders in any format.
package gate

import (
	"errors"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

// Options adjust a run. The zero value fails on every breaking change.
type Options struct {
	Policy Policy
	// Loader says how releases are fetched. Its Stdin also serves the path "-" of [Policy.Uses], and its Repository is
	// the one that [Bump] examines.
	Loader loader.Options
	// Accept, if set, is the reason with which the changes that fail the gate are added to the policy's file. The
	// outcome is then that of the next run.
	Accept string
}

// Release names one input.
type Release struct {
	// Locator says where the release is, as for [loader.Load].
	Locator string
	// Version, if set, replaces the version that the input states.
	Version string
}

// Outcome is what a run found.
type Outcome struct {
	// Document is what to report.
	Document *report.Document
	// Accepted counts the entries that [Options.Accept] added to the policy's file.
	Accepted int
}

// Status is the verdict on a whole run. Its value is the command's exit code.
type Status int

// The verdicts.
const (
	// Passed says that no change fails the gate.
	Passed Status = 0
	// Failed says that a change does.
	Failed Status = 1
	// Incomplete says that something which had to be compared could not be, whatever became of the rest. Under
	// [Policy.Strict], that is anything which was not examined.
	Incomplete Status = 2
)

// Status sums up the outcome.
func (o *Outcome) Status() Status {
	switch doc := o.Document; {
	case doc.Bump != nil && len(doc.Bump.Failed) > 0, doc.Strict && len(o.Unexamined()) > 0:
		return Incomplete
	case slices.ContainsFunc(doc.Comparisons, func(r *diff.Result) bool { return !r.Gate.Passed }):
		return Failed
	default:
		return Passed
	}
}

// Unexamined returns all that the verdict does not cover: that of a bump itself, and that of each comparison.
func (o *Outcome) Unexamined() []model.Unexamined {
	var all []model.Unexamined
	if bump := o.Document.Bump; bump != nil {
		all = append(all, bump.Unexamined...)
	}
	for _, r := range o.Document.Comparisons {
		all = append(all, r.Unexamined...)
	}
	return all
}

// ErrUsage matches, by [errors.Is], the error for arguments that make no sense, as opposed to inputs that cannot be
// read.
var ErrUsage = errors.New("wrong arguments")

type usageError string

func (e usageError) Error() string        { return string(e) }
func (e usageError) Is(target error) bool { return target == ErrUsage }
