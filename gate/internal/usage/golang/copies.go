package golang

import (
	"go/ast"
	"go/token"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// Go copies a struct wherever it is assigned or passed. This file marks the copies that can make a difference, as in
//
//	pinned := base
//	pinned.Ip = ip // base still has none

// changedIn returns the names of which a file assigns a field, at any depth. It has "list[]" for list[i].Ip = ip.
func changedIn(file *ast.File) map[string]bool {
	changed := map[string]bool{}
	for node := range ast.Preorder(file) {
		if s, ok := node.(*ast.AssignStmt); ok {
			for _, target := range s.Lhs {
				if field, ok := target.(*ast.SelectorExpr); ok {
					if name := rootName(field); name != "" {
						changed[name] = true
					}
					if item, ok := field.X.(*ast.IndexExpr); ok {
						changed[itemsOf(item.X)] = true
					}
				}
			}
		}
	}
	return changed
}

func itemsOf(slice ast.Expr) string { return lastName(slice) + "[]" }

// zeroItems lowers the make([]T, n) of a slice whose items are then filled in field by field, and otherwise returns nil.
// Any other starts empty for us, since its items are replaced whole.
func (l *lowering) zeroItems(target, value ast.Expr) *syntax.Node {
	call, ok := value.(*ast.CallExpr)
	if !ok || !l.isBuiltin(call.Fun, "make") || len(call.Args) != 2 || !l.changed[itemsOf(target)] {
		return nil
	}
	slice, ok := call.Args[0].(*ast.ArrayType)
	if length, isLiteral := call.Args[1].(*ast.BasicLit); !ok || isLiteral && length.Value == "0" {
		return nil
	}
	at := l.at(call)
	return syntax.New(syntax.Compute, at, syntax.New(syntax.List, at, l.zero(slice.Elt)), l.expression(call.Args[1]))
}

// rootName returns a for a.B.C, and "" if the expression does not start with a name.
func rootName(expr ast.Expr) string {
	for {
		switch e := ast.Unparen(expr).(type) {
		case *ast.Ident:
			return e.Name
		case *ast.SelectorExpr:
			expr = e.X
		default:
			return ""
		}
	}
}

// assigned lowers a value that is given to a variable or a field.
func (l *lowering) assigned(expr ast.Expr) *syntax.Node {
	n := l.expression(expr)
	switch ast.Unparen(expr).(type) {
	case *ast.StarExpr:
		n.With(syntax.Dereferenced)
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
		n.With(syntax.ByValue)
	}
	return n
}

// stored lowers a value that goes into a literal or a slice, where a later change to its variable does not reach it.
func (l *lowering) stored(expr ast.Expr) *syntax.Node {
	if _, isPointer := expr.(*ast.StarExpr); isPointer || l.changed[rootName(expr)] {
		return l.assigned(expr)
	}
	return l.expression(expr)
}

// ownCopy gives a parameter or a loop's variable a struct of its own, if its fields are assigned.
func (l *lowering) ownCopy(variable ast.Expr) []*syntax.Node {
	name, ok := variable.(*ast.Ident)
	if !ok || !l.changed[name.Name] {
		return nil
	}
	return []*syntax.Node{syntax.New(syntax.Assign, l.at(name), l.name(name), l.assigned(name))}
}

// receiver lowers what a method is called on.
func (l *lowering) receiver(at syntax.Pos, field *ast.Field) *syntax.Node {
	this := syntax.New(syntax.This, at)
	if _, isPointer := field.Type.(*ast.StarExpr); isPointer {
		return this.With(syntax.Address)
	}
	if l.changed[field.Names[0].Name] {
		return this.With(syntax.Dereferenced)
	}
	return this
}

// argument lowers an argument of a call. With &x, a function outside the core SDK may assign to x.
func (l *lowering) argument(call *ast.CallExpr, expr ast.Expr) *syntax.Node {
	if l.isBuiltin(call.Fun, "append") {
		return l.stored(expr)
	}
	n := l.expression(expr)
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND && n.Op == syntax.Name && l.coreName(call.Fun) == "" {
		n.With(syntax.Lent)
	}
	return n
}
