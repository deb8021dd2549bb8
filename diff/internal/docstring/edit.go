// Package docstring reads an edit to a docstring: which words changed, and what that says about the API, such as a new
// default or a deprecation.
package docstring

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemadiff/schemadiff/diff/internal/list"
)

// Edit is a change to a docstring.
type Edit struct {
	// Old and New are the two texts, each on one line.
	Old, New string
	Words    []Span
	// Changed holds the words that went and came, and none that stayed. It is equal for the same edit to two texts.
	Changed string
	// Cosmetic says that only case, punctuation and links changed.
	Cosmetic bool
	// Gate is set if a note about a feature gate changed.
	Gate *GateEdit
	// OldDefaults and NewDefaults are the values that the texts call a default.
	OldDefaults, NewDefaults []string
	// WasImmutable and IsImmutable say whether the texts say that the value cannot be changed.
	WasImmutable, IsImmutable bool

	// oldNotices and newNotices are the sentences that speak of deprecation.
	oldNotices, newNotices []passage
}

// GateEdit is an edit to the note that a feature is behind a feature gate.
type GateEdit struct {
	Name string
	// InOld and InNew say which of the texts name the gate.
	InOld, InNew bool
	// From and To are the stages that the texts state, if any: "alpha", "beta", "stable".
	From, To string
}

// Read works out the word diff of two docstrings, and what each of them states.
func Read(before, after string) *Edit {
	olds, news := strings.Fields(before), strings.Fields(after)
	e := &Edit{Old: strings.Join(olds, " "), New: strings.Join(news, " "), Words: diffWords(olds, news)}
	var changed strings.Builder
	for _, s := range e.Words {
		if s.Op != Equal {
			changed.WriteString(string(s.Op) + "\x00" + s.Text + "\x00")
		}
	}
	e.Changed, e.Cosmetic = changed.String(), e.sameSubstance()

	was, is := readProse(e.Old), readProse(e.New)
	e.Gate = gateChange(was, is)
	e.OldDefaults, e.NewDefaults = was.defaults, is.defaults
	e.WasImmutable, e.IsImmutable = was.immutable, is.immutable
	e.oldNotices, e.newNotices = was.notices, is.notices
	return e
}

// sameSubstance reports whether only case, punctuation and links changed.
func (e *Edit) sameSubstance() bool {
	var was, is []rune
	first := slices.IndexFunc(e.Words, func(s Span) bool { return s.Op != Equal })
	for i, s := range e.Words {
		if s.Op == Equal && (i < first || i == len(e.Words)-1) {
			continue
		}
		if s.Op != Insert {
			was = appendSubstance(was, s.Text)
		}
		if s.Op != Delete {
			is = appendSubstance(is, s.Text)
		}
	}
	return slices.Equal(was, is)
}

// appendSubstance appends the letters and numbers of a text, and the signs that change what a number means.
func appendSubstance(to []rune, text string) []rune {
	for word := range strings.FieldsSeq(text) {
		for _, link := range [...]string{"](", "http://", "https://"} {
			word, _, _ = strings.Cut(word, link)
		}
		for i, r := range word {
			beforeDigit := i+1 < len(word) && unicode.IsDigit(rune(word[i+1]))
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '=' || beforeDigit && strings.ContainsRune("-.<>", r) || word == "<" {
				to = append(to, unicode.ToLower(r))
			}
		}
	}
	return to
}

func gateChange(was, is prose) *GateEdit {
	if dropped := list.Missing(was.gates, is.gates); len(dropped) > 0 {
		return &GateEdit{Name: dropped[0], InOld: true, From: was.stage}
	}
	if added := list.Missing(is.gates, was.gates); len(added) > 0 {
		return &GateEdit{Name: added[0], InNew: true, To: is.stage}
	}
	if was.stage != is.stage && was.stage != "" && is.stage != "" {
		return &GateEdit{Name: is.gates[0], InOld: true, InNew: true, From: was.stage, To: is.stage}
	}
	return nil
}

// ChangedDefault returns the stated default before and after, if one value went and another came.
func (e *Edit) ChangedDefault() (from, to string, changed bool) {
	lacks := func(values []string) func(string) bool {
		return func(value string) bool {
			return !slices.ContainsFunc(values, func(other string) bool {
				return slices.Equal(appendSubstance(nil, value), appendSubstance(nil, other))
			})
		}
	}
	i, j := slices.IndexFunc(e.OldDefaults, lacks(e.NewDefaults)), slices.IndexFunc(e.NewDefaults, lacks(e.OldDefaults))
	if i < 0 || j < 0 {
		return "", "", false
	}
	return e.OldDefaults[i], e.NewDefaults[j], true
}
