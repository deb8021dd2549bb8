package decide

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// types compares types, and makes the small ones that a search needs. Asking twice gives the same pointer, so that the
// answer to a question about such a type can be remembered.
type types struct {
	equal map[[2]*model.Type]bool
	// assumed holds the pairs that count as equal while the comparison that they are a part of goes on.
	assumed map[[2]*model.Type]bool
	made    map[madeKey]*model.Type
}

type madeKey struct {
	purpose string
	from    *model.Type
	text    string
}

func newTypes() *types {
	return &types{equal: map[[2]*model.Type]bool{}, made: map[madeKey]*model.Type{}}
}

func (ts *types) same(a, b *model.Type) bool {
	if a == b {
		return true
	}
	if equal, ok := ts.equal[[2]*model.Type{a, b}]; ok {
		return equal
	}
	ts.assumed = map[[2]*model.Type]bool{}
	equal := ts.compare(a, b)
	if equal {
		maps.Copy(ts.equal, ts.assumed)
	}
	return equal
}

func (ts *types) compare(a, b *model.Type) bool {
	a, b = cmp.Or(a, anything), cmp.Or(b, anything)
	pair := [2]*model.Type{a, b}
	if equal, ok := ts.equal[pair]; ok {
		return equal
	}
	if a == b || ts.assumed[pair] {
		return true
	}
	ts.assumed[pair] = true
	equal := a.Shape == b.Shape && (!a.Shape.IsOpaque() || a.Name == b.Name) && (a.Elem == nil) == (b.Elem == nil) &&
		slices.EqualFunc(a.Enum, b.Enum, func(x, y model.EnumValue) bool { return x.Value == y.Value }) &&
		slices.EqualFunc(a.Constraints, b.Constraints, func(x, y model.Constraint) bool {
			return sameWords(x, y) && (x.Of == nil) == (y.Of == nil) && ts.compare(x.Of, y.Of)
		}) &&
		slices.EqualFunc(a.Fields, b.Fields, func(x, y *model.Field) bool {
			return x.Name == y.Name && x.Role == y.Role && x.Flags == y.Flags && x.Extras().Default == y.Extras().Default &&
				ts.compare(x.Type, y.Type)
		}) &&
		slices.EqualFunc(a.Members, b.Members, ts.compare) && ts.compare(a.Elem, b.Elem)
	if !equal {
		ts.equal[pair] = false
	}
	return equal
}

func sameWords(a, b model.Constraint) bool {
	return a.Keyword == b.Keyword && a.Class == b.Class && a.Value == b.Value && a.Exclusive == b.Exclusive
}

func (ts *types) once(key madeKey, build func() *model.Type) *model.Type {
	if ts.made[key] == nil {
		ts.made[key] = build()
	}
	return ts.made[key]
}

// ofKey returns the one type that the value of a key must have in an object. An object that is closed refuses the
// keys that it does not declare.
func (ts *types) ofKey(t *model.Type, key string, closed bool) *model.Type {
	all := instance.TypesOfKey(t, key)
	switch {
	case len(all) == 0 && closed:
		return nothing
	case len(all) == 0:
		return anything
	case len(all) == 1:
		return all[0]
	}
	return ts.once(madeKey{"key", t, key}, func() *model.Type {
		both := &model.Type{}
		for _, one := range all {
			both.Constraints = append(both.Constraints, model.Constraint{Class: model.Predicate, Keyword: "allOf", Of: one})
		}
		return both
	})
}

// declaredOnly returns the objects that have no keys but those that t declares.
func (ts *types) declaredOnly(t *model.Type) *model.Type {
	return ts.once(madeKey{purpose: "declared", from: t}, func() *model.Type {
		closed := &model.Type{Shape: model.Object, Elem: nothing}
		for _, f := range t.Fields {
			closed.Fields = append(closed.Fields, &model.Field{Name: f.Name, Type: anything})
		}
		return closed
	})
}

// enumOf returns the values that t lists, whatever else it asks.
func (ts *types) enumOf(t *model.Type) *model.Type {
	return ts.once(madeKey{purpose: "enum", from: t}, func() *model.Type { return &model.Type{Enum: t.Enum} })
}

// oneOf returns the type that has only these values, of which there must be some.
func (ts *types) oneOf(values ...model.Value) *model.Type {
	return ts.once(madeKey{purpose: "values", text: fmt.Sprint(values)}, func() *model.Type {
		t := &model.Type{}
		for _, v := range values {
			t.Enum = append(t.Enum, model.EnumValue{Value: v})
		}
		return t
	})
}

// matching returns the strings that a pattern matches.
func (ts *types) matching(pattern string) *model.Type {
	return ts.once(madeKey{purpose: "pattern", text: pattern}, func() *model.Type {
		k := model.Constraint{Class: model.Predicate, Keyword: "pattern", Value: model.StringValue(pattern)}
		return &model.Type{Shape: model.String, Constraints: []model.Constraint{k}}
	})
}
