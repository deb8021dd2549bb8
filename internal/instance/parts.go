package instance

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

var anything = &model.Type{}

// TypesOfKey returns the types that the value of an object's key must have: those of the field and of the patterns that
// name the key, or else that of the undeclared keys. It returns none if any value will do.
func TypesOfKey(t *model.Type, key string) []*model.Type {
	var types []*model.Type
	for _, f := range t.Fields {
		if f.Role != model.KeyPattern {
			if f.Name == key {
				types = append(types, cmp.Or(f.Type, anything))
			}
			continue
		}
		switch matches(f.Name, String(key)) {
		case Valid:
			types = append(types, f.Type)
		case Unknown:
			types = append(types, &model.Type{Shape: model.Remote})
		}
	}
	if len(types) == 0 && t.Elem != nil && elemCovers(t, key) {
		return []*model.Type{t.Elem}
	}
	return types
}

// elemCovers reports whether an object's Elem holds for an undeclared key. It does for all of them, unless it came from
// patternProperties: then it holds for the keys that match, and the constraint's operand sees to the rest.
func elemCovers(t *model.Type, key string) bool {
	patterns := 0
	covers := true
	for _, k := range t.Constraints {
		if k.Keyword == "patternProperties" {
			patterns++
			covers = patterns == 1 && strings.HasPrefix(string(k.Value), `"`) && matches(k.Value.Text(), String(key)) == Valid
		}
	}
	return covers
}

// TypeOfItem returns the type of the item at an index of a list. It is nil if any value will do.
func TypeOfItem(t *model.Type, index int) *model.Type {
	if index < len(t.Members) {
		return t.Members[index]
	}
	return t.Elem
}

// meetsOperand holds a value against a constraint that is stated by a type. See [model.Constraint.Of].
func (c *checker) meetsOperand(k model.Constraint, v *Value) Verdict {
	switch k.Keyword {
	case "not":
		return worst(c.try(k.Of, v)).Not()
	case "propertyNames":
		verdict := Valid
		for _, m := range v.Members {
			verdict = max(verdict, worst(c.try(k.Of, String(m.Key))))
		}
		return verdict
	}
	return worst(c.try(k.Of, v))
}
