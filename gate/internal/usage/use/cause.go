package use

import (
	"sync/atomic"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// Cause is the place where a reader lost sight of a value, and why.
type Cause struct {
	At  model.Location
	Why Why
	// Name is that of the function, the variable or the setting at fault, if it has one.
	Name string
}

// Why is a reason for which a value cannot be followed.
type Why uint8

// The reasons.
const (
	// NotFollowed is an operation that the reader has no rule for.
	NotFollowed Why = iota
	// Library is code that was not read, and Provider the SDK of another provider.
	Library
	Provider
	// Configured is a setting of the stack or the environment.
	Configured
	// Computed is a scalar that is worked out when the program runs.
	Computed
	// NoCaller is a function that nothing in the code calls, and Callback one that is given to a resource.
	NoCaller
	Callback
	// Published is a value that is serialized, or is an output of the stack.
	Published
	// Reflection picks a part by a name that is not known, and ComputedImport a module.
	Reflection
	ComputedImport
	// Unassigned is a variable or an attribute that is read before any assignment was seen.
	Unassigned
	// Late is a callback whose result depends on when it runs.
	Late
	// Transformed is what a transformation is told of a resource, beside its type and inputs.
	Transformed
	// Bounded is a value past the bounds on recursion, cost and size.
	Bounded
)

// Caller is a call of one of the program's own functions, and the calls that led to it.
type Caller struct {
	At     model.Location
	Parent *Caller
}

// Ignore is a comment that accepts the uses on a line.
type Ignore struct {
	// At is the comment, and Line the line of the same file that it is for.
	At     model.Location
	Line   int
	Reason string
	// Relevant says that its file uses a package that was compared, and Matched that it has accepted a use.
	Relevant, Matched atomic.Bool
}

// Covering returns the comment that accepts a use, or nil. It may be for the use's line, or for that of its cause.
func Covering(ignores map[model.Location]*Ignore, u diff.Use) *Ignore {
	ignore := ignores[model.Location{File: u.File, Line: u.Line}]
	if ignore == nil && u.Cause != nil {
		return ignores[model.Location{File: u.Cause.File, Line: u.Cause.Line}]
	}
	return ignore
}
