package wording

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// noticeLength is the most that a report quotes of a deprecation notice, in bytes.
const noticeLength = 400

// deprecation words a deprecation with its notice.
func deprecation(notice string) Message {
	rest := phrase.Words(".")
	notice = phrase.Clip(withoutMarkup(notice), noticeLength)
	if tail, ok := afterRestatement(notice); ok {
		if !strings.HasSuffix(tail, ".") && !strings.HasSuffix(tail, phrase.Ellipsis) {
			tail += "."
		}
		rest = phrase.Quoted(tail)
	} else if notice != "" {
		rest = phrase.Format(": “%s”", phrase.Quoted(notice))
	}
	return Message{phrase.Format("Deprecated%s", rest), phrase.Format("is deprecated%s", rest), phrase.Format("are deprecated%s", rest)}
}

// afterRestatement returns what follows an opening such as "acl is deprecated" or "This data source has been
// deprecated", which would only repeat the sentence that quotes it.
func afterRestatement(notice string) (rest string, ok bool) {
	before, rest, found := strings.Cut(notice, " deprecated")
	for _, verb := range []string{" is", " are", " has been", " is now"} {
		if who, ok := strings.CutSuffix(before, verb); ok && found && (rest == "" || strings.ContainsAny(rest[:1], " .,;:")) {
			// A CRD names its version first: "v1beta2 Bucket", or "example.com/v1beta2 Bucket".
			first, _, _ := strings.Cut(who, " ")
			_, version := model.Name{Group: "/" + first}.SplitVersion()
			spaces := strings.Count(who, " ")
			return rest, spaces == 0 || spaces == 1 && version != "" || spaces <= 2 && strings.HasPrefix(who, "This ")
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
