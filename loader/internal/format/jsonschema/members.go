package jsonschema

import (
	"github.com/schemadiff/schemadiff/model"
)

// appendMember adds a branch's type. The description of a branch that is a single value documents that value.
func appendMember(members []*model.Type, t *model.Type, doc string) []*model.Type {
	switch {
	case t.Shape == model.Never:
		return members
	case t.Shape == model.Union && t.Name.IsZero():
		return append(members, t.Members...)
	case len(t.Enum) == 1 && t.Name.IsZero() && doc != "":
		t = new(*t)
		t.Enum = []model.EnumValue{{Value: t.Enum[0].Value, Doc: doc}}
	}
	return append(members, t)
}

// mergeEnums makes one member of the enums of each scalar shape, so that a new branch reads as a new value.
func mergeEnums(members []*model.Type) []*model.Type {
	var merged []*model.Type
	seen := map[*model.Type]bool{}
	enums := map[model.Shape][]*model.Type{}
	for _, m := range members {
		if seen[m] {
			continue
		}
		seen[m] = true
		if len(m.Enum) > 0 && isScalar(m.Shape) {
			if enums[m.Shape] = append(enums[m.Shape], m); len(enums[m.Shape]) > 1 {
				continue
			}
		}
		merged = append(merged, m)
	}
	for i, m := range merged {
		if group := enums[m.Shape]; len(group) > 1 && group[0] == m {
			merged[i] = joinEnums(group)
		}
	}
	return merged
}

func isScalar(shape model.Shape) bool {
	return shape == model.String || shape == model.Integer || shape == model.Number || shape == model.Boolean
}

func joinEnums(group []*model.Type) *model.Type {
	t := &model.Type{Shape: group[0].Shape, Location: group[0].Location}
	values, constraints := map[model.Value]bool{}, map[model.Constraint]bool{}
	for _, m := range group {
		for _, v := range m.Enum {
			if !values[v.Value] {
				values[v.Value] = true
				t.Enum = append(t.Enum, v)
			}
		}
		for _, k := range m.Constraints {
			if !constraints[k] {
				constraints[k] = true
				t.Constraints = append(t.Constraints, k)
			}
		}
	}
	return t
}

func (c *Converter) union(head model.Type, members []*model.Type, p part, branches []use) *model.Type {
	t := &head
	switch {
	case len(members) == 0:
		t.Shape = model.Never
		return t
	case len(members) == 1 && (t.Name.IsZero() || !members[0].Name.IsZero()):
		return members[0]
	case len(members) == 1:
		// The member takes the union's name. Its fields and items are filled in later, and so must the copy's be.
		only := members[0]
		t.Shape, t.Enum, t.Constraints, t.Members = only.Shape, only.Enum, only.Constraints, only.Members
		c.pending = append(c.pending, func() { t.Fields, t.Elem = only.Fields, only.Elem })
		return t
	}
	t.Shape, t.Members = model.Union, members
	t.Constraints = discriminator(p.Node.Get("discriminator"), branches)
	if p.keyword != "" && mayOverlap(members) {
		t.Constraints = append(t.Constraints, model.Constraint{Class: model.Merging, Keyword: "combinator", Value: model.StringValue(p.keyword)})
	}
	return t
}

// mayOverlap reports whether a value might fit two members, which is when oneOf and anyOf differ.
func mayOverlap(members []*model.Type) bool {
	seen := map[model.Shape]bool{}
	for _, m := range members {
		shape := m.Shape
		switch shape {
		case model.Any, model.Union, model.Remote:
			return true
		case model.Integer:
			shape = model.Number
		case model.Map:
			shape = model.Object
		}
		if seen[shape] {
			return true
		}
		seen[shape] = true
	}
	return false
}
