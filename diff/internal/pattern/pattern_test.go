package pattern

import (
	"errors"
	"math"
	"regexp"
	"testing"
	"unicode/utf8"
)

func query(match, avoid string, minLength, maxLength int) Query {
	q := Query{Match: []*regexp.Regexp{regexp.MustCompile(match)}, MinLength: minLength, MaxLength: maxLength}
	if avoid != "" {
		q.Avoid = []*regexp.Regexp{regexp.MustCompile(avoid)}
	}
	return q
}

func TestFind(t *testing.T) {
	const unbounded = math.MaxInt32
	for _, tc := range []struct {
		q    Query
		want string
		err  error
	}{
		{query(`^[0-9]+(\.[0-9]+)?h$`, `^[0-9]+h$`, 0, unbounded), "0.0h", nil},
		{query(`^[0-9]+h$`, `^[0-9.]+(s|h)$`, 0, unbounded), "", ErrNone},
		{query(`^\d{2,3}$`, `^[0-9][0-9][0-9]?$`, 0, unbounded), "", ErrNone},
		{query(`oak`, `^oak`, 0, unbounded), "aoak", nil},
		{query(`oak`, `\boak`, 0, unbounded), "aoak", nil},
		{query(`^(?i)k$`, `^[kK]$`, 0, unbounded), "\u212a", nil}, // The sign for kelvin folds to k.
		{query(`^[^/]+$`, `^.+$`, 0, unbounded), "\n", nil},
		{query(`^[^/]+$`, `^[a-z]{0,2}$|^[ -~]$`, 0, unbounded), "a0", nil},
		{query(`^(ab)+$`, "", 3, unbounded), "abab", nil},
		{query(`^(ab)+$`, "", 3, 3), "", ErrNone},
		{query(`^[a-z]{1,63}$`, "", 64, unbounded), "", ErrNone},
		{query(`^[ab]*a[ab]{24}$`, `^[ab]*a[ab]{23}[ab]$`, 0, unbounded), "", ErrTooHard},
	} {
		if got, err := new(Finder).Find(tc.q); got != tc.want || !errors.Is(err, tc.err) {
			t.Errorf("%v: got %q, %v; want %q, %v", tc.q, got, err, tc.want, tc.err)
		}
	}
}

// FuzzFind holds the search against package regexp: what it finds is wanted, and where it finds nothing, nothing is.
func FuzzFind(f *testing.F) {
	f.Add(`^[a-c]+\b`, `(?i)B$`, "ab c")
	f.Add(`(?m)^x$`, `\Ax|\Bé`, "a\nx")
	f.Add(`[^\x00-\x{10FFFE}]`, `.\n`, "\U0010FFFF")
	f.Fuzz(func(t *testing.T, first, second, text string) {
		match, err1 := regexp.Compile(first)
		avoid, err2 := regexp.Compile(second)
		if err1 != nil || err2 != nil || !utf8.ValidString(text) {
			t.Skip()
		}
		wanted := func(s string) bool { return match.MatchString(s) && !avoid.MatchString(s) }
		got, err := new(Finder).Find(Query{Match: []*regexp.Regexp{match}, Avoid: []*regexp.Regexp{avoid}, MaxLength: math.MaxInt32})
		if err == nil && !wanted(got) {
			t.Errorf("found %q, which is not wanted", got)
		}
		if errors.Is(err, ErrNone) && wanted(text) {
			t.Errorf("found nothing, and %q is wanted", text)
		}
	})
}
