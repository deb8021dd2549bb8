package report

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

func (l layout) history(doc *Document, views []*view) *node {
	h := doc.History
	verdict := []*node{paragraph(rankVerdict, historyVerdict(views)), paragraph(rankVerdict, upgradeVerdict(h))}
	overview := historyOverview(doc, views)
	steps := make([]*node, len(views))
	for i, v := range views {
		steps[i] = heading(stepTitle(h, i), slices.Concat([]*node{
			paragraph(rankOverview, v.downgrade()),
			paragraph(rankChanges, sentences(v.headline(), v.counts(), v.omissions())),
		}, notes(v.Notes), l.sections(v))...)
	}
	if l.terminal {
		return heading(historyTitle(h, views), slices.Concat(steps, overview, verdict)...)
	}
	return heading(historyTitle(h, views), slices.Concat(verdict, overview, steps)...)
}

func historyOverview(doc *Document, views []*view) []*node {
	h := doc.History
	return compact(slices.Concat(notes(doc.Notes), []*node{section("Version numbers", versionAudit(h, views))},
		each(h.Lives, lifeSection), []*node{section("Removed with no earlier deprecation", unannouncedRemovals(h)...)}))
}

func historyTitle(h *History, views []*view) phrase {
	var product string
	for _, v := range views {
		product = cmp.Or(product, v.New.Name)
	}
	return say("%s from %s to %s", words(cmp.Or(product, "API history")), words(h.Releases[0]), words(h.Releases[len(h.Releases)-1]))
}

// stepReleases returns the releases that the comparison at an index lies between.
func stepReleases(h *History, i int) (from, to string) {
	last := len(h.Releases) - 1
	return h.Releases[last-i-1], h.Releases[last-i]
}

func stepTitle(h *History, i int) phrase {
	from, to := stepReleases(h, i)
	return say("%s to %s", words(from), words(to))
}

func historyVerdict(views []*view) phrase {
	var failed, broken, misnumbered int
	var gated bool
	for _, v := range views {
		gated = gated || v.gated()
		if v.failed() {
			failed++
		}
		if v.Summary.Breaking > 0 {
			broken++
		}
		if ok := v.Versioning.OK; ok != nil && !*ok {
			misnumbered++
		}
	}
	var parts []phrase
	switch {
	case failed > 0:
		parts = append(parts, stress(toneBad, "Failed: "+share(failed, len(views), "step")+agree(failed, " does", " do")+" not pass."))
	case gated:
		parts = append(parts, stress(toneGood, "Passed."))
	}
	if broken > 0 {
		parts = append(parts, stress(toneCaution, share(broken, len(views), "step")+agree(broken, " has", " have")+" breaking changes."))
	} else {
		parts = append(parts, stress(toneGood, "No breaking API changes in "+count(len(views), "step")+"."))
	}
	if misnumbered > 0 {
		parts = append(parts, words(count(misnumbered, "version number")+agree(misnumbered, " understates its", " understate their")+" changes."))
	}
	return sentences(parts...)
}

// upgradeVerdict says how far the user's code can move.
func upgradeVerdict(h *History) phrase {
	switch u := h.Upgrade; {
	case u == nil:
		return nil
	case u.FirstBreaking == "":
		return say("No release breaks your code, up to the newest, %s.", words(u.Newest))
	default:
		return say("The newest release that does not break your code is %s. The first that does is %s.", words(u.Newest), words(u.FirstBreaking))
	}
}

// versionAudit holds each version number against the changes of its release.
func versionAudit(h *History, views []*view) *node {
	rows := make([][]phrase, len(views))
	for i, v := range views {
		_, release := stepReleases(h, i)
		broke := figure(v.Summary.Breaking)
		if broke != nil && !slices.ContainsFunc(v.all, func(e *entry) bool { return e.category == breaking && e.Stability > model.Alpha }) {
			broke = broke.and(", all alpha")
		}
		rows[i] = []phrase{words(release), words(string(v.Versioning.Declared)), words(string(v.Versioning.Required)), broke, v.finding()}
	}
	return table([]string{"Release", "Step", "Calls for", "Breaking changes", "Version number"}, rows)
}

func (v *view) finding() phrase {
	switch ver := v.Versioning; {
	case ver.OK == nil:
		return words("cannot be judged")
	case *ver.OK:
		return words("fits")
	case ver.Next == "":
		return stress(toneBad, "too small")
	default:
		return say("%s should be %s", stress(toneBad, "too small:"), words(ver.Next))
	}
}

func lifeSection(life Life) *node {
	releases := groupBy(life.Events, func(e Event) string { return e.Release })
	items := each(releases, func(events []Event) *node {
		lines := each(events, func(e Event) *node {
			text := told(&diff.Change{Rule: e.Rule, Message: e.Message})
			if e.Subject == life.Subject {
				return &node{text: followOn(text), rank: rankChanges}
			}
			return &node{text: clause(subject(e.Subject), 1, text), rank: rankChanges}
		})
		if len(lines) == 1 {
			return &node{text: say("In %s: %s", words(events[0].Release), lines[0].text), rank: rankChanges}
		}
		return &node{text: say("In %s:", words(events[0].Release)), children: lines, rank: rankFrame}
	})
	if len(items) == 0 {
		items = []*node{paragraph(rankChanges, words("Nothing changed in these releases."))}
	}
	return heading(say("The life of %s", subject(life.Subject)), items...)
}

func unannouncedRemovals(h *History) []*node {
	type key struct{ release, group string }
	batches := groupBy(h.Unannounced, func(r Removal) key {
		owner, _ := splitSubject(r.Subject)
		return key{r.Release, owner.Group}
	})
	return each(batches, func(batch []Removal) *node {
		owner, _ := splitSubject(batch[0].Subject)
		names := series(each(batch, func(r Removal) phrase { return near(owner.Group, r.Subject) }))
		if owner.Group != "" {
			names = say("%s %s", subject(owner.Group), names)
		}
		return &node{text: say("In %s: %s.", words(batch[0].Release), names), rank: rankChanges + rank(warning)}
	})
}
