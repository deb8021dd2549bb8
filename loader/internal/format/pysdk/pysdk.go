// Package pysdk reads the API model out of a generated Pulumi Python SDK: a wheel, an sdist, a source tree or an
// installed package. It runs no Python.
//
// Each file is read once, in parallel with the others, into a [module]. The facts come from property getters and from
// the call that registers a resource, which have kept one shape since August 2020; signatures, setters and TypedDicts
// repeat them with more churn, and are skipped. A second step links the modules' annotations into one graph.
package pysdk

import (
	"context"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Read builds the model of the SDK in the input.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	r, err := findRelease(in)
	if err != nil {
		return nil, err
	}
	modules, err := parseAll(ctx, r)
	if err != nil {
		return nil, err
	}
	var seen traits
	for _, m := range modules {
		seen |= m.traits
	}
	if seen.has(attributeOutputs) && !seen.has(getters) {
		return nil, r.tooOld()
	}
	if err := checkWhole(r, modules); err != nil {
		return nil, err
	}
	api := r.describe(modules)
	if err := link(api, modules); err != nil {
		return nil, err
	}
	pulumi.Finish(api)
	declareFacets(api, seen)
	return api, nil
}

// parseAll returns a module for each Python file of the package, in the order of their paths.
func parseAll(ctx context.Context, r *release) ([]*module, error) {
	var sources []*files.File
	for _, f := range r.set.Under(r.root) {
		if strings.HasSuffix(f.Path, ".py") {
			sources = append(sources, f)
		}
	}
	var parsers parserPool
	return files.Gather(ctx, sources, files.Parser[*module]{
		Parse: func(f *files.File, data []byte) (*module, error) {
			p := parsers.get()
			defer parsers.put(p)
			m := newModule(r.relative(f), f.Display)
			return m, p.parse(m, data)
		},
		Label: r.relative,
		Adopt: func(f *files.File, theirs *module) (*module, bool) { return theirs.copyAs(f.Display), true },
	})
}
