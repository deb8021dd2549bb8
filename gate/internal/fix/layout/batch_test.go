package layout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestMovesTogetherGiveWhatTheyGiveOneByOne(t *testing.T) {
	const trials = 200
	made := 0
	for seed := range uint64(trials) {
		r := &randomYAML{Rand: rand.New(rand.NewPCG(seed, 1))}
		text := r.block(nil, "")
		var moves []Move
		want := parsed(t, text)
		for range 12 {
			near := r.paths[r.IntN(len(r.paths))]
			move := Move{From: r.paths[r.IntN(len(r.paths))], To: slices.Concat(near[:len(near)-1], []string{"x", r.word("y")}[r.IntN(2):])}
			if moved, err := want.Apply([]Move{move}, ParseDocument); err == nil {
				want, moves, r.paths = moved, append(moves, move), append(r.paths, move.To)
			}
		}
		got, err := parsed(t, text).Apply(moves, ParseDocument)
		if err != nil {
			continue // An object may be between brackets in one order and a block in the other.
		}
		if made++; valueAt(t, got.Text, nil) != valueAt(t, want.Text, nil) || !slices.Equal(wordsOf(got.Text), wordsOf(text)) {
			t.Fatalf("seed %d, %v: from\n%s\nto\n%s\nwant\n%s", seed, moves, text, got.Text, want.Text)
		}
	}
	if made < trials*98/100 {
		t.Errorf("only %d of %d sets of moves were made", made, trials)
	}
}

func TestManyMovesParseAFewTimes(t *testing.T) {
	const parents, keys = 20, 20
	for name, form := range map[string]struct{ member, object, between string }{
		"block": {"  k%d: 1\n", "a%d:\n%s", ""},
		"flow":  {"k%d: 1", "a%d: {%s}\nb%[1]d: {}\n", ", "},
	} {
		var text string
		var moves []Move
		for i := range parents {
			var members []string
			for j := range keys {
				members = append(members, fmt.Sprintf(form.member, j))
				moves = append(moves, Move{From: []string{fmt.Sprint("a", i), fmt.Sprint("k", j)}, To: []string{fmt.Sprint("b", i), fmt.Sprint("k", j)}})
			}
			text += fmt.Sprintf(form.object, i, strings.Join(members, form.between))
		}
		parses := 0
		got, err := parsed(t, text).Apply(moves, func(text string) (*Tree, error) {
			parses++
			return ParseDocument(text)
		})
		if err != nil || parses > 3 || strings.Contains(got.Text, "a") || strings.Count(got.Text, "k") != parents*keys {
			t.Errorf("%s: got %v after %d parses", name, err, parses)
		}
	}
}
