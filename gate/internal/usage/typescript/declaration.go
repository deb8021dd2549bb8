package typescript

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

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
		} else if !p.ambient {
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
	if p.acceptBefore("declare") {
		defer func(outer bool) { p.ambient = outer }(p.ambient)
		p.ambient = true
	}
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
		if name, n = p.function(); n.Op != syntax.Func {
			return n, nil
		}
	case p.at("class"):
		name, n = p.class()
	case p.acceptBefore("interface"):
		name, n = p.name(), p.interfaceType(at)
	case p.at("type") && (p.text(2) == "=" || p.text(2) == "<") && p.acceptBefore("type"):
		name, n = p.name(), p.alias(at)
	case p.acceptBefore("enum"):
		name, n = p.name(), p.enum()
	case p.atNamespace():
		name, n = p.namespace()
	default:
		return nil, nil
	}
	if name == nil {
		return n, nil
	}
	if n.Text == "" && (n.Op == syntax.Class || n.Op == syntax.Func) {
		n.Text = name.Text
	}
	if n.Op == syntax.Type || n.Is(syntax.Interface) {
		// A type may share its name with a value, which it must not replace.
		n.Flags |= syntax.Interface
	}
	return syntax.New(syntax.Let, at, name, n), []*syntax.Node{name}
}

// alias reads the rest of a type alias.
func (p *parser) alias(at syntax.Pos) *syntax.Node {
	p.typeParameters()
	p.expect("=")
	n := syntax.New(syntax.Type, at, p.typ())
	p.endStatement()
	return n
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

// namespace reads one as a block that yields an object of its exports. The name is nil if it has no simple one.
func (p *parser) namespace() (name, n *syntax.Node) {
	at := p.here()
	if p.next() != "global" {
		if p.is(jsscan.Name) && p.text(1) == "{" {
			name = syntax.Named(syntax.Name, p.here(), p.text(0))
		}
		for more := true; more; more = p.accept(".") {
			p.word()
		}
	}
	if !p.at("{") {
		return nil, syntax.New(syntax.Seq, at)
	}
	defer func(outer *syntax.Node) { p.exported = outer }(p.exported)
	p.exported = syntax.New(syntax.Object, at)
	n = p.block()
	if n.Kids = append(n.Kids, p.exported); name == nil {
		n = syntax.New(syntax.Opaque, at, n)
	}
	return name, n
}
