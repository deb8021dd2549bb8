package diff

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/model"
)

// The members of a union lie at one path, and more of them differ here than a migration lists.
func TestAMigrationListsTheSameDifferencesEveryTime(t *testing.T) {
	release := func(version string, shape model.Shape) *model.API {
		fuel := &model.Type{Shape: model.Union}
		for i := range 3 * mostDifferences {
			field := &model.Field{Name: fmt.Sprint("grade", i), Type: &model.Type{Shape: shape}}
			fuel.Members = append(fuel.Members, &model.Type{Shape: model.Object, Fields: []*model.Field{field}})
		}
		input := &model.Type{Shape: model.Object, Fields: []*model.Field{{Name: "fuel", Type: fuel}}}
		return &model.API{Kinds: []*model.Kind{{Name: model.Name{Group: "studio/" + version, Name: "Kiln"}, Input: input}}}
	}
	before, after := release("v1", model.String), release("v2", model.Boolean)
	first := mustCompare(t, before, after)
	if m := first.Changes[0].Migration; m == nil || m.Omitted == 0 {
		t.Fatalf("the migration is not cut short: %s", encoded(t, first))
	}
	for range 5 {
		if d := cmp.Diff(encoded(t, first), encoded(t, mustCompare(t, before, after))); d != "" {
			t.Fatal(d)
		}
	}
}
