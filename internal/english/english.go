// Package english holds the bits of wording that every package needs: counts, plurals and code spans.
package english

import (
	"strconv"
	"strings"
	"unicode"
)

// Number writes a count with commas between its thousands: "1,204".
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count gives "1 kind" or "2 kinds", for a noun whose plural takes an s.
func Count(n int, noun string) string { return Number(n) + " " + Plural(n, noun, noun+"s") }

// Plural returns the form that agrees with a count.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Letters keeps only the letters and digits of a name, so that "frame_count" and "frame-count" come out the same.
func Letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
}
