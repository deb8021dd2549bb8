package celrule

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/schemadiff/schemadiff/model"
)

// term is what an expression is worth in one case of a proof.
type term struct {
	form form
	// name is the same for two terms that are sure to be equal: "self.ports", `startsWith(self.name, "a")`.
	name string
	// value is that of a constant.
	value ref.Val
	// items are those of a list that is written out, or what an optional holds.
	items []term
	// old and new are the types of a part of the object.
	old, new *model.Type
}

type form uint8

const (
	// opaque is a value of which only the name is known.
	opaque form = iota
	failure
	constant
	writtenList
	optional
	// part is a part of the object, or the size of one.
	part
)

var failed = term{form: failure}

func constantOf(value ref.Val) term {
	if types.IsError(value) {
		return failed
	}
	return term{form: constant, name: value.Type().TypeName() + " " + types.Format(value), value: value}
}

func truthOf(b bool) term { return constantOf(types.Bool(b)) }

func holding(form form, items ...term) term {
	return term{form: form, name: spell("["+strconv.Itoa(int(form))+"]", items), items: items}
}

func spell(function string, operands []term) string {
	names := make([]string, len(operands))
	for i, operand := range operands {
		names[i] = operand.name
	}
	return function + "(" + strings.Join(names, ", ") + ")"
}

func (t term) isFailure() bool { return t.form == failure }

func (t term) has(shapes ...model.Shape) bool {
	return t.form == part && slices.Contains(shapes, t.old.Shape)
}

func (t term) isCollection() bool { return t.has(model.List, model.Map) }

// scope holds the variables of an expression.
type scope map[string]term

func (s scope) with(variable string, t term) scope {
	inner := maps.Clone(s)
	inner[variable] = t
	return inner
}

// abandon gives the proof up.
func (c *evaluation) abandon() term {
	c.abandoned = true
	return failed
}

// place returns a part of the object. One that can have only a few values gets one of them.
func (c *evaluation) place(name string, before, after *model.Type) term {
	if before == nil || after == nil || before.Shape != after.Shape || before.Shape == model.Union || formatOf(before) != formatOf(after) {
		return c.abandon()
	}
	switch {
	case formatOf(before) != "":
		return term{name: name} // It may be a timestamp or a duration.
	case len(before.Enum) > 0 && before.Shape < model.List:
		return c.scalar(before, before.Enum[c.choose("is "+name, len(before.Enum))].Value)
	case before.Shape == model.Boolean:
		return truthOf(c.whether("is " + name))
	}
	return term{form: part, name: name, old: before, new: after}
}

// formatOf returns the format of a string, if it is one that gives the string another type in CEL.
func formatOf(t *model.Type) string {
	for _, k := range t.Constraints {
		if k.Keyword == "format" && slices.Contains([]string{"date", "date-time", "duration", "byte"}, k.Value.Text()) {
			return k.Value.Text()
		}
	}
	return ""
}

// scalar returns the constant for a default or for a member of an enum.
func (c *evaluation) scalar(t *model.Type, v model.Value) term {
	if n, err := strconv.ParseInt(string(v), 10, 64); err == nil && t.Shape != model.Number {
		return constantOf(types.Int(n))
	}
	if x, err := strconv.ParseFloat(string(v), 64); err == nil {
		return constantOf(types.Double(x))
	}
	switch {
	case v == "true" || v == "false":
		return truthOf(v == "true")
	case strings.HasPrefix(string(v), `"`) && formatOf(t) == "":
		return constantOf(types.String(v.Text()))
	}
	return c.abandon()
}

// member returns an optional that holds a field of an object or a key of a map, if it is there in this case.
func (c *evaluation) member(of term, key string) term {
	name := of.name + "." + strconv.Quote(key)
	maybe := func(value func() term) term {
		if c.whether("has " + name) {
			return holding(optional, value())
		}
		return holding(optional)
	}
	if of.has(model.Map) {
		return maybe(func() term { return c.place(name, of.old.Elem, of.new.Elem) })
	}
	if !of.has(model.Object) {
		return maybe(func() term { return term{name: name} })
	}
	before, after := fieldFor(of.old, key), fieldFor(of.new, key)
	switch {
	case before == nil && (after == nil || of.old.Elem != nil || slices.ContainsFunc(of.old.Constraints, isPermission)):
		// An old object may have held anything there.
		return maybe(func() term { return term{name: name} })
	case before == nil && after.Extras().Default == "":
		return holding(optional)
	case before == nil:
		return holding(optional, c.scalar(withoutNull(after.Type), after.Extras().Default))
	case after == nil:
		after = before
	case before.Extras().Default != after.Extras().Default, (before.Type.Shape == model.Union) != (after.Type.Shape == model.Union):
		return c.abandon() // The old rules and the new one would not see the same value.
	}
	value := func() term { return c.place(name, withoutNull(before.Type), withoutNull(after.Type)) }
	if before.Type.Shape != model.Union && (before.Is(model.Required) || before.Extras().Default != "") {
		return holding(optional, value())
	}
	return maybe(value)
}

func isPermission(k model.Constraint) bool { return k.Class == model.Permission }

func fieldFor(t *model.Type, identifier string) *model.Field {
	for _, f := range t.Fields {
		if Escape(f.Name) == identifier {
			return f
		}
	}
	return nil
}

// withoutNull returns the type of a nullable field. To a rule, a field that is null is not there.
func withoutNull(t *model.Type) *model.Type {
	if len(t.Members) == 2 && t.Members[1].Shape == model.Null {
		return t.Members[0]
	}
	return t
}

// anyItem returns what a loop over a collection sees: an item of a list, or a key of a map. Nothing is known of it yet.
func (c *evaluation) anyItem(of term) term {
	c.items++
	name := of.name + "[" + strconv.Itoa(c.items) + "]"
	if of.has(model.Map) {
		key := &model.Type{Shape: model.String}
		return c.place(name, key, key)
	}
	return c.place(name, of.old.Elem, of.new.Elem)
}

// size returns the size of a string, a list or a map, within the bounds that the old type sets on it.
func (c *evaluation) size(of term) term {
	size := &model.Type{Shape: model.Integer, Constraints: []model.Constraint{{Class: model.LowerBound, Value: "0"}}}
	size.Constraints = append(size.Constraints, of.old.Constraints...)
	return term{form: part, name: "size(" + of.name + ")", old: size, new: size}
}
