package outline

import (
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// A struct that a CRD uses in five places has each of its changes in all five. This file names those places once.

// groupShared groups the items that have the same key. One whose key is empty stays alone.
func groupShared[T any](items []T, key func(T) string) [][]T {
	alone := 0
	return lists.GroupBy(items, func(item T) string {
		if k := key(item); k != "" {
			return k
		}
		alone++
		return strconv.Itoa(alone)
	})
}

// byParents lists the lines of one block. Those whose fields are under the same paths go beneath an item that names them.
func (l lister) byParents(lines []*fieldLine) []*Node {
	return lists.Map(groupShared(lines, func(f *fieldLine) string { return f.under.String() }), func(same []*fieldLine) *Node {
		if len(same) == 1 {
			return l.finish(same[0], same[0].sentence(nil), nil)
		}
		return &Node{Text: phrase.Format("%s:", phrase.Capitalized(same[0].under)), Rank: RankFrame, Children: lists.Map(same, func(f *fieldLine) *Node {
			return l.finish(f, wording.WhatHappened(f.entries[0]).About(f.names(), len(f.fields)), nil)
		})}
	})
}

// scattered lists the changes whose owners have them at different paths. It says of each what happened, and beneath that
// where. Of changes to fields that lie side by side it says where first.
func (l lister) scattered(entries []*view.Entry) []*Node {
	key := func(e *view.Entry) string {
		if commonEnding(e) == "" {
			return ""
		}
		return phrase.Join("; ", sitesOf(e, true)...).String()
	}
	return lists.Map(groupShared(entries, key), func(same []*view.Entry) *Node {
		if len(same) > 1 {
			where := phrase.Capitalized(phrase.Join("; ", sitesOf(same[0], true)...))
			return &Node{Text: phrase.Format("%s:", where), Rank: RankFrame, Children: lists.Map(same, l.placeless)}
		}
		n := l.placeless(same[0])
		for _, where := range sitesOf(same[0], false) {
			n.Children = append(n.Children, &Node{Text: phrase.Capitalized(where), Rank: n.Rank})
		}
		return n
	})
}

func commonEnding(e *view.Entry) string {
	ending, _ := wording.SplitEnding(wording.AllPaths(e.Sites()))
	return ending
}

// placeless says what happened, and names only the ending that the paths share.
func (l lister) placeless(e *view.Entry) *Node {
	what, ending := wording.WhatHappened(e), commonEnding(e)
	text := what.About(phrase.Subject(ending), 1)
	switch {
	case e.IsAbsentStatus() && ending == "":
		text = what.About(phrase.Words("Some status fields"), 2)
	case ending == "":
		text = what.About(phrase.Words("Some fields"), 2)
	}
	return l.line(phrase.Sentences(wording.WithSuccessor(e, text), wording.ReachedFrom(e), l.gateRemark(e)), e)
}

// sitesOf names each site of a change: "in `apps/v1` Service, under `spec`". If they will share a sentence, each leaves
// out the group of the one before.
func sitesOf(e *view.Entry, oneSentence bool) (all []phrase.Phrase) {
	sites, limit, ending, seenGroup := e.Sites(), wording.NameLimit(e), commonEnding(e), ""
	for _, s := range sites[:min(len(sites), limit)] {
		all = append(all, phrase.Join(", ", phrase.Format("in %s", wording.Owners(s.Owners, seenGroup, limit, nil)), wording.Within(s.Paths, ending, limit)))
		seenGroup = ""
		if group := s.Owners[0].Owner.Group; oneSentence && !slices.ContainsFunc(s.Owners, func(p view.Place) bool { return p.Owner.Group != group }) {
			seenGroup = group
		}
	}
	if len(sites) > limit {
		all = append(all, phrase.Words("in "+english.Count(wording.CountPlaces(sites[limit:]), "other place")))
	}
	return all
}
