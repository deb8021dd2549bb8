package diff

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/model"
)

func TestANameIsQuotedOnlyIfItCollides(t *testing.T) {
	text := &model.Type{Shape: model.String}
	object := func(fields ...*model.Field) *model.Type { return &model.Type{Shape: model.Object, Fields: fields} }
	leaf := func(name string) *model.Field { return &model.Field{Name: name, Type: text} }
	release := func(inA []*model.Field, fields ...*model.Field) *model.API {
		fields = append(fields, leaf("app"), &model.Field{Name: "a", Type: object(inA...)}, &model.Field{Name: "ids", Type: &model.Type{Shape: model.List, Elem: text}})
		return &model.API{Kinds: []*model.Kind{{Name: model.Name{Name: "K"}, Input: object(fields...)}}}
	}
	before := release([]*model.Field{leaf("b"), leaf("c")}, leaf("a.b"), leaf("a.z"), leaf("ids[]"), leaf("app.example.com/name"))
	r, err := Compare(before, release([]*model.Field{leaf("c")}), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range r.Changes {
		got = append(got, c.Subject)
	}
	slices.Sort(got)
	if d := cmp.Diff([]string{"K.a.b", "K.a.z", "K.app.example.com/name", `K["a.b"]`, `K["ids[]"]`}, got); d != "" {
		t.Error(d)
	}
}
