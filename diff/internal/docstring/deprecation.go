package docstring

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/english"
)

// NewDeprecation returns the notice by which the new text deprecates what it documents, which goes by one of the names.
// It returns "" if there is none, or if the old text said as much in other words.
func (e *Edit) NewDeprecation(names []string) string {
	i := slices.IndexFunc(e.newNotices, func(s passage) bool { return deprecatesSelf(s.text, names) })
	if i < 0 {
		return ""
	}
	s := e.newNotices[i]
	if slices.ContainsFunc(e.oldNotices, func(old passage) bool { return deprecatesSelf(old.text, names) || sameReason(old.text, s.text) }) {
		return ""
	}
	if at := max(strings.Index(s.text, " Deprecated:"), strings.Index(s.text, " **Deprecated")); at >= 0 {
		s.text = s.text[at+1:]
	}
	// What follows a notice is most often what to use instead.
	if !strings.Contains(e.Old, s.next) {
		s.text += " " + s.next
	}
	return strings.TrimSpace(s.text)
}

// LinkAfter returns the first new sentence past a notice that has a web address, or "". A long notice often ends with
// "See https://example.com/migrating."
func (e *Edit) LinkAfter(notice string) string {
	_, rest, _ := strings.Cut(e.New, notice)
	for _, s := range splitSentences(rest) {
		if strings.Contains(s, "://") && !strings.Contains(e.Old, s) {
			return s
		}
	}
	return ""
}

// sameReason reports whether two sentences go on alike after the word "deprecated", for more than a few words. It
// finds the same notice under a name that we do not know, as when a generator starts each docstring with the field's
// name in JSON where it had its name in Go.
func sameReason(a, b string) bool {
	after := func(s string) []string {
		words := plainWords(s)
		return words[slices.Index(words, "deprecated")+1:]
	}
	return len(after(a)) > 3 && slices.Equal(after(a), after(b))
}

// Reason returns what a notice says besides its label and the description, which is the docstring as it was before.
// In "Deprecated: The port to use. Set address instead." with the description "The port to use." that is the last
// sentence. It may be empty.
func Reason(notice, description string) string {
	notice = patterns().opening.ReplaceAllString(notice, "")
	described := plainWords(splitSentences(description)[0])
	sentences := splitSentences(notice)
	if !mostlySame(plainWords(sentences[0]), described) {
		return notice
	}
	rest := slices.DeleteFunc(sentences[1:], func(s string) bool { return strings.Contains(description, s) })
	return strings.Join(rest, " ")
}

// mostlySame reports whether three quarters of the words of the longer sentence are in both. A description is often
// touched up in the release that deprecates it.
func mostlySame(a, b []string) bool {
	longer := max(len(a), len(b))
	return longer > 0 && !slices.Contains(a, "deprecated") && 4*(len(a)-len(list.Missing(a, b))) >= 3*longer
}

// plainWords returns the words of a text in lower case, without punctuation.
func plainWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// deprecatesSelf reports whether a sentence deprecates the thing with one of the names, and not something else.
func deprecatesSelf(text string, names []string) bool {
	if patterns().label.MatchString(text) {
		return true
	}
	for _, match := range patterns().self.FindAllStringSubmatch(text, -1) {
		subject := english.Letters(match[1])
		if strings.EqualFold(subject, "this") || slices.ContainsFunc(names, func(name string) bool {
			return name != "" && strings.EqualFold(subject, english.Letters(name[strings.LastIndexByte(name, '.')+1:]))
		}) {
			return true
		}
	}
	return false
}

// Deprecates reports whether a docstring deprecates what it documents, which goes by one of the names.
func Deprecates(doc string, names ...string) bool {
	notices := readProse(strings.Join(strings.Fields(doc), " ")).notices
	return slices.ContainsFunc(notices, func(s passage) bool { return deprecatesSelf(s.text, names) })
}
