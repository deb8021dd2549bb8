// Package wording makes the sentences of a report: what happened to a subject, where else it shows, and the verdict.
package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// Twins names the twins that share a change: "also in ServiceSpecPatch".
func Twins(e *view.Entry) phrase.Phrase {
	names := e.TwinNames()
	switch {
	case len(names) == 0:
		return nil
	case e.Path == "":
		return phrase.Format("with %s", phrase.List(lists.Map(names, phrase.Name)))
	default:
		return phrase.Format("also in %s", phrase.List(lists.Map(names, phrase.Name)))
	}
}

// Label opens a change in a list that mixes categories: "Breaking:".
func Label(c view.Category) phrase.Phrase {
	switch c {
	case view.Breaking:
		return phrase.Stress(phrase.ToneBad, "Breaking:")
	case view.Warning, view.Deprecation:
		return phrase.Stress(phrase.ToneCaution, "Warning:")
	case view.Documentation:
		return phrase.Stress(phrase.ToneStrong, "Documentation:")
	default:
		return phrase.Stress(phrase.ToneStrong, "Compatible:")
	}
}

// FewNames is how many examples a sentence gives of a long list.
const FewNames = 3

// FullSubject names e as the command line does, and adds the reader's spelling and the twins.
func FullSubject(e *view.Entry) phrase.Phrase {
	if e.Subject == "" {
		return phrase.Words("The schema")
	}
	var spelling phrase.Phrase
	if e.Symbol != "" {
		spelling = phrase.Name(e.Symbol)
	}
	return phrase.WithRemark(phrase.Subject(e.Subject), phrase.Join(", ", spelling, Twins(e)))
}

// ShortName names a kind without its group, if that is the group that the reader has just seen.
func ShortName(seenGroup string, kind model.Name) phrase.Phrase {
	if kind.Group == seenGroup && seenGroup != "" {
		return phrase.Name(kind.Name)
	}
	return phrase.Subject(kind.String())
}

// WithSuccessor follows a sentence about e with what takes its place.
func WithSuccessor(e *view.Entry, sentence phrase.Phrase) phrase.Phrase {
	if e.Successor == "" {
		return sentence
	}
	next := phrase.Subject(e.Successor)
	if path := e.SuccessorPath(); path != "" {
		if len(AllPaths(e.Sites())) > 1 {
			// Each place has a successor of this name beside it.
			path = path[strings.LastIndexByte(path, '.')+1:]
		}
		next = phrase.Code(cmp.Or(e.SuccessorSymbol, path))
	}
	switch {
	case e.Guessed:
		return phrase.Sentences(sentence, phrase.Format("It may have been renamed to %s (a guess).", next))
	case e.Statement.Situation == diff.Renaming:
		return phrase.Extend(sentence, " to %s.", "Use %s instead.", next)
	case e.Statement.Situation == diff.Replacement:
		return phrase.Extend(sentence, ", %s.", "Use %s instead.", next)
	default:
		return phrase.Sentences(sentence, phrase.Format("Use %s instead.", next))
	}
}

// Promotion says which less stable version an added kind comes from, if any.
func Promotion(e *view.Entry) phrase.Phrase {
	if e.PromotedFrom == "" {
		return nil
	}
	return phrase.Format("It is promoted from %s.", phrase.Subject(e.PromotedFrom))
}

// Acceptance marks a change that a policy lets through.
func Acceptance(e *view.Entry) phrase.Phrase {
	if e.Accepted == nil {
		return nil
	}
	reason := strings.Join(strings.Fields(e.Accepted.Reason), " ")
	return phrase.Format("%s %s.", phrase.Stress(phrase.ToneStrong, "Accepted"), phrase.Format("(%s%s)",
		phrase.Quoted(strings.TrimSuffix(reason, ".")), phrase.Optional("; until ", e.Accepted.Until)))
}

// ReachedFrom names the kinds through which a user meets the changes to one shared type.
func ReachedFrom(entries ...*view.Entry) phrase.Phrase {
	var kinds []model.Name
	for _, e := range entries {
		kinds = append(kinds, e.ReachingKinds()...)
	}
	owner := entries[0].Owner
	kinds = slices.DeleteFunc(lists.Distinct(kinds), func(k model.Name) bool { return k == owner })
	if len(kinds) == 0 {
		return nil
	}
	// Kinds of the same group with short names tend to be the well-known ones, so they serve as the examples.
	distance := func(k model.Name) int {
		if k.Group == owner.Group {
			return 0
		}
		return 1
	}
	slices.SortFunc(kinds, func(a, b model.Name) int {
		return cmp.Or(distance(a)-distance(b), len(a.Group)+len(a.Name)-len(b.Group)-len(b.Name), strings.Compare(a.String(), b.String()))
	})
	noun, examples := "kind", 2
	if owner.Group == "" {
		noun, examples = "operation", 1
	}
	if slices.ContainsFunc(entries, (*view.Entry).ReachedByMore) {
		return phrase.Format("Reached from %s and many other %s.", ShortName(owner.Group, kinds[0]), phrase.Words(noun+"s"))
	}
	return phrase.Format("Reached from %s.", phrase.ListSome(kinds, examples, func(k model.Name) phrase.Phrase { return ShortName(owner.Group, k) }, noun))
}

// Statement words a change so that it stands alone, under its full subject.
func Statement(e *view.Entry) phrase.Phrase {
	if e.IsSweep() {
		text, _ := Sweep(e)
		return text
	}
	return phrase.Sentences(WithSuccessor(e, WhatHappened(e).About(FullSubject(e), 1)), Promotion(e), OtherPlaces(e))
}

// UpstreamTitle counts the changes to the Kubernetes types that a CRD embeds.
func UpstreamTitle(v *view.Comparison) phrase.Phrase {
	return phrase.Words("In embedded Kubernetes types: " + v.SetAside.String())
}
