package outline

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// kinds lists added or removed kinds by group. A whole group that comes or goes is said once.
func (l lister) kinds(entries []*view.Entry) (items []*Node) {
	type key struct {
		groups, message string
		whole           bool
	}
	for _, group := range lists.GroupBy(entries, func(e *view.Entry) key { return key{strings.Join(groupsOf(e), " "), e.Message, e.WholeGroup} }) {
		if group[0].WholeGroup && group[0].Owner.Group != "" {
			items = append(items, l.wholeGroup(group))
			continue
		}
		for _, batch := range l.batches(group) {
			lead := batch[0]
			who := l.kindNames(batch)
			if !l.Terminal {
				who = phrase.Sentences(wording.Groups("", groupsOf(lead)), who)
			}
			text := withDestination(wording.WhatHappened(lead).About(who, len(batch)), batch)
			if l.Terminal {
				text = phrase.Sentences(text, wording.OtherPlaces(lead))
			}
			items = append(items, l.kindItem(text, batch))
		}
	}
	return items
}

// groupsOf returns the versions and twin groups in which a kind comes or goes.
func groupsOf(e *view.Entry) []string {
	return lists.Distinct(lists.Map(e.Places(), func(p view.Place) string { return p.Owner.Group }))
}

func (l lister) wholeGroup(entries []*view.Entry) *Node {
	lead := entries[0]
	groups := groupsOf(lead)
	event := wording.WhatHappened(lead).About(wording.Groups("", groups), len(groups))
	batches := l.batches(entries)
	if len(batches) == 1 && !l.Terminal {
		return l.kindItem(withDestination(phrase.Extend(event, ": %s.", english.Plural(len(groups), "Its", "Their")+" kinds: %s.", l.kindNames(entries)), entries), entries)
	}
	shared := lead.KeepsName() && len(entries) > 1 &&
		!slices.ContainsFunc(entries, func(e *view.Entry) bool { return e.Destination() != lead.Destination() })
	if shared {
		event = phrase.Format("%s Its kinds %s", event, movePredicate(entries))
	}
	n := Item(event)
	n.Children = lists.Map(batches, func(batch []*view.Entry) *Node {
		names := l.kindNames(batch)
		switch {
		case shared || batch[0].Destination() == "":
			return l.kindItem(names, batch)
		case batch[0].KeepsName():
			return l.kindItem(phrase.Sentences(names, movePredicate(batch)), batch)
		default:
			return l.kindItem(withDestination(names.Append("."), batch), batch)
		}
	})
	return n
}

// batches gathers the kinds of one group that can share a line.
func (l lister) batches(entries []*view.Entry) [][]*view.Entry {
	return lists.GroupBy(entries, func(e *view.Entry) [3]string {
		if l.Terminal || e.Owner.Group == "" {
			return [3]string{e.Subject}
		}
		return [3]string{e.Destination(), l.gateRemark(e).String(), migrationKey(e)}
	})
}

func (l lister) kindNames(batch []*view.Entry) phrase.Phrase {
	lead := batch[0]
	if l.Terminal || lead.Owner.Group == "" {
		return wording.FullSubject(lead)
	}
	// Whoever has to edit a use of a twin needs its name, and whoever reads of an addition does not.
	suffixes := twinSuffixes(batch)
	if lead.Rule == diff.KindRemoved || len(suffixes) == 0 {
		return phrase.List(lists.Map(batch, func(e *view.Entry) phrase.Phrase {
			return phrase.WithRemark(phrase.Name(e.Owner.Name), wording.Twins(e))
		}))
	}
	return phrase.WithRemark(phrase.List(lists.Map(batch, func(e *view.Entry) phrase.Phrase { return phrase.Name(e.Owner.Name) })),
		phrase.Format(english.Plural(len(batch)*len(suffixes), "with its %s variant", "with %s variants"), phrase.List(lists.Map(suffixes, phrase.Name))))
}

// twinSuffixes returns what the names of the kinds' twins add to their own, or nil if that does not describe them.
func twinSuffixes(kinds []*view.Entry) (suffixes []string) {
	for _, e := range kinds {
		for _, twin := range e.TwinNames() {
			suffix, ok := strings.CutPrefix(twin, e.Owner.Name)
			if !ok {
				return nil
			}
			suffixes = append(suffixes, suffix)
		}
	}
	slices.Sort(suffixes)
	return slices.Compact(suffixes)
}

// withDestination follows a sentence about kinds with one destination with where they go, or where they come from.
func withDestination(sentence phrase.Phrase, batch []*view.Entry) phrase.Phrase {
	if lead := batch[0]; !lead.KeepsName() {
		return phrase.Sentences(wording.WithSuccessor(lead, sentence), wording.Promotion(lead))
	}
	return phrase.Sentences(sentence, phrase.Words([]string{"It", "Both", "All"}[min(len(batch), 3)-1]), movePredicate(batch))
}

// movePredicate is the predicate for kinds that keep their names in another group.
func movePredicate(batch []*view.Entry) phrase.Phrase {
	lead := batch[0]
	if lead.PromotedFrom != "" {
		return phrase.Format("%s promoted from %s.", phrase.Words(english.Plural(len(batch), "is", "are")), phrase.Subject(wording.ShortGroup(lead.Owner.Group, lead.Destination())))
	}
	return phrase.Format("%s in %s.", phrase.Words(english.Plural(len(batch), "exists", "exist")), phrase.Subject(lead.Destination()))
}

// kindItem finishes the line of a batch with what differs in the successor.
func (l lister) kindItem(text phrase.Phrase, batch []*view.Entry) *Node {
	note, differences := migration(batch[0], shortMigration)
	if rest := phrase.Sentences(l.gateRemark(batch[0]), note); len(rest) > 0 {
		if last := text[len(text)-1]; last.Role != phrase.RoleWords || !strings.HasSuffix(last.Text, ".") {
			text = text.Append(".")
		}
		text = phrase.Sentences(text, rest)
	}
	n := Item(text, batch...)
	n.Children = differences
	return n
}
