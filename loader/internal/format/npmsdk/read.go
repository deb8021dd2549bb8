// Package npmsdk reads a generated Pulumi SDK for Node.js, from its archive or its installed folder, and runs nothing.
//
// Each x.js says which kinds it defines and how they behave: tokens, defaults, aliases, secrets. The x.d.ts beside it
// gives their shapes and text. Scripts are read first, so that only the declarations that matter are parsed; names
// are linked last. An SDK that "pulumi package add" leaves in a repository is not compiled, and there x.ts is both.
package npmsdk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Read builds the model of the input's SDK, or returns [input.ErrOtherFormat] if it holds none.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	pkg, err := find(in)
	if err != nil {
		return nil, err
	}
	units := listUnits(in, pkg)
	if err := scanAll(ctx, units, (*unit).scriptFile, (*unit).readScript); err != nil {
		return nil, err
	}
	if err := scanAll(ctx, units, (*unit).declarationFile, (*unit).readDeclarations); err != nil {
		return nil, err
	}
	name := pkg.manifest.Get("name").Text()
	api := &model.API{
		Name: name, Import: name, Version: pkg.manifest.Get("version").Text(), Format: "pulumi-npm",
		Blind: model.Integers | model.ConfigVariables | model.ProviderOutputs | model.ReplacementHints |
			model.NestedSecrets | model.ArgumentDefaults,
		Skewed: model.OutputUnions | model.OutputRequiredness | model.ArgumentTypeRequiredness | model.ResourcesAsStrings,
	}
	if strings.HasPrefix(api.Version, "$") {
		api.Version = "" // The placeholder of an SDK that was never released.
	}
	if err := link(api, units); err != nil {
		return nil, err
	}
	api.Product = cmp.Or(api.Product, pkg.manifest.Get("pulumi").Get("name").Text())
	pulumi.Finish(api)
	return api, nil
}

// unit is a script and its declarations, either of which may be missing, and what was read from them.
type unit struct {
	// path is below the SDK's root and has no extension: "s3/bucket".
	path    string
	js, dts *files.File
	script
	declarations
}

// module returns the unit's folder, which is "" at the root.
func (u *unit) module() string {
	return u.path[:max(0, strings.LastIndexByte(u.path, '/'))]
}

// side returns the side of the object types that the unit declares, or 0 if it declares none.
func (u *unit) side() model.Side {
	switch u.path {
	case "types/input":
		return model.Input
	case "types/output":
		return model.Output
	}
	return 0
}

func (u *unit) holdsEnums() bool { return strings.HasPrefix(u.path, "types/enums/") }

func (u *unit) scriptFile() *files.File {
	if u.holdsEnums() {
		return nil // It repeats the declarations.
	}
	return u.js
}

func (u *unit) declarationFile() *files.File {
	if path.Base(u.path) == "index" && !u.holdsEnums() && len(u.kinds) == 0 {
		return nil // It only exports what other files declare.
	}
	return u.dts
}

func listUnits(in *input.Input, pkg sdk) []*unit {
	root := pkg.root
	var units []*unit
	byPath := map[string]*unit{}
	for _, f := range in.Under(root) {
		name := f.Path
		if root != "." {
			name = name[len(root)+1:]
		}
		if pkg.isSource {
			if stem, ok := strings.CutSuffix(name, ".ts"); ok && !strings.HasSuffix(stem, ".d") {
				units = append(units, &unit{path: stem, js: f, dts: f})
			}
			continue
		}
		stem, isDeclarations := strings.CutSuffix(name, ".d.ts")
		stem, isScript := strings.CutSuffix(stem, ".js")
		if !isDeclarations && !isScript {
			continue
		}
		u := byPath[stem]
		if u == nil {
			u = &unit{path: stem}
			byPath[stem], units = u, append(units, u)
		}
		if isDeclarations {
			u.dts = f
		} else {
			u.js = f
		}
	}
	return units
}

var scanners = sync.Pool{New: func() any { return new(jsscan.File) }}

// scanAll scans one file of each unit, in parallel, and hands its tokens to read, which must copy what it keeps.
func scanAll(ctx context.Context, units []*unit, pick func(*unit) *files.File, read func(*unit, *jsscan.File) error) error {
	var (
		owners []*unit
		list   []*files.File
	)
	for _, u := range units {
		if f := pick(u); f != nil {
			owners, list = append(owners, u), append(list, f)
		}
	}
	return files.Each(ctx, list, func(i int, data []byte) error {
		tokens := scanners.Get().(*jsscan.File)
		defer scanners.Put(tokens)
		source, err := textenc.Decode(data)
		if err == nil {
			err = tokens.Scan(source, jsscan.TypeScript)
		}
		if err == nil {
			err = read(owners[i], tokens)
		}
		tokens.Source = nil
		if at := (*jsscan.Error)(nil); errors.As(err, &at) {
			return &document.Error{File: list[i].Display, Line: at.Line, Err: at.Err}
		} else if err != nil {
			return &document.Error{File: list[i].Display, Err: err}
		}
		return nil
	})
}

func errorOnLine(line int, format string, args ...any) error {
	return &jsscan.Error{Line: line, Err: fmt.Errorf(format, args...)}
}

// seek returns the first token from i on that is the given one and lies in no inner bracket, or end.
func seek(f *jsscan.File, i, end int, text string) int {
	for i < end && !f.Is(i, text) {
		i = f.Skip(i)
	}
	return min(i, end)
}

// closer returns the token that closes the bracket at i.
func closer(f *jsscan.File, i int) int { return f.Skip(i) - 1 }

// afterSignature returns the token that follows the parameters at open and their result type: the brace of a body, a
// semicolon, or the next member after an overload.
func afterSignature(f *jsscan.File, open int) int {
	i, end := f.Skip(open), len(f.Tokens)-1
	if !f.Is(i, ":") {
		return i
	}
	// A brace that opens a type comes after a colon, an angle bracket or the like.
	for i < end && !f.Is(i, ";") && (!f.Is(i, "{") || f.At(i-1).Kind == jsscan.Punct && !f.Is(i-1, ">") && !f.Is(i-1, "]") && !f.Is(i-1, "}")) {
		i = f.Skip(i)
	}
	return min(i, end)
}

// afterFunction returns the token after a function or method, with or without a body, whose parameters are at open.
func afterFunction(f *jsscan.File, open int) int {
	i := afterSignature(f, open)
	if f.Is(i, "{") || f.Is(i, ";") {
		return f.Skip(i)
	}
	return i
}
