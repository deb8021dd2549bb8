//go:build realdata

package apiserver

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/realdata"
)

var folders = flag.String("crds", "", "OLD,NEW: two folders of CRDs whose examples to try in place of the corpus's")

func TestExamplesOfPublishedCRDs(t *testing.T) {
	release := func(version string) string { return realdata.Shared(t, "corpus/gateway-api/"+version+"/experimental") }
	pairs := [][]string{{release("v1.0.0"), release("v1.1.0")}, {release("v1.1.0"), release("v1.2.0")}}
	if *folders != "" {
		pairs = [][]string{strings.Split(*folders, ",")}
	}
	t.Cleanup(func() { uninstallAll(t) })
	breaks, examples := 0, 0
	for i, pair := range pairs {
		outcome, err := gate.Check(t.Context(), gate.Release{Locator: pair[0]}, gate.Release{Locator: pair[1]}, gate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		changes := outcome.Document.Comparisons[0].Changes
		before, after := installFolder(t, pair[0], fmt.Sprint("before", i), changes), installFolder(t, pair[1], fmt.Sprint("after", i), changes)
		for _, c := range changes {
			if c.Level == diff.Breaking && c.Sides != 0 {
				breaks++
			}
			if c.Example == nil {
				continue
			}
			examples++
			var example object
			if err := json.Unmarshal(c.Example, &example); err != nil {
				t.Fatal(err)
			}
			_, version, _ := strings.Cut(example["apiVersion"].(string), "/")
			kind := example["kind"].(string)
			if _, err := cluster.create(before[kind].at(version), example); err != nil {
				t.Errorf("%s: the old CRD does not take %s: %v", c.Subject, c.Example, err)
			} else if _, err := cluster.create(after[kind].at(version), example); !isRefusal(err) {
				t.Errorf("%s: the new CRD does not refuse %s: %v", c.Subject, c.Example, err)
			}
		}
	}
	if t.Logf("%d breaking changes to fields, %d examples", breaks, examples); examples == 0 {
		t.Error("there was no example to try")
	}
}

// installFolder installs the CRDs of a folder that some change has an example for, in a group of their own, and returns
// them by kind.
func installFolder(t *testing.T, folder, label string, changes []diff.Change) map[string]resource {
	paths, err := filepath.Glob(filepath.Join(folder, "*.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	byKind := map[string]resource{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		docs, err := document.Parse(path, data)
		if err != nil {
			t.Fatal(err)
		}
		for _, doc := range docs {
			names := doc.Get("spec").Get("names")
			if !slices.ContainsFunc(changes, func(c diff.Change) bool { return strings.HasSuffix(c.ExampleFor, ":"+names.Get("kind").Text()) }) {
				continue
			}
			var crd object
			if err := json.Unmarshal([]byte(doc.JSON()), &crd); err != nil {
				t.Fatal(err)
			}
			spec := crd["spec"].(object)
			r := resource{group: label + "." + group, plural: names.Get("plural").Text(), namespaced: spec["scope"] == "Namespaced"}
			crd["metadata"], spec["group"] = object{"name": r.plural + "." + r.group}, r.group
			delete(spec, "conversion") // There is no webhook to call.
			if _, err := cluster.call(http.MethodPost, definitions, encode(crd)); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			byKind[names.Get("kind").Text()] = r
		}
	}
	return byKind
}
