package docstring

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/schemadiff/schemadiff/diff/internal/list"
)

// Span is a run of words in a word diff.
type Span struct {
	Op   Op
	Text string
}

// Op says which of the two texts a span belongs to.
type Op string

// The operations of a word diff.
const (
	Equal  Op = "equal"
	Delete Op = "delete"
	Insert Op = "insert"
)

// mostWords bounds the part of a docstring that is diffed word by word, since the cost grows with its square.
// What lies between the first and the last edit is replaced whole if it is longer.
const mostWords = 2000

// SameButForSpace reports whether two texts differ in white space alone.
func SameButForSpace(a, b string) bool {
	for {
		n := 0
		for n < len(a) && n < len(b) && a[n] == b[n] {
			n++
		}
		for n > 0 && (n < len(a) && !utf8.RuneStart(a[n]) || n < len(b) && !utf8.RuneStart(b[n])) {
			n--
		}
		restA, restB := strings.TrimLeftFunc(a[n:], unicode.IsSpace), strings.TrimLeftFunc(b[n:], unicode.IsSpace)
		if len(restA)+len(restB) == len(a)+len(b)-2*n {
			return restA == restB
		}
		a, b = restA, restB
	}
}

// diffWords returns the word diff of two texts.
func diffWords(before, after []string) []Span {
	head, tail := list.CommonEnds(before, after)
	olds, news := before[head:len(before)-tail], after[head:len(after)-tail]

	var spans []Span
	add := func(op Op, words []string) {
		if len(words) > 0 {
			spans = append(spans, Span{op, strings.Join(words, " ")})
		}
	}
	add(Equal, before[:head])
	i, j := 0, 0
	for _, run := range commonRuns(olds, news) {
		add(Delete, olds[i:run.old])
		add(Insert, news[j:run.new])
		add(Equal, olds[run.old:run.old+run.length])
		i, j = run.old+run.length, run.new+run.length
	}
	add(Delete, olds[i:])
	add(Insert, news[j:])
	add(Equal, before[len(before)-tail:])
	return spans
}

// run is a stretch of words that two texts have in common.
type run struct{ old, new, length int }

// commonRuns returns what is kept between edits. A lone word is not worth breaking an edit in two for.
func commonRuns(olds, news []string) []run {
	if len(olds) < 2 || len(news) < 2 || len(olds) > mostWords || len(news) > mostWords {
		return nil
	}
	// go-diff compares runes, so each distinct word becomes one. They stay far below the surrogates.
	codes := make(map[string]rune, len(olds))
	encode := func(words []string) []rune {
		runes := make([]rune, len(words))
		for i, word := range words {
			if codes[word] == 0 {
				codes[word] = rune(len(codes) + 1)
			}
			runes[i] = codes[word]
		}
		return runes
	}
	// With its default time-out, the result would depend on the machine's load.
	differ := diffmatchpatch.DiffMatchPatch{DiffTimeout: 0}
	var runs []run
	i, j := 0, 0
	for _, d := range differ.DiffMainRunes(encode(olds), encode(news), false) {
		n := utf8.RuneCountInString(d.Text)
		if d.Type == diffmatchpatch.DiffEqual {
			runs = append(runs, run{i, j, n})
		}
		if d.Type != diffmatchpatch.DiffInsert {
			i += n
		}
		if d.Type != diffmatchpatch.DiffDelete {
			j += n
		}
	}
	return slices.DeleteFunc(runs, func(r run) bool { return r.length < 2 })
}
