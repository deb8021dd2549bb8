package diff

import (
	"encoding/json"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/diff/internal/modeltest"
	"github.com/schemadiff/schemadiff/model"
)

const seeds = 60

func mustCompare(t testing.TB, before, after *model.API) *Result {
	t.Helper()
	r, err := Compare(before, after, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// editedPair returns a random release, and the same after many edits and with a kind less.
func editedPair(seed uint64) (before, after *model.API) {
	before, after = modeltest.Random(seed), modeltest.Random(seed)
	r := modeltest.Rand(seed)
	for range 60 {
		modeltest.RandomEdit(r, after)
	}
	after.Kinds = after.Kinds[1:]
	return before, after
}

func subjectsOf(r *Result, rule RuleID) (subjects []string) {
	for _, c := range r.Changes {
		if c.Rule == rule {
			subjects = append(append(subjects, c.Subject), c.Also...)
		}
	}
	return list.SortedSet(subjects)
}

func encoded(t *testing.T, r *Result) string {
	t.Helper()
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAReleaseEqualsItselfInAnyOrder(t *testing.T) {
	for seed := range uint64(seeds) {
		shuffled := modeltest.Random(seed)
		modeltest.Shuffle(modeltest.Rand(seed), shuffled)
		if r := mustCompare(t, modeltest.Random(seed), shuffled); len(r.Changes) > 0 {
			t.Fatalf("seed %d: %s", seed, encoded(t, r))
		}
	}
}

func TestEveryEditIsReportedAtItsSubject(t *testing.T) {
	for seed := range uint64(seeds) {
		before, after, r := modeltest.Random(seed), modeltest.Random(seed), modeltest.Rand(seed)
		for range 20 {
			edit := modeltest.RandomEdit(r, after)
			result := mustCompare(t, before, after)
			if !slices.Contains(subjectsOf(result, RuleID(edit.Rule)), edit.Subject) {
				t.Fatalf("seed %d: no %s at %s in %s", seed, edit.Rule, edit.Subject, encoded(t, result))
			}
			edit.Undo()
		}
	}
}

func TestSwappingTheSidesMirrorsTheChanges(t *testing.T) {
	for seed := range uint64(seeds) {
		before, after := editedPair(seed)
		forth, back := mustCompare(t, before, after), mustCompare(t, after, before)
		for _, rules := range [][2]RuleID{
			{KindRemoved, KindAdded}, {FieldAdded, FieldRemoved}, {FieldRemoved, FieldAdded}, {FieldRequired, FieldOptional},
			{FieldOptional, FieldRequired}, {FieldRetyped, FieldRetyped}, {ConstraintTightened, ConstraintLoosened},
			{Deprecated, Undeprecated}, {DocChanged, DocChanged},
		} {
			if d := cmp.Diff(subjectsOf(forth, rules[0]), subjectsOf(back, rules[1])); d != "" {
				t.Fatalf("seed %d: %s and %s differ:\n%s", seed, rules[0], rules[1], d)
			}
		}
	}
}

func TestFoldingLosesNoSubjectAndNoLevel(t *testing.T) {
	for seed := range uint64(seeds) {
		before, after := editedPair(seed)
		w := newWalker(newComparison(before, after))
		w.compareKinds()
		w.compareUnpairedTypes()
		r := mustCompare(t, before, after)
		for _, f := range w.resolve() {
			if !slices.ContainsFunc(r.Changes, func(c Change) bool {
				return c.Rule == f.rule && c.Level >= f.Level && (c.Subject == f.Subject || slices.Contains(c.Also, f.Subject))
			}) {
				t.Fatalf("seed %d: %s at %s is lost", seed, f.rule, f.Subject)
			}
		}
		ids := map[string]bool{}
		for _, c := range r.Changes {
			if ids[c.ID] {
				t.Fatalf("seed %d: two changes have the ID of %s at %s", seed, c.Rule, c.Subject)
			}
			ids[c.ID] = true
		}
	}
}

func TestOrderAndParallelismChangeNoByte(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(seeds) {
		before, after := editedPair(seed)
		runtime.GOMAXPROCS(1)
		want := encoded(t, mustCompare(t, before, after))
		runtime.GOMAXPROCS(8)
		modeltest.Shuffle(modeltest.Rand(seed), before)
		modeltest.Shuffle(modeltest.Rand(seed+1), after)
		if d := cmp.Diff(want, encoded(t, mustCompare(t, before, after))); d != "" {
			t.Fatalf("seed %d:\n%s", seed, d)
		}
	}
}
