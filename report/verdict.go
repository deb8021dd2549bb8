package report

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// title names the two releases, as far as they have names.
func (v *view) title() phrase {
	before, after := v.Old, v.New
	switch {
	case before.Name != "" && after.Name != "" && before.Name != after.Name:
		return say("%s to %s", label(before.Name, before.Version), label(after.Name, after.Version))
	case before.Version != "" && after.Version != "" && before.Version != after.Version:
		return say("%s to %s", label(cmp.Or(after.Name, before.Name, "API changes from"), before.Version), words(after.Version))
	default:
		return say("API changes%s", optional(" in ", cmp.Or(after.Name, before.Name)))
	}
}

func label(name, version string) phrase { return say("%s%s", words(name), optional(" ", version)) }

func optional(prefix, s string) phrase {
	if s == "" {
		return nil
	}
	return words(prefix + s)
}

// downgrade warns that the whole report reads backwards.
func (v *view) downgrade() phrase {
	if v.Versioning.Declared != diff.Downgrade {
		return nil
	}
	return say("%s %s is older than %s.", stress(toneCaution, "This is a downgrade:"), words(v.New.Version), words(v.Old.Version))
}

// leading returns the changes that the headline counts.
func (v *view) leading() tally {
	switch {
	case v.failed():
		return v.failing
	case v.gated():
		return tally{}
	default:
		return tally{breaking: v.rest[breaking]}
	}
}

// headline answers "can I upgrade?" in one sentence. We see declarations and not behaviour, so it never says "safe".
func (v *view) headline() phrase {
	leading := v.leading()
	switch {
	case v.failed() && v.Gate.AlphaOnly:
		return stress(toneBad, "Failed: "+leading.String()+v.affectsCode()+", only in alpha APIs.")
	case v.failed():
		return stress(toneBad, "Failed: "+leading.String()+v.affectsCode()+".")
	case leading.total() > 0:
		return stress(toneBad, leading.String()+v.affectsCode()+".")
	case v.gated() && v.Gate.FailOn == diff.FailOnSemver && v.rest[breaking] > 0:
		return stress(toneGood, "Passed: the version number allows for the changes"+v.gateScope()+".")
	case v.gated():
		return stress(toneGood, "Passed: no breaking API changes"+v.exceptions()+".")
	case !v.changesAPI():
		return stress(toneGood, "No API changes.")
	default:
		return stress(toneGood, "No breaking API changes"+v.exceptions()+".")
	}
}

func (v *view) changesAPI() bool {
	return slices.ContainsFunc(v.all, func(e *entry) bool { return e.Level > diff.Docs })
}

// affectsCode is the verb for the changes that the headline counts.
func (v *view) affectsCode() string {
	if v.Usage == nil {
		return ""
	}
	var used, maybe int
	for _, e := range v.listed {
		switch leads := e.fails || !v.gated() && e.category == breaking && e.Accepted == nil; {
		case leads && e.Impact == diff.Maybe:
			maybe++
		case leads:
			used++
		}
	}
	switch {
	case used == 0:
		return " may affect your code"
	case maybe > 0:
		return " affect or may affect your code"
	default:
		return agree(used, " affects", " affect") + " your code"
	}
}

// exceptions keeps "no breaking API changes" true where there are some that do not count.
func (v *view) exceptions() (s string) {
	if v.unused[breaking] > 0 {
		s += " affect your code"
	}
	if v.rest[breaking] > 0 {
		s += v.gateScope()
	}
	if v.accepted[breaking] > 0 {
		s += ", other than those accepted"
	}
	return s
}

func (v *view) gateScope() string {
	switch v.Gate.MinStability {
	case model.Stable:
		return " in stable APIs"
	case model.Beta:
		return " in beta or stable APIs"
	default:
		return ""
	}
}

// counts accounts for every change that the headline does not.
func (v *view) counts() phrase {
	var parts []phrase
	rest := v.rest
	if !v.gated() {
		rest[breaking] = 0
	}
	switch {
	case rest.total() > 0 && v.leading().total() > 0:
		parts = append(parts, words("Also "+rest.String()+"."))
	case rest.total() > 0:
		parts = append(parts, words(rest.String()+"."))
	case v.gated() && !v.failed() && !v.changesAPI():
		parts = append(parts, words("There are no API changes at all."))
	}
	if v.accepted.total() > 0 {
		parts = append(parts, words(v.accepted.String()+" accepted."))
	}
	return sentences(parts...)
}

// unaffected counts the changes that the user's code does not touch.
func (v *view) unaffected(hint phrase) (p phrase) {
	if v.Usage != nil && !v.Usage.Found {
		p = words("Found no use of this package in the " + agree(v.Usage.Files, "file", count(v.Usage.Files, "file")) + " read.")
	}
	if n := v.unused.total(); n > 0 {
		p = sentences(p, say("%s not affect your code%s.", words(v.unused.String()+agree(n, " does", " do")), hint))
	}
	return p
}

// omissions counts the changes that are not listed, and says how to list them.
func (v *view) omissions() phrase {
	p := v.unaffected(v.hint(v.unused.total(), say("a run without %s", code("--uses"))))
	if n := v.quiet.total(); n > 0 {
		noun := "documentation edit"
		if v.rest[documentation]+v.accepted[documentation]+v.failing[documentation] > 0 {
			noun = "more " + noun
		}
		p = sentences(p, say("%s not shown%s.", words(count(n, noun)), v.hint(n, code("--docs all"))))
	}
	return p
}

func (v *view) hint(n int, how phrase) phrase {
	if v.opts.Embedded {
		return nil
	}
	return say(" (%s lists %s)", how, words(agree(n, "it", "them")))
}

// nextVersion names the release that the changes call for, and holds the declared one against it.
func (v *view) nextVersion() phrase {
	ver := v.Versioning
	if ver.Required == diff.None || ver.Required == "" || ver.Declared == diff.Downgrade || ver.Declared == diff.Prerelease {
		return nil
	}
	call := say("These changes call for a %s release%s", words(string(ver.Required)), optional(", ", ver.Next))
	switch {
	case ver.OK == nil || *ver.OK:
		return call.and(".")
	case ver.Declared == diff.None:
		return call.and("; the version number has not moved.")
	default:
		return say("%s; %s is a %s release.", call, words(v.New.Version), words(string(ver.Declared)))
	}
}

// verdict says all that there is to say of a comparison without listing a change.
func (v *view) verdict() phrase {
	return sentences(v.downgrade(), v.headline(), v.counts(), v.omissions())
}

func (d *Document) verdict(views []*view) phrase {
	switch {
	case d.Bump != nil:
		return bumpVerdict(d.Bump, views)
	case d.History != nil:
		return sentences(historyVerdict(views), upgradeVerdict(d.History))
	default:
		return views[0].verdict()
	}
}

// titleOf names the comparison at an index.
func (d *Document) titleOf(i int, v *view) phrase {
	if d.History != nil {
		return stepTitle(d.History, i)
	}
	return v.title()
}
