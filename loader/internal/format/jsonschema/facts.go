package jsonschema

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// typeSet is a set of JSON types.
type typeSet uint8

const (
	nullType typeSet = 1 << iota
	booleanType
	integerType
	fractionType
	stringType
	arrayType
	objectType

	numberType = integerType | fractionType
	anyType    = objectType<<1 - 1
)

// shapeTypes lists the shapes that the type keyword can name. Number comes before Integer, which it includes.
var shapeTypes = [...]struct {
	name  string
	shape model.Shape
	types typeSet
}{
	{"string", model.String, stringType},
	{"number", model.Number, numberType},
	{"integer", model.Integer, integerType},
	{"boolean", model.Boolean, booleanType},
	{"array", model.List, arrayType},
	{"object", model.Object, objectType},
}

// typesOf reads a type keyword.
func typesOf(n *document.Node) (typeSet, bool) {
	if n.Is(document.Array) {
		var all typeSet
		for _, item := range n.Items() {
			types, ok := typesOf(item)
			if !ok {
				return 0, false
			}
			all |= types
		}
		return all, all != 0
	}
	for _, s := range shapeTypes {
		if s.name == n.Text() {
			return s.types, true
		}
	}
	return nullType, n.Text() == "null" || n.Is(document.Null) // YAML reads an unquoted null as no text.
}

func typesOfShape(shape model.Shape) typeSet {
	for _, s := range shapeTypes {
		if s.shape == shape {
			return s.types
		}
	}
	if shape == model.IntOrString {
		return integerType | stringType
	}
	return anyType
}

func typeOfValue(v model.Value) typeSet {
	switch v[0] {
	case 'n':
		return nullType
	case 't', 'f':
		return booleanType
	case '"':
		return stringType
	case '[':
		return arrayType
	case '{':
		return objectType
	}
	if strings.ContainsAny(string(v), ".e") {
		return fractionType
	}
	return integerType
}

// facts is what a set of parts says, before it is divided among the shapes that they admit.
type facts struct {
	// types is what every type keyword admits, if typed. Hinted is what the other keywords take for granted.
	types, hinted         typeSet
	typed, hasEnum        bool
	intOrString, embedded bool

	enum        []model.Value
	constraints []scoped
	// items and values are the schemas of a list's items and of an object's undeclared fields.
	items, values []Schema
	properties    []property
	position      map[string]int
	required      map[string]bool
}

// scoped is a constraint, and the types to which it applies.
type scoped struct {
	model.Constraint
	types typeSet
}

type property struct {
	name    string
	schemas []Schema
}

func (f *facts) restrict(types typeSet) { f.types, f.typed = f.types&types, true }

func (f *facts) declare(name string, s Schema) {
	if i, ok := f.position[name]; ok {
		f.properties[i].schemas = append(f.properties[i].schemas, s)
		return
	}
	if f.position == nil {
		f.position = map[string]int{}
	}
	f.position[name] = len(f.properties)
	f.properties = append(f.properties, property{name, []Schema{s}})
}

func (f *facts) require(name string) {
	if f.required == nil {
		f.required = map[string]bool{}
	}
	f.required[name] = true
}

// allow narrows the allowed values to those that are listed. Like the methods below, it reports whether the value of
// the keyword was well formed.
func (f *facts) allow(values []*document.Node) bool {
	open := make(map[model.Value]bool, len(values))
	for _, v := range f.enum {
		open[v] = true
	}
	first := !f.hasEnum
	f.enum, f.hasEnum = nil, true
	for _, n := range values {
		v := model.Value(n.JSON())
		if isOpen, known := open[v]; isOpen || first && !known {
			open[v] = false
			f.enum = append(f.enum, v)
		}
	}
	return true
}

func (f *facts) add(types typeSet, c model.Constraint) bool {
	f.constraints = append(f.constraints, scoped{c, types})
	return true
}

// flag adds a constraint that is either on or off, such as uniqueItems.
func (f *facts) flag(types typeSet, class model.ConstraintClass, keyword string, value *document.Node) bool {
	if !value.Bool() {
		return value.Is(document.Bool)
	}
	return f.add(types, model.Constraint{Class: class, Keyword: keyword, Value: "true"})
}

// count adds a bound on a length or a count. A minimum of zero is no bound.
func (f *facts) count(types typeSet, keyword string, value *document.Node) bool {
	if strings.HasPrefix(keyword, "max") {
		return f.bound(types, model.UpperBound, keyword, model.Value(value.JSON()), false)
	}
	return value.JSON() == "0" || f.bound(types, model.LowerBound, keyword, model.Value(value.JSON()), false)
}

func (f *facts) bound(types typeSet, class model.ConstraintClass, keyword string, value model.Value, exclusive bool) bool {
	return typeOfValue(value)&numberType != 0 && f.add(types, model.Constraint{Class: class, Keyword: keyword, Value: value, Exclusive: exclusive})
}

// admitted returns the types of the values that are allowed.
func (f *facts) admitted() typeSet {
	if f.hasEnum {
		var listed typeSet
		for _, v := range f.enum {
			listed |= typeOfValue(v)
		}
		switch {
		case !f.typed || len(f.enum) == 0:
			return listed
		case listed&numberType != 0:
			listed |= numberType
		}
		if listed&f.types == 0 {
			return f.types // The values are misspelled, as 1 for "1", or belong to the items of a list.
		}
		return listed & f.types
	}
	if !f.typed && f.hinted != 0 {
		return f.hinted
	}
	return f.types
}

// shapes returns the shapes but null that the facts admit, and whether they admit null.
func (f *facts) shapes() ([]model.Shape, bool) {
	types := f.admitted()
	switch {
	case f.intOrString:
		return []model.Shape{model.IntOrString}, false
	case types == anyType && !f.hasEnum && f.hinted == 0:
		return []model.Shape{model.Any}, false
	}
	return shapesOf(types), types&nullType != 0
}

// shapesOf returns the shapes, null aside, that make up a set of types.
func shapesOf(types typeSet) []model.Shape {
	var shapes []model.Shape
	for _, s := range shapeTypes {
		if types&s.types != 0 && (s.shape != model.Number || types&fractionType != 0) {
			shapes = append(shapes, s.shape)
			types &^= s.types
		}
	}
	return shapes
}

// enumOf returns the allowed values of a shape, and those that fit no admitted type, which would otherwise be lost.
func (f *facts) enumOf(shape model.Shape) []model.EnumValue {
	var values []model.EnumValue
	mine, admitted := typesOfShape(shape), f.admitted()
	for _, v := range f.enum {
		if t := typeOfValue(v); t != nullType && (t&mine != 0 || t&admitted == 0) {
			values = append(values, model.EnumValue{Value: v})
		}
	}
	return values
}

// constraintsOf returns the constraints of a shape: each once, and of each bound the tightest.
func (f *facts) constraintsOf(shape model.Shape) []model.Constraint {
	var all []model.Constraint
	mine := typesOfShape(shape)
	for i, c := range f.constraints {
		if c.types&mine != 0 {
			all = append(slices.Grow(all, len(f.constraints)-i), c.Constraint)
		}
	}
	for name := range f.required {
		if _, declared := f.position[name]; !declared && mine&objectType != 0 {
			all = append(all, required(name))
		}
	}
	slices.SortStableFunc(all, compareConstraints)
	return slices.CompactFunc(all, func(a, b model.Constraint) bool {
		return a.Keyword == b.Keyword && a.Class == b.Class && (a.Value == b.Value || isBound(a))
	})
}

func isBound(c model.Constraint) bool {
	return c.Class == model.LowerBound || c.Class == model.UpperBound
}

// compareConstraints orders by keyword, and puts the tighter of two bounds first.
func compareConstraints(a, b model.Constraint) int {
	switch {
	case a.Keyword != b.Keyword:
		return strings.Compare(a.Keyword, b.Keyword)
	case a.Class != b.Class:
		return int(a.Class) - int(b.Class)
	case !isBound(a):
		return strings.Compare(string(a.Value), string(b.Value))
	case a.Value != b.Value && a.Class == model.UpperBound:
		return a.Value.Number().Cmp(b.Value.Number())
	case a.Value != b.Value:
		return b.Value.Number().Cmp(a.Value.Number())
	case a.Exclusive == b.Exclusive:
		return 0
	case a.Exclusive:
		return -1
	}
	return 1
}
