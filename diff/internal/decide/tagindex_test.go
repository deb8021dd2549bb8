package decide

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/model"
)

func TestTagIndexFindsWhatTryingEveryPairDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someValues := func() (values []model.EnumValue) {
		for range 1 + random.IntN(2) {
			values = append(values, model.EnumValue{Value: model.Value(fmt.Sprint(random.IntN(6)))})
		}
		return values
	}
	for range 500 {
		all := make([]*tags, 12)
		for i := range all {
			if random.IntN(8) == 0 {
				continue
			}
			all[i] = &tags{}
			if random.IntN(3) == 0 {
				all[i].values = someValues()
			}
			for _, key := range []string{"", "kind", "kind"} {
				if random.IntN(3) > 0 {
					all[i].keys = append(all[i].keys, keyTag{key, someValues()})
				}
				if random.IntN(3) > 0 {
					all[i].required = append(all[i].required, key)
				}
			}
		}
		index := newTagIndex(all)
		for i, own := range all {
			var want []int
			for j, other := range all[:i] {
				if own != nil && other != nil && !own.exclude(other) {
					want = append(want, j)
				}
			}
			if got := index.rivalsBefore(i); !slices.Equal(got, want) {
				t.Fatalf("rivals of %d are %v, not %v", i, got, want)
			}
		}
	}
}
