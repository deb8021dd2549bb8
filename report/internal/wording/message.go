package wording

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// A Message says what happened to something, without naming it.
type Message struct {
	// Alone is the message as a sentence: "Now required."
	Alone phrase.Phrase
	// one and many are what follows one name or several: "is now required." If one is empty, the message follows a
	// colon: it has a grammatical subject of its own, or was decoded from JSON.
	one, many phrase.Phrase
}

// NewMessage returns a message of the engine.
func NewMessage(text string, s diff.Statement) Message {
	if s.Notice != "" {
		return deprecation(s.Notice)
	}
	return Message{phrase.FromMessage(text), phrase.FromMessage(s.One), phrase.FromMessage(s.Many)}
}

// WhatHappened returns the message of a change.
func WhatHappened(e *view.Entry) Message {
	m := NewMessage(e.Message, e.Statement)
	if len(e.Limits) > 0 {
		m = limitsMessage(e.Limits)
	}
	for _, remark := range e.Remarks {
		m = m.then(WhatHappened(remark))
	}
	return m
}

// then follows a message with another about the same thing.
func (m Message) then(next Message) Message {
	m.Alone = phrase.Sentences(m.Alone, next.aboutIt(1))
	if len(m.one) > 0 {
		m.one = phrase.Sentences(m.one, next.aboutIt(1))
	}
	if len(m.many) > 0 {
		m.many = phrase.Sentences(m.many, next.aboutIt(2))
	}
	return m
}

// aboutIt makes a sentence about n things that have just been named.
func (m Message) aboutIt(n int) phrase.Phrase {
	if m.NeedsColon() && n > 1 && len(m.many) > 0 {
		return phrase.Capitalized(m.many)
	}
	if m.NeedsColon() {
		return m.Alone
	}
	return m.About(phrase.Words(english.Plural(n, "It", "They")), n)
}

// Gains is the message of an owner that has new fields.
func Gains(fields phrase.Phrase) Message {
	return Message{phrase.Format("Gains %s.", fields), phrase.Format("gains %s.", fields), phrase.Format("gain %s.", fields)}
}

// NeedsColon reports whether the message cannot follow a name directly.
func (m Message) NeedsColon() bool { return len(m.one) == 0 }

// About makes a sentence of the message and who, which names n things: "`port` is now required."
func (m Message) About(who phrase.Phrase, n int) phrase.Phrase {
	switch {
	case m.NeedsColon() && n > 1 && len(m.many) > 0:
		return phrase.Join(": ", who, m.many)
	case m.NeedsColon():
		return phrase.Join(": ", who, phrase.AfterColon(m.Alone))
	case n == 1:
		return phrase.Sentences(who, m.one)
	default:
		return phrase.Sentences(who, m.many)
	}
}
