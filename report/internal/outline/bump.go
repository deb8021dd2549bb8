package outline

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

func (l Layout) bump(doc *view.Report) *Node {
	verdict := []*Node{Paragraph(rankVerdict, wording.BumpVerdict(doc))}
	body := BumpOverview(doc)
	for _, v := range doc.Comparisons {
		var version phrase.Phrase
		if ok := v.Versioning.OK; ok != nil && !*ok {
			version = wording.NextVersion(v)
		}
		// The headline that these follow on from is in the table, so "Also" would dangle.
		counts := wording.OtherCounts(v, "Other changes: ")
		details := heading(wording.Title(v), slices.Concat([]*Node{
			Paragraph(RankOverview, wording.Downgrade(v)),
			Paragraph(RankOverview, phrase.Sentences(counts, wording.Omissions(v), version)),
			Unexamined(v.Unexamined),
		}, Notes(v.Notes), l.sections(v))...)
		if len(v.All) > 0 || len(v.Notes) > 0 || len(v.Unexamined) > 0 {
			body = append(body, details)
		}
	}
	if l.Terminal {
		return heading(phrase.Words(wording.BumpTitle), append(body, verdict...)...)
	}
	if len(body) > 0 && body[0].Kind == TableNode {
		return heading(phrase.Words(wording.BumpTitle), slices.Insert(body, 1, verdict...)...)
	}
	return heading(phrase.Words(wording.BumpTitle), append(verdict, body...)...)
}

// BumpOverview is the table of packages, the worst first, and what is to be said of those that were not compared.
func BumpOverview(doc *view.Report) []*Node {
	type row struct {
		name, old, new string
		origin         model.Location
		verdict        phrase.Phrase
	}
	var rows []row
	for _, p := range doc.Bump.Failed {
		rows = append(rows, row{p.Name, p.Old, p.New, p.Origin, phrase.Stress(phrase.ToneBad, "Could not be checked.")})
	}
	for _, failed := range []bool{true, false} {
		for _, v := range doc.Comparisons {
			if v.Failed() != failed {
				continue
			}
			verdict := wording.Headline(v)
			if v.Versioning.Declared == diff.Downgrade {
				verdict = phrase.Sentences(phrase.Stress(phrase.ToneCaution, "A downgrade."), verdict)
			}
			rows = append(rows, row{cmp.Or(v.New.Name, v.Old.Name), v.Old.Version, v.New.Version, v.Origin, verdict})
		}
	}
	for _, p := range doc.Bump.NotChecked {
		rows = append(rows, row{p.Name, p.Old, p.New, p.Origin, phrase.Words("Not checked.")})
	}
	times := map[string]int{}
	for _, r := range rows {
		times[r.name]++
	}
	cells := lists.Map(rows, func(r row) []phrase.Phrase {
		who := phrase.Subject(r.name)
		if times[r.name] > 1 && r.origin.File != "" {
			who = phrase.Format("%s in %s", who, phrase.Subject(r.origin.File))
		}
		return []phrase.Phrase{who, phrase.Optional("", r.old), phrase.Optional("", r.new), r.verdict}
	})
	return WithoutNil(slices.Concat([]*Node{
		table([]string{"Package", "From", "To", "Verdict"}, cells),
		introduce("Could not be checked:", lists.Map(doc.Bump.Failed, func(p view.Package) *Node { return packageItem(p, RankOverview) })),
		Unexamined(doc.Bump.Unexamined),
		introduce("Not checked:", lists.Map(doc.Bump.NotChecked, func(p view.Package) *Node { return packageItem(p, rankDetail) })),
	}, Notes(doc.Notes)))
}

func packageItem(p view.Package, r Rank) *Node {
	who := phrase.Subject(p.Name)
	if p.Origin.File != "" {
		who = phrase.Format("%s (%s)", who, phrase.Subject(wording.Position(p.Origin)))
	}
	return &Node{Text: phrase.Join(": ", who, wording.Reason(p)), Rank: r}
}
