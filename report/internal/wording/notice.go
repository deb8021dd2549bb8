package wording

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

const (
	// noticeOpening begins the message of a deprecation that has a notice.
	noticeOpening = "Deprecated: `"
	noticeLength  = 400
)

// Message returns the message of a change as a phrase that starts with a capital.
func Message(c *diff.Change) phrase.Phrase {
	cut, ok := strings.CutPrefix(c.Message, noticeOpening)
	if c.Rule != diff.Deprecated || !ok {
		return phrase.FromMessage(c.Message)
	}
	// The message holds the notice only up to a length, and without its backticks.
	notice := c.New
	if notice == "" {
		notice = strings.TrimSuffix(cut, "`")
	}
	notice = phrase.Clip(withoutMarkup(notice), noticeLength)
	if rest, ok := afterRestatement(notice); ok {
		if !strings.HasSuffix(rest, ".") && !strings.HasSuffix(rest, phrase.Ellipsis) {
			rest += "."
		}
		return phrase.Phrase{{Text: "Deprecated"}, {Text: rest, Role: phrase.RoleQuoted}}
	}
	if notice == "" {
		return phrase.Words("Deprecated.")
	}
	return phrase.Phrase{{Text: "Deprecated: “"}, {Text: notice, Role: phrase.RoleQuoted}, {Text: "”"}}
}

// afterRestatement returns what follows an opening such as "acl is deprecated" or "This data source has been
// deprecated", which would only repeat the sentence that quotes it.
func afterRestatement(notice string) (rest string, ok bool) {
	before, rest, found := strings.Cut(notice, " deprecated")
	for _, verb := range []string{" is", " are", " has been", " is now"} {
		if who, ok := strings.CutSuffix(before, verb); ok && found && (rest == "" || strings.ContainsAny(rest[:1], " .,;:")) {
			spaces := strings.Count(who, " ")
			return rest, spaces == 0 || spaces <= 2 && strings.HasPrefix(who, "This ")
		}
	}
	return "", false
}

// withoutMarkup reduces a notice that was written in Markdown to its words: escaped, the markup would only be litter.
func withoutMarkup(notice string) string {
	var b strings.Builder
	for {
		before, after, isLink := strings.Cut(notice, "](")
		opening := strings.LastIndexByte(before, '[')
		_, rest, closed := strings.Cut(after, ")")
		if !isLink || opening < 0 || !closed {
			break
		}
		b.WriteString(before[:opening] + before[opening+1:])
		notice = rest
	}
	all := strings.Fields(strings.ReplaceAll(b.String()+notice, "**", ""))
	// What stands before this label is the rest of the docstring.
	all = all[slices.IndexFunc(all, func(word string) bool { return word == "Deprecated:" || word == "DEPRECATED:" })+1:]
	labels := []string{">", "!>", "~>", "->", "warning:", "note:", "deprecated."}
	for len(all) > 0 && slices.Contains(labels, strings.ToLower(all[0])) {
		all = all[1:]
	}
	if len(all) > 0 && strings.HasPrefix(all[0], "_") {
		if i := slices.IndexFunc(all, func(word string) bool { return strings.HasSuffix(word, "._") }); i > 0 {
			all[0], all[i] = all[0][1:], strings.TrimSuffix(all[i], "_")
		}
	}
	// A quotation that ran over several lines has a mark between its sentences.
	return strings.ReplaceAll(strings.Join(all, " "), ". > ", ". ")
}
