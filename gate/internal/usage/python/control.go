package python

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

// opensBlock reports whether the line ends with a colon, which tells a soft keyword from a name.
func (p *parser) opensBlock() bool {
	i := 1
	for p.ahead(i).kind != pyscan.Newline && p.ahead(i).kind != pyscan.EOF {
		i++
	}
	return p.ahead(i-1).text == ":"
}

// aliased reads a list of `value as target`, up to a token.
func (p *parser) aliased(end string) *syntax.Node {
	out := syntax.New(syntax.Seq, p.here())
	for p.until(end) {
		item := syntax.New(syntax.Opaque, p.here(), p.expression())
		if p.accept("as") {
			item = syntax.New(syntax.Var, item.Pos, p.postfix(), item)
		}
		if out.Kids = append(out.Kids, item); !p.accept(",") {
			break
		}
	}
	return out
}

func (p *parser) withItems() *syntax.Node {
	if p.at("(") {
		// The bracket holds either all the items or the start of the first.
		start := p.pos
		p.next()
		items := p.aliased(")")
		if p.accept(")") && p.at(":") {
			return items
		}
		if p.err == nil {
			p.pos = start
		}
	}
	return p.aliased(":")
}

// continues reads a keyword such as `else`, if it belongs to the statement that starts with a token.
func (p *parser) continues(t *token, keyword string) bool {
	return p.peek().indent == t.indent && p.accept(keyword)
}

func (p *parser) conditional(t *token) *syntax.Node {
	first := syntax.New(syntax.If, t.Pos, p.expression(), p.suite(t.indent))
	last := first
	for at := p.here(); p.continues(t, "elif"); at = p.here() {
		next := syntax.New(syntax.If, at, p.expression(), p.suite(t.indent))
		last.Kids, last = append(last.Kids, next), next
	}
	if p.continues(t, "else") {
		last.Kids = append(last.Kids, p.suite(t.indent))
	}
	return first
}

func (p *parser) withElse(t *token, loop *syntax.Node) *syntax.Node {
	if p.continues(t, "else") {
		return syntax.New(syntax.Seq, t.Pos, loop, syntax.Maybe(p.suite(t.indent)))
	}
	return loop
}

func (p *parser) try(t *token) *syntax.Node {
	body := syntax.New(syntax.Seq, t.Pos, p.suite(t.indent))
	n := syntax.New(syntax.Try, t.Pos, body)
	for p.continues(t, "except") {
		p.accept("*")
		n.Kids = append(n.Kids, syntax.New(syntax.Seq, p.here(), p.aliased(":"), p.suite(t.indent)))
	}
	if p.continues(t, "else") {
		body.Kids = append(body.Kids, p.suite(t.indent))
	}
	if p.continues(t, "finally") {
		return syntax.New(syntax.Seq, t.Pos, n, p.suite(t.indent))
	}
	return n
}

// match reads the statement as a chain of Ifs.
func (p *parser) match(t *token) *syntax.Node {
	block := syntax.New(syntax.Block, t.Pos, syntax.New(syntax.Let, t.Pos, syntax.Temporary(t.Pos), p.expressions()))
	p.expect(":")
	p.endLine()
	for last := block; p.peek().indent > t.indent && p.at("case"); {
		start := p.next()
		condition := p.pattern()
		if p.accept("if") {
			condition = syntax.New(syntax.And, start.Pos, condition, p.expression())
		}
		next := syntax.New(syntax.If, start.Pos, condition, p.suite(start.indent))
		last.Kids, last = append(last.Kids, next), next
	}
	return block
}

// pattern returns the condition on which a case is taken. Only `_` and a choice of strings are worked out. Of any other
// pattern it keeps the names that it uses, and those that it binds, which are unknown.
func (p *parser) pattern() *syntax.Node {
	at := p.here()
	if p.ahead(1).text == ":" && p.accept("_") {
		return syntax.Named(syntax.Scalar, at, "true")
	}
	literals, other := syntax.New(syntax.List, at), syntax.New(syntax.Test, at)
	plain := true
	for open := 0; !p.atEndOfLine() && (open > 0 || !p.at(":") && !p.at("if")); {
		next := p.peek()
		plain = plain && (next.kind == pyscan.String || next.kind == '|')
		switch {
		case next.kind == pyscan.String:
			literals.Kids = append(literals.Kids, p.text())
			continue
		case next.kind == pyscan.Name && p.ahead(1).text == "=":
			other.Kids = append(other.Kids, syntax.Named(syntax.Attr, next.Pos, next.text, syntax.Temporary(at)))
		case next.kind == pyscan.Name:
			n := p.dotted()
			if n.Op == syntax.Name && !p.at("(") {
				n = syntax.New(syntax.Var, n.Pos, n, syntax.New(syntax.Opaque, n.Pos, syntax.Temporary(at)))
			}
			other.Kids = append(other.Kids, n)
			continue
		case next.kind == '(' || next.kind == '[' || next.kind == '{':
			open++
		case next.kind == ')' || next.kind == ']' || next.kind == '}':
			open--
		}
		p.next()
	}
	if plain {
		return syntax.New(syntax.In, at, syntax.Temporary(at), literals)
	}
	return other
}

func (p *parser) dotted() *syntax.Node {
	defer p.leave(p.depth)
	n := p.name()
	for p.accept(".") {
		p.enter()
		name := p.name()
		n = syntax.Named(syntax.Attr, n.Pos, name.Text, n)
		n.NameSpan, n.End = name.Span, name.End
	}
	return n
}
