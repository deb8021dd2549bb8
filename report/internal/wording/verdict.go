package wording

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// Title names the two releases, as far as they have names.
func Title(v *view.Comparison) phrase.Phrase {
	before, after := v.Old, v.New
	switch {
	case before.Name != "" && after.Name != "" && before.Name != after.Name:
		return phrase.Format("%s to %s", releaseName(before.Name, before.Version), releaseName(after.Name, after.Version))
	case before.Version != "" && after.Version != "" && before.Version != after.Version:
		return phrase.Format("%s to %s", releaseName(cmp.Or(after.Name, before.Name, "API changes from"), before.Version), phrase.Words(after.Version))
	default:
		return phrase.Format("API changes%s", phrase.Optional(" in ", cmp.Or(after.Name, before.Name)))
	}
}

func releaseName(name, version string) phrase.Phrase {
	return phrase.Format("%s%s", phrase.Words(name), phrase.Optional(" ", version))
}

// Downgrade warns that the whole report reads backwards.
func Downgrade(v *view.Comparison) phrase.Phrase {
	if v.Versioning.Declared != diff.Downgrade {
		return nil
	}
	return phrase.Format("%s %s is older than %s.", phrase.Stress(phrase.ToneCaution, "This is a downgrade:"), phrase.Words(v.New.Version), phrase.Words(v.Old.Version))
}

// Headline answers "can I upgrade?" in one sentence. We see declarations and not behaviour, so it never says "safe".
func Headline(v *view.Comparison) phrase.Phrase {
	leading, gaps := v.Headline(), gaps{len(v.Unexamined), v.Options.Strict}
	switch {
	case v.Failed() && v.Gate.AlphaOnly:
		return gaps.after(phrase.Stress(phrase.ToneBad, "Failed: "+affecting(v)+", only in alpha APIs."))
	case v.Failed():
		return gaps.after(phrase.Stress(phrase.ToneBad, "Failed: "+affecting(v)+"."))
	case leading.Total() > 0:
		return gaps.after(phrase.Stress(phrase.ToneBad, affecting(v)+"."))
	case v.Gated() && v.Gate.FailOn == diff.FailOnSemver && v.Rest[view.Breaking] > 0:
		return gaps.good(true, "the version number allows for the changes"+gateScope(v))
	case !v.Gated() && !v.ChangesAPI() && v.Filtered > 0:
		return gaps.good(false, "no API changes in what the patterns select")
	case !v.Gated() && !v.ChangesAPI():
		return gaps.good(false, "no API changes")
	default:
		return gaps.good(v.Gated(), "no breaking API changes"+exceptions(v))
	}
}

// affecting counts the changes of the headline, and keeps proof apart from doubt: "2 breaking changes affect your code;
// 3 may".
func affecting(v *view.Comparison) string {
	if v.Usage == nil {
		return v.Headline().String()
	}
	var used, maybe view.Counts
	for _, e := range v.Listed {
		switch leads := e.Fails || !v.Gated() && e.Category == view.Breaking && e.Accepted == nil; {
		case leads && e.Impact == diff.Maybe:
			maybe[e.Category]++
		case leads:
			used[e.Category]++
		}
	}
	sure := used.String() + english.Plural(used.Total(), " affects", " affect") + " your code"
	switch {
	case used.Total() == 0:
		return maybe.String() + " may affect your code"
	case maybe.Total() > 0:
		return sure + "; " + english.Number(maybe.Total()) + " may"
	}
	return sure
}

// exceptions keeps "no breaking API changes" true where there are some that do not count.
func exceptions(v *view.Comparison) (s string) {
	if v.Unused[view.Breaking]+v.Possible[view.Breaking] > 0 {
		s += " affect your code"
	}
	if v.Rest[view.Breaking] > 0 {
		s += gateScope(v)
	}
	if v.Accepted[view.Breaking] > 0 {
		s += ", other than those accepted"
	}
	return s
}

func gateScope(v *view.Comparison) string {
	switch v.Gate.MinStability {
	case model.Stable:
		return " in stable APIs"
	case model.Beta:
		return " in beta or stable APIs"
	default:
		return ""
	}
}

// OtherCounts accounts for every change that the headline does not. If the headline counts some, the
// sentence starts with opening, such as "Also ".
func OtherCounts(v *view.Comparison, opening string) phrase.Phrase {
	var parts []phrase.Phrase
	rest := v.Rest
	exempt := exemptBreaks(v)
	if !v.Gated() || exempt != nil {
		rest[view.Breaking] = 0
	}
	switch {
	case rest.Total() > 0 && v.Headline().Total() > 0:
		parts = append(parts, phrase.Words(opening+rest.String()+"."))
	case rest.Total() > 0:
		parts = append(parts, phrase.Words(rest.String()+"."))
	case v.Gated() && !v.Failed() && !v.ChangesAPI() && len(v.Unexamined) == 0 && v.Filtered == 0:
		parts = append(parts, phrase.Words("There are no API changes at all."))
	}
	parts = append(parts, exempt)
	if v.Possible.Total() > 0 {
		parts = append(parts, phrase.Words(v.Possible.String()+" may affect your code."))
	}
	if v.Accepted.Total() > 0 {
		parts = append(parts, phrase.Words(v.Accepted.String()+" accepted."))
	}
	return phrase.Sentences(parts...)
}

// exemptBreaks says why a failed gate left some breaking changes out of its count, if their stability is the reason.
func exemptBreaks(v *view.Comparison) phrase.Phrase {
	n := v.Rest[view.Breaking]
	if n == 0 || !v.Failed() || slices.ContainsFunc(v.Listed, func(e *view.Entry) bool {
		return e.Category == view.Breaking && !e.Fails && e.Accepted == nil && e.Impact != diff.Maybe && e.Stability >= v.Gate.MinStability
	}) {
		return nil
	}
	where := " in alpha APIs"
	if v.Gate.MinStability == model.Stable {
		where = " in alpha or beta APIs"
	}
	return phrase.Words(english.Count(n, "breaking change") + where + english.Plural(n, " does", " do") + " not count.")
}

// Unaffected counts the changes that the user's code does not touch.
func Unaffected(v *view.Comparison, hint phrase.Phrase) (p phrase.Phrase) {
	if v.Usage != nil && !v.Usage.Found {
		p = phrase.Words("Found no use of this package in the " + english.Plural(v.Usage.Files, "file", english.Count(v.Usage.Files, "file")) + " read.")
	}
	if n := v.Unused.Total(); n > 0 {
		p = phrase.Sentences(p, phrase.Format("%s not affect your code%s.", phrase.Words(v.Unused.String()+english.Plural(n, " does", " do")), hint))
	}
	return p
}

// Omissions counts the changes that are not listed, and says how to list them.
func Omissions(v *view.Comparison) phrase.Phrase {
	p := Unaffected(v, hint(v, v.Unused.Total(), phrase.Format("a run without %s", phrase.Code("--uses"))))
	if n := v.Quiet.Total(); n > 0 {
		noun := "documentation edit"
		if v.Rest[view.Documentation]+v.Accepted[view.Documentation]+v.Failing[view.Documentation] > 0 {
			noun = "more " + noun
		}
		p = phrase.Sentences(p, phrase.Format("%s not shown%s.", phrase.Words(english.Count(n, noun)), hint(v, n, phrase.Code("--docs all"))))
	}
	return p
}

func hint(v *view.Comparison, n int, how phrase.Phrase) phrase.Phrase {
	if v.Options.Embedded {
		return nil
	}
	return phrase.Format(" (%s lists %s)", how, phrase.Words(english.Plural(n, "it", "them")))
}

// NextVersion names the release that the changes call for, and holds the declared one against it.
func NextVersion(v *view.Comparison) phrase.Phrase {
	ver := v.Versioning
	// Whoever passes their own code is no publisher, unless the gate itself is about the version number.
	if v.Usage != nil && (v.Gate == nil || v.Gate.FailOn != diff.FailOnSemver) {
		return nil
	}
	if ver.Required == diff.None || ver.Required == "" || ver.Declared == diff.Downgrade || ver.Declared == diff.Prerelease {
		return nil
	}
	call := phrase.Format("These changes call for a %s release%s", phrase.Words(string(ver.Required)), phrase.Optional(", ", ver.Next))
	switch {
	case ver.OK == nil || *ver.OK:
		return call.Append(".")
	case ver.Declared == diff.None:
		return call.Append("; the version number has not moved.")
	default:
		return phrase.Format("%s; %s is a %s release.", call, phrase.Words(v.New.Version), phrase.Words(string(ver.Declared)))
	}
}

// ComparisonVerdict says all that there is to say of a comparison without listing a change.
func ComparisonVerdict(v *view.Comparison) phrase.Phrase {
	return phrase.Sentences(Downgrade(v), Headline(v), OtherCounts(v, "Also "), Omissions(v))
}

// PageVerdict accounts for every change on a page that has room for them all, in the terms of the page's filters.
func PageVerdict(v *view.Comparison) phrase.Phrase {
	p := phrase.Sentences(Headline(v), OtherCounts(v, "Also "), Unaffected(v, nil))
	if n := v.SetAside.Total(); n > 0 {
		p = phrase.Sentences(p, phrase.Words(english.Count(n, "change")+" in embedded Kubernetes types."))
	}
	if n := v.Quiet.Total(); n > 0 && !v.Options.NoDocs {
		p = phrase.Sentences(p, phrase.Words(english.Count(n, "edit")+" to wording."))
	}
	return p
}
