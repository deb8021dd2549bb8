package outline

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// featureGates says once what happened to the notes about one feature gate.
func (l lister) featureGates(entries []*view.Entry) []*Node {
	alike := lists.GroupBy(entries, func(e *view.Entry) [2]string { return [2]string{e.Message, l.gateRemark(e).String()} })
	slices.SortStableFunc(alike, func(a, b []*view.Entry) int { return cmp.Compare(gateName(a[0]), gateName(b[0])) })
	return lists.Map(alike, func(same []*view.Entry) *Node {
		if l.Terminal {
			n := Item(phrase.Sentences(wording.WhatHappened(same[0]).Alone, l.gateRemark(same[0])))
			n.Children = lists.Map(same, func(e *view.Entry) *Node {
				return Item(phrase.Sentences(wording.FullSubject(e), wording.OtherPlaces(e)), e)
			})
			return n
		}
		var places []phrase.Phrase
		var folded int
		for _, inGroup := range lists.GroupBy(same, func(e *view.Entry) string { return e.Owner.Group }) {
			names := phrase.List(lists.Map(inGroup, func(e *view.Entry) phrase.Phrase {
				folded += len(e.Places()) - 1
				return phrase.Subject(phrase.Join(".", phrase.Optional("", e.Owner.Name), phrase.Optional("", e.SpelledPath())).String())
			}))
			if group := inGroup[0].Owner.Group; group != "" {
				names = phrase.Format("%s in %s", names, phrase.Subject(group))
			}
			places = append(places, names)
		}
		where := phrase.Join("; ", places...)
		if folded > 0 {
			where = phrase.Join(", and ", where, phrase.Words(english.Count(folded, "other place")))
		}
		return Item(phrase.Sentences(phrase.Extend(wording.WhatHappened(same[0]).Alone, ": %s.", "See %s.", where), l.gateRemark(same[0])), same...)
	})
}

func gateName(e *view.Entry) string {
	if e.FeatureGate == nil {
		return ""
	}
	return e.FeatureGate.Name
}
