// Package helm reads the API of a Helm chart, as a folder or an archive: its CRDs and the schema of its values, with
// those of its subcharts. It renders nothing.
package helm

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Read builds the model of a chart. A chart with neither CRDs nor a values schema is [input.ErrNoAPI].
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	folder, ok := findChart(in)
	if !ok {
		return nil, input.ErrOtherFormat
	}
	var r reader
	top, err := r.readChart(ctx, in, folder, 0)
	if err != nil {
		return nil, err
	}

	api := kube.NewAPI("helm")
	api.Name, api.Product, api.Version = top.name, top.name, top.version
	if err := r.crds.Build(api); err != nil {
		return nil, err
	}
	if len(api.Kinds) == 0 && top.values == nil {
		return nil, input.NoAPI("the chart %s has no CRDs and no %s%s", top.name, schemaFile, r.missingHint())
	}
	// Only the values have named types, and their names are mere labels.
	api.Conventions.PairByUse, api.Types = true, nil
	api.Kinds = append(api.Kinds, top.valuesKind())
	for _, name := range r.missing {
		api.Notes = append(api.Notes, fmt.Sprintf("The dependency %q is not in the charts folder, so it was not read; helm dependency build fetches it.", name))
	}
	return api, nil
}

// reader gathers what a chart and its subcharts hold.
type reader struct {
	crds crd.Bundle
	// missing names the dependencies that are declared and not present.
	missing []string
}

func (r *reader) missingHint() string {
	if len(r.missing) == 0 {
		return ""
	}
	return ", but lacks its dependencies (" + strings.Join(r.missing, ", ") + "): helm dependency build fetches them"
}

// findChart returns the folder of the chart: the input itself, or the one folder in which an archive keeps it.
func findChart(in *input.Input) (string, bool) {
	if in.Single || len(in.Files) == 0 {
		return "", false
	}
	if in.Lookup(chartFile) != nil {
		return ".", true
	}
	top, _, _ := strings.Cut(in.Files[0].Path, "/")
	return top, in.Lookup(path.Join(top, chartFile)) != nil && len(in.Under(top)) == len(in.Files)
}
