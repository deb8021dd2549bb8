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
	p.accept("async")
	t := p.peek()
	var head *syntax.Node
	switch {
	case p.accept("@"):
		head = syntax.New(syntax.Opaque, t.Pos, p.expression())
		p.endLine()
		return head
	case p.accept("def"):
		return p.function(t)
	case p.accept("class"):
		return p.class(t)
	case p.accept("if"), p.accept("elif"), p.accept("while"):
		head = syntax.New(syntax.Test, t.Pos, p.expression())
	case p.accept("else"), p.accept("try"), p.accept("finally"):
		return p.suite(t.indent)
	case p.accept("for"):
		target := p.targets()
		p.expect("in")
		head = syntax.New(syntax.Var, t.Pos, target, syntax.New(syntax.Each, t.Pos, p.expressions()))
	case p.accept("except"):
		p.accept("*")
		head = p.aliased(":")
	case p.accept("with"):
		head = p.withItems()
	case p.at("match") && p.opensBlock():
		p.next()
		head = syntax.New(syntax.Opaque, t.Pos, p.expressions())
		return syntax.New(syntax.Seq, t.Pos, head, p.cases(t.indent))
	default:
		return p.simpleLine()
	}
	return syntax.New(syntax.Seq, t.Pos, head, p.suite(t.indent))
}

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

// cases reads the body of a match statement. Of a pattern it keeps the names that it uses and those that it binds.
func (p *parser) cases(indent int32) *syntax.Node {
	out := syntax.New(syntax.Seq, p.here())
	p.expect(":")
	p.endLine()
	for p.peek().indent > indent && p.at("case") {
		t := p.next()
		for open := 0; !p.atEndOfLine() && (open > 0 || !p.at(":") && !p.at("if")); {
			switch next := p.peek(); {
			case next.kind == pyscan.Name && p.ahead(1).text != "=":
				n := p.dotted()
				if n.Op == syntax.Name && !p.at("(") {
					n = syntax.New(syntax.Var, n.Pos, n, syntax.New(syntax.Opaque, n.Pos))
				}
				out.Kids = append(out.Kids, syntax.New(syntax.Opaque, n.Pos, n))
				continue
			case next.kind == '(' || next.kind == '[' || next.kind == '{':
				open++
			case next.kind == ')' || next.kind == ']' || next.kind == '}':
				open--
			}
			p.next()
		}
		if p.accept("if") {
			out.Kids = append(out.Kids, p.expression())
		}
		out.Kids = append(out.Kids, p.suite(t.indent))
	}
	return out
}

func (p *parser) dotted() *syntax.Node {
	defer p.leave(p.depth)
	n := p.name()
	for p.accept(".") {
		p.enter()
		n = syntax.Named(syntax.Attr, n.Pos, p.name().Text, n)
	}
	return n
}

func (p *parser) function(t *token) *syntax.Node {
	name := p.name()
	fn := syntax.New(syntax.Func, t.Pos, syntax.New(syntax.Opaque, t.Pos), p.typeParameters())
	p.expect("(")
	p.parameters(fn, ")")
	if p.accept("->") {
		fn.Kids[0] = p.annotation(p.expression())
	}
	inClass := p.inClass
	p.inClass = false
	fn.Kids = append(fn.Kids, p.suite(t.indent))
	p.inClass = inClass
	return p.define(name, fn)
}

// parameters reads those of a function or a lambda, and the token that ends them.
func (p *parser) parameters(fn *syntax.Node, end string) {
	for value := syntax.New(syntax.Argument, p.here()); p.until(end); value = syntax.New(syntax.Opaque, p.here()) {
		rest := p.accept("*") || p.accept("**") || p.accept("/")
		if p.peek().kind == pyscan.Name {
			target := p.name()
			var annotation *syntax.Node
			if end == ")" && p.accept(":") {
				annotation = p.annotation(p.starred())
			}
			switch {
			case rest && annotation != nil:
				value = syntax.New(syntax.Opaque, value.Pos, syntax.New(syntax.Typed, value.Pos, value, annotation))
			case rest:
				value = syntax.New(syntax.Opaque, value.Pos, value)
			case annotation != nil:
				target = syntax.New(syntax.Typed, target.Pos, target, annotation)
			}
			if p.accept("=") {
				value = syntax.New(syntax.Either, value.Pos, value, syntax.New(syntax.Outside, value.Pos, p.expression()))
			}
			fn.Kids = append(fn.Kids, syntax.New(syntax.Var, target.Pos, target, value))
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(end)
}

func (p *parser) typeParameters() *syntax.Node {
	out := syntax.New(syntax.Opaque, p.here())
	if p.accept("[") {
		for p.until("]") {
			if !p.accept("*") && !p.accept("**") && !p.accept(",") && !p.accept(":") && !p.accept("=") {
				out.Kids = append(out.Kids, p.expression())
			}
		}
		p.expect("]")
	}
	return out
}

func (p *parser) class(t *token) *syntax.Node {
	name := p.name()
	bases := p.typeParameters()
	if p.at("(") {
		bases = p.call(bases)
	}
	inClass := p.inClass
	p.inClass = true
	body := syntax.New(syntax.Class, t.Pos, bases, p.suite(t.indent))
	p.inClass = inClass
	return p.define(name, body)
}

// define assigns to a target. What a class body assigns is a member, which its methods do not see as a plain name.
func (p *parser) define(target, value *syntax.Node) *syntax.Node {
	name := target
	if target.Op == syntax.Typed {
		name = target.Kids[0]
	}
	if p.inClass && name.Op == syntax.Name {
		name.Op, name.Kids = syntax.Attr, []*syntax.Node{syntax.Named(syntax.Name, name.Pos, "self")}
	}
	return syntax.New(syntax.Var, target.Pos, target, value)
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
	case p.accept("pass"), p.accept("break"), p.accept("continue"):
	case p.accept("return"):
		out.Op, out.Kids = syntax.Return, []*syntax.Node{syntax.Null(t.Pos)}
		if p.atExpression() {
			out.Kids[0] = p.expressions()
		}
	case p.accept("assert"):
		return p.expressions()
	case p.accept("raise"):
		for out.Op = syntax.Opaque; p.atExpression(); p.accept("from") {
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
		out.Kids = append(out.Kids, parameters, p.define(name, p.expression()))
	default:
		return p.assignment()
	}
	return out
}

// deleted hands over the container of whatever is deleted, since it changes.
func deleted(target *syntax.Node) *syntax.Node {
	switch target.Op {
	case syntax.List:
		for i, kid := range target.Kids {
			target.Kids[i] = deleted(kid)
		}
	case syntax.Attr, syntax.Index:
		return syntax.New(syntax.Opaque, target.Pos, target.Kids...)
	}
	return target
}

func (p *parser) assignment() *syntax.Node {
	defer p.leave(p.depth)
	n := p.expressions()
	if t := p.peek(); t.kind == pyscan.Operator && strings.HasSuffix(t.text, "=") {
		p.next()
		return syntax.New(syntax.Update, n.Pos, n, p.expressions())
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
