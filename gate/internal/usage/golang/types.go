package golang

import (
	"go/ast"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// bareType returns a type without its pointers, brackets and type arguments.
func bareType(expr ast.Expr) ast.Expr {
	for {
		switch e := expr.(type) {
		case *ast.StarExpr:
			expr = e.X
		case *ast.ParenExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.IndexListExpr:
			expr = e.X
		default:
			return expr
		}
	}
}

// annotation lowers a type.
func (l *lowering) annotation(expr ast.Expr) *syntax.Node {
	at := l.at(expr)
	if !l.enter(expr) {
		return syntax.New(syntax.Opaque, at)
	}
	defer l.leave()
	generic := func(name string, argument ast.Expr) *syntax.Node {
		return syntax.New(syntax.Index, at, syntax.Named(syntax.Name, at, name), l.annotation(argument))
	}
	switch e := expr.(type) {
	case *ast.StarExpr:
		return generic(pointer, e.X)
	case *ast.ArrayType:
		return generic(sliceType, e.Elt)
	case *ast.Ellipsis:
		if e.Elt != nil {
			return generic(sliceType, e.Elt)
		}
	case *ast.MapType:
		l.mention(e.Key)
		return generic(mapType, e.Value)
	case *ast.ParenExpr, *ast.IndexExpr, *ast.IndexListExpr:
		l.mention(e)
		return l.annotation(bareType(e))
	case *ast.Ident:
		return l.expression(e)
	case *ast.SelectorExpr:
		if name := l.coreName(e); name != "" {
			return coreAnnotation(at, name)
		}
		l.mention(e)
		return l.expression(e)
	}
	l.mention(expr)
	return syntax.New(syntax.Opaque, at)
}

// mention notes the types of other packages within a type.
func (l *lowering) mention(expr ast.Expr) {
	for node := range ast.Preorder(expr) {
		if selector, ok := node.(*ast.SelectorExpr); ok && l.importOf(selector.X) != "" && l.coreName(selector) == "" {
			l.mentions = append(l.mentions, l.expression(selector))
		}
	}
}

var coreScalars = map[string]string{"String": "string", "ID": "string", "Int": "int", "Float64": "float64", "Bool": "bool"}

// coreAnnotation reads a type of the core SDK as the plain type that it holds: StringArrayInput as []string.
func coreAnnotation(at syntax.Pos, name string) *syntax.Node {
	name = strings.TrimSuffix(strings.TrimSuffix(name, "Input"), "Output")
	for suffix, form := range map[string]string{"Ptr": pointer, "Array": sliceType, "Map": mapType} {
		if element, ok := strings.CutSuffix(name, suffix); ok && len(name) < 64 {
			return syntax.New(syntax.Index, at, syntax.Named(syntax.Name, at, form), coreAnnotation(at, element))
		}
	}
	if plain, ok := coreScalars[name]; ok {
		return syntax.Named(syntax.Name, at, plain)
	}
	return syntax.New(syntax.Opaque, at)
}

// typeDeclaration returns the value of a type's name.
func (l *lowering) typeDeclaration(spec *ast.TypeSpec) *syntax.Node {
	at := l.at(spec.Name)
	class := func(base string) *syntax.Node {
		return syntax.Named(syntax.Class, at, spec.Name.Name, syntax.New(syntax.List, at, syntax.Named(syntax.Name, at, base)))
	}
	l.mention(spec.Type)
	switch t := spec.Type.(type) {
	case *ast.StructType:
		record := class(structBase)
		for _, f := range fieldsOf(t.Fields) {
			record.Kids = append(record.Kids, l.structField(f)...)
		}
		return record
	case *ast.InterfaceType:
		return syntax.New(syntax.Type, at, syntax.New(syntax.Opaque, at))
	case *ast.SelectorExpr, *ast.Ident:
		if !isPredeclared(lastName(t)) {
			// Another name for a type, with the same fields.
			return l.expression(t)
		}
	}
	// A conversion to a type such as `type Zones []string` leaves the value as it is.
	return class(namedBase)
}

// structField returns the Field, and the member that holds its zero value.
func (l *lowering) structField(f field) []*syntax.Node {
	at, name := l.at(f.Name), f.Name.Name
	if f.embedded {
		name = lastName(bareType(f.Type))
	}
	declared, zero := syntax.Named(syntax.Field, at, name, l.annotation(f.Type)), l.zero(f.Type)
	if f.embedded {
		declared.With(syntax.Embedded)
	}
	if selector, ok := f.Type.(*ast.SelectorExpr); ok && l.coreName(selector) != "" && f.embedded {
		// What a component inherits from the core SDK is known by its name.
		zero = l.expression(selector)
	} else if ok && zero.Op == syntax.Call {
		// The zero value is copied for each instance, and so must not be a call of the package.
		if zero = syntax.New(syntax.Opaque, at); strings.HasSuffix(selector.Sel.Name, "Args") {
			zero.Op = syntax.Object
		}
	}
	return []*syntax.Node{declared, syntax.New(syntax.Var, at, syntax.Named(syntax.Name, at, name), zero)}
}

// zero returns the value that a variable of a type starts with.
func (l *lowering) zero(expr ast.Expr) *syntax.Node {
	at, name := l.at(expr), lastName(expr)
	switch e := expr.(type) {
	case *ast.StructType:
		return syntax.New(syntax.Object, at)
	case *ast.ArrayType:
		if e.Len != nil {
			return syntax.New(syntax.List, at)
		}
	case *ast.IndexExpr, *ast.IndexListExpr:
		return l.zero(bareType(e))
	case *ast.Ident, *ast.SelectorExpr:
		_, isImported := e.(*ast.SelectorExpr)
		switch {
		case isImported && (l.coreName(e) != "" || hasAnySuffix(name, "Input", "Output", "Array", "Map")):
		case isImported || !isPredeclared(name):
			return syntax.New(syntax.Call, at, l.expression(e)).With(syntax.Composite)
		case name == "string":
			return syntax.Named(syntax.String, at, "")
		case name == "bool":
			return syntax.Named(syntax.Scalar, at, "false")
		case name != "any" && name != "error":
			return syntax.Named(syntax.Scalar, at, "0")
		}
	}
	return syntax.Null(at)
}

func hasAnySuffix(name string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}
