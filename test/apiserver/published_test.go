//go:build realdata

package apiserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

// A cluster publishes one API twice, in two spellings, and cuts its CRDs down to what v2 can say.
func TestClusterV2AgainstItsV3(t *testing.T) {
	const crds = 30
	d := dice{rand.New(rand.NewPCG(*seed, 0))}
	for n := 0; n < crds; {
		if install(t, fmt.Sprintf("published%d.%s", n, group), d.object(2)) {
			n++
		}
	}
	t.Cleanup(func() { uninstallAll(t) })
	dir := cmp.Or(*keep, t.TempDir())
	v2, v3 := filepath.Join(dir, "v2.json"), filepath.Join(dir, "v3")
	last := fmt.Sprintf("published%d.%s", crds-1, group)
	download(t, "/openapi/v2", v2, last)
	var index struct{ Paths map[string]json.RawMessage }
	if err := json.Unmarshal(download(t, "/openapi/v3", filepath.Join(dir, "index.json"), last), &index); err != nil {
		t.Fatal(err)
	}
	for path := range index.Paths {
		if strings.Count(path, "/") == 2 && strings.HasPrefix(path, "apis/") || path == "api/v1" {
			download(t, "/openapi/v3/"+path, filepath.Join(v3, strings.ReplaceAll(path, "/", "_")+".json"), "")
		}
	}

	for _, pair := range [][2]string{{v2, v3}, {v3, v2}} {
		outcome, err := gate.Check(t.Context(), gate.Release{Locator: pair[0]}, gate.Release{Locator: pair[1]}, gate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range outcome.Document.Comparisons[0].Changes {
			if c.Level >= diff.Warning {
				t.Errorf("%s to %s: %s %s: %s", filepath.Base(pair[0]), filepath.Base(pair[1]), c.Level, c.Subject, c.Message)
			}
		}
	}
}

// download saves a document once it mentions a word, since the server rebuilds them some time after a CRD comes.
func download(t *testing.T, path, file, word string) (data []byte) {
	t.Helper()
	err := eventually(func() (err error) {
		if data, err = cluster.call(http.MethodGet, path, nil); err == nil && !strings.Contains(string(data), word) {
			return fmt.Errorf("%s does not mention %s", path, word)
		}
		return err
	})
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644)); err != nil {
		t.Fatal(err)
	}
	return data
}
