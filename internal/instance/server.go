package instance

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// The keywords that only the API server acts on.
const (
	listType         = "x-kubernetes-list-type"
	listMapKeys      = "x-kubernetes-list-map-keys"
	embeddedResource = "x-kubernetes-embedded-resource"
	preserveUnknown  = "x-kubernetes-preserve-unknown-fields"
	// preserveEverywhere is the switch of v1beta1, which turns pruning off at every depth.
	preserveEverywhere = "preserveUnknownFields"
)

// Admit does with a whole custom resource what the API server does when one is created. It drops the keys that the
// schema does not declare, fills in the defaults, and validates what is left. A dropped key is a problem like any
// other: the server takes the object, but the user's data is gone.
func Admit(root *model.Type, object *Value) Outcome { return admit(root, object, true) }

// AdmitPart is [Admit] for a value of any type within a custom resource.
func AdmitPart(t *model.Type, v *Value) Outcome { return admit(t, v, false) }

func admit(t *model.Type, v *Value, isRoot bool) Outcome {
	c := checker{server: true}
	stored := c.store(t, v, keeping{resource: isRoot, everywhere: hasConstraint(t, preserveEverywhere, "true")})
	c.check(t, stored)
	return Outcome{Problems: c.problems, Stored: stored, Steps: c.steps}
}

// KeepsUnknown reports whether the API server keeps the keys that an object of this type does not declare.
func KeepsUnknown(t *model.Type) bool {
	return hasConstraint(t, preserveUnknown, "true") || hasConstraint(t, preserveEverywhere, "true")
}

// keeping says which undeclared keys survive at a place, whatever the type there says.
type keeping struct {
	// resource marks a whole object, whose metadata follows rules of its own.
	resource bool
	// unknown is inherited by the items of a list, and everywhere by all that lies below.
	unknown, everywhere bool
}

// store returns a value as it is after pruning and defaulting.
func (c *checker) store(t *model.Type, v *Value, keep keeping) *Value {
	if t == nil || limit.Nesting.Check(int64(len(c.path))) != nil {
		return v
	}
	t = notNull(t)
	keep.unknown = keep.unknown || keep.everywhere || KeepsUnknown(t)
	keep.resource = keep.resource || hasConstraint(t, embeddedResource, "true")
	switch {
	case v.Shape == model.Object && (t.Shape == model.Object || t.Shape == model.Map):
		return c.storeObject(t, v, keep)
	case v.Shape == model.List && t.Shape == model.List:
		list := &Value{Shape: model.List, Items: make([]*Value, len(v.Items))}
		for i, item := range v.Items {
			c.at(Step{Owner: t, Index: i}, func() { list.Items[i] = c.store(t.Elem, item, keep) })
		}
		return list
	}
	return v
}

func (c *checker) storeObject(t *model.Type, v *Value, keep keeping) *Value {
	stored := &Value{Shape: model.Object}
	add := func(f *model.Field, key string, value *Value) {
		inner := keeping{everywhere: keep.everywhere || keep.resource && key == "metadata"}
		c.at(Step{Owner: t, Field: f, Key: key}, func() {
			stored.Members = append(stored.Members, Member{key, c.store(typeOfKey(t, f), value, inner)})
		})
	}
	for _, m := range v.Members {
		f := fieldNamed(t, m.Key)
		step := Step{Owner: t, Field: f, Key: m.Key}
		switch declared := typeOfKey(t, f); {
		case declared == nil && !keep.unknown:
			c.at(step, func() { c.report(Problem{Verdict: Invalid, Type: t, Keyword: Pruned, Value: m.Value}) })
		case declared != nil && m.Value.Shape == model.Null && !IsNullable(declared):
			c.at(step, func() { c.report(Problem{Verdict: Invalid, Type: declared, Keyword: DroppedNull, Value: m.Value}) })
		default:
			add(f, m.Key, m.Value)
		}
	}
	for _, f := range t.Fields {
		if value := f.Extras().Default; value != "" && stored.Get(f.Name) == nil {
			add(f, f.Name, Parse(value))
		}
	}
	return stored
}

func isNull(t *model.Type) bool { return t.Shape == model.Null }

// IsNullable reports whether the API server keeps a null of this type.
func IsNullable(t *model.Type) bool {
	return isNull(t) || slices.ContainsFunc(t.Members, isNull) || hasConstraint(t, "nullable", "true")
}

// notNull returns the type that a nullable one is made of. A structural schema has no other unions.
func notNull(t *model.Type) *model.Type {
	if i := slices.IndexFunc(t.Members, func(m *model.Type) bool { return !isNull(m) }); i >= 0 {
		return t.Members[i]
	}
	return t
}

// TypeAt returns the type that a schema gives to the part at the end of a path, or nil if it gives none. The path may
// come from another schema.
func TypeAt(t *model.Type, path []Step) *model.Type {
	for _, step := range path {
		if t = notNull(t); step.IsItem() {
			t = t.Elem
		} else {
			t = typeOfKey(t, fieldNamed(t, step.Key))
		}
		if t == nil {
			return nil
		}
	}
	return notNull(t)
}

// checkNull holds null against a nullable type. The server still asks the enum, and finds null in none.
func (c *checker) checkNull(t *model.Type, null *Value) {
	if member := notNull(t); len(member.Enum) > 0 {
		c.report(Problem{Verdict: Invalid, Type: member, Keyword: NotInEnum, Value: null})
	}
}

// meetsListType looks for two items of a set that are equal, or two of a map that have the same keys.
func meetsListType(t *model.Type, k model.Constraint, list *Value) Verdict {
	switch k.Value.Text() {
	case "set":
		return distinct(list.Items)
	case "map":
		names := MapKeys(t)
		keys := make([]*Value, len(list.Items))
		for i, item := range list.Items {
			keys[i] = &Value{Shape: item.Shape}
			for _, name := range names {
				if key := item.Get(name); key != nil {
					keys[i].Members = append(keys[i].Members, Member{name, key})
				}
			}
		}
		return distinct(keys)
	}
	return Valid
}

// MapKeys returns the fields that tell the items of a list of type "map" apart.
func MapKeys(list *model.Type) []string {
	var names []string
	for _, k := range list.Constraints {
		if k.Keyword == listMapKeys {
			for _, name := range Parse(k.Value).Items {
				names = append(names, name.Text)
			}
		}
	}
	return names
}

// isResource asks of an embedded resource that it says what it is.
func isResource(v *Value) Verdict {
	verdict := Valid
	for _, name := range [...]string{"apiVersion", "kind"} {
		switch stated := v.Get(name); {
		case stated != nil && stated.Shape == model.Any:
			verdict = Unknown
		case stated == nil || stated.Text == "":
			return Invalid
		}
	}
	return verdict
}
