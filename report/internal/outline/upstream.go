package outline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// upstream sets aside the changes that a CRD has only because it embeds Kubernetes' types. A terminal cannot fold
// anything away, so there it only counts them.
func (l lister) upstream(v *view.Comparison) *Node {
	if len(v.Upstream) == 0 {
		return nil
	}
	if l.Terminal {
		return Paragraph(RankOverview, phrase.Format("%s (%s lists %s).", wording.UpstreamTitle(v), phrase.Code("--format markdown"),
			phrase.Words(english.Plural(len(v.Upstream), "it", "them"))))
	}
	entries := slices.Clone(v.Upstream)
	slices.SortStableFunc(entries, func(a, b *view.Entry) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), cmp.Compare(a.Upstream, b.Upstream))
	})
	byOwners := lists.GroupBy(entries, func(e *view.Entry) string { return fmt.Sprint(sortedOwners(e)) })
	return &Node{Kind: CollapsedNode, Text: wording.UpstreamTitle(v), Children: lists.Map(byOwners, l.upstreamList), Rank: RankFrame}
}

// upstreamList lists changes that are all in the same kinds.
func (l lister) upstreamList(entries []*view.Entry) *Node {
	alike := lists.GroupBy(entries, func(e *view.Entry) string {
		return phrase.Sentences(wording.WhatHappened(e).Alone, l.wordDiff(e)).String()
	})
	return &Node{
		Kind: ParagraphNode, Rank: RankFrame,
		Text: phrase.Format("In %s:", wording.Owners(sortedOwners(entries[0]), "", mostOwners, nil)),
		Children: lists.Map(alike, func(same []*view.Entry) *Node {
			names := lists.Map(same, func(e *view.Entry) phrase.Phrase { return phrase.Subject(e.Upstream) })
			n := l.line(wording.WhatHappened(same[0]).About(phrase.List(names), len(names)), same...)
			n.Rank = rankDetail
			return n
		}),
	}
}

func sortedOwners(e *view.Entry) []view.Place {
	owners := wording.AllOwners(e.Sites())
	slices.SortFunc(owners, view.CompareOwners)
	return owners
}
