//go:build typecheck

package typecheck_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"
)

// goChecker runs the compiler's type checker on programs, against modules in their zips. It leaves out the bodies of
// the modules' functions, which makes it some hundred times faster than compiling a provider's SDK.
type goChecker struct {
	t         *testing.T
	positions *token.FileSet
	sources   map[string][]*zip.File
	standard  types.Importer
	packages  map[string]*types.Package
}

const goCore = "github.com/pulumi/pulumi/sdk/v3"

func newGoChecker(t *testing.T, zips ...string) *goChecker {
	c := &goChecker{
		t: t, positions: token.NewFileSet(), sources: map[string][]*zip.File{},
		packages: map[string]*types.Package{},
	}
	// The default importer cannot find the standard library from a test that was built with -trimpath.
	c.standard = importer.ForCompiler(c.positions, "gc", func(importPath string) (io.ReadCloser, error) {
		export, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", importPath).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(export)))
	})
	for _, name := range zips {
		archive, err := zip.OpenReader(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { archive.Close() })
		for _, f := range archive.File {
			module, rest, _ := strings.Cut(f.Name, "@")
			_, file, _ := strings.Cut(rest, "/")
			// The rest of the core SDK is the engine's business, and no part of what a program sees.
			wanted := module != goCore || strings.HasPrefix(file, "go/pulumi") || strings.HasPrefix(file, "go/internal/")
			if wanted && strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
				importPath := path.Join(module, path.Dir(file))
				c.sources[importPath] = append(c.sources[importPath], f)
			}
		}
	}
	return c
}

// Import implements [types.Importer].
func (c *goChecker) Import(importPath string) (*types.Package, error) {
	if first, _, _ := strings.Cut(importPath, "/"); !strings.Contains(first, ".") {
		return c.standard.Import(importPath)
	}
	if c.sources[importPath] == nil {
		return nil, errors.New("there is no such package")
	}
	if c.packages[importPath] == nil {
		var files []*ast.File
		for _, f := range c.sources[importPath] {
			r, err := f.Open()
			if err != nil {
				return nil, err
			}
			files = append(files, c.parse(f.Name, r))
		}
		// The errors are those of the imports that were left out.
		config := types.Config{Importer: c, IgnoreFuncBodies: true, Error: func(error) {}}
		c.packages[importPath], _ = config.Check(importPath, c.positions, files, nil)
	}
	return c.packages[importPath], nil
}

func (c *goChecker) parse(name string, source io.Reader) *ast.File {
	file, err := parser.ParseFile(c.positions, name, source, parser.SkipObjectResolution)
	if err != nil {
		c.t.Fatal(err)
	}
	return file
}

// check adds the errors in a program of one file to a map, by "file:line". A package that has gone would hide the
// errors in what names it, so those lines count as errors too.
func (c *goChecker) check(name, source string, errs map[string]string) {
	file := c.parse(name, strings.NewReader(source))
	report := func(pos token.Pos, message string) {
		errs[fmt.Sprint(name, ":", c.positions.Position(pos).Line)] = message
	}
	config := types.Config{Importer: c, Error: func(err error) {
		if e, ok := errors.AsType[types.Error](err); ok && !strings.Contains(e.Msg, "import") {
			report(e.Pos, e.Msg)
		}
	}}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = config.Check("main", c.positions, []*ast.File{file}, info) // Each error has been reported.
	for name, object := range info.Uses {
		if imported, ok := object.(*types.PkgName); ok && imported.Imported().Scope().Len() == 0 {
			report(name.Pos(), "the package is gone")
		}
	}
	// All of a large SDK would not fit in memory.
	maps.DeleteFunc(c.packages, func(importPath string, _ *types.Package) bool { return !strings.HasPrefix(importPath, goCore) })
}
