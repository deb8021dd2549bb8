package moved

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// clue is something that a value may keep when it moves.
type clue struct {
	sort clueSort
	text string
}

type clueSort uint8

const (
	// sameLetters is the path without its dots and its case: global.image.registry and global.imageRegistry.
	sameLetters clueSort = iota
	sameName
	sameDoc
	sameDefault
	samePlace
)

func cluesOf(s *model.Setting, path []string) []clue {
	clues := []clue{
		{sameLetters, strings.TrimSuffix(strings.Join(wordsOf(strings.Join(path, " ")), ""), "s")},
		{sameName, strings.TrimSuffix(strings.ToLower(s.Name), "s")},
	}
	if len(s.Doc) >= 20 {
		clues = append(clues, clue{sameDoc, strings.Join(strings.Fields(s.Doc), " ")})
	}
	if isTelling(s.Default) {
		clues = append(clues, clue{sameDefault, string(s.Default)})
	}
	for _, p := range s.Places {
		if c := (clue{samePlace, p.Template + "\n" + p.Label}); !slices.Contains(clues, c) {
			clues = append(clues, c)
		}
	}
	return clues
}

// isTelling reports whether a default is one that unrelated keys seldom share, unlike true or 80.
func isTelling(v model.Value) bool { return len(v) > len("false") }

// scores rates the keys of the new release as the successor of an old one.
func (f *Finder) scores(s *model.Setting, path []string) map[*key]float64 {
	scores := map[*key]float64{}
	clues, words := cluesOf(s, path), wordSet(path)
	places := 0
	for _, c := range clues {
		if c.sort == samePlace {
			places++
		}
	}
	mentioned := f.mentioned(s, path)
	for k := range f.candidates(clues, words, mentioned) {
		for _, c := range clues {
			if slices.Contains(k.clues, c) && fits(s, k.Setting) {
				scores[k] += weight(c, k, len(f.byClue[c]), places)
			}
		}
	}
	for _, k := range mentioned {
		scores[k] += enough
		// One message often serves several keys: rbacConfigAnnotations belongs in configs.rbac.annotations.
		for _, member := range k.Keys {
			if inner := f.byPath[strings.Join(k.path, ".")+"."+member.Name]; inner != nil && member.Named && strings.HasSuffix(strings.ToLower(s.Name), strings.ToLower(member.Name)) {
				scores[inner] += enough + 1
			}
		}
	}
	for k, score := range scores {
		if score > 0 {
			scores[k] += 2 * likeness(words, k.words)
		}
	}
	return scores
}

// mostSharers is how many keys may have a clue or a word in common before it stops pointing at any of them.
const mostSharers = 256

// candidates returns the keys that are worth a score. A clue that hundreds of keys share, such as the name "enabled",
// still counts in the score of a key that something rarer points at. Scoring all of them for each lost key would take
// time with the square of the chart.
func (f *Finder) candidates(clues []clue, words []string, mentioned []*key) map[*key]bool {
	found := map[*key]bool{}
	add := func(sharers []*key) {
		if len(sharers) <= mostSharers {
			for _, k := range sharers {
				found[k] = true
			}
		}
	}
	add(mentioned)
	for _, c := range clues {
		add(f.byClue[c])
	}
	for _, word := range words {
		add(f.byWord[word])
	}
	return found
}

// weight says what a clue is worth, given how many keys share it and how many places the old key feeds.
func weight(c clue, k *key, sharers, places int) float64 {
	switch {
	case c.sort == samePlace && strings.Contains(c.text, "\nif "):
		// Unrelated keys meet in conditions all the time.
		if !k.fresh {
			return 0
		}
		return 2 / float64(places)
	case c.sort == samePlace && !k.fresh:
		// Both spellings were read for a while, side by side.
		return 2.5 / float64(places) / float64(sharers)
	case !k.fresh:
		return 0
	case c.sort == samePlace:
		return 3 / float64(places)
	case c.sort == sameLetters:
		return 4
	case c.sort == sameDefault:
		return 2.2 / float64(sharers)
	case sharers > 3:
		// Every component has its "enabled".
		return 1.6
	}
	return 2.2
}

var dottedPath = lazyregexp.New(`[A-Za-z_][\w-]*(\.[A-Za-z_][\w-]*)*`)

// mentioned returns the keys that the chart names when it tells a user about an old one, as in "server.config is
// deprecated, use configs.cm".
func (f *Finder) mentioned(s *model.Setting, path []string) (keys []*key) {
	now := f.after
	for _, name := range path {
		now = now.Member(name)
	}
	texts := slices.Concat(s.Remarks, now.Remarks)
	for _, doc := range []string{s.Doc, now.Doc} {
		if strings.Contains(strings.ToLower(doc), "deprecat") {
			texts = append(texts, doc)
		}
	}
	for _, text := range texts {
		for _, at := range dottedPath().FindAllStringIndex(text, -1) {
			word := strings.TrimPrefix(text[at[0]:at[1]], "Values.")
			// A plain word is a key only if it is set off as one.
			setOff := strings.Contains(word, ".") || word != strings.ToLower(word) || at[0] > 0 && strings.ContainsRune("`'\".", rune(text[at[0]-1]))
			if k := f.byPath[word]; k != nil && setOff && !slices.Contains(keys, k) {
				keys = append(keys, k)
			}
		}
	}
	return keys
}

// likeness is the share of their words that two paths have in common.
func likeness(x, y []string) float64 {
	common := 0
	for _, word := range x {
		if slices.Contains(y, word) {
			common++
		}
	}
	return float64(common) / float64(max(1, len(x)+len(y)-common))
}

func wordSet(path []string) []string {
	words := wordsOf(strings.Join(path, " "))
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// wordsOf splits a text, and the names in it, into words in lower case: rbacConfig is rbac and config.
func wordsOf(text string) []string {
	var b strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(b.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
