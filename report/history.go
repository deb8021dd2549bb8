package report

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// History holds what only a run of releases can show.
type History struct {
	// Releases labels the releases, the oldest first: by version, or else by the name that the user gave. There is
	// one more of them than there are comparisons.
	Releases []string `json:"releases"`
	// Lives tells what became of the subjects that the user asked about.
	Lives []Life `json:"lives,omitempty"`
	// Unannounced are the kinds that were removed with no deprecation in any earlier release of the history.
	Unannounced []Removal `json:"unannounced,omitempty"`
	// Upgrade is set if the steps were held against a user's code.
	Upgrade *Upgrade `json:"upgrade,omitempty"`
	// Kinds says which releases serve each kind, twins aside. The HTML report draws it.
	Kinds []Presence `json:"-"`
}

// Life is the story of one subject. Where a kind moves from one API version to the next, it is one life.
type Life struct {
	Subject string `json:"subject"`
	// Events are in order of release.
	Events []Event `json:"events"`
}

// Event is one thing that happened to a subject.
type Event struct {
	// Release is the one of [History.Releases] that first shows it.
	Release string `json:"release"`
	// Change is the ID of the change in the step that leads to Release.
	Change string `json:"change"`
	// Subject is where it happened: the subject of the life, a version of it, or a field within it.
	Subject string      `json:"subject"`
	Rule    diff.RuleID `json:"rule"`
	Level   diff.Level  `json:"level"`
	// Message has the form of [diff.Change.Message].
	Message string `json:"message"`
	// Statement is Message as data.
	Statement diff.Statement `json:"-"`
}

// Removal names a kind and the first release that lacks it.
type Removal struct {
	Subject string `json:"subject"`
	Release string `json:"release"`
	// Kind is Subject as data. It is zero in a history that was decoded from JSON.
	Kind model.Name `json:"-"`
}

// Upgrade says how far a user's code can move from the oldest release.
type Upgrade struct {
	// Newest is the newest release that does not break the code. It is the oldest release if the first step does.
	Newest string `json:"newest"`
	// FirstBreaking is the first release that breaks the code, and is empty if none does.
	FirstBreaking string `json:"firstBreaking,omitempty"`
}

// Presence says which releases serve a kind.
type Presence struct {
	Kind model.Name
	// In has one element for each of [History.Releases].
	In []bool
	// Formerly holds its names in earlier releases. An operation has another if a placeholder in its path was renamed.
	Formerly []model.Name
}

func (h *History) view() *view.History {
	return &view.History{
		Releases: h.Releases,
		Lives: lists.Map(h.Lives, func(l Life) view.Life {
			return view.Life{Subject: l.Subject, Events: lists.Map(l.Events, func(e Event) view.Event { return view.Event(e) })}
		}),
		Unannounced: lists.Map(h.Unannounced, Removal.view),
		Upgrade:     (*view.Upgrade)(h.Upgrade),
		Kinds:       lists.Map(h.Kinds, func(p Presence) view.Presence { return view.Presence(p) }),
	}
}

func (r Removal) view() view.Removal {
	if r.Kind.IsZero() {
		r.Kind = view.StoredPlace(r.Subject).Owner
	}
	return view.Removal{Kind: r.Kind, Release: r.Release}
}
