package moved

import (
	"fmt"
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/model"
)

// valuesUnder returns the values parent.partNNNN.size, of which no place in the output is known.
func valuesUnder(parent string, parts int) *model.Setting {
	top := &model.Setting{Name: parent, Use: model.Read, Named: true, Shape: model.Object}
	for i := range parts {
		size := &model.Setting{Name: "size", Use: model.Read, Rest: model.Read, Named: true, Shape: model.String, Doc: "How large the part is, in words."}
		top.Keys = append(top.Keys, &model.Setting{Name: fmt.Sprintf("part%04d", i), Use: model.Read, Named: true, Shape: model.Object, Keys: []*model.Setting{size}})
	}
	return &model.Setting{Use: model.Read, Shape: model.Object, Keys: []*model.Setting{top}}
}

func TestCluesThatManyKeysShareStillCount(t *testing.T) {
	for _, parts := range []int{10, 2 * mostSharers} {
		before, after := valuesUnder("parts", parts), valuesUnder("components", parts)
		got := NewFinder(before, after).Of(before.Key("parts").Key("part0007").Key("size"), []string{"parts", "part0007", "size"})
		if want := []string{"components", "part0007", "size"}; !slices.Equal(got.To, want) || got.Proven {
			t.Errorf("among %d parts the move is %v, not a guess of %v", parts, got, want)
		}
	}
}
