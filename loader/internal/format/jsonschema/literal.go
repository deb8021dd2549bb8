package jsonschema

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Literal converts a schema keyword by keyword, to a type that admits exactly what a validator does. See
// [model.Kind.Literal]. Nothing is merged, named or taken for granted, and keywords that validators ignore are dropped.
func (c *Converter) Literal(s Schema) (*model.Type, error) {
	t := c.literal(s)
	return t, c.finish()
}

// anything admits every value.
var anything = &model.Type{}

// literal returns the literal type of a schema. It is filled in later, so that a schema can refer to itself.
func (c *Converter) literal(s Schema) *model.Type {
	if c.acceptsAnything(s.Node) {
		return anything
	}
	if plain, ok := c.asPlain(s.Node); ok {
		return c.plainLiteral(s, plain)
	}
	if t := c.literals[s.Node]; t != nil {
		return t
	}
	t := &model.Type{}
	c.literals[s.Node] = t
	c.pending = append(c.pending, func() {
		if *t = c.readLiteral(s); c.isNullable([]*document.Node{s.Node}) {
			*t = *anyOf(new(*t), &model.Type{Shape: model.Null})
		}
	})
	return t
}

func (c *Converter) readLiteral(s Schema) model.Type {
	if !s.Node.Is(document.Object) {
		return model.Type{Shape: model.Never}
	}
	if ref := s.Node.Get("$ref"); ref.Is(document.String) && c.Dialect.ignoresRefSiblings() {
		return *allOf(c.literalTarget(s, ref.Text()))
	}
	f := &facts{types: anyType}
	for keyword, value := range s.Node.Pairs() {
		if c.classify(keyword) != annotation {
			c.readLiteralKeyword(f, s, keyword, value)
		}
	}
	t := c.literalShapes(s, f.types)
	for _, v := range f.enum {
		t.Enum = append(t.Enum, model.EnumValue{Value: v})
	}
	if f.hasEnum && len(f.enum) == 0 {
		return model.Type{Shape: model.Never}
	}
	for _, k := range f.constraints {
		// Validators ignore a format that they do not know.
		if k.Keyword != "format" || k.Class != model.Uninterpreted {
			t.Constraints = append(t.Constraints, k.Constraint)
		}
	}
	slices.SortStableFunc(t.Constraints, func(a, b model.Constraint) int { return strings.Compare(a.Keyword, b.Keyword) })
	return t
}

func (c *Converter) literalTarget(from Schema, ref string) *model.Type {
	to := c.resolve(from, ref)
	if to.Type != nil {
		return to.Type
	}
	return c.literal(to.Schema)
}

// laterKeywords came after draft 7. Some validators apply them to an older schema, and some do not.
var laterKeywords = []string{"prefixItems", "dependentRequired", "dependentSchemas", "unevaluatedProperties", "unevaluatedItems"}

// readLiteralKeyword reads one keyword, unless it is one that [Converter.literalShapes] reads.
func (c *Converter) readLiteralKeyword(f *facts, s Schema, keyword string, value *document.Node) {
	matches := func(t *model.Type) { f.add(anyType, mustMatch(t)) }
	undecided := func() { f.add(anyType, model.Constraint{Keyword: keyword, Value: c.opaque(keyword, s.With(value))}) }
	if c.Dialect == Draft7 && slices.Contains(laterKeywords, keyword) {
		undecided()
	}
	switch keyword {
	case "$ref":
		if value.Is(document.String) {
			matches(c.literalTarget(s, value.Text()))
		}
	case "allOf":
		for _, member := range value.Items() {
			matches(c.literal(s.With(member)))
		}
	case "anyOf", "oneOf", "if", "contains", "unevaluatedProperties", "unevaluatedItems":
		if t := c.operand(s, keyword); t != nil {
			matches(t)
		} else {
			undecided()
		}
	case "not", "propertyNames":
		f.add(anyType, model.Constraint{Class: model.Predicate, Keyword: keyword, Of: c.operand(s, keyword)})
	case "$dynamicRef", "$recursiveRef":
		f.add(anyType, model.Constraint{Keyword: keyword, Value: model.Value(value.JSON())})
	case "required":
		for _, name := range value.Items() {
			if s.Node.Get("properties").Get(name.Text()) == nil {
				f.add(objectType, required(name.Text()))
			}
		}
	case "uniqueItems", "minItems", "maxItems":
		c.readList(f, s, keyword, value)
	case "minProperties", "maxProperties", "dependencies", "dependentRequired", "dependentSchemas":
		c.readObject(f, s, keyword, value)
	case "contentEncoding", "contentMediaType": // Validators take these as annotations.
	default:
		c.readValue(f, s, keyword, value)
	}
}

func required(name string) model.Constraint {
	return model.Constraint{Class: model.Predicate, Keyword: "required", Value: model.StringValue(name)}
}

// literalShapes returns a type with the given JSON types, and with what the schema says of keys and items.
func (c *Converter) literalShapes(s Schema, types typeSet) model.Type {
	object, list := c.literalObject(s), c.literalList(s)
	if types == anyType && len(object.Fields)+len(list.Members) == 0 && object.Elem == anything && list.Elem == anything {
		return model.Type{}
	}
	var members []*model.Type
	if types&nullType != 0 {
		members = append(members, &model.Type{Shape: model.Null})
	}
	for _, shape := range shapesOf(types) {
		switch shape {
		case model.Object:
			members = append(members, object)
		case model.List:
			members = append(members, list)
		default:
			members = append(members, &model.Type{Shape: shape})
		}
	}
	if len(members) == 1 {
		return *members[0]
	}
	return *anyOf(members...)
}

// literalObject returns the objects that a schema's properties, patternProperties and additionalProperties admit.
func (c *Converter) literalObject(s Schema) *model.Type {
	t := &model.Type{Shape: model.Object, Elem: c.literal(s.Get("additionalProperties"))}
	isRequired := map[string]bool{}
	for _, name := range s.Node.Get("required").Items() {
		isRequired[name.Text()] = true
	}
	for name, property := range s.Node.Get("properties").Pairs() {
		f := literalField{name: name, t: c.literal(s.With(property))}
		if isRequired[name] {
			f.flags |= model.Required
			if c.Dialect.hasSides() && slices.ContainsFunc(c.unwrap(Target{Schema: s.With(property)}).layers, isReadOnly) {
				f.flags |= model.ReadOnly
			}
		}
		t.Fields = append(t.Fields, c.sharedField(f))
	}
	for pattern, property := range s.Node.Get("patternProperties").Pairs() {
		t.Fields = append(t.Fields, &model.Field{Name: pattern, Role: model.KeyPattern, Type: c.literal(s.With(property))})
	}
	return t
}

func isReadOnly(n *document.Node) bool { return n.Get("readOnly").Bool() }

func (c *Converter) literalList(s Schema) *model.Type { return tuple(s, c.literal) }

// tuple returns the lists that a schema's keywords about items admit, with each item's schema converted by convert.
func tuple(s Schema, convert func(Schema) *model.Type) *model.Type {
	first, rest := s.Get("prefixItems"), s.Get("items")
	if rest.Node.Is(document.Array) {
		first, rest = rest, s.Get("additionalItems")
	}
	t := &model.Type{Shape: model.List, Elem: convert(rest)}
	for _, item := range first.Node.Items() {
		t.Members = append(t.Members, convert(s.With(item)))
	}
	return t
}
