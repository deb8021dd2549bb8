package celrule

import (
	"math"
	"slices"

	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/traits"

	"github.com/schemadiff/schemadiff/model"
)

// orders holds, for each comparison, whether it is true of a value that is below, at and above the other.
var orders = map[string][3]bool{
	operators.Less: {true, false, false}, operators.LessEquals: {true, true, false}, operators.Equals: {false, true, false},
	operators.GreaterEquals: {false, true, true}, operators.Greater: {false, false, true},
}

// apply evaluates a function of operands that did not fail.
func (c *evaluation) apply(function string, operands []term) term {
	if len(operands) == 0 {
		return c.anything(function + "()")
	}
	first, last := operands[0], operands[len(operands)-1]
	key, lastIsText := last.value.(types.String)
	_, compares := orders[function]
	switch {
	case function == operators.LogicalNot:
		return truthOf(c.truth(first) == types.False)
	case function == operators.NotEquals:
		return truthOf(c.truth(c.relate(operators.Equals, first, last)) == types.False)
	case compares:
		return c.relate(function, first, last)
	case function == operators.In && last.form == writtenList:
		return c.fold(types.True, len(last.items), func(i int) term { return c.relate(operators.Equals, first, last.items[i]) })
	case function == operators.In && last.has(model.Map) && first.form == constant:
		key, _ := first.value.(types.String)
		return truthOf(len(c.member(last, string(key)).items) > 0)
	case function == operators.Index && first.has(model.Map) && lastIsText:
		return unwrap(c.member(first, string(key)))
	case function == operators.Add && first.form == constant && last.form == constant:
		return constantOf(add(first.value, last.value))
	case function == operators.OptSelect:
		return c.optionalMember(first, string(key))
	case function == "hasValue" && first.form == optional:
		return truthOf(len(first.items) > 0)
	case function == "orValue" && first.form == optional:
		return append(first.items, last)[0]
	case function == "size" && first.form == writtenList:
		return constantOf(types.Int(len(first.items)))
	case function == "size" && first.has(model.String, model.List, model.Map):
		return c.size(first)
	case function == "size" && first.form == constant:
		if sized, ok := first.value.(traits.Sizer); ok {
			return constantOf(sized.Size())
		}
	case slices.Contains([]string{"startsWith", "endsWith", "contains"}, function) && first.has(model.String),
		function == operators.In && last.isCollection():
		return term{name: spell(function, operands)} // These cannot fail.
	}
	return c.anything(spell(function, operands))
}

// relate evaluates one of the comparisons in orders.
func (c *evaluation) relate(function string, a, b term) term {
	truths := orders[function]
	if a.form == constant && b.form != constant {
		a, b = b, a
		truths[0], truths[2] = truths[2], truths[0]
	}
	text, isText := b.value.(types.String)
	x, isNumber := numberOf(b)
	switch equality := function == operators.Equals; {
	case a.form == constant && equality:
		return constantOf(a.value.Equal(b.value))
	case a.form == constant:
		if step, ok := order(a.value, b.value).(types.Int); ok {
			return truthOf(truths[step+1])
		}
		return failed
	case a.has(model.Integer, model.Number) && isNumber:
		return truthOf(truths[c.compare(a, x)+1])
	case a.has(model.String) && isText && equality:
		return truthOf(c.equalsText(a, string(text)))
	case equality:
		return term{name: spell(function, []term{a, b})}
	}
	// Which of the two is the greater is one question, however a rule puts it.
	name := spell("order", []term{a, b})
	if (!a.has(model.Integer, model.Number) || !b.has(model.Integer, model.Number)) && c.anything(name).isFailure() {
		return failed
	}
	return truthOf(truths[c.choose(name, len(truths))])
}

// numberOf returns a constant number that a float64 holds exactly, with its neighbors.
func numberOf(t term) (x float64, ok bool) {
	switch value := t.value.(type) {
	case types.Int:
		x, ok = float64(value), true
	case types.Double:
		x, ok = float64(value), true
	}
	return x, ok && math.Abs(x) < 1<<52
}
