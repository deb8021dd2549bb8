// Package pattern compares regular expressions as the sets of strings that they match.
//
// It answers one question: is there a string that these patterns match and those do not? One pattern includes another
// if no string matches the second and not the first. The search runs all the patterns side by side as automata, the
// shortest strings first, so it ends with the shortest answer or with the proof that there is none.
package pattern

import (
	"encoding/binary"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Query describes the strings that are wanted.
type Query struct {
	// Match and Avoid are searched for anywhere in a string, as a schema's pattern is.
	Match, Avoid []*regexp.Regexp
	// MinLength and MaxLength count characters.
	MinLength, MaxLength int
}

// Errors of [Finder.Find].
var (
	ErrNone = errors.New("no string matches")
	// ErrTooHard says that the search was given up. An automaton can have exponentially many states.
	ErrTooHard = errors.New("the patterns are too hard to compare")
)

// mostSteps bounds one search. Kubernetes' patterns for names and addresses take a few thousand.
const mostSteps = 400_000

// A Finder keeps what it has worked out about each pattern. The zero value is ready to use.
type Finder struct {
	automata map[*regexp.Regexp]*automaton
	// Steps counts the work of all its searches.
	Steps int
}

// Find returns the shortest string that a query describes. It is printable ASCII if any is.
func (f *Finder) Find(q Query) (string, error) {
	if q.MinLength > q.MaxLength {
		return "", ErrNone
	}
	s := search{Finder: f, wanted: len(q.Match), limit: f.Steps + mostSteps}
	for _, re := range slices.Concat(q.Match, q.Avoid) {
		if f.automata[re] == nil {
			if f.automata == nil {
				f.automata = map[*regexp.Regexp]*automaton{}
			}
			f.automata[re] = newAutomaton(re)
		}
		s.running = append(s.running, f.automata[re])
	}
	characters, printable := alphabet(s.running)
	// Counting characters multiplies the states, and most often the shortest string is long enough, or there is none.
	text, err := s.shortest(characters, 0, q.MaxLength)
	if err == nil && utf8.RuneCountInString(text) < q.MinLength {
		text, err = s.shortest(characters, q.MinLength, q.MaxLength)
	}
	if err == nil && strings.ContainsAny(text, string(characters[printable:])) {
		if plain, err := s.shortest(characters[:printable], q.MinLength, q.MaxLength); err == nil {
			return plain, nil
		}
	}
	return text, err
}

type search struct {
	*Finder
	// running holds the automata of the patterns. The first wanted of them must match, and the others must not.
	running []*automaton
	wanted  int
	limit   int
}

// A prefix is a string, with the state of each automaton after it.
type prefix struct {
	before *prefix
	last   rune
	length int
	states []int
}

func (p *prefix) String() string {
	text := make([]rune, p.length)
	for ; p.before != nil; p = p.before {
		text[p.length-1] = p.last
	}
	return string(text)
}

// shortest searches breadth first. Two prefixes with the same states have the same future, so only the first goes on.
func (s *search) shortest(characters []rune, minLength, maxLength int) (string, error) {
	seen := map[string]bool{}
	var key []byte
	next := make([]int, len(s.running))
	for queue := []*prefix{{states: slices.Repeat([]int{start}, len(s.running))}}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if p.length >= minLength && s.accepts(p.states) {
			return p.String(), nil
		}
		if p.length == maxLength {
			continue
		}
		for _, r := range characters {
			if s.Steps++; s.Steps > s.limit {
				return "", ErrTooHard
			}
			if !s.step(p.states, r, next) {
				continue
			}
			key = binary.AppendUvarint(key[:0], uint64(min(p.length+1, minLength)))
			for _, id := range next {
				key = binary.AppendUvarint(key, uint64(id))
			}
			if !seen[string(key)] {
				seen[string(key)] = true
				queue = append(queue, &prefix{before: p, last: r, length: p.length + 1, states: slices.Clone(next)})
			}
		}
	}
	return "", ErrNone
}

// step sets next to the states after one more character. It reports false if no string that starts so is wanted.
func (s *search) step(states []int, r rune, next []int) bool {
	for i, a := range s.running {
		to, cost := a.next(states[i], r)
		next[i], s.Steps = to, s.Steps+cost
		if i < s.wanted && to == failed || i >= s.wanted && to == matched {
			return false
		}
	}
	return true
}

func (s *search) accepts(states []int) bool {
	for i, a := range s.running {
		if a.states[states[i]].accepts != (i < s.wanted) {
			return false
		}
	}
	return true
}
