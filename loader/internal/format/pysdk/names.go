package pysdk

import (
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// configFolder holds the configuration variables, whose types repeat the provider's under other names.
const configFolder = "config"

// addTypes gives the linked classes the names that their types have in the schema, and adds them to the API.
func (l *linker) addTypes(modules []*module) {
	var groups pulumi.Groups
	for _, m := range modules {
		for _, k := range m.kinds {
			if k.Category != model.Provider && k.Category != model.Method {
				groups.Add(m.folder, k.Name)
			}
		}
	}
	ofFunctions := reachedFrom(l.api.Kinds, func(k *model.Kind) bool { return k.Category == model.Function })
	suffixed := resultsAreSuffixed(ofFunctions)
	ofAnyKind := sync.OnceValue(func() typeSet {
		return reachedFrom(l.api.Kinds, func(*model.Kind) bool { return true })
	})

	for _, m := range modules {
		f, group := l.folders[m.folder], groups.Of(m.folder)
		for _, t := range m.types {
			class := t.Name.Name
			if f.classes[t.Side][class] != t || m.folder == configFolder && len(f.resources) == 0 && !ofAnyKind()[t] {
				continue
			}
			switch t.Side {
			case model.Input:
				class = strings.TrimSuffix(class, "Args")
			case model.Output:
				base, ok := strings.CutSuffix(class, "Result")
				if ok && suffixed && f.classes[model.Output][base] == nil && (ofFunctions[t] || ofFunctions[f.classes[model.Input][base+"Args"]]) {
					class = base
				}
			}
			t.Name = pulumi.TypeName(group, class)
			l.api.Types = append(l.api.Types, t)
		}
	}
}

// resultsAreSuffixed recognizes a bridged provider, which adds "Result" to every output class that a function reaches.
// Elsewhere the word is part of a name.
func resultsAreSuffixed(ofFunctions typeSet) bool {
	for t := range ofFunctions {
		if t.Side == model.Output && !strings.HasSuffix(t.Name.Name, "Result") {
			return false
		}
	}
	return true
}

// allPlain reports whether no field of an input class is wrapped in pulumi.Input.
func allPlain(t *model.Type) bool {
	return !slices.ContainsFunc(t.Fields, func(f *model.Field) bool {
		return !f.Is(model.Plain) && (f.Type == nil || f.Type.Shape != model.Any)
	})
}

type typeSet map[*model.Type]bool

// reachedFrom returns the objects that some of the kinds reach.
func reachedFrom(kinds []*model.Kind, counts func(*model.Kind) bool) typeSet {
	var pending []*model.Type
	for _, k := range kinds {
		if counts(k) {
			pending = append(pending, k.Input, k.Output)
		}
	}
	return pulumi.Reach(pending)
}
