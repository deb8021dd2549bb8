package celrule

import (
	"math"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/model"
)

// interval is a range of numbers, with both its ends.
type interval struct{ least, most float64 }

// beside returns the nearest number above or below x that a type has.
func beside(t *model.Type, x float64, direction int) float64 {
	switch {
	case t.Shape != model.Integer:
		return math.Nextafter(x, math.Inf(direction))
	case direction > 0:
		return math.Floor(x) + 1
	}
	return math.Ceil(x) - 1
}

func rangeOf(t *model.Type) interval {
	r := interval{math.Inf(-1), math.Inf(1)}
	for _, k := range t.Constraints {
		bound, err := strconv.ParseFloat(string(k.Value), 64)
		switch {
		case err != nil:
		case k.Class == model.LowerBound && k.Exclusive:
			r.least = max(r.least, beside(t, bound, 1))
		case k.Class == model.LowerBound:
			r.least = max(r.least, bound)
		case k.Class == model.UpperBound && k.Exclusive:
			r.most = min(r.most, beside(t, bound, -1))
		case k.Class == model.UpperBound:
			r.most = min(r.most, bound)
		}
	}
	return r
}

// compare returns -1, 0 or 1 as a number of the object is below x, at it or above it in this case.
func (c *evaluation) compare(number term, x float64) int {
	r, ok := c.ranges[number.name]
	if !ok {
		r = rangeOf(number.old)
	}
	pieces := map[int]interval{
		-1: {r.least, min(r.most, beside(number.old, x, -1))},
		0:  {max(r.least, x), min(r.most, x)},
		1:  {max(r.least, beside(number.old, x, 1)), r.most},
	}
	orders := slices.DeleteFunc([]int{-1, 0, 1}, func(order int) bool { return pieces[order].least > pieces[order].most })
	if len(orders) == 0 {
		c.abandon() // The old type has no values.
		return 0
	}
	order := orders[c.fork(len(orders))]
	c.ranges[number.name] = pieces[order]
	return order
}

// equalsText reports whether a string of the object is the given one in this case.
func (c *evaluation) equalsText(s term, text string) bool {
	if known, ok := c.texts[s.name]; ok {
		return known == text
	}
	if !c.MayBe(s.old, text) || !c.whether(s.name+" == "+strconv.Quote(text)) {
		return false
	}
	c.texts[s.name] = text
	return true
}
