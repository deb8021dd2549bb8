// Package wording makes the sentences of a report: what happened to a subject, where else it shows, and the verdict.
package wording

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

func UseAdvice(use diff.Use) phrase.Phrase {
	if use.Impact == diff.Maybe {
		return phrase.Sentences(phrase.Words("This line may be affected."), phrase.FromMessage(use.Advice))
	}
	return phrase.FromMessage(use.Advice)
}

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

func UseLine(use diff.Use) phrase.Phrase {
	p := phrase.Subject(Position(model.Location{File: use.File, Line: use.Line}))
	if use.Impact == diff.Maybe {
		p = p.Append(" (maybe)")
	}
	return phrase.Join(": ", p, phrase.FromMessage(use.Advice))
}

func Position(at model.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}

// WhatHappened says what happened, without naming the subject.
func WhatHappened(e *view.Entry) phrase.Phrase { return Message(e.Change) }

// FewNames is how many examples a sentence gives of a long list.
const FewNames = 3

// FullSubject names e as the command line does, and adds the reader's spelling and the twins.
func FullSubject(e *view.Entry) phrase.Phrase {
	if e.Subject == "" {
		return phrase.Words("The schema")
	}
	var spelling phrase.Phrase
	if e.Symbol() != "" {
		spelling = phrase.Name(e.Symbol())
	}
	return phrase.WithRemark(phrase.Subject(e.Subject), phrase.Join(", ", spelling, Twins(e)))
}

// ShortSubject names a subject in as few words as will do beside one in the given group.
func ShortSubject(group, s string) phrase.Phrase {
	if owner, path := view.SplitSubject(s); owner.Group == group && group != "" && path == "" {
		return phrase.Name(owner.Name)
	}
	return phrase.Subject(s)
}

// WithSuccessor follows a sentence about e with what takes its place.
func WithSuccessor(e *view.Entry, sentence phrase.Phrase) phrase.Phrase {
	if e.Successor == "" {
		return sentence
	}
	next := phrase.Subject(e.Successor)
	if path, ok := strings.CutPrefix(e.Successor, strings.TrimSuffix(e.Subject, e.Path)); ok && e.Path != "" {
		next = phrase.Code(cmp.Or(e.SuccessorSymbol, path))
	}
	switch {
	case e.Guessed:
		return phrase.Sentences(sentence, phrase.Format("It may have been renamed to %s (a guess).", next))
	case e.Rule == diff.TypeRenamed && e.Message == "Renamed.":
		return phrase.Extend(sentence, " to %s.", "Use %s instead.", next)
	case strings.HasPrefix(e.Message, "Replaced by"):
		return phrase.Extend(sentence, ", %s.", "Use %s instead.", next)
	default:
		return phrase.Sentences(sentence, phrase.Format("Use %s instead.", next))
	}
}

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
		phrase.Phrase{{Text: strings.TrimSuffix(reason, "."), Role: phrase.RoleQuoted}}, phrase.Optional("; until ", e.Accepted.Until)))
}

// ReachedFrom names the kinds through which a user meets the changes to one shared type.
func ReachedFrom(entries ...*view.Entry) phrase.Phrase {
	var kinds []string
	for _, e := range entries {
		kinds = append(kinds, e.ReachedFrom...)
	}
	owner := entries[0].Owner
	if kinds = slices.DeleteFunc(kinds, func(k string) bool { return k == owner.String() }); len(kinds) == 0 {
		return nil
	}
	// Kinds of the same group with short names tend to be the well-known ones.
	prefix := owner.Group + ":"
	foreign := func(k string) int {
		if strings.HasPrefix(k, prefix) {
			return 0
		}
		return 1
	}
	slices.SortFunc(kinds, func(a, b string) int {
		return cmp.Or(foreign(a)-foreign(b), len(a)-len(b), strings.Compare(a, b))
	})
	noun, examples := "kind", 2
	if owner.Group == "" {
		noun, examples = "operation", 1
	}
	return phrase.Format("Reached from %s.", phrase.ListSome(slices.Compact(kinds), examples, func(k string) phrase.Phrase { return ShortSubject(owner.Group, k) }, noun))
}

// Statement words a change so that it stands alone, under its full subject.
func Statement(e *view.Entry) phrase.Phrase {
	if e.Sweep {
		text, _ := Sweep(e)
		return text
	}
	return phrase.Sentences(WithSuccessor(e, Clause(FullSubject(e), 1, WhatHappened(e))), Promotion(e), OtherPlacesOf(e).Sentence())
}
