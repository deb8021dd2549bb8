package history

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

func TestEachReleaseIsLoadedOnceAndJustInTime(t *testing.T) {
	const releases = 8
	var loads [releases]atomic.Int32
	var compared atomic.Int32
	run := Run{
		Names: make([]string, releases),
		Load: func(_ context.Context, i int) (*model.API, error) {
			loads[i].Add(1)
			// The release before the two that are compared next has been let go.
			if held := i - int(compared.Load()) + 1; held > 3 {
				t.Errorf("release %d is loaded as the last of %d in memory", i, held)
			}
			return &model.API{Version: fmt.Sprintf("1.%d.0", i), Kinds: []*model.Kind{{Name: model.Name{Name: fmt.Sprint("K", i/2)}}}}, nil
		},
		Compare: func(before, after *model.API) (*diff.Result, error) {
			defer compared.Add(1)
			return diff.Compare(before, after, diff.Options{})
		},
	}
	result, err := run.Do(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i := range loads {
		if n := loads[i].Load(); n != 1 {
			t.Errorf("release %d is loaded %d times", i, n)
		}
	}
	if len(result.Steps) != releases-1 || result.Steps[0].New.Version != "1.1.0" {
		t.Errorf("got %d steps, the first to %s", len(result.Steps), result.Steps[0].New.Version)
	}
	if got, want := fmt.Sprint(result.Served[model.Name{Name: "K1"}]), "[false false true true false false false false]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLabels(t *testing.T) {
	for _, tc := range []struct{ versions, names, want []string }{
		{[]string{"1.0", "1.1"}, []string{"a", "b"}, []string{"1.0", "1.1"}},
		{[]string{"1.0", "1.0"}, []string{"specs/a/api.json", "specs/b/api.json"}, []string{"a", "b"}},
		{[]string{"", "1.1"}, []string{"specs/1.29/", "specs/1.30"}, []string{"1.29", "1.30"}},
		{[]string{"", ""}, []string{"x/a", "x/a"}, []string{"a", "a"}},
	} {
		if got := labels(tc.versions, tc.names); !slices.Equal(got, tc.want) {
			t.Errorf("%q: got %q, want %q", tc.names, got, tc.want)
		}
	}
}

func TestARenamedPlaceholderIsTheSameOperation(t *testing.T) {
	names := []model.Name{{Name: "GET /pots/{id}"}, {Name: "GET /pots/{pot}"}, {Name: "GET /pots/{name}"}}
	kinds := newPresence(len(names))
	for i, name := range names {
		kinds.add(i, &model.API{Kinds: []*model.Kind{{Name: name, Key: "GET /pots/{}"}}})
	}
	if got, want := fmt.Sprint(kinds.served, kinds.formerly),
		"map[GET /pots/{name}:[true true true]] map[GET /pots/{name}:[GET /pots/{id} GET /pots/{pot}]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
