package view

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// Category is the part of a changelog that a change belongs to. Lesser is more important.
type Category uint8

// The categories.
const (
	Breaking Category = iota
	Warning
	Deprecation
	Addition
	OtherChange
	Documentation
	NumCategories
)

// Categorize returns the category of a change.
func Categorize(c *diff.Change) Category {
	switch {
	case c.Level == diff.Breaking:
		return Breaking
	case c.Level == diff.Docs:
		return Documentation
	case c.Rule == diff.Deprecated:
		return Deprecation
	case c.Level == diff.Warning:
		return Warning
	case c.Rule == diff.KindAdded, c.Rule == diff.FieldAdded, c.Rule == diff.TypeAdded, c.Rule == diff.EnumValueAdded:
		return Addition
	default:
		return OtherChange
	}
}

// Counts counts changes by category.
type Counts [NumCategories]int

// Add adds other counts to these.
func (t *Counts) Add(u Counts) {
	for i, n := range u {
		t[i] += n
	}
}

// Total sums all the categories.
func (t Counts) Total() (sum int) {
	for _, n := range t {
		sum += n
	}
	return sum
}

// String gives "3 breaking changes, 1 deprecation and 2 additions".
func (t Counts) String() string {
	nouns := [NumCategories]string{"breaking change", "warning", "deprecation", "addition", "compatible change", "documentation edit"}
	var parts []phrase.Phrase
	for i, n := range t {
		if n > 0 {
			parts = append(parts, phrase.Words(english.Count(n, nouns[i])))
		}
	}
	return phrase.List(parts).String()
}
