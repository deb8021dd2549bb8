package loader

import (
	"context"

	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/format/helm"
	"github.com/schemadiff/schemadiff/loader/internal/format/kubeapi"
	"github.com/schemadiff/schemadiff/loader/internal/format/npmsdk"
	"github.com/schemadiff/schemadiff/loader/internal/format/openapi"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumischema"
	"github.com/schemadiff/schemadiff/loader/internal/format/pysdk"
	"github.com/schemadiff/schemadiff/loader/internal/format/schemafile"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// reader builds the model of an input, or returns [input.ErrOtherFormat].
type reader func(context.Context, *input.Input) (*model.API, error)

// readers are tried in order: packages, which may hold documents of any other format, and then documents, from the
// most distinctive to the least.
var readers = []reader{
	pysdk.Read,

	npmsdk.Read,

	helm.Read,

	pulumischema.Read,

	kubeapi.Read,

	crd.Read,

	openapi.Read,

	schemafile.Read,
}
