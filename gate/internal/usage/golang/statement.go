package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

func (l *lowering) statements(list []ast.Stmt) []*syntax.Node {
	nodes := make([]*syntax.Node, len(list))
	for i, s := range list {
		nodes[i] = l.statement(s)
	}
	return nodes
}

// block lowers a statement that may declare names of its own. The init statement may be nil.
func (l *lowering) block(n ast.Node, init ast.Stmt, rest func() []*syntax.Node) *syntax.Node {
	l.open()
	defer l.close()
	block := syntax.New(syntax.Block, l.at(n))
	if init != nil {
		block.Kids = append(block.Kids, l.statement(init))
	}
	block.Kids = append(block.Kids, rest()...)
	return block
}

func (l *lowering) body(n ast.Node, list []ast.Stmt) *syntax.Node {
	return l.block(n, nil, func() []*syntax.Node { return l.statements(list) })
}

func (l *lowering) statement(statement ast.Stmt) *syntax.Node {
	at := l.at(statement)
	if !l.enter(statement) {
		return syntax.New(syntax.Seq, at)
	}
	defer l.leave()
	switch s := statement.(type) {
	case *ast.ExprStmt:
		return l.expression(s.X)
	case *ast.GoStmt:
		return l.expression(s.Call)
	case *ast.DeferStmt:
		return l.expression(s.Call)
	case *ast.SendStmt:
		return syntax.New(syntax.Opaque, at, l.expression(s.Chan), l.expression(s.Value))
	case *ast.DeclStmt:
		if d, ok := s.Decl.(*ast.GenDecl); ok {
			return syntax.New(syntax.Seq, at, l.declaration(d)...)
		}
	case *ast.AssignStmt:
		return l.assignment(s)
	case *ast.IncDecStmt:
		return syntax.New(syntax.Assign, at, l.expression(s.X), syntax.New(syntax.Test, at))
	case *ast.ReturnStmt:
		return l.returns(s)
	case *ast.BranchStmt:
		return l.branch(s)
	case *ast.LabeledStmt:
		return l.statement(s.Stmt)
	case *ast.BlockStmt:
		return l.body(s, s.List)
	case *ast.IfStmt:
		return l.conditional(s)
	case *ast.ForStmt:
		return l.loop(s)
	case *ast.RangeStmt:
		return l.rangeLoop(s)
	case *ast.SwitchStmt:
		return l.valueSwitch(s)
	case *ast.TypeSwitchStmt:
		return l.typeSwitch(s)
	case *ast.SelectStmt:
		return l.selection(s)
	}
	return syntax.New(syntax.Seq, at)
}

func (l *lowering) assignment(s *ast.AssignStmt) *syntax.Node {
	at := l.citing(s.TokPos, s)
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		return syntax.Named(syntax.Update, at, s.Tok.String(), l.expression(s.Lhs[0]), l.expression(s.Rhs[0]))
	}
	var value *syntax.Node
	switch {
	case len(s.Rhs) > 1:
		value = syntax.New(syntax.List, at)
		for _, expr := range s.Rhs {
			value.Kids = append(value.Kids, l.assigned(expr))
		}
	case len(s.Lhs) > 1:
		value = l.unpacked(s.Rhs[0], len(s.Lhs))
	default:
		if value = l.zeroItems(s.Lhs[0], s.Rhs[0]); value == nil {
			value = l.assigned(s.Rhs[0])
		}
	}
	if through, ok := s.Lhs[0].(*ast.StarExpr); ok && len(s.Lhs) == 1 {
		// Whoever else holds the pointer now sees a value that we cannot give them.
		return syntax.New(syntax.Assign, at, l.expression(through), syntax.New(syntax.Opaque, at, l.expression(through), value))
	}
	op, targets := l.targets(s.Tok, s.Lhs...)
	if len(targets) == 1 {
		return syntax.New(op, at, targets[0], value)
	}
	return syntax.New(op, at, syntax.New(syntax.List, at, targets...), value)
}

// targets lowers the left of = or :=. The blank name is a variable like any other, which nothing reads.
func (l *lowering) targets(tok token.Token, list ...ast.Expr) (syntax.Op, []*syntax.Node) {
	targets := make([]*syntax.Node, len(list))
	for i, expr := range list {
		if name, ok := expr.(*ast.Ident); ok && tok == token.DEFINE {
			targets[i] = l.target(name)
		} else {
			targets[i] = l.expression(expr)
		}
	}
	if tok == token.DEFINE {
		return syntax.Let, targets
	}
	return syntax.Assign, targets
}

func (l *lowering) returns(s *ast.ReturnStmt) *syntax.Node {
	at, wanted, results := l.at(s), valueResults(l.signature), s.Results
	if len(results) == 0 {
		for _, result := range wanted {
			results = append(results, result.Name)
		}
	}
	values, failure := l.expressions(results), []*syntax.Node(nil)
	if len(values) > len(wanted) {
		values, failure = values[:len(wanted)], values[len(wanted):]
	}
	// After `return nil, err` the caller gives up too, and never sees the nil.
	if len(values) > 0 && len(failure) > 0 && !isZero(failure[0]) && !slices.ContainsFunc(values, func(v *syntax.Node) bool { return !isZero(v) }) {
		return syntax.New(syntax.Throw, at, failure...)
	}
	value := syntax.New(syntax.List, at, values...).With(syntax.Results)
	if len(values) == 1 {
		value = values[0]
	}
	return syntax.New(syntax.Return, at, syntax.New(syntax.Seq, at, slices.Concat(failure, []*syntax.Node{value})...))
}

// isZero reports whether a node is the literal zero value of some type.
func isZero(n *syntax.Node) bool {
	switch n.Op {
	case syntax.Scalar, syntax.String:
		return slices.Contains([]string{"null", "false", "0", ""}, n.Text)
	case syntax.Call:
		return n.Is(syntax.Composite) && len(n.Kids) == 1
	}
	return false
}
