package view

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// History holds what only a run of releases can show. Package report documents its fields, and those of its parts.
type History struct {
	Releases    []string
	Lives       []Life
	Unannounced []Removal
	Upgrade     *Upgrade
	Kinds       []Presence
}

// Life is the story of one subject.
type Life struct {
	Subject string
	Events  []Event
}

// Event is one thing that happened to a subject.
type Event struct {
	Release, Change, Subject string
	Rule                     diff.RuleID
	Level                    diff.Level
	Message                  string
	Statement                diff.Statement
}

// Removal names a kind and the first release that lacks it.
type Removal struct {
	Kind    model.Name
	Release string
}

// Upgrade says how far a user's code can move from the oldest release.
type Upgrade struct{ Newest, FirstBreaking string }

// Presence says which releases serve a kind.
type Presence struct {
	Kind     model.Name
	In       []bool
	Formerly []model.Name
}
