// Package crd reads CustomResourceDefinitions, v1 and v1beta1, from files, bundles, lists, folders and Helm templates.
package crd

import (
	"context"

	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

const crdKind = "CustomResourceDefinition"

// Read builds the model of the CRDs in an input.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	if hasPlain := len(in.WithoutPlainCRDs(ctx)) < len(in.Files); !hasPlain {
		marked, err := kube.Mentioning(ctx, in.Files, crdKind)
		if err != nil {
			return nil, err
		}
		if len(marked) == 0 {
			return nil, input.ErrOtherFormat
		}
	}
	var bundle Bundle
	if err := bundle.Add(ctx, in, in.Files, Loose); err != nil {
		return nil, err
	}
	if len(bundle.entries) == 0 {
		return nil, input.ErrOtherFormat
	}
	api := kube.NewAPI("crd")
	api.Skewed = model.Documents
	api.Version = bundle.version()
	if err := bundle.Build(api); err != nil {
		return nil, err
	}
	return api, nil
}
