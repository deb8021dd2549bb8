// Package gosdk reads the API model out of a generated Pulumi SDK for Go: a module's zip, its folder in the module
// cache, a vendor folder or a source tree. It compiles nothing.
//
// Each file is read once, in parallel with the others. Its [outline] is parsed with go/parser, and what that declares
// goes into a [file]. A second step links the names in the files into one graph.
package gosdk

import (
	"context"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// ReadModule is [Read] for a published Go module only. Such a module may hold the SDKs of other languages or a schema
// too, and still it is its Go code that the user asks about.
func ReadModule(ctx context.Context, in *input.Input) (*model.API, error) {
	if publishedVersion(in.Set) == "" {
		return nil, input.ErrOtherFormat
	}
	return Read(ctx, in)
}

// Read builds the model of the SDK in the input, or returns [input.ErrOtherFormat] if it holds none.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	r, err := findRelease(in.Set)
	if err != nil {
		return nil, err
	}
	parsed, err := readFiles(ctx, r)
	if err != nil {
		return nil, err
	}
	api, err := r.describe(parsed)
	if err != nil {
		return nil, err
	}
	if err := link(api, parsed); err != nil {
		return nil, err
	}
	pulumi.Finish(api)
	api.Conventions.ExactTypes = true
	declareFacets(api, parsed)
	return api, nil
}

// outlines are reused, since an outline of a large file takes megabytes.
var outlines = sync.Pool{New: func() any { return new(outline) }}

// readFiles returns what each source of the SDK declares, in the order of their paths.
func readFiles(ctx context.Context, r *release) ([]*file, error) {
	sources := r.sources()
	parsed := make([]*file, len(sources))
	err := files.Each(ctx, sources, func(i int, data []byte) (err error) {
		o := outlines.Get().(*outline)
		defer outlines.Put(o)
		parsed[i], err = readFile(o, r.relative(sources[i]), sources[i].Display, data)
		return err
	})
	return parsed, err
}

// declareFacets says what the SDK cannot show, and what it shows in its own way.
func declareFacets(api *model.API, parsed []*file) {
	api.Blind |= model.ConfigVariables | model.ReplacementHints | model.NestedSecrets | model.OutputConstants |
		model.NestedConstants | model.OutputUnions | model.InputUnions | model.CollectionRequiredness
	api.Skewed |= model.ProviderOutputs | model.ResourcesAsStrings | model.ArgumentDefaults
	for _, f := range parsed {
		if len(f.defaults) > 0 {
			return
		}
	}
	// A package can tell the generator to leave the defaults of types out, and its SDK does not say so.
	api.Skewed |= model.NestedDefaults
}

// symbol returns the dotted path of a name below the SDK's root package: "apps.v1.Deployment".
func symbol(folder, name string) string {
	if folder == "" {
		return name
	}
	return strings.ReplaceAll(folder, "/", ".") + "." + name
}
