package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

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

// Append adds plain words to the end of p. Like the built-in append, it may reuse p.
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

// Sentences joins the parts that are not empty with spaces.
func Sentences(parts ...Phrase) Phrase { return Join(" ", parts...) }

// List gives "a", "a and b" or "a, b and c".
func List(parts []Phrase) Phrase {
	if len(parts) < 2 {
		return slices.Concat(parts...)
	}
	last := len(parts) - 1
	return Join(" and ", Join(", ", parts[:last]...), parts[last])
}

// ListSome gives a list of about limit items, and counts the rest: "a, b and 9 other kinds".
func ListSome[T any](items []T, limit int, set func(T) Phrase, noun string) Phrase {
	if len(items) <= limit+1 {
		return List(lists.Map(items, set))
	}
	return List(append(lists.Map(items[:limit], set), Words(english.Count(len(items)-limit, "other "+noun))))
}

// lowerFirst makes a sentence of ours follow on from something. It leaves an acronym alone.
func lowerFirst(s string) string {
	if len(s) > 1 && 'A' <= s[0] && s[0] <= 'Z' && (s[1] == ' ' || 'a' <= s[1] && s[1] <= 'z') {
		return string(s[0]+'a'-'A') + s[1:]
	}
	return s
}

// UpperFirst starts s with a capital.
func UpperFirst(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(r)) + s[size:]
}

// Capitalized returns a phrase that opens with words of ours as it reads at the start of a sentence.
func Capitalized(p Phrase) Phrase {
	p = slices.Clone(p)
	p[0].Text = UpperFirst(p[0].Text)
	return p
}

// WithRemark gives "p (remark)", or p alone if the remark is empty.
func WithRemark(p, remark Phrase) Phrase {
	if len(remark) == 0 {
		return p
	}
	return Format("%s (%s)", p, remark)
}

// AfterColon returns a sentence as it reads after a colon.
func AfterColon(p Phrase) Phrase {
	if len(p) == 0 || p[0].Role != RoleWords {
		return p
	}
	p = slices.Clone(p)
	p[0].Text = lowerFirst(p[0].Text)
	return p
}

// Extend adds more to a sentence, before its full stop, by the pattern inside: "Renamed." with " to %s." gives "Renamed
// to X." A sentence that ends in anything else, such as a quotation, is followed by a new one of the pattern otherwise.
func Extend(sentence Phrase, inside, otherwise string, more Phrase) Phrase {
	last := len(sentence) - 1
	if last < 0 || sentence[last].Role != RoleWords || !strings.HasSuffix(sentence[last].Text, ".") {
		return Sentences(sentence, Format(otherwise, more))
	}
	open := slices.Clone(sentence)
	open[last].Text = strings.TrimSuffix(open[last].Text, ".")
	return append(open, Format(inside, more)...)
}
