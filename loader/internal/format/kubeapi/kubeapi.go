// Package kubeapi reads the OpenAPI documents that Kubernetes publishes or a cluster serves: v2, v3 as one file or a
// folder of them, and files of bare definitions. It reads kinds and types, and no endpoint.
package kubeapi

import (
	"context"
	"slices"

	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Read builds the model of the kinds in an input.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	specs, err := findSpecs(ctx, in)
	if err != nil {
		return nil, err
	}
	c, err := newCatalog(specs)
	if err != nil {
		return nil, err
	}

	api := kube.NewAPI("kubernetes-v3")
	api.Blind, api.Skewed = model.Attributes|model.KindDeprecation, model.Documents|model.UnreachedTypes
	if !specs[0].v3 {
		// A cluster cuts its CRDs down to what v2 can say.
		api.Format, api.Blind, api.Skewed = "kubernetes-v2", api.Blind|model.Defaults, api.Skewed|model.Constraints
	}
	if api.Version = release(specs); api.Version != "" {
		api.Name = "Kubernetes"
	}
	if !slices.ContainsFunc(c.list, (*definition).showsEnums) {
		api.Blind |= model.Enums
	}
	if err := newBuilder(c).build(api); err != nil {
		return nil, err
	}
	documentEnums(api.Types)
	api.Unexamined = c.unread
	return api, nil
}

// showsEnums reports whether a definition proves that its document lists allowed values. A cluster lists those of
// Kubernetes' own fields and the published files do not, which is no change to the API.
func (d *definition) showsEnums() bool {
	if d.isCustom() {
		return true
	}
	for name, property := range d.node.Get("properties").Pairs() {
		// Files of bare definitions pin kind and apiVersion, for the sake of editors.
		if property.Get("enum") != nil && name != "kind" && name != "apiVersion" {
			return true
		}
	}
	return false
}
