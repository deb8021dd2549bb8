package outline

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

const (
	// UsesShown bounds the places listed for one change, and the causes of doubt.
	UsesShown = 20
	// hiddenShown bounds the changes listed under one cause.
	hiddenShown = 8
	// excerptMargin is how many unchanged words stand on each side of an edit to a docstring.
	excerptMargin = 6
)

// impact lists the changes that touch a user's code, then those that may, and then the projects that they are in.
func (l lister) impact(entries []*view.Entry) []*Node {
	var sure, doubtful []*view.Entry
	for _, e := range entries {
		if e.Impact == diff.Maybe {
			doubtful = append(doubtful, e)
		} else {
			sure = append(sure, e)
		}
	}
	return WithoutNil([]*Node{
		section("Affects your code", lists.Map(sure, func(e *view.Entry) *Node { return l.affected(e, e.Uses) })...),
		section("May affect your code", l.doubts(doubtful)...),
		Paragraph(RankOverview, wording.Projects(entries)),
	})
}

func (l lister) statement(e *view.Entry) phrase.Phrase {
	return phrase.Sentences(wording.Label(e.Category), wording.StatementInCode(e), l.gateRemark(e))
}

// affected lists a change with some of its places, and what to do there.
func (l lister) affected(e *view.Entry, uses []diff.Use) *Node {
	if e.Category == view.Deprecation && !e.Fails && len(uses) > 2 {
		// Nothing need be done yet, so it must not bury what must.
		return l.line(phrase.Sentences(l.statement(e), wording.SomePlaces(uses), wording.NotEdited(uses)), e)
	}
	n := l.line(l.statement(e), e)
	for _, use := range uses[:min(len(uses), UsesShown)] {
		n.Children = append(n.Children, &Node{Text: wording.UseLine(use), Rank: n.Rank})
	}
	if more := len(uses) - UsesShown; more > 0 {
		n.Children = append(n.Children, &Node{Rank: n.Rank, Text: andMore(more, "place")})
	}
	if note, differences := Migration(e); len(note) > 0 {
		n.Children = append(n.Children, &Node{Text: note, Children: differences, Rank: rankDetail})
	}
	return n
}

func andMore(n int, noun string) phrase.Phrase {
	return phrase.Format("And %s (%s lists all).", phrase.Words(english.Count(n, "more "+noun)), phrase.Code("--format json"))
}

// hidden is a change that a cause of doubt hides, and where.
type hidden struct {
	entry *view.Entry
	use   diff.Use
}

// doubts lists each line at which sight was lost with the changes that it hides, since one edit there settles them all.
// A change with a doubt of another sort follows, with its places.
func (l lister) doubts(entries []*view.Entry) []*Node {
	var all []hidden
	var others []*Node
	// A change is counted by the first item that tells of it.
	told := map[*view.Entry]bool{}
	for _, e := range entries {
		var own []diff.Use
		for _, use := range e.Uses {
			if use.Cause == nil {
				own = append(own, use)
			} else {
				all = append(all, hidden{e, use})
			}
		}
		if len(own) > 0 || len(e.Uses) == 0 {
			others, told[e] = append(others, l.affected(e, own)), true
		}
	}
	item := func(text phrase.Phrase, hides []hidden) *Node {
		n := Item(text)
		for _, h := range hides {
			if n.Rank = min(n.Rank, rankOf(h.entry)); !told[h.entry] {
				told[h.entry] = true
				n.Changes[h.entry.Category]++
			}
		}
		return n
	}
	causes := byCause(all)
	var nodes []*Node
	for _, hides := range causes[:min(len(causes), UsesShown)] {
		n := Item(wording.Hides(*hides[0].use.Cause, len(hides)))
		for i, h := range hides[:min(len(hides), hiddenShown)] {
			n.Children = append(n.Children, item(phrase.Sentences(l.statement(h.entry), wording.HiddenAt(h.use)), hides[i:i+1]))
		}
		if more := len(hides) - hiddenShown; more > 0 {
			n.Children = append(n.Children, item(andMore(more, "change"), hides[hiddenShown:]))
		}
		nodes = append(nodes, n)
	}
	if more := len(causes) - UsesShown; more > 0 {
		nodes = append(nodes, item(andMore(more, "cause"), slices.Concat(causes[UsesShown:]...)))
	}
	return append(nodes, others...)
}

// byCause groups doubts by the line of their cause, with each change once. The line that hides the worst comes first, and
// of those the one that hides the most.
func byCause(all []hidden) [][]hidden {
	causes := lists.GroupBy(all, func(h hidden) diff.Cause { return diff.Cause{File: h.use.Cause.File, Line: h.use.Cause.Line} })
	for i, hides := range causes {
		causes[i] = slices.CompactFunc(hides, func(a, b hidden) bool { return a.entry == b.entry })
	}
	slices.SortStableFunc(causes, func(a, b []hidden) int {
		return cmp.Or(cmp.Compare(rankOf(a[0].entry), rankOf(b[0].entry)), cmp.Compare(len(b), len(a)))
	})
	return causes
}
