package wording

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// An opening is how some of the engine's messages begin, with the words that take its place after one name or several.
type opening struct{ text, one, many string }

// openings lets a message read on from a name: "Now required." becomes "`port` is now required." A message that begins
// in any other way follows a colon, so the engine is free to change its wording.
var openings = []opening{
	{"Added", "is added", "are added"},
	{"Removed", "is removed", "are removed"},
	{"Renamed", "is renamed", "are renamed"},
	{"Replaced", "is replaced", "are replaced"},
	{"Deprecated", "is deprecated", "are deprecated"},
	{"Promoted", "is promoted", "are promoted"},
	{"Gains", "gains", "gain"},
	{"Loses", "loses", "lose"},
	{"May ", "may ", "may "},
	{"Deprecates", "deprecates", "deprecate"},
	{"Type widens: now also", "now also admits", "now also admit"},
	{"Type narrows: no longer", "no longer admits", "no longer admit"},
	{"Type changes", "changes", "change"},
	{"Type narrows", "narrows", "narrow"},
	{"Type widens", "widens", "widen"},
	{"Now has", "now has", "now have"},
	{"Now accepts", "now accepts", "now accept"},
	{"Now uses", "now uses", "now use"},
	{"No longer has", "no longer has", "no longer have"},
	{"No longer accepts", "no longer accepts", "no longer accept"},
	{"No longer takes", "no longer takes", "no longer take"},
}

// states are the words that follow "Now" and "No longer" where the message needs an "is".
var states = []string{
	"required", "optional", "read-only", "write-only", "secret", "always", "served", "limited", "documented", "deprecated",
}

// Predicate returns a message as it reads after n names, or nil if it cannot follow them directly.
func Predicate(what phrase.Phrase, n int) phrase.Phrase {
	if len(what) == 0 || what[0].Role != phrase.RoleWords {
		return nil
	}
	first := what[0].Text
	for _, o := range openings {
		if rest, ok := strings.CutPrefix(first, o.text); ok {
			return phrase.WithFirstWords(what, english.Plural(n, o.one, o.many)+rest)
		}
	}
	state := strings.TrimPrefix(strings.TrimPrefix(first, "Now "), "No longer ")
	if state != first && slices.ContainsFunc(states, func(s string) bool { return strings.HasPrefix(state, s) }) {
		return phrase.WithFirstWords(what, english.Plural(n, "is ", "are ")+phrase.LowerFirst(first))
	}
	return nil
}

// Clause says what happened to who, which names n things.
func Clause(who phrase.Phrase, n int, what phrase.Phrase) phrase.Phrase {
	if p := Predicate(what, n); p != nil {
		return phrase.Sentences(who, p)
	}
	return phrase.Join(": ", who, phrase.AfterColon(what))
}
