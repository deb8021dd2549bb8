package history

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// Result is what a run found.
type Result struct {
	// Releases labels the releases, the oldest first.
	Releases []string
	// Steps has one element fewer than Releases, in the same order.
	Steps []Step
	// Lives has one element for each of [Run.Subjects].
	Lives []Life
	// Served says for each kind, twins aside, which of the releases serve it.
	Served map[model.Name][]bool
	// Formerly holds the earlier names of those that were renamed.
	Formerly map[model.Name][]model.Name
	// Upgrade is nil unless the steps were held against a user's code.
	Upgrade *Upgrade
}

// Step is the comparison that leads to a release.
type Step struct {
	*diff.Result
	Release string
	// Unannounced are the kinds that the step removes although the release before it did not deprecate them.
	Unannounced []model.Name
}

// Life is what happened to one subject, in order of release.
type Life struct {
	Subject string
	Events  []Event
}

// Event is a change to a subject, and the member of the change that concerns it.
type Event struct {
	Release string
	Change  *diff.Change
	Finding *diff.Finding
}

// Upgrade says how far a user's code can move from the oldest release.
type Upgrade struct {
	// Newest is the newest release that does not break the code, and FirstBreaking the next, if there is one.
	Newest, FirstBreaking string
}
