package python

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

func isKeyword(name string) bool {
	switch name {
	case "and", "as", "assert", "async", "break", "class", "continue", "def", "del", "elif", "else", "except", "finally",
		"for", "from", "global", "if", "import", "in", "is", "nonlocal", "or", "pass", "raise", "return", "try", "while",
		"with":
		return true
	}
	return false
}

func (p *parser) atExpression() bool {
	switch t := p.peek(); t.kind {
	case pyscan.Name:
		return !isKeyword(t.text)
	case pyscan.Number, pyscan.String, pyscan.FString, '(', '[', '{', '-', '+', '~', '*':
		return true
	default:
		return t.text == "..."
	}
}

// expressions reads one expression, or several as a tuple.
func (p *parser) expressions() *syntax.Node { return p.tuple(p.starred) }

// targets is like expressions, and stops at `in`.
func (p *parser) targets() *syntax.Node {
	return p.tuple(func() *syntax.Node {
		if at := p.here(); p.accept("*") {
			return syntax.New(syntax.Spread, at, p.postfix())
		}
		return p.postfix()
	})
}

func (p *parser) tuple(item func() *syntax.Node) *syntax.Node {
	n := item()
	if p.at(",") {
		n = syntax.New(syntax.List, n.Pos, n)
		for p.accept(",") && p.atExpression() {
			n.Kids = append(n.Kids, item())
		}
	}
	return n
}

func (p *parser) starred() *syntax.Node {
	if at := p.here(); p.accept("*") {
		return syntax.New(syntax.Spread, at, p.expression())
	}
	return p.expression()
}

func (p *parser) expression() *syntax.Node {
	defer p.leave(p.enter())
	at := p.here()
	switch {
	case p.accept("lambda"):
		fn := syntax.Function(at, "")
		p.parameters(fn, ":")
		fn.Kids = append(fn.Kids, syntax.New(syntax.Return, at, p.expression()))
		return fn
	case p.accept("yield"):
		if p.accept("from") {
			return syntax.New(syntax.Yield, at, syntax.New(syntax.Spread, at, p.expression()))
		}
		if p.atExpression() {
			return syntax.New(syntax.Yield, at, p.expressions())
		}
		return syntax.New(syntax.Yield, at)
	}
	n := p.disjunction()
	switch {
	case p.accept(":="):
		return syntax.New(syntax.Var, at, n, p.expression())
	case p.accept("if"):
		condition := p.disjunction()
		p.expect("else")
		return syntax.New(syntax.If, at, condition, n, p.expression())
	}
	return n
}

func (p *parser) disjunction() *syntax.Node { return p.joinedBy("or", syntax.Or, p.conjunction) }

func (p *parser) conjunction() *syntax.Node { return p.joinedBy("and", syntax.And, p.negation) }

// joinedBy reads operands with a word between them. One that stands alone is returned as it is.
func (p *parser) joinedBy(word string, op syntax.Op, operand func() *syntax.Node) *syntax.Node {
	n := operand()
	if p.at(word) {
		n = syntax.New(op, n.Pos, n)
		for p.accept(word) {
			n.Kids = append(n.Kids, operand())
		}
	}
	return n
}

func (p *parser) negation() *syntax.Node {
	if at := p.here(); p.accept("not") {
		defer p.leave(p.enter())
		return syntax.New(syntax.Not, at, p.negation())
	}
	return p.comparison()
}

func (p *parser) comparison() *syntax.Node {
	n := p.arithmetic()
	if !p.atComparison() {
		return n
	}
	n = syntax.New(syntax.Test, n.Pos, n)
	var operator string
	for p.atComparison() {
		if operator = p.next().text; p.atComparison() {
			operator += " " + p.next().text
		}
		n.Kids = append(n.Kids, p.arithmetic())
	}
	if len(n.Kids) > 2 {
		return n
	}
	switch operator {
	case "==", "is", "!=", "is not":
		n.Op = syntax.Equal
	case "in", "not in":
		n.Op = syntax.In
	}
	if operator == "!=" || strings.Contains(operator, "not") {
		return syntax.New(syntax.Not, n.Pos, n)
	}
	return n
}

func (p *parser) atComparison() bool {
	switch p.peek().text {
	case "<", ">", "==", "!=", "<=", ">=", "in", "not", "is":
		return true
	}
	return false
}

// arithmetic reads all the operators that bind tighter than a comparison. Their order makes no difference here.
func (p *parser) arithmetic() *syntax.Node {
	n := p.unary()
	var all *syntax.Node
	for {
		switch p.peek().text {
		case "+", "|", "-", "*", "/", "//", "%", "@", "**", "&", "^", "<<", ">>":
		default:
			return n
		}
		if all == nil {
			all = syntax.New(syntax.Join, n.Pos, n)
			n = all
		}
		if operator := p.next().kind; operator != '+' && operator != '|' {
			all.Op = syntax.Compute
		}
		all.Kids = append(all.Kids, p.unary())
	}
}

func (p *parser) unary() *syntax.Node {
	at := p.here()
	if p.at("-") && p.ahead(1).kind == pyscan.Number && p.ahead(2).kind != '.' {
		p.next()
		return p.spanning(at, syntax.Number(at, "-"+p.next().text))
	}
	signed := false
	for p.accept("-") || p.accept("+") || p.accept("~") {
		signed = true
	}
	p.accept("await")
	if signed {
		return syntax.New(syntax.Test, at, p.postfix())
	}
	return p.postfix()
}

func (p *parser) postfix() *syntax.Node {
	defer p.leave(p.depth)
	start := p.here()
	for n := p.atom(); ; p.enter() {
		switch p.peek().kind {
		case '.':
			p.next()
			name := p.name()
			name.Op, name.Kids = syntax.Attr, []*syntax.Node{n}
			n = name
		case '(':
			if n = p.call(n); n.Kids[0].Op == syntax.Name && n.Kids[0].Text == "super" {
				n = syntax.New(syntax.Super, n.Pos)
			}
		case '[':
			n = p.subscript(n)
		default:
			return n
		}
		n.Span = p.since(start)
	}
}

func (p *parser) call(callee *syntax.Node) *syntax.Node {
	n := syntax.New(syntax.Call, p.next().Pos, callee)
	for p.until(")") {
		var argument *syntax.Node
		switch t := p.peek(); {
		case p.accept("**"):
			argument = syntax.New(syntax.Merge, t.Pos, p.expression())
		case t.kind == pyscan.Name && p.ahead(1).kind == '=':
			p.pos += 2
			argument = p.pair(syntax.Named(syntax.String, t.Pos, t.text))
		default:
			argument = p.starred()
			if p.atLoops() {
				argument = p.comprehension(syntax.New(syntax.List, t.Pos, argument))
			}
		}
		if n.Kids = append(n.Kids, argument); !p.accept(",") {
			break
		}
	}
	p.expect(")")
	return n
}

func (p *parser) subscript(of *syntax.Node) *syntax.Node {
	n := syntax.New(syntax.Index, p.next().Pos, of)
	for p.until("]") {
		switch {
		case p.accept(":"):
			n.Op = syntax.Slice
		case !p.accept(","):
			n.Kids = append(n.Kids, p.starred())
		}
	}
	p.expect("]")
	if len(n.Kids) == 1 {
		n.Op = syntax.Slice
	}
	return n
}
