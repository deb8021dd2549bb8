package wording

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// Excerpt gives the changed words of a docstring, with at most margin unchanged words on each side of them.
func Excerpt(spans []diff.Span, margin int) phrase.Phrase {
	var parts []phrase.Phrase
	for i, s := range spans {
		part := phrase.Span{Text: s.Text, Role: phrase.RoleQuoted}
		switch s.Op {
		case diff.Delete:
			part.Role = phrase.RoleDeleted
		case diff.Insert:
			part.Role = phrase.RoleInserted
		default:
			part.Text = elide(s.Text, margin*min(i, 1), margin*min(len(spans)-1-i, 1))
		}
		if part.Text != "" {
			parts = append(parts, phrase.Phrase{part})
		}
	}
	return phrase.Sentences(parts...)
}

// elide keeps the first and last words of a text.
func elide(text string, first, last int) string {
	if strings.Count(text, " ") <= first+last {
		return text
	}
	all := strings.Split(text, " ")
	return strings.Join(slices.Concat(all[:first], []string{phrase.Ellipsis}, all[len(all)-last:]), " ")
}
