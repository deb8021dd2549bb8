// Package modeltest makes and edits models at random, for property tests.
package modeltest

import (
	"fmt"
	"math/rand/v2"

	"github.com/schemadiff/schemadiff/model"
)

// Rand returns a generator that gives the same numbers for the same seed.
func Rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Random returns a release with shared, cyclic and anonymous types. The same seed gives an equal release.
func Random(seed uint64) *model.API {
	g := generator{Rand: Rand(seed)}
	api := &model.API{Format: "random"}
	category := model.Resource
	switch seed % 4 {
	case 0:
		api.Conventions.Generated = true
	case 1:
		api.Conventions.PairByUse = true
	case 2:
		category = model.CustomResource
	}
	for i := range 12 {
		g.named = append(g.named, &model.Type{Shape: model.Object, Name: g.name("Part", i)})
	}
	for _, t := range g.named {
		t.Fields = g.fields(2)
	}
	for i := range 14 {
		api.Kinds = append(api.Kinds, &model.Kind{
			Name: g.name("Kind", i), Category: category,
			Input:  &model.Type{Shape: model.Object, Fields: g.fields(2)},
			Output: &model.Type{Shape: model.Object, Fields: g.fields(2)},
		})
	}
	if !api.Conventions.PairByUse {
		api.Types = g.named
	}
	return api
}

type generator struct {
	*rand.Rand
	named []*model.Type
}

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func (g *generator) name(stem string, i int) model.Name {
	return model.Name{Group: pick(g.Rand, []string{"a/v1", "a/v1alpha1", "b/v1beta1"}), Name: fmt.Sprint(stem, i)}
}

func (g *generator) fields(depth int) []*model.Field {
	var fields []*model.Field
	for _, i := range g.Perm(8)[:1+g.IntN(4)] {
		flags := pick(g.Rand, []model.Flags{0, 0, 0, model.Required, model.Required, model.ReadOnly, model.WriteOnly})
		fields = append(fields, &model.Field{Name: fmt.Sprint("f", i), Type: g.anyType(depth), Flags: flags, Doc: fmt.Sprint("Field ", i, ".")})
	}
	return fields
}

func (g *generator) anyType(depth int) *model.Type {
	switch choice := g.IntN(10); {
	case choice < 3 || depth == 0:
		return &model.Type{Shape: pick(g.Rand, []model.Shape{model.String, model.Integer, model.Boolean})}
	case choice == 3:
		return &model.Type{Shape: model.String, Enum: []model.EnumValue{{Value: `"a"`}, {Value: `"b"`}}}
	case choice == 4:
		return &model.Type{Shape: pick(g.Rand, []model.Shape{model.List, model.Map}), Elem: g.anyType(depth - 1)}
	case choice == 5:
		return &model.Type{Shape: model.Object, Fields: g.fields(depth - 1)}
	case choice == 6:
		return &model.Type{Shape: model.Union, Members: []*model.Type{{Shape: model.Null}, {Shape: model.String}, pick(g.Rand, g.named)}}
	default:
		return pick(g.Rand, g.named)
	}
}

// Shuffle reorders everything in a release whose order means nothing.
func Shuffle(r *rand.Rand, api *model.API) {
	seen := map[*model.Type]bool{nil: true}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		shuffle(r, t.Fields)
		shuffle(r, t.Members)
		shuffle(r, t.Enum)
		shuffle(r, t.Constraints)
		for _, f := range t.Fields {
			visit(f.Type)
		}
		for _, m := range t.Members {
			visit(m)
		}
		visit(t.Elem)
	}
	shuffle(r, api.Kinds)
	shuffle(r, api.Types)
	for _, k := range api.Kinds {
		visit(k.Input)
		visit(k.Output)
	}
	for _, t := range api.Types {
		visit(t)
	}
}

func shuffle[T any](r *rand.Rand, items []T) {
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
