package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

func (l *lowering) conditional(s *ast.IfStmt) *syntax.Node {
	return l.block(s, s.Init, func() []*syntax.Node {
		n := syntax.New(syntax.If, l.at(s), l.expression(s.Cond), l.body(s.Body, s.Body.List))
		if s.Else != nil {
			n.Kids = append(n.Kids, l.statement(s.Else))
		}
		return []*syntax.Node{n}
	})
}

// branch lowers break and continue. The tree has no labels, so with one the code that follows may run too. A goto is
// left out: all code is evaluated at least once.
func (l *lowering) branch(s *ast.BranchStmt) *syntax.Node {
	n := syntax.New(syntax.Seq, l.at(s))
	switch s.Tok {
	case token.BREAK:
		n.Op = syntax.Break
	case token.CONTINUE:
		n.Op = syntax.Continue
	}
	if s.Label != nil {
		return syntax.Maybe(n)
	}
	return n
}

func (l *lowering) loop(s *ast.ForStmt) *syntax.Node {
	return l.block(s, s.Init, func() []*syntax.Node {
		at := l.at(s)
		condition, body := syntax.New(syntax.Test, at), syntax.New(syntax.Seq, at)
		if s.Cond != nil {
			condition.Kids = append(condition.Kids, l.expression(s.Cond))
		}
		// The last clause goes first, where a continue cannot skip it.
		if s.Post != nil {
			body.Kids = append(body.Kids, syntax.Maybe(l.statement(s.Post)))
		}
		body.Kids = append(body.Kids, l.body(s.Body, s.Body.List))
		return []*syntax.Node{syntax.New(syntax.Loop, at, condition, body)}
	})
}

func (l *lowering) rangeLoop(s *ast.RangeStmt) *syntax.Node {
	at, collection := l.at(s), orEmpty(l.expression(s.X))
	l.open()
	defer l.close()
	if s.Value == nil {
		// It may be over a number, a channel or an iterator as well, of which the evaluator knows no keys.
		op, targets := syntax.Let, []*syntax.Node{syntax.Temporary(at)}
		if s.Key != nil {
			op, targets = l.targets(s.Tok, s.Key)
		}
		return syntax.For(at, op, targets[0], collection, l.body(s.Body, s.Body.List)).With(syntax.OverKeys)
	}
	op, targets := l.targets(s.Tok, s.Key, s.Value)
	body := l.block(s.Body, nil, func() []*syntax.Node { return append(l.ownCopy(s.Value), l.statements(s.Body.List)...) })
	return syntax.For(at, op, syntax.New(syntax.List, at, targets...), collection, body).With(syntax.OverPairs)
}

// clauses returns a Switch that runs the first clause whose condition holds, or else the one without a condition.
func clauses(at syntax.Pos, conditions, bodies []*syntax.Node) *syntax.Node {
	all := syntax.New(syntax.Seq, at)
	for i, condition := range conditions {
		if condition != nil {
			all.Kids = append(all.Kids, syntax.New(syntax.If, at, condition, syntax.New(syntax.Seq, at, bodies[i], syntax.New(syntax.Break, at))))
		}
	}
	if i := slices.Index(conditions, nil); i >= 0 {
		all.Kids = append(all.Kids, bodies[i])
	}
	return syntax.New(syntax.Switch, at, all)
}

func (l *lowering) valueSwitch(s *ast.SwitchStmt) *syntax.Node {
	return l.block(s, s.Init, func() []*syntax.Node {
		at := l.at(s)
		tag := syntax.Named(syntax.Scalar, at, "true")
		if s.Tag != nil {
			tag = l.expression(s.Tag)
		}
		var conditions, bodies []*syntax.Node
		fallenInto := false
		for _, statement := range s.Body.List {
			clause := statement.(*ast.CaseClause)
			var condition *syntax.Node
			if clause.List != nil {
				condition = syntax.New(syntax.Or, l.at(clause), l.expressions(clause.List)...)
				for i, value := range condition.Kids {
					if s.Tag != nil {
						condition.Kids[i] = syntax.New(syntax.Equal, value.Pos, syntax.Temporary(at), value)
					}
				}
				if fallenInto {
					condition.Op = syntax.Test
				}
			}
			fallenInto = fallsThrough(clause)
			conditions, bodies = append(conditions, condition), append(bodies, l.body(clause, clause.Body))
		}
		return []*syntax.Node{syntax.New(syntax.Let, at, syntax.Temporary(at), tag), clauses(at, conditions, bodies)}
	})
}

func fallsThrough(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

func (l *lowering) typeSwitch(s *ast.TypeSwitchStmt) *syntax.Node {
	return l.block(s, s.Init, func() []*syntax.Node {
		at := l.at(s)
		var name *ast.Ident
		var subject *syntax.Node
		switch guard := s.Assign.(type) {
		case *ast.AssignStmt:
			name, _ = guard.Lhs[0].(*ast.Ident)
			subject = l.expression(guard.Rhs[0])
		default:
			subject = l.statement(guard)
		}
		var conditions, bodies []*syntax.Node
		for _, statement := range s.Body.List {
			clause := statement.(*ast.CaseClause)
			var condition *syntax.Node
			value := syntax.Temporary(at)
			for _, typ := range clause.List {
				condition = syntax.New(syntax.Test, at)
				if annotation := l.annotation(typ); len(clause.List) == 1 {
					value = syntax.New(syntax.Typed, l.at(typ), value, annotation)
				}
			}
			conditions = append(conditions, condition)
			bodies = append(bodies, l.block(clause, nil, func() []*syntax.Node {
				if name == nil {
					return l.statements(clause.Body)
				}
				return append([]*syntax.Node{syntax.New(syntax.Let, at, l.target(name), value)}, l.statements(clause.Body)...)
			}))
		}
		return []*syntax.Node{syntax.New(syntax.Let, at, syntax.Temporary(at), subject), clauses(at, conditions, bodies)}
	})
}

func (l *lowering) selection(s *ast.SelectStmt) *syntax.Node {
	var conditions, bodies []*syntax.Node
	for _, statement := range s.Body.List {
		clause := statement.(*ast.CommClause)
		conditions = append(conditions, syntax.New(syntax.Test, l.at(clause)))
		bodies = append(bodies, l.block(clause, clause.Comm, func() []*syntax.Node { return l.statements(clause.Body) }))
	}
	return clauses(l.at(s), conditions, bodies)
}
