package decide

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/pattern"
	"github.com/schemadiff/schemadiff/internal/instance"
)

func (s *search) buildString(facts []*fact) result {
	var q pattern.Query
	if q.MinLength, q.MaxLength = sizes(facts); q.MinLength > q.MaxLength {
		return none
	}
	var samples []*instance.Value
	for k, holds := range constraints(facts) {
		switch k.Keyword {
		case "format":
			for _, sample := range instance.Samples(k.Value.Text()) {
				samples = append(samples, instance.String(sample))
			}
		case "pattern":
			// A pattern that Go cannot read is left out, which can only leave more strings.
			if re := instance.Pattern(k.Value.Text()); re != nil && holds {
				q.Match = append(q.Match, re)
			} else if re != nil {
				q.Avoid = append(q.Avoid, re)
			}
		}
	}
	var excluded []string
	for _, v := range s.excluded(facts) {
		excluded = append(excluded, v.Text)
	}

	// The query knows nothing of formats, so a string that it gives may not do. A few are tried.
	var tried []*instance.Value
	for range 3 {
		text, err := s.findString(q, excluded)
		if errors.Is(err, pattern.ErrNone) {
			return s.pick(facts, tried...)
		}
		if err != nil {
			break
		}
		if r := s.pick(facts, instance.String(text)); r.answer == Found {
			return r
		}
		excluded, tried = append(excluded, text), append(tried, instance.String(text))
	}
	return s.guess(facts, append(samples, instance.String("!"), instance.String("a b"))...)
}

// findString returns the shortest string that a query describes and that is not among the excluded.
func (s *search) findString(q pattern.Query, excluded []string) (string, error) {
	if len(q.Match)+len(q.Avoid) == 0 && q.MinLength <= longest {
		// Most often a run of one letter will do.
		for n := q.MinLength; n <= min(q.MaxLength, q.MinLength+1); n++ {
			for _, letter := range "abcdefgh" {
				if text := strings.Repeat(string(letter), n); !slices.Contains(excluded, text) {
					return text, nil
				}
			}
		}
	}
	if len(excluded) > 0 {
		quoted := make([]string, len(excluded))
		for i, text := range excluded {
			quoted[i] = regexp.QuoteMeta(text)
		}
		if re := instance.Pattern("^(?:" + strings.Join(quoted, "|") + ")$"); re != nil {
			q.Avoid = append(slices.Clip(q.Avoid), re)
		}
	}
	if q.MinLength > longest || !s.spend(1) {
		return "", pattern.ErrTooHard
	}
	// A step of an automaton is much cheaper than one of ours.
	const stepsPerStep = 8
	before := s.patterns.Steps
	text, err := s.patterns.Find(q)
	s.spend(100 + (s.patterns.Steps-before)/stepsPerStep)
	return text, err
}
