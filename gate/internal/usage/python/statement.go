package python

import (
	"errors"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

// block reads the statements at one indentation.
func (p *parser) block(indent int32) *syntax.Node {
	defer p.leave(p.enter())
	out := syntax.New(syntax.Seq, p.here())
	for p.peek().kind != pyscan.EOF && p.peek().indent >= indent {
		if p.peek().indent > indent {
			p.fail(errors.New("unexpected indentation"))
			break
		}
		out.Kids = append(out.Kids, p.statement())
	}
	return out
}

// suite reads the colon and the body of a statement at the given indentation.
func (p *parser) suite(indent int32) *syntax.Node {
	p.expect(":")
	if !p.atEndOfLine() {
		return p.simpleLine()
	}
	p.next()
	if p.peek().kind == pyscan.EOF || p.peek().indent <= indent {
		p.fail(errors.New("expected an indented block"))
	}
	return p.block(p.peek().indent)
}

func (p *parser) statement() *syntax.Node {
	if p.at("@") {
		return p.decorated()
	}
	t := p.peek()
	p.accept("async")
	switch {
	case p.at("def"), p.at("class"):
		return p.define(p.definition(t))
	case p.accept("if"):
		return p.conditional(t)
	case p.accept("while"):
		return p.withElse(t, syntax.New(syntax.Loop, t.Pos, p.expression(), p.suite(t.indent)))
	case p.accept("for"):
		target := p.targets()
		p.expect("in")
		return p.withElse(t, syntax.For(t.Pos, syntax.Var, target, p.expressions(), p.suite(t.indent)))
	case p.accept("try"):
		return p.try(t)
	case p.accept("with"):
		return syntax.New(syntax.Seq, t.Pos, p.withItems(), p.suite(t.indent))
	case p.at("match") && p.opensBlock():
		p.next()
		return p.match(t)
	}
	return p.simpleLine()
}

func (p *parser) endLine() {
	if !p.atEndOfLine() {
		p.unexpected()
	}
	p.next()
}

func (p *parser) simpleLine() *syntax.Node {
	n := p.simple()
	if p.at(";") {
		n = syntax.New(syntax.Seq, n.Pos, n)
		for p.accept(";") && !p.atEndOfLine() {
			n.Kids = append(n.Kids, p.simple())
		}
	}
	p.endLine()
	return n
}

func (p *parser) simple() *syntax.Node {
	t := p.peek()
	out := &syntax.Node{Op: syntax.Seq, Pos: t.Pos}
	switch {
	case p.accept("pass"):
	case p.accept("break"):
		out.Op = syntax.Break
	case p.accept("continue"):
		out.Op = syntax.Continue
	case p.accept("return"):
		out.Op, out.Kids = syntax.Return, []*syntax.Node{syntax.Null(t.Pos)}
		if p.atExpression() {
			out.Kids[0] = p.expressions()
		}
	case p.accept("assert"):
		return p.expressions()
	case p.accept("raise"):
		for out.Op = syntax.Throw; p.atExpression(); p.accept("from") {
			out.Kids = append(out.Kids, p.expression())
		}
	case p.accept("del"):
		return deleted(p.expressions())
	case p.accept("global"), p.accept("nonlocal"):
		op := syntax.Global
		if t.text == "nonlocal" {
			op = syntax.Nonlocal
		}
		for more := true; more; more = p.accept(",") {
			out.Kids = append(out.Kids, syntax.Named(op, t.Pos, p.name().Text))
		}
	case p.accept("import"):
		return p.importModules()
	case p.accept("from"):
		return p.importNames()
	case p.at("type") && p.ahead(1).kind == pyscan.Name && (p.ahead(2).kind == '=' || p.ahead(2).kind == '['):
		p.next()
		name, parameters := p.name(), p.typeParameters()
		p.expect("=")
		out.Kids = append(out.Kids, parameters, p.define(name, syntax.New(syntax.Type, t.Pos, p.annotation(p.expression()))))
	default:
		return p.assignment()
	}
	return out
}

// deleted returns the statements for the targets of `del`.
func deleted(target *syntax.Node) *syntax.Node {
	switch target.Op {
	case syntax.List:
		for i, kid := range target.Kids {
			target.Kids[i] = deleted(kid)
		}
	case syntax.Attr, syntax.Index, syntax.Slice:
		return syntax.New(syntax.Delete, target.Pos, target)
	}
	return target
}

func (p *parser) assignment() *syntax.Node {
	defer p.leave(p.depth)
	n := p.expressions()
	if t := p.peek(); t.kind == pyscan.Operator && strings.HasSuffix(t.text, "=") {
		p.next()
		return syntax.Named(syntax.Update, n.Pos, t.text, n, p.expressions())
	}
	if p.accept(":") {
		n = syntax.New(syntax.Typed, n.Pos, n, p.annotation(p.expression()))
		if !p.at("=") {
			return p.define(n, nil)
		}
	}
	var targets []*syntax.Node
	for p.accept("=") {
		p.enter()
		targets, n = append(targets, n), p.expressions()
	}
	for _, target := range targets {
		n = p.define(target, n)
	}
	return n
}
