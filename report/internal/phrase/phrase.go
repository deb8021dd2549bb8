// Package phrase holds inline text that is not yet in any format.
//
// A phrase is a list of spans, each with a role such as "code" or "subject". A format escapes every span, whoever wrote
// it, so the code that words a report never has to ask where a string came from.
package phrase

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/plaintext"
)

// A Phrase is inline text that is not yet in any format.
type Phrase []Span

// A Span is a run of text with one role and one tone.
type Span struct {
	Text string
	Role Role
	Tone Tone
}

// Role says what a span is. Each format has its own way to show each role.
type Role uint8

// The roles.
const (
	RoleWords Role = iota
	// RoleName is the bare name of a kind or type.
	RoleName
	// RoleSubject is a subject, a field path or a file: never split across lines.
	RoleSubject
	// RoleCode is a value, a type or a flag.
	RoleCode
	// RoleQuoted, RoleDeleted and RoleInserted are words of a docstring.
	RoleQuoted
	RoleDeleted
	RoleInserted
)

// Tone emphasizes a span. It only ever repeats what the words say.
type Tone uint8

// The tones. Of two, the greater wins.
const (
	ToneNone Tone = iota
	// These three are only colours, which a terminal gives to roles.
	ToneSubject
	ToneDeleted
	ToneInserted

	ToneStrong
	ToneGood
	ToneCaution
	ToneBad
)

// Words is plain prose.
func Words(s string) Phrase { return Phrase{{Text: s}} }

// Name is the bare name of a kind or type.
func Name(s string) Phrase { return Phrase{{Text: s, Role: RoleName}} }

// Subject is a subject, a field path or a file.
func Subject(s string) Phrase { return Phrase{{Text: s, Role: RoleSubject}} }

// Code is a value, a type or a flag.
func Code(s string) Phrase { return Phrase{{Text: s, Role: RoleCode}} }

// Quoted is prose from an input, such as a deprecation notice.
func Quoted(s string) Phrase { return Phrase{{Text: s, Role: RoleQuoted}} }

// Stress sets our own words in a tone.
func Stress(t Tone, s string) Phrase { return Phrase{{Text: s, Tone: t}} }

// FromMessage reads a sentence of the engine, in which backticks enclose what comes from an input.
func FromMessage(s string) Phrase {
	var p Phrase
	for {
		before, rest, _ := strings.Cut(s, "`")
		inside, after, closed := strings.Cut(rest, "`")
		if !closed {
			return p.Append(s)
		}
		p, s = append(p.Append(before), Span{Text: english.Unescape(inside), Role: RoleCode}), after
	}
}

// Delimiters returns what sets a role apart where there is only plain text.
func (r Role) Delimiters() (opening, closing string) {
	switch r {
	case RoleCode:
		return "`", "`"
	case RoleDeleted:
		return "[-", "-]"
	case RoleInserted:
		return "{+", "+}"
	default:
		return "", ""
	}
}

// String returns the phrase as one line of plain text, free of control characters.
func (p Phrase) String() string {
	var b strings.Builder
	for _, s := range p {
		opening, closing := s.Role.Delimiters()
		b.WriteString(opening)
		b.WriteString(plaintext.Visible(s.Text))
		b.WriteString(closing)
	}
	return b.String()
}

// Clip shortens s to at most limit bytes, and marks the cut.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit-len(Ellipsis)], "") + Ellipsis
}

// Ellipsis marks a cut.
const Ellipsis = "…"

// Optional is the words prefix and s, or nothing if s is empty.
func Optional(prefix, s string) Phrase {
	if s == "" {
		return nil
	}
	return Words(prefix + s)
}
