package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

func (l *lowering) expressions(list []ast.Expr) []*syntax.Node {
	nodes := make([]*syntax.Node, len(list))
	for i, expr := range list {
		nodes[i] = l.expression(expr)
	}
	return nodes
}

func (l *lowering) expression(expr ast.Expr) *syntax.Node {
	at := l.at(expr)
	if !l.enter(expr) {
		return syntax.New(syntax.Opaque, at)
	}
	defer l.leave()
	switch e := expr.(type) {
	case *ast.Ident:
		return l.name(e)
	case *ast.BasicLit:
		return l.basicLiteral(e)
	case *ast.CompositeLit:
		return l.composite(e, e.Type)
	case *ast.FuncLit:
		return l.function(l.at(e.Type), "", nil, e.Type, e.Body).With(syntax.Arrow)
	case *ast.ParenExpr:
		return l.expression(e.X)
	case *ast.StarExpr:
		return l.expression(e.X)
	case *ast.SelectorExpr:
		attr := syntax.Named(syntax.Attr, l.citing(e.Sel.Pos(), e), e.Sel.Name, l.expression(e.X))
		attr.NameSpan = l.at(e.Sel).Span
		return attr
	case *ast.IndexExpr:
		return syntax.New(syntax.Index, l.citing(e.Lbrack, e), l.expression(e.X), l.expression(e.Index))
	case *ast.IndexListExpr:
		return l.expression(e.X)
	case *ast.SliceExpr:
		bounds := slices.DeleteFunc([]ast.Expr{e.X, e.Low, e.High, e.Max}, func(bound ast.Expr) bool { return bound == nil })
		return syntax.New(syntax.Slice, at, l.expressions(bounds)...)
	case *ast.TypeAssertExpr:
		if e.Type == nil {
			return l.expression(e.X)
		}
		return syntax.New(syntax.Typed, at, l.expression(e.X), l.annotation(e.Type))
	case *ast.CallExpr:
		return l.call(e)
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		return l.binary(e)
	}
	// It is a type, where a builtin or a generic function takes one.
	l.mention(expr)
	return syntax.New(syntax.Opaque, at)
}

func (l *lowering) name(ident *ast.Ident) *syntax.Node {
	at := l.at(ident)
	text, isLocal := l.local(ident.Name)
	switch {
	case isLocal:
	case text == "nil":
		return syntax.Null(at)
	case text == "true", text == "false":
		return syntax.Named(syntax.Scalar, at, text)
	case text == "iota":
		return syntax.New(syntax.Test, at)
	default:
		l.seen[text] = max(l.seen[text], 1)
	}
	return syntax.Named(syntax.Name, at, text)
}

func (l *lowering) unary(e *ast.UnaryExpr) *syntax.Node {
	at := l.at(e)
	if lit, ok := e.X.(*ast.BasicLit); ok && e.Op == token.SUB {
		return syntax.Number(at, "-"+lit.Value)
	}
	switch operand := l.expression(e.X); e.Op {
	case token.AND:
		return operand.With(syntax.Address)
	case token.NOT:
		return syntax.New(syntax.Not, at, operand)
	case token.ARROW:
		return syntax.New(syntax.Opaque, at, operand)
	default:
		return syntax.New(syntax.Test, at, operand)
	}
}

var chainOps = map[token.Token]syntax.Op{token.ADD: syntax.Join, token.LAND: syntax.And, token.LOR: syntax.Or}

func (l *lowering) binary(e *ast.BinaryExpr) *syntax.Node {
	at := l.citing(e.OpPos, e)
	if op, ok := chainOps[e.Op]; ok {
		// A long a + b + c leans to the left, and would nest too deep.
		operands, first := []ast.Expr{e.Y}, e.X
		for next, ok := first.(*ast.BinaryExpr); ok && next.Op == e.Op; next, ok = first.(*ast.BinaryExpr) {
			operands, first = append(operands, next.Y), next.X
		}
		operands = append(operands, first)
		slices.Reverse(operands)
		return syntax.New(op, at, l.expressions(operands)...)
	}
	left, right := l.expression(e.X), l.expression(e.Y)
	switch e.Op {
	case token.EQL:
		return syntax.New(syntax.Equal, at, left, right)
	case token.NEQ:
		return syntax.New(syntax.Not, at, syntax.New(syntax.Equal, at, left, right))
	default:
		// The other operators take only scalars.
		return syntax.New(syntax.Test, at, left, right)
	}
}

// unpacked lowers an expression that is assigned to several names, as a call with an error is.
func (l *lowering) unpacked(expr ast.Expr, count int) *syntax.Node {
	at := l.at(expr)
	n := syntax.New(syntax.Unpack, at, l.expression(expr))
	for range count - 1 {
		n.Kids = append(n.Kids, syntax.New(syntax.Test, at))
	}
	return n
}
