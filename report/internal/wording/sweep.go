package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// Sweep words a change that was folded across many owners. It reports whether it names them all.
func Sweep(e *view.Entry) (text phrase.Phrase, whole bool) {
	places := e.Places()
	shown := places
	if len(places) > NameLimit(e) {
		shown = places[:max(NameLimit(e)/3, FewNames)]
	}
	whole = len(shown) == len(places)
	noun := "place"
	if !slices.ContainsFunc(places, func(p view.Place) bool { return !p.IsOperation() }) {
		noun = "operation"
	}

	field := e.Path
	if slices.ContainsFunc(places, func(p view.Place) bool { return p.Path != field }) {
		field = field[strings.LastIndexByte(field, '.')+1:]
	}
	if field == "" || slices.ContainsFunc(places, func(p view.Place) bool { return p.Path != field && !strings.HasSuffix(p.Path, "."+field) }) {
		who := phrase.List(lists.Map(shown, func(p view.Place) phrase.Phrase { return phrase.Subject(p.String()) }))
		if e.Path != "" {
			noun = "field"
		}
		if !whole {
			who = phrase.WithRemark(phrase.Words(english.Count(len(places), noun)), phrase.Format("such as %s", who))
		}
		return WhatHappened(e).About(who, len(places)), whole
	}

	where := phrase.List(lists.Map(shown, func(p view.Place) phrase.Phrase {
		return phrase.Subject(cmp.Or(view.Place{Owner: p.Owner, Path: strings.TrimRight(strings.TrimSuffix(p.Path, field), ".")}.String(), "."))
	}))
	if !whole {
		where = phrase.Format("%s, such as %s", phrase.Words(english.Count(len(places), noun)), where)
	}
	if field == e.Path {
		field = e.SpelledPath()
	}
	return WithSuccessor(e, phrase.Extend(WhatHappened(e).About(phrase.Subject(field), 1), " in %s.", "This holds in %s.", where)), whole
}
