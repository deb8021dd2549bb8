package diff_test

import (
	"path/filepath"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/diff/internal/modeltest"
	"github.com/schemadiff/schemadiff/model"
)

// TestSubjectsHoldThoseOfEveryChange keeps the two ways to spell a subject in step.
func TestSubjectsHoldThoseOfEveryChange(t *testing.T) {
	check := func(name any, before, after *model.API) {
		known := map[string]bool{}
		for _, api := range []*model.API{before, after} {
			for subject := range diff.Subjects(api) {
				known[subject] = true
			}
		}
		for _, c := range compare(t, before, after).Changes {
			for _, f := range c.Findings {
				if !known[f.Subject] {
					t.Errorf("%v: %s is missing", name, f.Subject)
				}
			}
		}
	}
	for seed := range uint64(50) {
		after := modeltest.Random(seed)
		modeltest.RandomEdit(modeltest.Rand(seed), after)
		check(seed, modeltest.Random(seed), after)
	}
	paths, _ := filepath.Glob("testdata/rules/*.txtar")
	for _, path := range paths {
		releases, _ := runFixture(t, path)
		check(path, releases["old"], releases["new"])
	}
}
