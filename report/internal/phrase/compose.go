package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

// WithFirstWords returns a copy of p with other words in its first span.
func WithFirstWords(p Phrase, first string) Phrase {
	p = slices.Clone(p)
	p[0].Text = first
	return p
}

// AfterColon returns a sentence as it reads after a colon.
func AfterColon(p Phrase) Phrase {
	if len(p) == 0 || p[0].Role != RoleWords {
		return p
	}
	return WithFirstWords(p, LowerFirst(p[0].Text))
}

// Extend puts more words before the full stop of a sentence. If it ends in a quotation, or in anything else, the
// words become the sentence that otherwise makes of them.
func Extend(sentence Phrase, inside, otherwise string, more Phrase) Phrase {
	last := len(sentence) - 1
	if last < 0 || sentence[last].Role != RoleWords || !strings.HasSuffix(sentence[last].Text, ".") {
		return Sentences(sentence, Format(otherwise, more))
	}
	open := slices.Clone(sentence)
	open[last].Text = strings.TrimSuffix(open[last].Text, ".")
	return append(open, Format(inside, more)...)
}

// Format fills each %s of a pattern with a phrase.
func Format(pattern string, parts ...Phrase) Phrase {
	size := len(parts) + 1
	for _, part := range parts {
		size += len(part)
	}
	p := make(Phrase, 0, size)
	for _, part := range parts {
		before, after, _ := strings.Cut(pattern, "%s")
		p, pattern = append(p.Append(before), part...), after
	}
	return p.Append(pattern)
}

func (p Phrase) Append(s string) Phrase {
	if s == "" {
		return p
	}
	return append(p, Span{Text: s})
}

// Join puts a separator between the parts that are not empty.
func Join(separator string, parts ...Phrase) Phrase {
	size := 0
	for _, part := range parts {
		size += len(part) + min(len(part), 1)
	}
	p := make(Phrase, 0, size)
	for _, part := range parts {
		if len(p) > 0 && len(part) > 0 {
			p = p.Append(separator)
		}
		p = append(p, part...)
	}
	return p
}

func Sentences(parts ...Phrase) Phrase { return Join(" ", parts...) }

// List gives "a", "a and b" or "a, b and c".
func List(parts []Phrase) Phrase {
	if len(parts) < 2 {
		return slices.Concat(parts...)
	}
	last := len(parts) - 1
	return Join(" and ", Join(", ", parts[:last]...), parts[last])
}

// ListSome gives a series of about limit items, and counts the rest: "a, b and 9 other kinds".
func ListSome(items []string, limit int, set func(string) Phrase, noun string) Phrase {
	if len(items) <= limit+1 {
		return List(lists.Map(items, set))
	}
	return List(append(lists.Map(items[:limit], set), Words(english.Count(len(items)-limit, "other "+noun))))
}

// LowerFirst makes a sentence of ours follow on from something. It leaves an acronym alone.
func LowerFirst(s string) string {
	if len(s) > 1 && 'A' <= s[0] && s[0] <= 'Z' && (s[1] == ' ' || 'a' <= s[1] && s[1] <= 'z') {
		return string(s[0]+'a'-'A') + s[1:]
	}
	return s
}

func UpperFirst(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(r)) + s[size:]
}

func WithRemark(p, remark Phrase) Phrase {
	if len(remark) == 0 {
		return p
	}
	return Format("%s (%s)", p, remark)
}
