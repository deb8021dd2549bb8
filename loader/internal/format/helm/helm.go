// Package helm reads the API of a Helm chart, as a folder or an archive: its CRDs and its values, with those of its
// subcharts. The values are what values.yaml, the templates and the schema say of them. It renders nothing.
package helm

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd/untemplate"
	"github.com/schemadiff/schemadiff/loader/internal/format/helm/reads"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Read builds the model of a chart.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	folder, ok := findChart(in)
	if !ok && isBareTemplates(in) {
		return nil, fmt.Errorf("it holds a chart's templates, but no %s; pass the chart's own folder, or its archive", chartFile)
	} else if !ok {
		return nil, input.ErrOtherFormat
	}
	var r reader
	top, err := r.readChart(ctx, in, folder, 0)
	if err != nil {
		return nil, err
	}

	api := kube.NewAPI("helm")
	api.Name, api.Product, api.Version = top.Name, top.Name, top.version
	if err := r.crds.Build(api); err != nil {
		return nil, err
	}
	// The types of the values have no names, so they pair by where they are used.
	api.Conventions.PairByUse, api.Types = true, nil
	values := top.valuesKind()
	api.Kinds = append(api.Kinds, values)

	found := reads.Find(&top.Chart)
	api.Chart = &model.Chart{
		Values: buildSettings(top, found.Values), KubeVersion: top.kubeVersion, Location: top.location,
		Definitions: dropNames(values.Input), APIVersions: found.APIVersions, Files: top.renderable(),
	}
	r.crds.Describe(api)
	api.Unexamined = append(api.Unexamined, r.unexamined...)
	if found.GaveUp {
		api.Unexamined = append(api.Unexamined, model.Unexamined{
			What: "the templates of " + top.Name, File: top.location.File,
			Why: "They take too many steps to follow, so it is not known which values they no longer read.",
		})
	}
	return api, nil
}

// reader gathers what a chart and its subcharts hold.
type reader struct {
	crds       crd.Bundle
	unexamined []model.Unexamined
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

// isBareTemplates reports whether an input is a chart that lacks its Chart.yaml, or only its templates folder. One that
// holds CRDs is not: those can be read without the chart.
func isBareTemplates(in *input.Input) bool {
	if in.Single || in.Folder != "templates" && len(in.Under("templates")) == 0 {
		return false
	}
	usesHelm := false
	holdsCRD := slices.ContainsFunc(in.Files, func(f *files.File) bool {
		if !kube.IsDataFile(f) && path.Ext(f.Path) != ".tpl" {
			return false
		}
		text, _ := f.Read(nil) // The reader that takes the input reports that.
		usesHelm = usesHelm || (in.Folder == "templates" || strings.HasPrefix(f.Path, "templates/")) && untemplate.UsesHelm(string(text))
		return untemplate.Declares(string(text))
	})
	return usesHelm && !holdsCRD
}
