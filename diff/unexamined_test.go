package diff

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/model"
)

func TestOnlyWhatMayHaveMovedIsUnexamined(t *testing.T) {
	before := &model.API{Unexamined: []model.Unexamined{
		{What: "same", Digest: "1"}, {What: "edited", File: "old", Digest: "2"}, {What: "unknown", File: "old"}, {What: "gone", Why: "Unread.", Digest: "3"},
	}}
	after := &model.API{Unexamined: []model.Unexamined{
		{What: "same", Digest: "1"}, {What: "edited", File: "new", Digest: "4"}, {What: "unknown", File: "new"},
	}}
	r, err := Compare(before, after, Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := []model.Unexamined{after.Unexamined[1], after.Unexamined[2], {What: "gone", Why: "Unread (in the old release).", Digest: "3"}}
	if d := cmp.Diff(want, r.Unexamined); d != "" {
		t.Error(d)
	}
}
