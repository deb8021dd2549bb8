package decide

import (
	"math"
	"math/big"
	"slices"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// An interval is the numbers between two bounds. A nil bound is no bound.
type interval struct {
	low, high         *big.Rat
	lowOpen, highOpen bool
}

// intervalOf returns the numbers, lengths or counts that the bounds among some facts leave. The facts are about one
// shape, so all their bounds measure the same thing.
func intervalOf(facts []*fact) interval {
	var in interval
	for k, holds := range constraints(facts) {
		at := k.Value.Number()
		if at == nil || k.Class != model.LowerBound && k.Class != model.UpperBound {
			continue
		}
		// To break "at least 3" is to be under 3.
		if open := k.Exclusive == holds; (k.Class == model.LowerBound) == holds {
			if in.low == nil || at.Cmp(in.low) > 0 || at.Cmp(in.low) == 0 && open {
				in.low, in.lowOpen = at, open
			}
		} else if in.high == nil || at.Cmp(in.high) < 0 || at.Cmp(in.high) == 0 && open {
			in.high, in.highOpen = at, open
		}
	}
	return in
}

// multiples returns the least and the greatest n for which n times step lies in the interval. Nil is no bound.
func (in interval) multiples(step *big.Rat) (first, last *big.Int) {
	if in.low != nil {
		q := new(big.Rat).Quo(in.low, step)
		if first = floor(q); !q.IsInt() || in.lowOpen {
			first.Add(first, big.NewInt(1))
		}
	}
	if in.high != nil {
		q := new(big.Rat).Quo(in.high, step)
		if last = floor(q); q.IsInt() && in.highOpen {
			last.Sub(last, big.NewInt(1))
		}
	}
	return first, last
}

func floor(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }

// sizes returns the least and the greatest length or count that the facts allow.
func sizes(facts []*fact) (least, most int) {
	first, last := intervalOf(facts).multiples(big.NewRat(1, 1))
	if first != nil && last != nil && first.Cmp(last) > 0 {
		return 0, -1
	}
	clamp := func(n *big.Int, otherwise int) int {
		switch {
		case n == nil:
			return otherwise
		case n.Sign() < 0:
			return -1
		case n.Cmp(big.NewInt(math.MaxInt32)) > 0:
			return math.MaxInt32
		}
		return int(n.Int64())
	}
	return max(clamp(first, 0), 0), clamp(last, math.MaxInt32)
}

func (s *search) buildNumber(facts []*fact) result {
	in := intervalOf(facts)
	// We try numbers near zero or near a bound. Without a bound, all of those fit a float.
	exceedsFloat := func(f *fact) bool {
		return f.not && f.constraint.Keyword == "format" && f.constraint.Value == `"float"`
	}
	if in.low == nil && in.high == nil && slices.ContainsFunc(facts, exceedsFloat) {
		return unknown
	}
	// A number that is wanted is a multiple of step, if that is set, and of none of the others.
	var step *big.Rat
	var others []*big.Rat
	if s.shape == model.Integer {
		step = big.NewRat(1, 1)
	} else {
		others = append(others, big.NewRat(1, 1))
	}
	for k, holds := range constraints(facts) {
		switch divisor := k.Value.Number(); {
		case k.Class != model.Divisor || divisor == nil || divisor.Sign() <= 0:
		case !holds:
			others = append(others, divisor)
		case step == nil:
			step = divisor
		default:
			step = leastCommonMultiple(step, divisor)
		}
	}
	if step == nil {
		return s.buildFraction(facts, in)
	}
	if slices.ContainsFunc(others, func(divisor *big.Rat) bool { return new(big.Rat).Quo(step, divisor).IsInt() }) {
		return none
	}
	return s.pickMultiple(facts, in, step)
}

func leastCommonMultiple(a, b *big.Rat) *big.Rat {
	// If a/b is p/q in its lowest terms, then q times a is p times b.
	return new(big.Rat).Mul(a, new(big.Rat).SetInt(new(big.Rat).Quo(a, b).Denom()))
}

// buildFraction finds a number that is no integer, with as few decimals as it can.
func (s *search) buildFraction(facts []*fact, in interval) result {
	if in.low != nil && in.high != nil && in.low.Cmp(in.high) >= 0 {
		if in.low.Cmp(in.high) > 0 || in.low.IsInt() {
			return none
		}
		return s.pick(facts, number(in.low))
	}
	for _, parts := range [...]int64{2, 10, 100, 1000, 1_000_000, 1_000_000_000} {
		if r := s.pickMultiple(facts, in, big.NewRat(1, parts)); r.answer == Found {
			return r
		}
	}
	return unknown
}

// pickMultiple tries the multiples of step in an interval, from the one nearest to zero outwards.
func (s *search) pickMultiple(facts []*fact, in interval, step *big.Rat) result {
	first, last := in.multiples(step)
	within := func(n *big.Int) bool { return (first == nil || n.Cmp(first) >= 0) && (last == nil || n.Cmp(last) <= 0) }
	nearest := new(big.Int)
	if first != nil && first.Sign() > 0 {
		nearest = first
	} else if last != nil && last.Sign() < 0 {
		nearest = last
	}
	r := none
	for distance := range int64(16 + 2*len(s.excluded(facts))) {
		tried := false
		for _, offset := range slices.Compact([]int64{distance, -distance}) {
			n := new(big.Int).Add(nearest, big.NewInt(offset))
			if !within(n) {
				continue
			}
			tried = true
			if v := number(new(big.Rat).Mul(new(big.Rat).SetInt(n), step)); v.Shape == s.shape {
				r = r.or(s.pick(facts, v))
			} else if v.Shape == model.Any {
				r = r.or(unknown)
			}
			if r.answer == Found {
				return r
			}
		}
		if !tried {
			return r
		}
	}
	return unknown
}

// number returns the value of a number. It is unknown if a model cannot hold that very number.
func number(x *big.Rat) *instance.Value {
	decimals, _ := x.FloatPrec()
	if v, ok := model.NumberValue(x.FloatString(decimals)); ok && v.Number().Cmp(x) == 0 {
		return instance.Parse(v)
	}
	return &instance.Value{}
}
