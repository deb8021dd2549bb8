// Package moved finds where a chart's value went.
//
// A move is proven if the new key feeds the very places in the output that the old one fed, in the same way, and no other
// key does. All else is a guess: from the places that two keys share, their names, their comments, and what the chart
// tells a user who still sets the old one.
package moved

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Any is the step of a path that stands for any item or member.
const Any = "\x00"

// Move is where a value went. The zero Move says that this is not known.
type Move struct {
	To     []string
	Proven bool
}

// Finder finds the moves between two releases of a chart.
type Finder struct {
	after *model.Setting
	// These index the new release's keys that have a bearing on its output.
	byPath  map[string]*key
	byClue  map[clue][]*key
	byWord  map[string][]*key
	byRoute map[string][]*key
	// lost counts the keys that are gone, by their routes.
	lost map[string]int
}

type key struct {
	*model.Setting
	path []string
	// words are those of the path.
	words []string
	clues []clue
	// fresh says that the old release did not read it.
	fresh bool
}

// NewFinder indexes the values of the new release.
func NewFinder(before, after *model.Setting) *Finder {
	f := &Finder{
		after: after, byPath: map[string]*key{}, byClue: map[clue][]*key{}, byWord: map[string][]*key{},
		byRoute: map[string][]*key{}, lost: map[string]int{},
	}
	walk(after, before, nil, func(s, was *model.Setting, path []string) {
		k := &key{Setting: s, path: path, words: wordSet(path), clues: cluesOf(s, path), fresh: was.Use == model.Unread || !was.Named && was.Default == ""}
		f.byPath[strings.Join(path, ".")] = k
		for _, c := range k.clues {
			f.byClue[c] = append(f.byClue[c], k)
		}
		for _, word := range k.words {
			f.byWord[word] = append(f.byWord[word], k)
		}
		if k.fresh {
			f.byRoute[routeOf(s)] = append(f.byRoute[routeOf(s)], k)
		}
	})
	walk(before, after, nil, func(s, is *model.Setting, _ []string) {
		if is.Use == model.Unread {
			f.lost[routeOf(s)]++
		}
	})
	return f
}

// walk visits the keys below s that have a bearing, each with its counterpart in the other release.
func walk(s, other *model.Setting, path []string, visit func(s, other *model.Setting, path []string)) {
	step := func(name string, member *model.Setting) {
		if member != nil && member.Use > model.Unread && !member.Refused {
			below, counterpart := append(slices.Clip(path), name), other.Member(name)
			visit(member, counterpart, below)
			walk(member, counterpart, below, visit)
		}
	}
	for _, member := range s.Keys {
		step(member.Name, member)
	}
	step(Any, s.Each)
}

// routeOf stands for all the ways in which a value reaches the output, whatever it is called.
func routeOf(s *model.Setting) string {
	routes := make([]string, len(s.Places))
	for i, p := range s.Places {
		routes[i] = fmt.Sprint(p.Template, p.Label, p.Via)
	}
	return strings.Join(slices.Compact(routes), "\n")
}

// Of returns the move of a key of the old release that the new one no longer reads as it is.
func (f *Finder) Of(s *model.Setting, path []string) Move {
	if s.Rest == model.Read || !HasReadKeys(s) || s.Each != nil && s.Each.Rest == model.Read && !slices.ContainsFunc(s.Keys, HasReadKeys) {
		return f.ofLeaf(s, path)
	}
	// A map has moved if most of its members have, all to one place and under their own names.
	var to []string
	members, moves, proven := 0, 0, true
	for _, member := range s.Keys {
		if member.Use == model.Unread {
			continue
		}
		members++
		m := f.Of(member, append(slices.Clip(path), member.Name))
		if proven = proven && m.Proven; m.To == nil {
			continue
		}
		parent := m.To[:len(m.To)-1]
		if m.To[len(m.To)-1] != member.Name || len(parent) == 0 || to != nil && !slices.Equal(to, parent) {
			return Move{}
		}
		to, moves = parent, moves+1
	}
	if 2*moves <= members {
		return Move{}
	}
	return Move{to, proven && s.Each == nil}
}

// HasReadKeys reports whether any member of a value has a bearing on the output.
func HasReadKeys(s *model.Setting) bool {
	return slices.ContainsFunc(s.Keys, func(k *model.Setting) bool { return k.Use > model.Unread })
}

// enough is the score from which a key is worth naming as a guess.
const enough = 3

func (f *Finder) ofLeaf(s *model.Setting, path []string) Move {
	if k := f.onSameRoute(s, path); k != nil && fits(s, k.Setting) && !slices.Equal(k.path, path) {
		return Move{k.path, true}
	}

	scores := f.scores(s, path)
	ranked := make([]*key, 0, len(scores))
	for k := range scores {
		if !hasPrefix(path, k.path) && !hasPrefix(k.path, path) && slices.Contains(k.path, Any) == slices.Contains(path, Any) {
			ranked = append(ranked, k)
		}
	}
	slices.SortFunc(ranked, func(a, b *key) int { return cmp.Compare(scores[b], scores[a]) })
	if len(ranked) == 0 || scores[ranked[0]] < enough || len(ranked) > 1 && scores[ranked[1]] == scores[ranked[0]] {
		return Move{}
	}
	return Move{To: ranked[0].path}
}

// onSameRoute returns the one new key that reaches the output as an old one did, and as no other lost key did, or nil.
func (f *Finder) onSameRoute(s *model.Setting, path []string) *key {
	route := routeOf(s)
	if route == "" || f.lost[route] > 1 {
		return nil
	}
	same := f.byRoute[route]
	if len(same) > 1 {
		// Keys that a range visits have their routes in common, so the one with the same parent is meant.
		same = slices.DeleteFunc(slices.Clone(same), func(k *key) bool { return !hasPrefix(k.path, path[:len(path)-1]) })
	}
	if len(same) != 1 {
		return nil
	}
	return same[0]
}

// Within returns the member that takes the place of a value which has become a map: redirectTo.port for redirectTo.
func (f *Finder) Within(before, after *model.Setting, path []string) Move {
	var best *model.Setting
	most, tied := 0, false
	for _, member := range after.Keys {
		if member.Use == model.Unread || !fits(before, member) || before.Key(member.Name) != nil {
			continue
		}
		score := 4*sharedPlaces(before, member) + sharedWords(before.Doc, member)
		if isTelling(before.Default) && before.Default == member.Default {
			score += 4
		}
		if score > most {
			best, most, tied = member, score, false
		} else if score == most {
			tied = true
		}
	}
	if best == nil || tied {
		return Move{}
	}
	return Move{append(slices.Clip(path), best.Name), routeOf(best) == routeOf(before)}
}

// sharedPlaces counts the spots that a value fed, and that another one or a member of it feeds.
func sharedPlaces(before, after *model.Setting) (n int) {
	for _, p := range before.Places {
		if !strings.HasPrefix(p.Label, "if ") && feeds(after, p) {
			n++
		}
	}
	return n
}

func feeds(s *model.Setting, p model.Spot) bool {
	return slices.ContainsFunc(s.Places, func(q model.Spot) bool { return q.Template == p.Template && q.Label == p.Label }) ||
		slices.ContainsFunc(s.Keys, func(k *model.Setting) bool { return feeds(k, p) })
}

// sharedWords counts the names of a key and of its members that a comment uses.
func sharedWords(doc string, s *model.Setting) (n int) {
	used := wordsOf(doc)
	for _, k := range append([]*model.Setting{s}, s.Keys...) {
		for _, word := range wordsOf(k.Name) {
			if slices.Contains(used, word) {
				n++
			}
		}
	}
	return n
}

// fits reports whether what a user wrote for one key has the right shape for the other.
func fits(a, b *model.Setting) bool {
	return a.Shape == model.Any || b.Shape == model.Any || a.Shape == b.Shape ||
		a.Shape.IsLeaf() && b.Shape.IsLeaf() && a.Shape != model.Boolean && b.Shape != model.Boolean
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}
