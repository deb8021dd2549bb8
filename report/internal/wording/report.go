package wording

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// BumpTitle is the title of a report on a dependency bump.
const BumpTitle = "API changes in dependencies"

// Reason says on one line why a package was not compared.
func Reason(p view.Package) phrase.Phrase {
	return phrase.FromMessage(strings.Join(strings.Fields(p.Reason), " "))
}

// BumpVerdict sums up all the packages. One that could not be checked never lets it read as a pass.
func BumpVerdict(doc *view.Report) phrase.Phrase {
	b, views, gaps := doc.Bump, doc.Comparisons, gaps{len(doc.Unexamined()), doc.Strict}
	failed, broken, gated := tally(views)
	total := len(views) + len(b.Failed)
	switch {
	case len(b.Failed) > 0 && failed > 0:
		return gaps.after(phrase.Stress(phrase.ToneBad, "Failed: "+english.Count(failed, "package")+english.Plural(failed, " does", " do")+" not pass, and "+english.Number(len(b.Failed))+" could not be checked."))
	case len(b.Failed) > 0:
		return gaps.after(phrase.Stress(phrase.ToneBad, "Incomplete: "+outOf(len(b.Failed), total, "package")+" could not be checked."))
	case failed > 0:
		return gaps.after(phrase.Stress(phrase.ToneBad, "Failed: "+outOf(failed, total, "package")+english.Plural(failed, " does", " do")+" not pass."))
	case total == 0 && gaps.n > 0:
		return gaps.opening(true)
	case total == 0 && len(b.NotChecked) == 0:
		return phrase.Stress(phrase.ToneGood, "No API dependency changed its version.")
	case total == 0:
		return phrase.Stress(phrase.ToneGood, "Nothing to check: each package that moved is skipped, or has no two APIs to compare.")
	case gated && broken > 0:
		return gaps.good(true, "no breaking API changes that fail the gate")
	case broken > 0:
		return gaps.after(phrase.Stress(phrase.ToneBad, outOf(broken, total, "package")+english.Plural(broken, " has", " have")+" breaking changes."))
	default:
		return gaps.good(gated, "no breaking API changes")
	}
}

// tally counts the comparisons that fail and those with a breaking change, and says whether any has a gate.
func tally(views []*view.Comparison) (failed, broken int, gated bool) {
	for _, v := range views {
		gated = gated || v.Gated()
		if v.Failed() {
			failed++
		}
		if v.Summary.Breaking > 0 {
			broken++
		}
	}
	return failed, broken, gated
}

// outOf gives "2 of 3 packages", or "3 packages" for all of them.
func outOf(n, total int, noun string) string {
	if n == total {
		return english.Count(n, noun)
	}
	return english.Number(n) + " of " + english.Count(total, noun)
}

// HistoryTitle names the product and its first and last release.
func HistoryTitle(h *view.History, views []*view.Comparison) phrase.Phrase {
	var product string
	for _, v := range views {
		product = cmp.Or(product, v.New.Name)
	}
	return phrase.Format("%s from %s to %s", phrase.Words(cmp.Or(product, "API history")), phrase.Words(h.Releases[0]), phrase.Words(h.Releases[len(h.Releases)-1]))
}

// StepTitle names the two releases of the comparison at an index.
func StepTitle(h *view.History, i int) phrase.Phrase {
	from, to := view.StepReleases(h, i)
	return phrase.Format("%s to %s", phrase.Words(from), phrase.Words(to))
}

// HistoryVerdict sums up all the steps of a history.
func HistoryVerdict(doc *view.Report) phrase.Phrase {
	views, gaps := doc.Comparisons, gaps{len(doc.Unexamined()), doc.Strict}
	failed, broken, gated := tally(views)
	var misnumbered int
	for _, v := range views {
		if ok := v.Versioning.OK; ok != nil && !*ok {
			misnumbered++
		}
	}
	var parts []phrase.Phrase
	switch {
	case failed > 0:
		parts = append(parts, gaps.after(phrase.Stress(phrase.ToneBad, "Failed: "+outOf(failed, len(views), "step")+english.Plural(failed, " does", " do")+" not pass.")))
	case gaps.n > 0:
		parts = append(parts, gaps.opening(gated))
	case gated:
		parts = append(parts, phrase.Stress(phrase.ToneGood, "Passed."))
	}
	if broken > 0 {
		parts = append(parts, phrase.Stress(phrase.ToneCaution, outOf(broken, len(views), "step")+english.Plural(broken, " has", " have")+" breaking changes."))
	} else {
		parts = append(parts, phrase.Stress(phrase.ToneGood, "No breaking API changes in "+english.Count(len(views), "step")+"."))
	}
	if misnumbered > 0 {
		parts = append(parts, phrase.Words(english.Count(misnumbered, "version number")+english.Plural(misnumbered, " understates its", " understate their")+" changes."))
	}
	return phrase.Sentences(parts...)
}

// UpgradeVerdict says how far the user's code can move.
func UpgradeVerdict(h *view.History) phrase.Phrase {
	switch u := h.Upgrade; {
	case u == nil:
		return nil
	case u.FirstBreaking == "":
		return phrase.Format("No release breaks your code, up to the newest, %s.", phrase.Words(u.Newest))
	default:
		return phrase.Format("The newest release that does not break your code is %s. The first that does is %s.", phrase.Words(u.Newest), phrase.Words(u.FirstBreaking))
	}
}

// Verdict sums up a whole report without listing a change.
func Verdict(doc *view.Report) phrase.Phrase {
	switch {
	case doc.Bump != nil:
		return BumpVerdict(doc)
	case doc.History != nil:
		return phrase.Sentences(HistoryVerdict(doc), UpgradeVerdict(doc.History))
	default:
		return ComparisonVerdict(doc.Comparisons[0])
	}
}

// TitleOf names the comparison at an index.
func TitleOf(doc *view.Report, i int, v *view.Comparison) phrase.Phrase {
	if doc.History != nil {
		return StepTitle(doc.History, i)
	}
	return Title(v)
}
