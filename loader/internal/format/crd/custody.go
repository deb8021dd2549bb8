package crd

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Custody says what Helm does with a chart's CRDs on an upgrade. It deletes the managed ones once the templates no longer
// render them, and leaves alone those that are installed once. Of the rest, only rendering can tell.
func (b *Bundle) Custody(api *model.API) (managed, installedOnce []model.Name) {
	for _, kind := range api.Kinds {
		own := slices.DeleteFunc(slices.Clone(b.definitions), func(d definition) bool { return !strings.HasPrefix(kind.Key, d.qualified("plural")+"/") })
		switch {
		case len(own) == 0:
		case !slices.ContainsFunc(own, func(d definition) bool { return d.place != Rendered || d.mayBeKept }):
			managed = append(managed, kind.Name)
		case !slices.ContainsFunc(own, func(d definition) bool { return d.place != Installed }):
			installedOnce = append(installedOnce, kind.Name)
		}
	}
	return managed, installedOnce
}
