package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/blang/semver"
	gogen "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// generator returns the files of a schema's SDK in one language, by slash-separated path.
type generator func(schema []byte) (map[string][]byte, error)

// generators are keyed by the folder in which a fixture keeps that SDK.
var generators = map[string]generator{"python": generatePython, "go": generateGo, "nodejs": generateNode}

func generateNode(data []byte) (map[string][]byte, error) {
	pkg, err := bind(data)
	if err != nil {
		return nil, err
	}
	return nodejs.GeneratePackage("sdkgen", pkg, nil, nil, true, noPackages{})
}

func generatePython(data []byte) (map[string][]byte, error) {
	pkg, err := bind(data)
	if err != nil {
		return nil, err
	}
	return python.GeneratePackage("sdkgen", pkg, nil, noPackages{})
}

// errGeneratorFault says that Pulumi's generator has panicked. The one for Go does on some lists of lists of objects,
// for which it writes code that does not parse.
var errGeneratorFault = errors.New("the generator fails on this schema")

func generateGo(data []byte) (files map[string][]byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errGeneratorFault, cause)
		}
	}()
	pkg, err := bind(data)
	if err != nil {
		return nil, err
	}
	return gogen.GeneratePackage("sdkgen", pkg, nil)
}

func bind(data []byte) (*schema.Package, error) {
	var spec schema.PackageSpec
	if err := json.Unmarshal(data, &spec); err != nil {
		return nil, err
	}
	pkg, diagnostics, err := schema.BindSpec(spec, noPackages{}, schema.ValidationOptions{})
	if err == nil && diagnostics.HasErrors() {
		err = errors.Join(diagnostics.Errs()...)
	}
	return pkg, err
}

// noPackages replaces Pulumi's default loader, which would download and run the plugin of any package that a schema
// refers to.
type noPackages struct{}

var errOtherPackage = errors.New("sdkgen loads no other package")

func (noPackages) LoadPackage(string, *semver.Version) (*schema.Package, error) {
	return nil, errOtherPackage
}

func (noPackages) LoadPackageV2(context.Context, *schema.PackageDescriptor) (*schema.Package, error) {
	return nil, errOtherPackage
}

func (noPackages) LoadPackageReference(string, *semver.Version) (schema.PackageReference, error) {
	return nil, errOtherPackage
}

func (noPackages) LoadPackageReferenceV2(context.Context, *schema.PackageDescriptor) (schema.PackageReference, error) {
	return nil, errOtherPackage
}
