package python

import (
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
		fn := syntax.New(syntax.Func, at, syntax.New(syntax.Opaque, at))
		p.parameters(fn, ":")
		fn.Kids = append(fn.Kids, syntax.New(syntax.Return, at, p.expression()))
		return fn
	case p.accept("yield"):
		if p.accept("from"); p.atExpression() {
			return syntax.New(syntax.Opaque, at, p.expressions())
		}
		return syntax.New(syntax.Opaque, at)
	}
	n := p.disjunction()
	switch {
	case p.accept(":="):
		return syntax.New(syntax.Var, at, n, p.expression())
	case p.accept("if"):
		condition := p.disjunction()
		p.expect("else")
		return syntax.New(syntax.Seq, at, condition, syntax.New(syntax.Either, at, n, p.expression()))
	}
	return n
}

func (p *parser) disjunction() *syntax.Node {
	n := p.conjunction()
	if p.at("or") {
		n = syntax.New(syntax.Fallback, n.Pos, n)
		for p.accept("or") {
			n.Kids = append(n.Kids, p.conjunction())
		}
	}
	return n
}

// conjunction yields its last operand, or something empty.
func (p *parser) conjunction() *syntax.Node {
	n := p.comparison()
	if !p.at("and") {
		return n
	}
	all := syntax.New(syntax.Seq, n.Pos, n)
	for p.accept("and") {
		all.Kids = append(all.Kids, p.comparison())
	}
	return syntax.New(syntax.Either, n.Pos, all, syntax.Null(n.Pos))
}

func (p *parser) comparison() *syntax.Node {
	at, start := p.here(), p.pos
	for p.accept("not") {
	}
	negated := p.pos > start
	n := p.arithmetic()
	if !negated && !p.atComparison() {
		return n
	}
	n = syntax.New(syntax.Test, at, n)
	for p.atComparison() {
		for p.atComparison() {
			p.next()
		}
		n.Kids = append(n.Kids, p.arithmetic())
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
			n = p.call(n)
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
			argument = p.comprehension(p.starred())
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
			n.Op = syntax.Opaque
		case !p.accept(","):
			n.Kids = append(n.Kids, p.starred())
		}
	}
	p.expect("]")
	if len(n.Kids) == 1 {
		n.Op = syntax.Opaque
	}
	return n
}
