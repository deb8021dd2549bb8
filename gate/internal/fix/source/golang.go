package source

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// In Go every value says its type, so an edit to the one is an edit to the other: pulumi.Bool(true) becomes
// pulumi.String("true"), and a list of s3.RuleArgs is an s3.RuleArray.

var wrapperName = lazyregexp.New(`^(Bool|String|Int|Float64)(Ptr|Ref)?$`)

// wrapperOf returns the scalar type and the ending of a call such as pulumi.StringPtr(x). The type is empty for any
// other node.
func (f *File) wrapperOf(n *syntax.Node) (scalar, ending string) {
	if f.Dialect != use.Go || n == nil || n.Op != syntax.Call || len(n.Kids) != 2 || n.Kids[0].Op != syntax.Attr {
		return "", ""
	}
	if m := wrapperName().FindStringSubmatch(n.Kids[0].Text); m != nil {
		return m[1], m[2]
	}
	return "", ""
}

// goListType returns the type of a list of some value, if the value's own type shows it.
func (f *File) goListType(value *layout.Node) (string, bool) {
	n := f.origin(f.expressions[value])
	if n.Op != syntax.Call {
		return "[]string", n.Op == syntax.String
	}
	callee := f.textOf(n.Kids[0].Span)
	if scalar, ending := f.wrapperOf(n); scalar != "" {
		return callee + "Array", ending == ""
	}
	element, ok := strings.CutSuffix(callee, "Args")
	return element + "Array", ok
}

// retypeWrapper returns the edit to the call around a literal that takes another shape. A literal may have none.
func (f *File) retypeWrapper(literal *layout.Node, shape model.Shape, fractional bool) ([]edit.Edit, error) {
	parent := f.parents[f.expressions[literal]]
	scalar, ending := f.wrapperOf(parent)
	if scalar == "" {
		if parent.Op != syntax.Pair {
			return nil, layout.ErrLayout
		}
		return nil, nil
	}
	switch {
	case shape == model.String:
		scalar = "String"
	case shape == model.Boolean:
		scalar = "Bool"
	case fractional:
		scalar = "Float64"
	default:
		scalar = "Int"
	}
	name := parent.Kids[0].NameSpan
	return []edit.Edit{{Start: int(name.Start), End: int(name.End), Text: scalar + ending}}, nil
}

// isEmbedded reports whether a use is the type of an embedded field, whose name would change with it.
func (f *File) isEmbedded(ref reference) bool { return f.embedded[ref.path[len(ref.path)-1].name] }

var conversionName = lazyregexp.New(`^To(\w+Output)(WithContext)?$`)

// renameConversions respells the methods that are named after the type that they return: ToBucketOutput.
func (r *renamer) renameConversions() {
	if r.Dialect != use.Go {
		return
	}
	imports := slices.DeleteFunc(slices.Clone(r.nodes), func(n *syntax.Node) bool { return n.Op != syntax.Import })
	// The syntax tree leaves these calls out, since they yield their receiver.
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(r.Text))
	tokens.Init(file, []byte(r.Text), nil, 0)
	for at, kind, name := tokens.Scan(); kind != token.EOF; at, kind, name = tokens.Scan() {
		start, m := file.Offset(at), conversionName().FindStringSubmatch(name)
		if m == nil || !strings.HasSuffix(strings.TrimSpace(r.Text[:start]), ".") {
			continue
		}
		for _, module := range imports {
			if target := r.To(append(r.pathOf(module).names(), m[1])); target != nil {
				r.replace(int32(start), int32(start+len(name)), "To"+target[len(target)-1]+m[2])
			}
		}
	}
}

// MoveImports edits the imports of a Go module for another major version, which is part of their paths. from and to are
// such as "v6". The versions below 2 have no part, and are empty.
func (f *File) MoveImports(from, to string, fromPackage func(names []string) bool) (edits []edit.Edit) {
	for _, n := range f.nodes {
		if f.Dialect != use.Go || n.Op != syntax.Import || !fromPackage(f.pathOf(n).names()) {
			continue
		}
		// The version ends the module's path, which comes before the SDK's own folders: .../sdk/v6/go/aws/s3.
		module, _, _ := strings.Cut(n.Text, "/go/")
		start, end := len(module), len(module)
		switch at := strings.Index(module+"/", "/"+from+"/"); {
		case from != "" && at >= 0:
			start, end = at, at+len("/"+from)
		case from != "" || !strings.HasSuffix(module, "/sdk"):
			continue
		}
		quoted := int(n.Start) + 1
		edits = append(edits, edit.Edit{Start: quoted + start, End: quoted + end, Text: strings.TrimSuffix("/"+to, "/")})
	}
	return edits
}

// PackageNames returns the names that a Go file declares for its whole package, as far as it can be parsed.
func PackageNames(text string) (names []string) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names
}
