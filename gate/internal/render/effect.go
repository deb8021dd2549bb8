package render

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// Noise is the spots at which two renders of the same values differ, as random passwords and certificates do.
type Noise map[spot]bool

// NoiseBetween returns the spots at which two outputs differ.
func NoiseBetween(a, b *Output) Noise {
	noise := Noise{}
	for _, pair := range [...][2]*Output{{a, b}, {b, a}} {
		for at, line := range pair[0].lines {
			if other, ok := pair[1].lines[at]; !ok || other != line {
				noise[at] = true
			}
		}
	}
	return noise
}

// Effect is what a value does to an output: how many more times each field has each text. It leaves out which template
// and which item of a list a field is in, so that the effects in two releases can be compared.
type Effect map[string]int

var position = lazyregexp.New(`\[\d+\]|#\d+$`)

// EffectOf returns what is in one output and not in the other, noise aside. It is empty if there is no such thing.
func EffectOf(with, without *Output, noise Noise) Effect {
	effect := Effect{}
	for at := range NoiseBetween(with, without) {
		line, isWith := with.lines[at]
		other, isWithout := without.lines[at]
		if noise[at] {
			continue
		}
		field := at.kind + position().ReplaceAllString(at.path, "") + "="
		if isWith {
			effect[field+line]++
		}
		if isWithout {
			effect[field+other]--
		}
	}
	for field, n := range effect {
		if n == 0 {
			delete(effect, field)
		}
	}
	return effect
}

// Keeps reports whether an effect writes all that an earlier one wrote, and nothing else. What either replaces does not
// count, since the defaults may have changed.
func (e Effect) Keeps(earlier Effect) bool {
	for _, pair := range [...][2]Effect{{e, earlier}, {earlier, e}} {
		for field, n := range pair[0] {
			if n > 0 && pair[1][field] <= 0 && !namesRelease(field) {
				return false
			}
		}
	}
	return len(e) > 0
}

// namesRelease reports whether a field of an effect states the chart's version, which differs by design.
func namesRelease(field string) bool {
	return strings.Contains(field, "chart=") || strings.Contains(field, "/version=")
}
