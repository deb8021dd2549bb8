package outline

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

func (l Layout) history(doc *view.Report) *Node {
	h := doc.History
	verdict := []*Node{Paragraph(rankVerdict, wording.HistoryVerdict(doc)), Paragraph(rankVerdict, wording.UpgradeVerdict(h))}
	overview := HistoryOverview(doc)
	steps := make([]*Node, len(doc.Comparisons))
	for i, v := range doc.Comparisons {
		steps[i] = heading(wording.StepTitle(h, i), slices.Concat([]*Node{
			Paragraph(RankOverview, wording.Downgrade(v)),
			Paragraph(rankChanges, phrase.Sentences(wording.Headline(v), wording.OtherCounts(v, "Also "), wording.Omissions(v))),
			Unexamined(v.Unexamined),
		}, Notes(v.Notes), l.sections(v))...)
	}
	if l.Terminal {
		return heading(wording.HistoryTitle(h, doc.Comparisons), slices.Concat(steps, overview, verdict)...)
	}
	return heading(wording.HistoryTitle(h, doc.Comparisons), slices.Concat(verdict, overview, steps)...)
}

// HistoryOverview is what a history says of all its steps: version numbers, lives and unannounced removals.
func HistoryOverview(doc *view.Report) []*Node {
	h := doc.History
	return WithoutNil(slices.Concat(Notes(doc.Notes), []*Node{section("Version numbers", versionAudit(h, doc.Comparisons))},
		lists.Map(h.Lives, lifeSection), []*Node{section("Removed with no earlier deprecation", unannouncedRemovals(h)...)}))
}

// versionAudit holds each version number against the changes of its release.
func versionAudit(h *view.History, views []*view.Comparison) *Node {
	rows := make([][]phrase.Phrase, len(views))
	for i, v := range views {
		_, release := view.StepReleases(h, i)
		broke := countCell(v.Breaks())
		if broke != nil && !slices.ContainsFunc(v.All, func(e *view.Entry) bool { return e.Category == view.Breaking && e.Stability > model.Alpha }) {
			broke = broke.Append(", all alpha")
		}
		rows[i] = []phrase.Phrase{phrase.Words(release), phrase.Words(string(v.Versioning.Declared)), phrase.Words(string(v.Versioning.Required)), broke, versionVerdict(v)}
	}
	return table([]string{"Release", "Step", "Calls for", "Breaking changes", "Version number"}, rows)
}

func versionVerdict(v *view.Comparison) phrase.Phrase {
	switch ver := v.Versioning; {
	case ver.OK == nil:
		return phrase.Words("cannot be judged")
	case *ver.OK:
		return phrase.Words("fits")
	case ver.Next == "":
		return phrase.Stress(phrase.ToneBad, "too small")
	default:
		return phrase.Format("%s should be %s", phrase.Stress(phrase.ToneBad, "too small:"), phrase.Words(ver.Next))
	}
}

func lifeSection(life view.Life) *Node {
	releases := lists.GroupBy(life.Events, func(e view.Event) string { return e.Release })
	items := lists.Map(releases, func(events []view.Event) *Node {
		lines := lists.Map(events, func(e view.Event) *Node {
			what := wording.NewMessage(e.Message, e.Statement)
			if e.Subject == life.Subject {
				return &Node{Text: phrase.AfterColon(what.Alone), Rank: rankChanges}
			}
			return &Node{Text: what.About(phrase.Subject(e.Subject), 1), Rank: rankChanges}
		})
		if len(lines) == 1 {
			return &Node{Text: phrase.Format("In %s: %s", phrase.Words(events[0].Release), lines[0].Text), Rank: rankChanges}
		}
		return &Node{Text: phrase.Format("In %s:", phrase.Words(events[0].Release)), Children: lines, Rank: RankFrame}
	})
	if len(items) == 0 {
		items = []*Node{Paragraph(rankChanges, phrase.Words("Nothing changed in these releases."))}
	}
	return heading(phrase.Format("The life of %s", phrase.Subject(life.Subject)), items...)
}

func unannouncedRemovals(h *view.History) []*Node {
	type key struct{ release, group string }
	batches := lists.GroupBy(h.Unannounced, func(r view.Removal) key { return key{r.Release, r.Kind.Group} })
	return lists.Map(batches, func(batch []view.Removal) *Node {
		group := batch[0].Kind.Group
		names := phrase.List(lists.Map(batch, func(r view.Removal) phrase.Phrase { return wording.ShortName(group, r.Kind) }))
		if group != "" {
			names = phrase.Format("%s %s", phrase.Subject(group), names)
		}
		return &Node{Text: phrase.Format("In %s: %s.", phrase.Words(batch[0].Release), names), Rank: rankChanges + Rank(view.Warning)}
	})
}
