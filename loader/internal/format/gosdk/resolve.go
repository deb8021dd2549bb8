package gosdk

import (
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// resolve returns the type that a name stands for in a file.
func (l *linker) resolve(f *file, written typeName, line int) *model.Type {
	if err := limit.Nesting.Check(int64(len(written.containers))); err != nil {
		l.fail(f.errorf(line, "%w", err))
	}
	t := l.resolveName(f, written)
	if t == nil {
		// Of code that is written by hand we read what we can.
		if t = l.scalar(model.Any); f.generated {
			l.fail(f.errorf(line, "the SDK is incomplete: no file defines the type %s", written.name))
		}
	}
	for i := len(written.containers) - 1; i >= 0; i-- {
		t = &model.Type{Shape: model.Shape(written.containers[i]), Elem: t}
	}
	return t
}

// resolveName returns the type inside the lists and maps, or nil if it is defined nowhere.
func (l *linker) resolveName(f *file, written typeName) *model.Type {
	if shape, ok := plainShapes[written.name]; written.qualifier == "" && (ok || written.name == "") {
		return l.scalar(shape)
	}
	if isCore(f.imports[written.qualifier]) {
		return l.scalar(coreShapes[written.name])
	}
	p, own := l.packageOf(f, written.qualifier)
	switch {
	case !own && f.imports[written.qualifier] != "":
		return &model.Type{Shape: model.Reference, Name: foreignName(f.imports[written.qualifier], written.name)}
	case p == nil:
		return nil
	case p.resources[written.name] != nil:
		return p.resources[written.name]
	case p.types[written.name] != nil:
		return l.named(p.types[written.name])
	}
	return nil
}

// unwrapOutput returns the plain type of one that a resource's output has.
func (l *linker) unwrapOutput(f *file, written typeName) typeName {
	p, _ := l.packageOf(f, written.qualifier)
	core := isCore(f.imports[written.qualifier])
	return written.unwrapOutput(func(name string) bool {
		_, isCoreType := coreShapes[name]
		return core && isCoreType || p != nil && (p.types[name] != nil || p.resources[name] != nil)
	})
}

// packageOf returns the package that a file knows by a name, and whether that is a part of this SDK. Such a package may
// still be missing.
func (l *linker) packageOf(f *file, qualifier string) (p *pkg, own bool) {
	if qualifier == "" {
		return l.packages[f.folder], true
	}
	folder, own := strings.CutPrefix(f.imports[qualifier]+"/", l.api.Import+"/")
	if !own || l.api.Import == "" {
		return nil, false
	}
	return l.packages[strings.TrimSuffix(folder, "/")], true
}

func isCore(importPath string) bool {
	return strings.HasPrefix(importPath, "github.com/pulumi/pulumi/sdk/")
}

// foreignName names a resource or type of another package. Its import path has one of two forms:
//
//	github.com/pulumi/pulumi-aws/sdk/v7/go/aws/ec2        the package, and then the module
//	github.com/pulumi/pulumi-azure-native-sdk/network/v3  a split SDK, with a Go module for each module
func foreignName(importPath, name string) model.Name {
	repository, below, ok := strings.Cut(importPath, "/go/")
	product, folder, _ := strings.Cut(below, "/")
	if !ok {
		repository, below, _ = strings.Cut(importPath, "-sdk/")
		folder, _, _ = module.SplitPathVersion("/" + below)
		product, folder = path.Base(repository), strings.TrimPrefix(folder, "/")
	}
	// The folder has lost the hyphens of the package's name, and the repository has them.
	for step := range strings.SplitSeq(repository, "/") {
		if strings.HasPrefix(step, "pulumi-") {
			product = step
		}
	}
	return pulumi.ForeignName(product, folder, name)
}

func (l *linker) scalar(shape model.Shape) *model.Type {
	if l.scalars[shape] == nil {
		l.scalars[shape] = &model.Type{Shape: shape}
	}
	return l.scalars[shape]
}
