package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/history"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

// historyDocument puts what a history found into the form that is reported and stored.
func historyDocument(result *history.Result) *report.Document {
	h := &report.History{Releases: result.Releases, Upgrade: (*report.Upgrade)(result.Upgrade)}
	doc := &report.Document{History: h}
	for _, step := range result.Steps {
		doc.Comparisons = append(doc.Comparisons, step.Result)
		for _, kind := range step.Unannounced {
			h.Unannounced = append(h.Unannounced, report.Removal{Subject: kind.String(), Kind: kind, Release: step.Release})
		}
	}
	slices.Reverse(doc.Comparisons)
	for _, life := range result.Lives {
		events := make([]report.Event, len(life.Events))
		for i, e := range life.Events {
			events[i] = reportedEvent(e)
		}
		h.Lives = append(h.Lives, report.Life{Subject: life.Subject, Events: events})
	}
	byName := func(a, b model.Name) int { return strings.Compare(a.String(), b.String()) }
	for _, kind := range slices.SortedFunc(maps.Keys(result.Served), byName) {
		h.Kinds = append(h.Kinds, report.Presence{Kind: kind, In: result.Served[kind], Formerly: result.Formerly[kind]})
	}
	return doc
}

func reportedEvent(e history.Event) report.Event {
	c := e.Change
	event := report.Event{
		Release: e.Release, Change: c.ID, Subject: e.Finding.Subject, Rule: c.Rule, Level: c.Level,
		Message: c.Message, Statement: c.Statement,
	}
	if c.PromotedFrom != "" {
		how := ", as a promotion from " + c.Findings[0].PromotedFrom.Stability().String() + " to " + e.Finding.Stability.String() + "."
		event.Message, event.Statement = "Added"+how, diff.Statement{One: "is added" + how, Many: "are added" + how}
	}
	return event
}
