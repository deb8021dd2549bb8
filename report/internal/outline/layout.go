package outline

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// A Layout arranges a document for one sort of reader.
type Layout struct {
	// Terminal gives every change a line of its own with its full subject, so that a search finds it, and puts the
	// verdict last, where it stays on the screen. Otherwise changes are gathered under their owners, verdict first.
	Terminal bool
}

// Build returns the outline of a whole report, with its title at the root.
func (l Layout) Build(doc *view.Report) *Node {
	switch {
	case doc.Bump != nil:
		return l.bump(doc)
	case doc.History != nil:
		return l.history(doc)
	default:
		return l.comparison(doc, doc.Comparisons[0])
	}
}

func (l Layout) comparison(doc *view.Report, v *view.Comparison) *Node {
	verdict := Paragraph(rankVerdict, phrase.Sentences(wording.Headline(v), wording.OtherCounts(v, "Also "), wording.Omissions(v)))
	downgrade, version := Paragraph(rankVerdict, wording.Downgrade(v)), Paragraph(RankOverview, wording.NextVersion(v))
	body := append([]*Node{Unexamined(v.Unexamined)}, l.sections(v)...)
	if v.Options.Embedded {
		version = nil
	} else {
		body = append(Notes(v.Notes, doc.Notes), body...)
	}
	if l.Terminal {
		return heading(wording.Title(v), slices.Concat([]*Node{downgrade}, body, []*Node{ruleTable(v), version, verdict})...)
	}
	return heading(wording.Title(v), append([]*Node{downgrade, verdict, version}, body...)...)
}

// ruleTable counts the changes by rule and level. It also shows the IDs that a policy is written in.
func ruleTable(v *view.Comparison) *Node {
	if len(v.Listed) == 0 || v.Usage != nil {
		return nil
	}
	rows := lists.Map(lists.GroupBy(v.All, func(e *view.Entry) diff.RuleID { return e.Rule }), func(entries []*view.Entry) []phrase.Phrase {
		var byLevel [diff.Breaking + 1]int
		for _, e := range entries {
			byLevel[e.Level]++
		}
		row := []phrase.Phrase{phrase.Words(string(entries[0].Rule))}
		for _, n := range slices.Backward(byLevel[:]) {
			row = append(row, countCell(n))
		}
		return row
	})
	return table([]string{"Rule", "Breaking", "Warning", "Compatible", "Docs"}, rows)
}

// countCell leaves a zero out of a table, so that the other numbers stand out.
func countCell(n int) phrase.Phrase {
	if n == 0 {
		return nil
	}
	return phrase.Words(english.Number(n))
}
