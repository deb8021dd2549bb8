package decide

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// Like keeps a search to what the users of a type can be expected to write. A validator takes more: it lets a number
// pass for {properties: ...}, and any undeclared key. Nobody should be told that a new optional field breaks them
// because they might have sent that key before.
//
// So a value has one of the type's shapes, and no key that only another type declares. Constraints do not count.
func Like(t *model.Type) Condition { return Condition{kind: guided, t: cmp.Or(t, anything)} }

// A guide holds the alternatives of the types that were given to [Like]. Without any, it allows everything.
type guide []*model.Type

// splitGuide takes the guide out of some conditions.
func splitGuide(conditions []Condition) (g guide, rest []Condition) {
	var queue []*model.Type
	for _, c := range conditions {
		if c.kind == guided {
			queue = append(queue, c.t)
		} else {
			rest = append(rest, c)
		}
	}
	for i := 0; i < len(queue); i++ {
		t := queue[i]
		switch {
		case t.Shape == model.Any, t.Shape.IsOpaque():
			return nil, rest
		case t.Shape != model.Union:
			g = append(g, t)
		case !slices.Contains(queue[:i], t):
			queue = append(queue, t.Members...)
		}
	}
	return g, rest
}

func (g guide) allows(shape model.Shape) bool {
	return len(g) == 0 || slices.ContainsFunc(g, func(t *model.Type) bool { return instance.AdmitsShape(t, shape) })
}

// forItems returns the guide of a list's items.
func (g guide) forItems() (conditions []Condition) {
	for _, t := range g {
		if t.Shape == model.List {
			conditions = append(conditions, Like(t.Elem))
		}
	}
	return conditions
}

// forKey returns the guide of a member, and whether the guide knows the key: it declares or requires it, or is a map.
// Unless declaredOnly is set, an alternative that does not know the key lets it have any value.
func (g guide) forKey(key string, declaredOnly bool) (conditions []Condition, known bool) {
	known = len(g) == 0
	for _, t := range g {
		if t.Shape != model.Object && t.Shape != model.Map {
			continue
		}
		if slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Name == key && f.Is(model.ReadOnly) }) {
			continue
		}
		types := instance.TypesOfKey(t, key)
		for _, declared := range types {
			conditions = append(conditions, Like(declared))
		}
		required := len(types) == 0 && slices.Contains(t.Constraints, requiredKey(key))
		if required || len(types) == 0 && !declaredOnly {
			conditions = append(conditions, Like(anything))
		}
		known = known || required || len(types) > 0
	}
	return conditions, known
}
