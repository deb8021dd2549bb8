package gosdk

import (
	"go/ast"
	"strings"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// typeName is a type as it is written, such as []*ec2.Vpc.
type typeName struct {
	// containers has a [model.Shape] for each list or map around the name, from the outside in.
	containers string
	// qualifier is the name under which the file imports the package. It is empty for the file's own.
	qualifier string
	// name is empty for interface{}, and for whatever the generator does not write.
	name string
	// pointer says that the whole is a pointer, and generic that it stands in a type such as pulumix.Input[T].
	pointer, generic bool
}

var plainShapes = map[string]model.Shape{"string": model.String, "int": model.Integer, "float64": model.Number, "bool": model.Boolean}

// coreShapes are the types of Pulumi's core SDK, as in pulumi.StringOutput.
var coreShapes = map[string]model.Shape{
	"String": model.String, "Int": model.Integer, "Float64": model.Number, "Bool": model.Boolean, "ID": model.String,
	"Archive": model.Archive, "Asset": model.Asset, "AssetOrArchive": model.Asset, "Any": model.Any, "": model.Any,
}

func (r *fileReader) typeName(expr ast.Expr) typeName {
	var t typeName
	for {
		switch e := expr.(type) {
		case *ast.StarExpr:
			t.pointer, expr = t.pointer || t.containers == "", e.X
		case *ast.ArrayType:
			t.containers, expr = t.containers+string(rune(model.List)), e.Elt
		case *ast.MapType:
			t.containers, expr = t.containers+string(rune(model.Map)), e.Value
		case *ast.IndexExpr:
			t.enterGeneric(nameOf(e.X))
			expr = e.Index
		case *ast.IndexListExpr:
			t.enterGeneric(nameOf(e.X))
			expr = e.Indices[0]
		case *ast.SelectorExpr:
			t.qualifier, t.name = nameOf(e.X), e.Sel.Name
			return t
		case *ast.Ident:
			if e.Name != "any" {
				t.name = e.Name
			}
			return t
		default:
			return t
		}
		if t.tooDeep() {
			return t
		}
	}
}

// tooDeep reports whether there are more lists and maps than whoever walks the model may recurse through.
func (t *typeName) tooDeep() bool { return limit.Nesting.Check(int64(len(t.containers))) != nil }

// enterGeneric accounts for a type of an SDK with generics, such as pulumix.GArrayOutput[Rule, RuleOutput].
func (t *typeName) enterGeneric(name string) {
	t.generic = true
	switch strings.TrimPrefix(name, "G") {
	case "ArrayOutput":
		t.containers += string(rune(model.List))
	case "MapOutput":
		t.containers += string(rune(model.Map))
	case "PtrOutput":
		t.pointer = true
	}
}

// unwrapOutput reads a name such as RuleArrayMapOutput as the plain type map[string][]Rule. A type may itself be named
// RuleMap, so it stops at the first name that exists.
func (t typeName) unwrapOutput(exists func(name string) bool) typeName {
	if t.generic {
		return t
	}
	t.name = strings.TrimSuffix(t.name, "Output")
	for !exists(t.name) && !t.tooDeep() {
		if name, ok := strings.CutSuffix(t.name, "Ptr"); ok {
			t.name, t.pointer = name, true
		} else if name, ok := strings.CutSuffix(t.name, "Array"); ok {
			t.name, t.containers = name, t.containers+string(rune(model.List))
		} else if name, ok := strings.CutSuffix(t.name, "Map"); ok {
			t.name, t.containers = name, t.containers+string(rune(model.Map))
		} else {
			break
		}
	}
	return t
}

// nameOf returns the last name in x or pkg.x, and "" for any other expression.
func nameOf(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}
