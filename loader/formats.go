package loader

import (
	"context"
	"regexp"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/format/gosdk"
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
	gosdk.ReadModule,
	pysdk.Read,
	npmsdk.Read,
	helm.Read,
	pulumischema.Read,
	// The repository of a provider holds its Go SDK beside its schema, which shows more.
	gosdk.Read,
	kubeapi.Read,
	crd.Read,
	openapi.Read,
	schemafile.Read,
}

const schemaFamily = "json-schema"

// documentFormats are those of the readers' formats that are no packages, in the same order.
var documentFormats = []documentFormat{
	{[]string{"pulumi-schema"}, "pulumi", pulumischema.Read, regexp.MustCompile(`inputProperties`)},
	{
		[]string{"kubernetes-v2", "kubernetes-v3"}, "kubernetes", kubeapi.Read,
		regexp.MustCompile(`x-kubernetes-group-version-kind|title"?\s*:\s*"?Kubernetes|serverRelativeURL`),
	},
	{[]string{"crd"}, "kubernetes", crd.Read, regexp.MustCompile(`kind"?\s*:\s*["']?CustomResourceDefinition`)},
	{[]string{"swagger-2", "openapi-3"}, "http", openapi.Read, regexp.MustCompile(`(openapi|swagger)["']?\s*:\s*["']?\d`)},
	{[]string{"json-schema"}, schemaFamily, schemafile.Read, regexp.MustCompile(`json-schema\.org/|(properties|\$ref|\$defs|definitions)["']?\s*:`)},
}

// readersFor returns the readers to try on what a locator names. A Go module is a Pulumi SDK or nothing: the CRDs and
// specs that it may hold are no part of what a program imports.
func readersFor(locator string) []reader {
	if !strings.HasPrefix(locator, goPrefix) {
		return readers
	}
	return []reader{gosdk.Read, func(context.Context, *input.Input) (*model.API, error) {
		return nil, input.NoAPI("no API model: the module holds no generated Pulumi SDK")
	}}
}
