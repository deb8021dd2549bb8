package outline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// byOwner names each owner once, and says once what its fields have in common. Owners in one group, whatever its
// version, that have all the same changes share an item.
func (l lister) byOwner(byOwner [][]*view.Entry) (items []*Node) {
	keys := map[*view.Entry]string{}
	for _, e := range slices.Concat(byOwner...) {
		keys[e] = l.lineKey(e)
	}
	alike := lists.GroupBy(byOwner, func(entries []*view.Entry) string {
		unversioned, _ := entries[0].Owner.SplitVersion()
		signature := []string{unversioned.Group}
		for _, e := range entries {
			signature = append(signature, e.SpelledPath(), keys[e])
		}
		return strings.Join(signature, "\x00")
	})
	for _, owners := range alike {
		// lines[i][j] holds the changes to the jth owner that the ith line tells of.
		var lines [][][]*view.Entry
		for j, entries := range owners {
			for i, same := range lists.GroupBy(entries, func(e *view.Entry) string { return keys[e] }) {
				if j == 0 {
					lines = append(lines, nil)
				}
				lines[i] = append(lines[i], same)
			}
		}
		items = append(items, l.ownerItems(owners, lines)...)
	}
	return items
}

// lineKey is equal for the changes that read alike but for their names.
func (l lister) lineKey(e *view.Entry) string {
	key := phrase.Sentences(wording.WithSuccessor(e, wording.WhatHappened(e).Alone), wording.OtherPlacesOf(e).Sentence(), l.gateRemark(e), l.wordDiff(e)).String() + strconv.FormatBool(e.Path == "")
	// A schema has no owners, so its top-level fields stand in for them.
	if top, _, nested := strings.Cut(e.Path, "."); nested && e.Owner.IsZero() {
		key += top
	}
	return key
}

func (l lister) ownerItems(owners [][]*view.Entry, lines [][][]*view.Entry) []*Node {
	lead := owners[0][0]
	// Versions that share all the changes are named with the owner.
	versions := wording.OtherPlacesOf(lead).Versions
	if slices.ContainsFunc(owners, func(o []*view.Entry) bool { return o[0].Owner.Group != lead.Owner.Group }) ||
		slices.ContainsFunc(owners[0], func(e *view.Entry) bool { return !slices.Equal(wording.OtherPlacesOf(e).Versions, versions) }) {
		versions = nil
	}
	finish := func(text phrase.Phrase, line [][]*view.Entry, more phrase.Phrase) *Node {
		e := line[0][0]
		elsewhere := wording.OtherPlacesOf(e)
		if len(versions) > 0 {
			elsewhere.Versions = nil
		}
		return l.line(phrase.Sentences(wording.WithSuccessor(e, text), elsewhere.Sentence(), more, l.gateRemark(e)), slices.Concat(line...)...)
	}
	who, reached := ownerNames(owners, versions), wording.ReachedFrom(slices.Concat(owners...)...)
	if len(lines) == 1 && !lead.Owner.IsZero() {
		return []*Node{finish(ownerClause(who, len(owners), owners[0]), lines[0], reached)}
	}
	items := lists.Map(lines, func(line [][]*view.Entry) *Node {
		e := line[0][0]
		switch {
		case e.Path != "":
			return finish(wording.WhatHappened(e).About(fieldNames(line[0]), len(line[0])), line, nil)
		case e.Owner.IsZero():
			return finish(wording.WhatHappened(e).About(phrase.Words("The schema"), 1), line, nil)
		default:
			return finish(wording.WhatHappened(e).Alone, line, nil)
		}
	})
	if lead.Owner.IsZero() {
		return items
	}
	return []*Node{{Text: phrase.Join(". ", who, reached), Children: items, Rank: RankFrame}}
}

// ownerClause says in one sentence what happened to n owners, given the changes to one of them.
func ownerClause(who phrase.Phrase, n int, entries []*view.Entry) phrase.Phrase {
	lead := entries[0]
	what := wording.WhatHappened(lead)
	switch {
	case lead.Path == "":
		return what.About(who, n)
	case lead.Rule == diff.FieldAdded && lead.Statement.Situation == diff.PlainAddition:
		return wording.Gains(fieldNames(entries)).About(who, n)
	case what.NeedsColon():
		// The message follows a colon, and one is enough.
		return phrase.Join(", ", who, what.About(fieldNames(entries), len(entries)))
	default:
		return phrase.Join(": ", who, what.About(fieldNames(entries), len(entries)))
	}
}

func fieldNames(entries []*view.Entry) phrase.Phrase {
	return phrase.List(lists.Map(entries, func(e *view.Entry) phrase.Phrase { return phrase.Subject(e.SpelledPath()) }))
}

// ownerNames names kinds and types for a reader: "`apps/v1` Deployment and Service".
func ownerNames(owners [][]*view.Entry, moreVersions []string) phrase.Phrase {
	byGroup := lists.GroupBy(owners, func(entries []*view.Entry) string { return entries[0].Owner.Group })
	names := lists.Map(byGroup, func(group [][]*view.Entry) phrase.Phrase {
		return phrase.List(lists.Map(group, func(entries []*view.Entry) phrase.Phrase {
			// Twins are named only where they share every change.
			lead, twins := entries[0], entries[0].TwinNames()
			if slices.ContainsFunc(entries, func(e *view.Entry) bool { return !slices.Equal(e.TwinNames(), twins) }) || len(twins) == 0 {
				return bareName(lead.Place)
			}
			return phrase.WithRemark(bareName(lead.Place), phrase.Format("with %s", phrase.List(lists.Map(twins, phrase.Name))))
		}))
	})
	groups := lists.Map(byGroup, func(group [][]*view.Entry) string { return group[0][0].Owner.Group })
	switch {
	case groups[0] == "":
		return names[0]
	case !slices.ContainsFunc(names, func(p phrase.Phrase) bool { return !slices.Equal(p, names[0]) }):
		versions := append([]string{groups[0]}, lists.Map(groups[1:], func(g string) string { return wording.ShortGroup(groups[0], g) })...)
		return phrase.Sentences(phrase.List(lists.Map(append(versions, moreVersions...), phrase.Subject)), names[0])
	}
	for i := range names {
		names[i] = phrase.Sentences(phrase.Subject(groups[i]), names[i])
	}
	return phrase.Join("; ", names...)
}

// bareName names the owner of a place without its group.
func bareName(p view.Place) phrase.Phrase {
	switch {
	case p.Owner.Group == "":
		return phrase.Subject(p.Owner.Name)
	case p.Namesake != "":
		return phrase.Format("type %s", phrase.Name(p.Namesake))
	default:
		return phrase.Name(p.Owner.Name)
	}
}
