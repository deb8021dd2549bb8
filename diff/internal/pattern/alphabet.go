package pattern

import (
	"encoding/binary"
	"fmt"
	"regexp/syntax"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// preferred lists the characters that an example is made of where it has the choice, the plainest first.
const preferred = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:+=,@*!#$%&'()<>?;[]^{|}~ \"\\`"

// alphabet returns one character of each set that the automata cannot tell apart, the plainest first. The first
// printable of them are printable ASCII.
func alphabet(automata []*automaton) (characters []rune, printable int) {
	var tests []*syntax.Inst
	seenTests := map[string]bool{}
	// A set begins where a range of some instruction begins or ends.
	others := []rune{'é', '\n', '\t'}
	for _, a := range automata {
		for i := range a.prog.Inst {
			inst := &a.prog.Inst[i]
			if len(inst.Rune) == 0 {
				continue
			}
			key := fmt.Sprint(inst.Rune, inst.Arg)
			if seenTests[key] {
				continue
			}
			seenTests[key], tests = true, append(tests, inst)
			for _, r := range inst.Rune {
				others = append(others, r, r+1)
			}
			if len(inst.Rune) == 1 {
				for r := unicode.SimpleFold(inst.Rune[0]); r != inst.Rune[0]; r = unicode.SimpleFold(r) {
					others = append(others, r, r+1)
				}
			}
		}
	}
	const afterSurrogates = 0xE000
	others = append(others, 0, '\n'+1, afterSurrogates)

	seen := map[string]bool{}
	add := func(r rune) {
		signature := strconv.AppendBool(strconv.AppendBool(nil, syntax.IsWordChar(r)), r == '\n')
		for i, inst := range tests {
			if inst.MatchRune(r) {
				signature = binary.AppendUvarint(signature, uint64(i))
			}
		}
		if !seen[string(signature)] && utf8.ValidRune(r) {
			seen[string(signature)], characters = true, append(characters, r)
		}
	}
	for _, r := range preferred {
		add(r)
	}
	printable = len(characters)
	for _, r := range others {
		add(r)
	}
	return characters, printable
}
