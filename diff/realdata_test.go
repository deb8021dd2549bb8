//go:build realdata

package diff_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/diff/internal/modeltest"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

func TestEveryEditToARealModelIsReportedAtItsSubject(t *testing.T) {
	paths := map[string]string{"wheel": realdata.Wheel(t, "pulumi-kubernetes", "4.20.0")}
	for _, name := range []string{
		"kubernetes/1.32", "kubernetes-v3/1.32", "gateway-api/v1.2.0/standard", "pulumi-docker/v4.2.0",
		"docker-engine/v28.0.0", "qdrant/v1.15.0", "airflow/3.1.0", "traefik-chart/v36.0.0",
	} {
		paths[name] = realdata.Shared(t, "corpus/"+name)
	}
	for name, path := range paths {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var releases [2]*model.API
			for i := range releases {
				var err error
				if releases[i], err = loader.Load(t.Context(), path, loader.Options{}); err != nil {
					t.Fatal(err)
				}
			}
			r := modeltest.Rand(1)
			modeltest.Shuffle(r, releases[1])
			for range 60 {
				edit := modeltest.RandomEdit(r, releases[1])
				result, err := diff.Compare(releases[0], releases[1], diff.Options{})
				if err != nil {
					t.Fatal(err)
				}
				var found []string
				for _, c := range result.Changes {
					for _, f := range c.Findings {
						found = append(found, string(c.Rule)+" "+unmarked(f))
					}
				}
				if want := edit.Rule + " " + edit.Subject; !slices.Contains(found, want) {
					t.Errorf("want %s, got %q", want, found[:min(len(found), 5)])
				}
				edit.Undo()
			}
		})
	}
}

// unmarked returns the subject of a finding with its owner under the bare name, as an edit states it.
func unmarked(f diff.Finding) string {
	return f.Place.Owner.String() + strings.TrimPrefix(f.Subject, f.Owner.String())
}
