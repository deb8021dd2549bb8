package wording

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// limitsMessage words several edits to the limits of one field: "now has `minimum: 0` and `maximum: 9`. It no longer
// has `pattern: ^a`."
func limitsMessage(limits []*view.Entry) Message {
	var gained []phrase.Phrase
	var messages []Message
	for _, e := range limits {
		switch {
		case e.Old != "" || e.New == "":
			messages = append(messages, WhatHappened(e))
		case e.IsRange():
			gained = append(gained, phrase.Format("the %s %s", phrase.Words(e.Keyword), phrase.Code(e.New)))
		default:
			gained = append(gained, phrase.FromMessage(english.Literal(e.Keyword+": "+e.New)))
		}
	}
	if all := phrase.List(gained); len(all) > 0 {
		has := Message{phrase.Format("Now has %s.", all), phrase.Format("now has %s.", all), phrase.Format("now have %s.", all)}
		messages = slices.Insert(messages, 0, has)
	}
	m := messages[0]
	for _, next := range messages[1:] {
		m = m.then(next)
	}
	return m
}
