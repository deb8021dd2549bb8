package pattern

import (
	"encoding/binary"
	"regexp"
	"regexp/syntax"
	"slices"
)

// An automaton follows a pattern through a string, one character at a time. Its states are sets of the instructions of
// the pattern's program, and are made only when a search comes to them.
type automaton struct {
	prog   *syntax.Prog
	states []state
	ids    map[string]int
	moves  map[move]int
	// anchored says that a match can only start at the beginning of the string.
	anchored bool
}

type state struct {
	// waiting holds the instructions that the last character led to.
	waiting []uint32
	// last stands for that character, as far as ^, $ and \b can tell it from others. It is -1 at the beginning.
	last rune
	// accepts says that the pattern matches if the string ends here.
	accepts bool
}

type move struct {
	from int
	on   rune
}

// The states that every automaton has. A pattern matches anywhere in a string, so once it has, it always will.
const (
	matched = iota
	failed
	start
)

func newAutomaton(re *regexp.Regexp) *automaton {
	// The pattern has been compiled once already, so neither step can fail.
	parsed, _ := syntax.Parse(re.String(), syntax.Perl)
	prog, _ := syntax.Compile(parsed.Simplify())
	a := &automaton{
		prog: prog, states: []state{matched: {accepts: true}, failed: {}}, ids: map[string]int{}, moves: map[move]int{},
		anchored: prog.StartCond()&syntax.EmptyBeginText != 0,
	}
	a.stateOf(nil, -1)
	return a
}

func (a *automaton) stateOf(waiting []uint32, last rune) int {
	key := binary.AppendVarint(nil, int64(last))
	for _, pc := range waiting {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	id, ok := a.ids[string(key)]
	if !ok {
		s := state{waiting: waiting, last: last}
		_, s.accepts = a.advance(s, -1)
		id, a.states = len(a.states), append(a.states, s)
		a.ids[string(key)] = id
	}
	return id
}

// next returns the state after one more character, and the work that it took to find it.
func (a *automaton) next(from int, r rune) (to, cost int) {
	if from == matched || from == failed {
		return from, 0
	}
	if to, ok := a.moves[move{from, r}]; ok {
		return to, 0
	}
	waiting, hasMatched := a.advance(a.states[from], r)
	switch {
	case hasMatched:
		to = matched
	case len(waiting) == 0 && a.anchored:
		to = failed
	case r == '\n':
		to = a.stateOf(waiting, '\n')
	case syntax.IsWordChar(r):
		to = a.stateOf(waiting, 'a')
	default:
		to = a.stateOf(waiting, ' ')
	}
	a.moves[move{from, r}] = to
	return to, 1 + len(a.states[from].waiting) + len(waiting)
}

// advance returns the instructions that a character leads to from a state, and whether the pattern matches before it.
// The character is -1 at the end of the string.
func (a *automaton) advance(from state, r rune) (waiting []uint32, hasMatched bool) {
	context := syntax.EmptyOpContext(from.last, r)
	seen := map[uint32]bool{}
	for stack := append(slices.Clone(from.waiting), uint32(a.prog.Start)); len(stack) > 0; {
		pc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &a.prog.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return nil, true
		case syntax.InstAlt, syntax.InstAltMatch:
			stack = append(stack, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			stack = append(stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				stack = append(stack, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if r >= 0 && inst.MatchRune(r) {
				waiting = append(waiting, inst.Out)
			}
		}
	}
	slices.Sort(waiting)
	return slices.Compact(waiting), false
}
