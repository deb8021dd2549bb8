package pulumi

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// Union returns the type that admits any of the members, which must be linked. It is the plainest such type, since
// generators simplify as they write: nested unions are flattened, a repeated member counts once, Any absorbs the rest,
// and an Asset, which SDKs spell as "Asset or Archive", absorbs an Archive.
func Union(members []*model.Type) *model.Type {
	var flat []*model.Type
	seen := make(map[memberKey]bool, len(members))
	add := func(t *model.Type) {
		if key := keyOf(t); !seen[key] {
			seen[key], flat = true, append(flat, t)
		}
	}
	for _, m := range members {
		switch m.Shape {
		case model.Any:
			return m
		case model.Union:
			for _, inner := range m.Members {
				add(inner)
			}
		default:
			add(m)
		}
	}
	if seen[memberKey{shape: model.Asset}] {
		flat = slices.DeleteFunc(flat, func(t *model.Type) bool { return t.Shape == model.Archive })
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return &model.Type{Shape: model.Union, Members: flat}
}

// memberKey is equal for two members of a union that are the same type.
type memberKey struct {
	// containers has a byte for each list or map around the rest.
	containers string
	shape      model.Shape
	name       model.Name
	union      *model.Type
}

func keyOf(t *model.Type) memberKey {
	var containers []byte
	for ; t.Elem != nil; t = t.Elem {
		containers = append(containers, byte(t.Shape))
	}
	key := memberKey{containers: string(containers), shape: t.Shape, name: t.Name}
	if t.Shape == model.Union {
		key.union = t
	}
	return key
}

// normalizePlain keeps the flag Plain only where all the formats can show it. Whatever a function takes is plain in its
// direct form, and SDKs write a union or a field of any type in one way, whether it is plain or not.
func normalizePlain(api *model.API) {
	var flagged []*model.Type
	hasPlain := func(t *model.Type) bool {
		return t != nil && slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Is(model.Plain) })
	}
	for _, t := range api.Types {
		if hasPlain(t) {
			flagged = append(flagged, t)
		}
	}
	var roots []*model.Type
	for _, k := range api.Kinds {
		if k.Input != nil && k.Category != model.Function && k.Category != model.Config {
			roots = append(roots, k.Input)
		}
		if hasPlain(k.Input) {
			flagged = append(flagged, k.Input)
		}
	}
	if len(flagged) == 0 {
		return
	}
	reached := Reach(roots)
	for _, t := range flagged {
		for _, f := range t.Fields {
			if !reached[t] || f.Type.Shape == model.Any || f.Type.Shape == model.Union {
				f.Flags &^= model.Plain
			}
		}
	}
}

// Reach returns the objects that the given types lead to. It overwrites the slice.
func Reach(pending []*model.Type) map[*model.Type]bool {
	reached := map[*model.Type]bool{}
	for len(pending) > 0 {
		t := Element(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if t == nil || reached[t] {
			continue
		}
		pending = append(pending, t.Members...)
		if t.Shape == model.Object {
			reached[t] = true
			for _, f := range t.Fields {
				pending = append(pending, f.Type)
			}
		}
	}
	return reached
}
