package golang

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

func (l *lowering) basicLiteral(lit *ast.BasicLit) *syntax.Node {
	at := l.at(lit)
	switch lit.Kind {
	case token.STRING:
		text, _ := strconv.Unquote(lit.Value) // The parser has checked it.
		if lit.Value[0] == '`' {
			return syntax.Named(syntax.String, at, text).With(syntax.Multiline)
		}
		return syntax.Named(syntax.String, at, text)
	case token.INT, token.FLOAT:
		return syntax.Number(at, lit.Value)
	}
	return syntax.New(syntax.Test, at)
}

// form is what a composite literal builds.
type form uint8

const (
	aStruct form = iota
	aSlice
	aMap
)

// formOf tells what a literal builds, and the type of its elements if the file shows that. Where the type is declared
// elsewhere, the elements tell, or else the way in which SDKs name their lists and maps.
func (l *lowering) formOf(lit *ast.CompositeLit, typ ast.Expr) (_ form, element ast.Expr) {
	if name, ok := typ.(*ast.Ident); ok && l.declared[name.Name] != nil {
		typ = l.declared[name.Name]
	}
	switch t := typ.(type) {
	case *ast.StructType:
		return aStruct, nil
	case *ast.ArrayType:
		return aSlice, t.Elt
	case *ast.MapType:
		return aMap, t.Value
	}
	name := lastName(typ)
	if len(lit.Elts) == 0 {
		switch {
		case strings.HasSuffix(name, "Array"):
			return aSlice, nil
		case hasAnySuffix(name, "Map", "UntypedArgs"):
			return aMap, nil
		}
		return aStruct, nil
	}
	for _, element := range lit.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return aSlice, nil
		}
		key, ok := pair.Key.(*ast.Ident)
		if !ok || hasAnySuffix(name, "Map", "UntypedArgs") && (l.coreName(typ) != "" || !key.IsExported()) {
			return aMap, nil
		}
	}
	return aStruct, nil
}

// composite lowers a literal of a type, which is nil if the file does not show it.
func (l *lowering) composite(lit *ast.CompositeLit, typ ast.Expr) *syntax.Node {
	at := l.citing(lit.Lbrace, lit)
	if typ != nil {
		typ = bareType(typ)
	}
	built, elementType := l.formOf(lit, typ)
	var out *syntax.Node
	switch {
	case built == aSlice:
		out = syntax.New(syntax.List, at)
	case built == aStruct && lastName(typ) != "":
		out = syntax.New(syntax.Call, at, l.expression(typ)).With(syntax.Composite)
	default:
		out = syntax.New(syntax.Object, at)
	}
	if out.Op != syntax.Call && lit.Type != nil {
		l.mention(lit.Type)
	}
	fields := l.fieldNames(typ)
	for i, element := range lit.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		switch {
		case keyed && built == aStruct:
			out.Kids = append(out.Kids, l.pair(pair.Key, lastName(pair.Key), pair.Value))
		case keyed && built == aMap:
			entry := syntax.Keyed(l.expression(pair.Key), l.element(pair.Value, elementType))
			entry.Span = l.at(pair.Value).Span
			out.Kids = append(out.Kids, entry)
		case keyed:
			out.Kids = append(out.Kids, l.element(pair.Value, elementType))
		case built == aSlice:
			out.Kids = append(out.Kids, l.element(element, elementType))
		case i < len(fields):
			out.Kids = append(out.Kids, l.pair(element, fields[i], element))
		default:
			return syntax.New(syntax.Opaque, at, l.expressions(lit.Elts[i:])...)
		}
	}
	return out
}

// fieldNames lists the fields of a struct that the file declares, for a literal that gives them in order.
func (l *lowering) fieldNames(typ ast.Expr) []string {
	if name, ok := typ.(*ast.Ident); ok {
		typ = l.declared[name.Name]
	}
	var names []string
	if t, ok := typ.(*ast.StructType); ok {
		for _, f := range fieldsOf(t.Fields) {
			if f.embedded {
				names = append(names, lastName(bareType(f.Type)))
			} else {
				names = append(names, f.Name.Name)
			}
		}
	}
	return names
}

func (l *lowering) pair(key ast.Node, name string, value ast.Expr) *syntax.Node {
	pair := syntax.Named(syntax.Pair, l.at(key), name, l.stored(value))
	pair.Span = l.at(value).Span
	return pair
}

// element lowers an element of a slice or a map, which may leave out its type: []Rule{{Days: 1}}.
func (l *lowering) element(expr, typ ast.Expr) *syntax.Node {
	lit, ok := expr.(*ast.CompositeLit)
	if !ok || lit.Type != nil || !l.enter(lit) {
		return l.stored(expr)
	}
	defer l.leave()
	if _, isPointer := typ.(*ast.StarExpr); isPointer {
		return l.composite(lit, typ).With(syntax.Address)
	}
	return l.composite(lit, typ)
}
