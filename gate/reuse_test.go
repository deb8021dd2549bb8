package gate_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/gitrepo/gittest"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

func crdWithField(kind, version, field string) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: %s, plural: %ss}
  versions:
  - name: %s
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        properties:
          %s: {type: string}
`, kind, strings.ToLower(kind), version, field)
}

// Check parses once what two releases share. Two loads that know nothing of each other say what it must find.
func TestFilesThatDidNotChangeAlterNoReport(t *testing.T) {
	releases := [2][]string{
		{"crds/kiln.yaml", crdWithField("Kiln", "v1", "heat"), "crds/pot.yaml", crdWithField("Pot", "v1beta1", "size")},
		{"crds/kiln.yaml", crdWithField("Kiln", "v1", "fuel"), "crds/pot.yaml", crdWithField("Pot", "v1", "size")},
	}
	repo := gittest.New(t)
	t.Chdir(t.TempDir())
	for side, folder := range []string{"old", "new"} {
		list := releases[side]
		for i := range 50 {
			list = append(list, fmt.Sprintf("crds/jar%d.yaml", i), crdWithField(fmt.Sprint("Jar", i), "v1", "lid"))
		}
		list = append(list, "crds/again/jar0.yaml", crdWithField("Jar0", "v1", "lid"))
		repo.Commit(folder, list...)
		for i := 0; i < len(list); i += 2 {
			path := filepath.Join(folder, list[i])
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(list[i+1]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}

	loading := loader.Options{Repository: repo.Dir}
	for _, locators := range [][2]string{{"old", "new"}, {"git:old:crds", "git:new:crds"}, {"git:old:crds", "new"}} {
		var apis [2]*model.API
		for side, locator := range locators {
			var err error
			if apis[side], err = loader.Load(t.Context(), locator, loading); err != nil {
				t.Fatal(err)
			}
		}
		apart, err := diff.Compare(apis[0], apis[1], diff.Options{})
		if err != nil {
			t.Fatal(err)
		}
		outcome, err := gate.Check(t.Context(), gate.Release{Locator: locators[0]}, gate.Release{Locator: locators[1]}, gate.Options{Loader: loading})
		if err != nil {
			t.Fatal(err)
		}
		together := outcome.Document.Comparisons[0]
		got, _ := json.Marshal([]any{together.Old, together.New, together.Changes})
		want, _ := json.Marshal([]any{apart.Old, apart.New, apart.Changes})
		if len(apart.Changes) < 3 || string(got) != string(want) {
			t.Errorf("%s:\n got %s\nwant %s", locators, got, want)
		}
	}
}
