package pulumi

import (
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Field returns the field with the given wire name or, failing that, the given name in an SDK. It returns nil if
// there is none, or if t is nil.
func Field(t *model.Type, name string) *model.Field {
	if t == nil {
		return nil
	}
	var bySymbol *model.Field
	for _, f := range t.Fields {
		if f.Name == name {
			return f
		}
		if f.Symbol == name && name != "" {
			bySymbol = f
		}
	}
	return bySymbol
}

// MarkReplaces flags the fields, among a kind's inputs and outputs, that an SDK's replaceOnChanges option names by
// paths such as "rule.name", "subnets[*]" or "tags.*". The kind's types must be linked. Types are shared, so calls must
// not run concurrently.
func MarkReplaces(k *model.Kind, paths []string) {
	for _, path := range paths {
		for _, root := range [...]*model.Type{k.Input, k.Output} {
			if f := follow(root, path); f != nil {
				f.Flags |= model.Replaces
			}
		}
	}
}

func follow(t *model.Type, path string) *model.Field {
	var f *model.Field
	for step := range strings.SplitSeq(strings.ReplaceAll(path, "[*]", ""), ".") {
		if step == "*" {
			continue
		}
		if f = Field(t, step); f == nil {
			return nil
		}
		t = Element(f.Type)
	}
	return f
}

// Element returns what lies inside any number of lists and maps.
func Element(t *model.Type) *model.Type {
	for t != nil && (t.Shape == model.List || t.Shape == model.Map) {
		t = t.Elem
	}
	return t
}

// copyReplacesFlags makes the input and the output copy of a type agree on the flag Replaces. An SDK declares the type
// twice and a path such as "rule.name" may flag only one copy, whereas the schema has a single type. The types must be
// sorted.
func copyReplacesFlags(types []*model.Type) {
	share := func(from, to *model.Type) {
		for _, f := range from.Fields {
			if !f.Is(model.Replaces) {
				continue
			}
			if twin := Field(to, f.Name); twin != nil {
				twin.Flags |= model.Replaces
			}
		}
	}
	for i := 1; i < len(types); i++ {
		if a, b := types[i-1], types[i]; a.Name == b.Name {
			share(a, b)
			share(b, a)
		}
	}
}

// dropIneffectiveValues removes the defaults and constants that an SDK never applies. An SDK overwrites a field with
// its constant, so a default beside one is never used. It passes the arguments of a function as they are given, so a
// constant on one is never used either.
func dropIneffectiveValues(api *model.API) {
	drop := func(t *model.Type) {
		for _, f := range t.Fields {
			if f.Extra != nil && f.Extra.Const != "" {
				f.Extra.Default, f.Extra.DefaultEnv = "", nil
			}
		}
	}
	for _, k := range api.Kinds {
		if k.Input == nil {
			continue
		}
		drop(k.Input)
		for _, f := range k.Input.Fields {
			if f.Extra != nil && (k.Category == model.Function || k.Category == model.Method) {
				f.Extra.Const = ""
			}
		}
	}
	for _, t := range api.Types {
		drop(t)
	}
}
