package typescript

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

// statements reads up to a closing brace or the end of the file.
func (p *parser) statements(op syntax.Op) *syntax.Node {
	n := syntax.New(op, p.here())
	for p.until("}") {
		n.Kids = append(n.Kids, p.statement())
	}
	return n
}

func (p *parser) block() *syntax.Node {
	p.expect("{")
	n := p.statements(syntax.Block)
	p.expect("}")
	return n
}

func (p *parser) atEndOfStatement() bool { return p.at(";") || p.at("}") || p.startsLine(0) }

func (p *parser) endStatement() {
	if !p.atEndOfStatement() {
		p.unexpected()
	}
	p.accept(";")
}

// statement reads one statement. Those that only continue another, such as else and case, count as their own.
func (p *parser) statement() *syntax.Node {
	defer p.leave(p.enter())
	at := p.here()
	if n, _ := p.declaration(); n != nil {
		return n
	}
	n := &syntax.Node{Op: syntax.Seq, Pos: at}
	switch {
	case p.at("{"):
		return p.block()
	case p.accept(";"), p.accept("else"), p.accept("do"), p.accept("try"), p.accept("finally"):
		return n
	case p.accept("if"), p.accept("while"), p.accept("switch"):
		return p.parenthesized()
	case p.accept("with"):
		return syntax.New(syntax.Opaque, at, p.parenthesized())
	case p.accept("for"):
		return p.loop(at)
	case p.accept("catch"):
		if n.Op = syntax.Block; p.accept("(") {
			n.Kids = append(n.Kids, syntax.New(syntax.Let, at, p.binding(), syntax.New(syntax.Opaque, at)))
			p.expect(")")
		}
		n.Kids = append(n.Kids, p.block())
		return n
	case p.accept("case"):
		n = p.expressions()
		p.expect(":")
		return n
	case p.is(jsscan.Name) && p.text(1) == ":":
		p.pos += 2
		return n
	case p.at("@"):
		return p.decorator()
	case p.at("import") && p.text(1) != "(" && p.text(1) != ".":
		n = p.importStatement()
	case p.accept("export"):
		return p.exportStatement(at)
	case p.accept("break"), p.accept("continue"):
		if !p.atEndOfStatement() {
			p.name()
		}
	case p.accept("return"):
		if n = syntax.New(syntax.Return, at, syntax.Null(at)); !p.atEndOfStatement() {
			n.Kids[0] = p.expressions()
		}
	case p.accept("throw"):
		n = syntax.New(syntax.Opaque, at, p.expressions())
	default:
		n = p.expressions()
	}
	p.endStatement()
	return n
}

func (p *parser) parenthesized() *syntax.Node {
	p.expect("(")
	n := p.expressions()
	p.expect(")")
	return n
}

func (p *parser) loop(at syntax.Pos) *syntax.Node {
	n := syntax.New(syntax.Block, at)
	p.accept("await")
	p.expect("(")
	for p.until(")") {
		if p.accept(";") {
			continue
		}
		op, declares := p.declarator()
		switch after := p.file.Skip(p.pos) - p.pos; {
		case p.text(after) == "of" || p.text(after) == "in":
			target := p.primary()
			keys := p.next() == "in"
			value := syntax.New(syntax.Each, at, p.expressions())
			if keys {
				value = syntax.New(syntax.Template, at, value.Kids...)
			}
			n.Kids = append(n.Kids, syntax.New(op, at, target, value))
		case declares:
			n.Kids = append(n.Kids, p.variables(op))
		default:
			n.Kids = append(n.Kids, p.expressions())
			if p.accept("of") {
				n.Kids = append(n.Kids, syntax.New(syntax.Opaque, at, p.expressions()))
			}
		}
	}
	p.expect(")")
	n.Kids = append(n.Kids, p.statement())
	return n
}

// declarator reads const, let, var or using, if that is what follows.
func (p *parser) declarator() (op syntax.Op, ok bool) {
	if p.at("await") && p.text(1) == "using" && p.kind(2) == jsscan.Name {
		p.next()
	}
	pattern := p.kind(1) == jsscan.Name || p.text(1) == "{" || p.text(1) == "["
	switch {
	case p.accept("var"):
		return syntax.Var, true
	case p.accept("const"), pattern && p.accept("let"), p.acceptBefore("using"):
		return syntax.Let, true
	}
	return syntax.Assign, false
}

func (p *parser) variables(op syntax.Op) *syntax.Node {
	n := syntax.New(syntax.Seq, p.here())
	for more := true; more; more = p.accept(",") {
		one := syntax.New(op, p.here(), p.binding(), nil)
		if p.accept("=") {
			one.Kids[1] = p.expression()
		} else if one.Kids[0].Op == syntax.Name {
			one.Kids[1] = syntax.Null(one.Pos)
		}
		n.Kids = append(n.Kids, one)
	}
	return n
}

// binding reads a name or a pattern, with its annotation.
func (p *parser) binding() *syntax.Node {
	if p.at("{") || p.at("[") {
		return p.annotated(p.primary())
	}
	return p.annotated(p.name())
}

func (p *parser) annotated(target *syntax.Node) *syntax.Node {
	p.accept("!")
	optional := p.accept("?")
	if !p.accept(":") {
		return target
	}
	annotation := p.typ()
	if optional {
		annotation = syntax.New(syntax.Either, target.Pos, annotation, syntax.Null(target.Pos))
	}
	return syntax.New(syntax.Typed, target.Pos, target, annotation)
}

// declaration reads one if it follows, and returns the targets that it declares too.
func (p *parser) declaration() (n *syntax.Node, targets []*syntax.Node) {
	if !p.is(jsscan.Name) {
		return nil, nil
	}
	at := p.here()
	p.acceptBefore("declare")
	if p.at("abstract") && p.text(1) == "class" || p.at("const") && p.text(1) == "enum" {
		p.next()
	}
	if op, ok := p.declarator(); ok {
		n = p.variables(op)
		p.endStatement()
		for _, one := range n.Kids {
			targets = append(targets, one.Kids[0])
		}
		return n, targets
	}
	var name *syntax.Node
	switch {
	case p.atFunction():
		name, n = p.function()
	case p.at("class"):
		name, n = p.class()
	case p.acceptBefore("interface"):
		name, n = p.name(), syntax.New(syntax.Opaque, at, p.typeParameters())
		for p.accept("extends") || p.accept(",") {
			n.Kids = append(n.Kids, p.typ())
		}
		n.Kids = append(n.Kids, p.typ())
		n = syntax.New(syntax.Typed, at, syntax.New(syntax.Opaque, at), n)
	case p.at("type") && (p.text(2) == "=" || p.text(2) == "<") && p.acceptBefore("type"):
		name, n = p.name(), p.alias(at)
	case p.acceptBefore("enum"):
		name, n = p.name(), p.enum()
	case p.atNamespace():
		return p.namespace(), nil
	default:
		return nil, nil
	}
	if name == nil {
		return n, nil
	}
	return syntax.New(syntax.Let, at, name, n), []*syntax.Node{name}
}

// alias reads the rest of a type alias. Another name for a class is followed like a variable.
func (p *parser) alias(at syntax.Pos) *syntax.Node {
	parameters := p.typeParameters()
	p.expect("=")
	typ := p.typ()
	p.endStatement()
	if typ.Op == syntax.Attr && len(parameters.Kids) == 0 {
		return typ
	}
	return syntax.New(syntax.Typed, at, syntax.New(syntax.Opaque, at), syntax.New(syntax.Opaque, at, parameters, typ))
}

func (p *parser) enum() *syntax.Node {
	n := syntax.New(syntax.Object, p.here())
	p.expect("{")
	for p.until("}") {
		pair := syntax.Named(syntax.Pair, p.here(), p.word(), syntax.New(syntax.Test, n.Pos))
		if p.accept("=") {
			pair.Kids[0] = p.expression()
		}
		if n.Kids = append(n.Kids, pair); !p.accept(",") {
			break
		}
	}
	p.expect("}")
	return n
}

func (p *parser) atNamespace() bool {
	if p.at("global") {
		return p.text(1) == "{"
	}
	return (p.at("namespace") || p.at("module")) && !p.startsLine(1) && (p.kind(1) == jsscan.Name || p.kind(1) == jsscan.String)
}

func (p *parser) namespace() *syntax.Node {
	at := p.here()
	for more := p.next() != "global"; more; more = p.accept(".") {
		p.word()
	}
	if !p.at("{") {
		return syntax.New(syntax.Seq, at)
	}
	p.namespaces++
	defer func() { p.namespaces-- }()
	return p.block()
}
