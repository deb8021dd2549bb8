package outline

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// sections lists the changes of one comparison.
func (l Layout) sections(v *view.Comparison) []*Node {
	var by [view.NumCategories][]*view.Entry
	for _, e := range v.Listed {
		by[e.Category] = append(by[e.Category], e)
	}
	if v.Usage != nil {
		return l.lister(v, v.Listed).impact(slices.Concat(by[:]...))
	}
	list := func(c view.Category) []*Node { return l.lister(v, by[c]).items(by[c]) }
	changed := list(view.OtherChange)
	if len(by[view.Warning]) > 0 {
		changed = []*Node{introduce("These may break something:", list(view.Warning)), introduce("These are compatible:", changed)}
	}
	return WithoutNil([]*Node{
		section("Breaking", list(view.Breaking)...),
		section("Deprecated", list(view.Deprecation)...),
		section("Added", list(view.Addition)...),
		section("Changed", changed...),
		section("Documentation", list(view.Documentation)...),
		l.lister(v, nil).upstream(v),
	})
}

// A lister words the changes of one section.
type lister struct {
	Layout
	allDocs, embedded bool
	// markFailing says that the section alone does not tell which of its changes fail the gate.
	markFailing bool
}

func (l Layout) lister(v *view.Comparison, entries []*view.Entry) lister {
	mixed := slices.ContainsFunc(entries, func(e *view.Entry) bool { return !e.Fails && e.Accepted == nil && v.Failing[e.Category] > 0 })
	return lister{Layout: l, allDocs: v.Options.AllDocs, embedded: v.Options.Embedded, markFailing: mixed}
}

// gateRemark says what the gate made of a change.
func (l lister) gateRemark(e *view.Entry) phrase.Phrase {
	if e.Fails && l.markFailing {
		return phrase.Stress(phrase.ToneBad, "Fails the gate.")
	}
	return wording.Acceptance(e)
}

// items lists kinds first, then what touches many owners, then the rest by owner.
func (l lister) items(entries []*view.Entry) []*Node {
	var kinds, gates, owned []*view.Entry
	var sweeps []*Node
	for _, e := range entries {
		switch {
		case e.IsKind():
			kinds = append(kinds, e)
		case e.IsSweep():
			text, whole := wording.Sweep(e)
			if !whole && !l.embedded && e.Category <= view.Warning {
				text = phrase.Sentences(text, phrase.Format("(%s lists all.)", phrase.Code("--format json")))
			}
			sweeps = append(sweeps, l.line(phrase.Sentences(text, l.gateRemark(e)), e))
		case e.Tag == diff.TagFeatureGate && e.Category == view.Documentation && !l.allDocs:
			gates = append(gates, e)
		default:
			owned = append(owned, e)
		}
	}
	items := slices.Concat(l.kinds(kinds), sweeps, l.featureGates(gates))
	slices.SortStableFunc(owned, func(a, b *view.Entry) int { return view.CompareOwners(a.Place, b.Place) })
	// Only programs that read a status care that it has gaps, so that comes after what every user may have to edit.
	absentStatus := slices.DeleteFunc(slices.Clone(owned), func(e *view.Entry) bool { return !e.IsAbsentStatus() })
	owned = slices.DeleteFunc(owned, (*view.Entry).IsAbsentStatus)
	list := l.byOwner
	if l.Terminal {
		list = l.linePerChange
	}
	return slices.Concat(items, list(owned), list(absentStatus))
}

// line returns an item for changes that read alike, with their word diff beneath if it is wanted.
func (l lister) line(text phrase.Phrase, entries ...*view.Entry) *Node {
	n := Item(text, entries...)
	if edit := l.wordDiff(entries[0]); len(edit) > 0 {
		n.Children = []*Node{{Text: phrase.Format("“%s”", edit), Rank: rankDetail}}
	}
	return n
}

// wordDiff returns the changed words on request, and where the message alone says too little of a notable edit.
func (l lister) wordDiff(e *view.Entry) phrase.Phrase {
	if e.Rule != diff.DocChanged || !l.allDocs && e.Tag.Notable() {
		return nil
	}
	return wording.Excerpt(e.Words, excerptMargin)
}

// linePerChange gives each change a line of its own. The kinds that reach an owner are named on its first line, or
// above it.
func (l lister) linePerChange(entries []*view.Entry) []*Node {
	var items []reachedItem
	for _, same := range lists.GroupBy(entries, func(e *view.Entry) model.Name { return e.Owner }) {
		items = append(items, newReachedItem(same, func(reached phrase.Phrase) []*Node {
			return lists.Map(same, func(e *view.Entry) *Node {
				n := l.line(phrase.Sentences(wording.Statement(e), reached, l.gateRemark(e)), e)
				reached = nil
				return n
			})
		}))
	}
	return gatherByReach(items)
}
