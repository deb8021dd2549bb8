package wording

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// noticeLength is the most that a report quotes of a deprecation notice, in bytes. Web addresses come on top.
const noticeLength = 400

// deprecation words a deprecation with its notice.
func deprecation(notice string) Message {
	rest := phrase.Words(".")
	notice = clipNotice(withoutMarkup(notice))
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

// clipNotice shortens a long notice. It never cuts a web address, and keeps the first of those that it would lose.
func clipNotice(notice string) string {
	isAddress := func(word string) bool { return strings.Contains(word, "://") && len(word) <= noticeLength }
	words, length := strings.Fields(notice), 0
	for i, word := range words {
		if isAddress(word) {
			length += len("link ")
		} else {
			length += len(word) + 1
		}
		if length > noticeLength {
			kept := append(slices.Clone(words[:i]), phrase.Ellipsis)
			if len(word) > noticeLength/2 && !isAddress(word) {
				// Not every language puts spaces between its words.
				kept[i] = phrase.Clip(word, noticeLength/2)
			}
			if at := slices.IndexFunc(words[i:], isAddress); at >= 0 {
				kept = append(kept, words[i+at])
			}
			return strings.Join(kept, " ")
		}
	}
	return notice
}

// spellLinks writes each link of Markdown as its words and then its address: "the guide (https://example.com/guide)".
// A format that made a link of it would let an input hide where it leads.
func spellLinks(notice string) string {
	var b strings.Builder
	for {
		before, after, isLink := strings.Cut(notice, "](")
		opening, closing := strings.LastIndexByte(before, '['), closingParenthesis(after)
		if !isLink || opening < 0 || closing < 0 {
			return b.String() + notice
		}
		words := before[opening+1:]
		address, _, _ := strings.Cut(strings.TrimSpace(after[:closing]), " ") // A title may follow.
		b.WriteString(before[:opening] + words)
		// An anchor leads nowhere outside the page that the notice came from.
		if address = strings.Trim(address, "<>"); address != "" && address != words && address[0] != '#' {
			b.WriteString(" (" + address + ")")
		}
		notice = after[closing+1:]
	}
}

// closingParenthesis returns the index of the first ")" that s did not open itself, or -1.
func closingParenthesis(s string) int {
	depth := 0
	for i := range len(s) {
		switch {
		case s[i] == '(':
			depth++
		case s[i] == ')' && depth == 0:
			return i
		case s[i] == ')':
			depth--
		}
	}
	return -1
}

// afterRestatement returns what follows an opening such as "acl is deprecated" or "This data source has been
// deprecated", which would only repeat the sentence that quotes it.
func afterRestatement(notice string) (rest string, ok bool) {
	before, rest, found := strings.Cut(notice, " deprecated")
	for _, verb := range []string{" is", " are", " has been", " is now"} {
		if who, ok := strings.CutSuffix(before, verb); ok && found && (rest == "" || strings.ContainsAny(rest[:1], " .,;:")) {
			// A CRD names its version first: "v1beta2 Bucket", "example.com/v1beta2 Bucket" or "Version v1beta2 of the
			// Bucket API".
			if named, ok := strings.CutPrefix(who, "Version "); ok {
				who = strings.Replace(strings.TrimSuffix(named, " API"), " of the ", " ", 1)
			}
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
	all := strings.Fields(strings.ReplaceAll(spellLinks(notice), "**", ""))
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
