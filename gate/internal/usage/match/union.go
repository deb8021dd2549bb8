package match

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// bindUnion holds a value against the members that it may be meant for. If those are several, it is a maybe for each.
func (r *release) bindUnion(v *use.Value, union *model.Type, at position) {
	all := alternatives(union)
	shape := r.shapeOf(v)
	members := slices.DeleteFunc(slices.Clone(all), func(t *model.Type) bool { return !admitsShape(t, shape) })
	if object := r.objectOf(v); object != nil && len(members) > 1 {
		class := r.meaning(v).typ
		members = narrow(members, func(t *model.Type) bool { return t == class })
		members = narrow(members, func(t *model.Type) bool { return r.hasConstants(object, t) })
		members = narrow(members, func(t *model.Type) bool { return r.undeclaredKey(object, t) == nil })
	}
	for _, t := range members {
		inner := at
		if inner.lenient = lenientIn(members, t); !inner.lenient && len(members) > 1 && shape != model.Any {
			inner.site = at.withDoubt(ambiguous)
		}
		r.bind(v, t, inner)
	}
}

// narrow keeps the members that pass a test, unless none does.
func narrow(members []*model.Type, keep func(*model.Type) bool) []*model.Type {
	if !slices.ContainsFunc(members, keep) {
		return members
	}
	return slices.DeleteFunc(members, func(t *model.Type) bool { return !keep(t) })
}

// lenientIn reports whether an enum stands beside a member that admits every value of its shape.
func lenientIn(members []*model.Type, enum *model.Type) bool {
	return len(enum.Enum) > 0 && slices.ContainsFunc(members, func(t *model.Type) bool {
		return len(t.Enum) == 0 && len(t.Constraints) == 0 && admitsShape(t, enum.Shape)
	})
}

// hasConstants reports whether an object agrees with the fields of a type that have one possible value.
func (r *release) hasConstants(object *use.Value, t *model.Type) bool {
	for _, entry := range object.Entries {
		if entry.Value.Kind != use.Literal {
			continue
		}
		for _, f := range r.fieldsNamed(t, entry.Key, object.Dialect) {
			constant := f.Extras().Const
			if enum := orAny(f.Type).Enum; len(enum) == 1 {
				constant = enum[0].Value
			}
			if constant != "" && constant != entry.Value.JSON() {
				return false
			}
		}
	}
	return true
}

// undeclaredKey returns the first key of an object that is no field of a type, or nil.
func (r *release) undeclaredKey(object *use.Value, t *model.Type) *use.Entry {
	for i, entry := range object.Entries {
		if t.Shape == model.Object && len(r.fieldsNamed(t, entry.Key, object.Dialect)) == 0 {
			return &object.Entries[i]
		}
	}
	return nil
}

// shapeOf returns the shape of a value, or Any if that is not known.
func (r *release) shapeOf(v *use.Value) model.Shape {
	switch m := r.meaning(v); {
	case v.Kind == use.List:
		return model.List
	case r.objectOf(v) != nil:
		return model.Object
	case m.sort == aMember:
		return m.typ.Shape
	case m.sort == data && m.kind == nil && m.typ != nil && m.typ.Shape != model.Union:
		return m.typ.Shape
	}
	return v.Shape
}

// admitsShape reports whether a type that is no union may take a value of a shape.
func admitsShape(t *model.Type, shape model.Shape) bool {
	number := shape == model.Integer || shape == model.Number
	switch t.Shape {
	case model.Any, model.Remote, shape:
		return true
	case model.Integer, model.Number:
		if number {
			return true
		}
	case model.IntOrString, model.Quantity:
		if number || shape == model.String {
			return true
		}
	case model.Object, model.Map:
		if shape == model.Object || shape == model.Map {
			return true
		}
	}
	return shape == model.Any || shape == model.IntOrString || shape == model.Quantity
}
