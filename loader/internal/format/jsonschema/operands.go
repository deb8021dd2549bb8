package jsonschema

import (
	"iter"
	"path"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// operand returns the [model.Constraint.Of] of a keyword that holds schemas, or nil if we cannot evaluate the keyword.
// Only "not" and "propertyNames" have a meaning of their own in the model. The others are restated as a type that the
// value must match: "if A then B" is "not A, or B".
func (c *Converter) operand(s Schema, keyword string) *model.Type {
	at := func(keyword string) *model.Type { return c.literal(s.Get(keyword)) }
	switch keyword {
	case "not", "propertyNames":
		return at(keyword)
	case "anyOf", "oneOf":
		return c.literalChoice(s, keyword)
	case "if":
		return allOf(c.operand(s, "then"), c.operand(s, "else"))
	case "then", "else":
		if s.Node.Get("if") == nil {
			return anything
		}
		if keyword == "then" {
			return anyOf(not(at("if")), at("then"))
		}
		return anyOf(at("if"), at("else"))
	case "contains":
		if s.Node.Get("minContains") != nil || s.Node.Get("maxContains") != nil {
			return nil
		}
		return not(&model.Type{Shape: model.List, Elem: not(at(keyword))})
	case "patternProperties":
		return ifObject(c.literalObject(s))
	case "unevaluatedProperties":
		return c.unevaluatedProperties(s)
	case "unevaluatedItems":
		if c.acceptsAnything(s.Node.Get(keyword)) {
			return anything
		}
	}
	return nil
}

// literalChoice converts an anyOf or a oneOf. With a discriminator, a branch also wants the values that select it.
func (c *Converter) literalChoice(s Schema, keyword string) *model.Type {
	t := anyOf()
	for _, branch := range s.Node.Get(keyword).Items() {
		member := c.literal(s.With(branch))
		if selector := selectorOf(s.Node.Get("discriminator"), branch); selector != nil && c.Dialect.hasSides() {
			member = allOf(member, selector)
		}
		t.Members = append(t.Members, member)
	}
	if len(t.Members) == 0 {
		return nil
	}
	if keyword == "oneOf" {
		t.Constraints = []model.Constraint{{Class: model.Merging, Keyword: "combinator", Value: `"oneOf"`}}
	}
	return t
}

// selectorOf returns the objects for which a discriminator selects a branch, or nil if there is no telling.
func selectorOf(discriminator, branch *document.Node) *model.Type {
	ref, isRef := reference(branch)
	property := discriminator.Get("propertyName").Text()
	if !isRef || property == "" {
		return nil
	}
	values := &model.Type{Shape: model.String}
	for value, target := range discriminator.Get("mapping").Pairs() {
		if path.Base(target.Text()) == path.Base(ref) {
			values.Enum = append(values.Enum, model.EnumValue{Value: model.StringValue(value)})
		}
	}
	if len(values.Enum) == 0 {
		values.Enum = []model.EnumValue{{Value: model.StringValue(path.Base(ref))}}
	}
	return &model.Type{Shape: model.Object, Elem: anything, Fields: []*model.Field{{Name: property, Type: values, Flags: model.Required}}}
}

// unevaluatedProperties restates the keyword as additionalProperties beside all the properties of the schema's allOf
// and $ref. It returns nil if a condition or a choice decides which properties those are.
func (c *Converter) unevaluatedProperties(s Schema) *model.Type {
	t := &model.Type{Shape: model.Object, Elem: c.literal(s.Get("unevaluatedProperties"))}
	if t.Elem == anything {
		return anything
	}
	for part, always := range c.appliedInPlace(s) {
		names, patterns := part.Get("properties"), part.Get("patternProperties")
		takesAll := part.Get("additionalProperties") != nil || part != s.Node && part.Get("unevaluatedProperties") != nil
		switch {
		case !always && (takesAll || names.Len()+patterns.Len() > 0):
			return nil
		case takesAll:
			return anything
		}
		for name := range names.Pairs() {
			t.Fields = append(t.Fields, &model.Field{Name: name, Type: anything})
		}
		for pattern := range patterns.Pairs() {
			t.Fields = append(t.Fields, &model.Field{Name: pattern, Role: model.KeyPattern, Type: anything})
		}
	}
	return ifObject(t)
}

// appliedInPlace yields a schema and those that it applies to the same value, each with whether it always does.
func (c *Converter) appliedInPlace(s Schema) iter.Seq2[*document.Node, bool] {
	type applied struct {
		Schema
		always bool
	}
	return func(yield func(*document.Node, bool) bool) {
		seen := map[applied]bool{}
		for queue := []applied{{s, true}}; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			if at.Node == nil || seen[at] {
				continue
			}
			if seen[at] = true; !c.spend(1, s) || !yield(at.Node, at.always) {
				return
			}
			if ref, ok := reference(at.Node); ok {
				queue = append(queue, applied{c.resolve(at.Schema, ref).Schema, at.always})
			}
			for _, keyword := range [...]string{"allOf", "anyOf", "oneOf"} {
				for _, member := range at.Node.Get(keyword).Items() {
					queue = append(queue, applied{at.With(member), at.always && keyword == "allOf"})
				}
			}
			for _, dependent := range at.Node.Get("dependentSchemas").Pairs() {
				queue = append(queue, applied{at.With(dependent), false})
			}
			queue = append(queue, applied{at.Get("if"), false}, applied{at.Get("then"), false}, applied{at.Get("else"), false})
		}
	}
}

// ifPresent returns the values that match a schema, or are not an object with the key.
func (c *Converter) ifPresent(key string, s Schema) *model.Type {
	return anyOf(not(&model.Type{Shape: model.Object, Elem: anything, Constraints: []model.Constraint{required(key)}}), c.literal(s))
}

// ifObject returns the values of an object type, and all that are not objects.
func ifObject(t *model.Type) *model.Type {
	return anyOf(t, not(&model.Type{Shape: model.Object, Elem: anything}))
}

func mustMatch(t *model.Type) model.Constraint {
	return model.Constraint{Class: model.Predicate, Keyword: "allOf", Of: t}
}

func allOf(types ...*model.Type) *model.Type {
	all := &model.Type{}
	for _, t := range types {
		all.Constraints = append(all.Constraints, mustMatch(t))
	}
	return all
}

func anyOf(types ...*model.Type) *model.Type { return &model.Type{Shape: model.Union, Members: types} }

func not(t *model.Type) *model.Type {
	return &model.Type{Constraints: []model.Constraint{{Class: model.Predicate, Keyword: "not", Of: t}}}
}
