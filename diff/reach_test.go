package diff

import (
	"fmt"
	"testing"

	"github.com/schemadiff/schemadiff/model"
)

// ring returns an API of n operations, whose types each lead to the next and have a field of the given shape.
func ring(n int, shape model.Shape) *model.API {
	api := &model.API{Family: "http", Conventions: model.Conventions{PairByUse: true}}
	types := make([]model.Type, n)
	for i := range types {
		types[i] = model.Type{Shape: model.Object, Name: model.Name{Name: fmt.Sprint("T", i)}, Fields: []*model.Field{
			{Name: "next", Type: &types[(i+1)%n]}, {Name: fmt.Sprint("f", i), Type: &model.Type{Shape: shape}},
		}}
		api.Kinds = append(api.Kinds, &model.Kind{Name: model.Name{Name: fmt.Sprint("GET /", i)}, Category: model.Operation, Output: &types[i]})
	}
	return api
}

func TestReachedFromIsCutOnlyPastItsBound(t *testing.T) {
	for n, want := range map[int]int{100: 100, 1001: fewListed} {
		r := mustCompare(t, ring(n, model.String), ring(n, model.Boolean))
		if r.Summary.Breaking != n {
			t.Fatalf("%d types: %d breaking changes", n, r.Summary.Breaking)
		}
		for _, c := range r.Changes {
			if len(c.ReachedFrom) != want || c.ReachedFromCut != (want < n) {
				t.Fatalf("%d types: %s lists %d kinds, cut: %v", n, c.Subject, len(c.ReachedFrom), c.ReachedFromCut)
			}
		}
	}
}
