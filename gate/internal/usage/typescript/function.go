package typescript

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

func (p *parser) atFunction() bool {
	return p.at("function") || p.at("async") && p.text(1) == "function" && !p.startsLine(1)
}

// function reads one that starts with the keyword. The name is nil if it has none.
func (p *parser) function() (name, fn *syntax.Node) {
	p.accept("async")
	p.expect("function")
	if p.accept("*"); p.is(jsscan.Name) {
		name = p.name()
	}
	return name, p.method()
}

// method reads a signature and its body. Without a body, as in an overload, it returns only the types that are named.
func (p *parser) method() *syntax.Node {
	fn := p.signature()
	if p.at("{") {
		fn.Kids = append(fn.Kids, p.block())
		return fn
	}
	types := syntax.New(syntax.Opaque, fn.Pos, fn.Kids[0])
	for _, param := range fn.Kids[1:] {
		if param.Op == syntax.Param && param.Kids[0].Op == syntax.Typed {
			types.Kids = append(types.Kids, param.Kids[0].Kids[1])
		}
	}
	return syntax.New(syntax.Type, fn.Pos, types)
}

func (p *parser) signature() *syntax.Node {
	fn := syntax.Function(p.here(), "")
	var prologue []*syntax.Node
	if p.at("<") {
		prologue = append(prologue, syntax.New(syntax.Type, fn.Pos, p.typeParameters()))
	}
	p.expect("(")
	for p.until(")") {
		for p.at("@") {
			prologue = append(prologue, p.decorator())
		}
		isProperty := len(p.modifiers()) > 0
		name, at := p.text(0), p.here()
		if param := p.parameter(); name != "this" {
			fn.Kids = append(fn.Kids, param)
		}
		if isProperty {
			prologue = append(prologue, syntax.New(syntax.Assign, at, member(at, name), syntax.Named(syntax.Name, at, name)))
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(")")
	if p.accept(":") {
		fn.Kids[0] = p.typ()
	}
	fn.Kids = append(fn.Kids, prologue...)
	return fn
}

func (p *parser) parameter() *syntax.Node {
	param := syntax.New(syntax.Param, p.here())
	if p.accept("...") {
		param.Flags = syntax.RestItems
	}
	param.Text = p.text(0)
	if param.Kids = append(param.Kids, p.binding()); p.accept("=") {
		param.Kids = append(param.Kids, p.expression())
	}
	return param
}

func member(at syntax.Pos, name string) *syntax.Node {
	return syntax.Named(syntax.Attr, at, name, syntax.New(syntax.This, at))
}

// atArrow reports whether an arrow function starts here, and if so passes its `async`.
func (p *parser) atArrow() bool {
	start := p.pos
	if p.at("async") && !p.startsLine(1) && (p.kind(1) == jsscan.Name || p.text(1) == "(" || p.text(1) == "<") {
		p.next()
	}
	first := p.pos
	var arrow bool
	switch {
	case p.is(jsscan.Name):
		arrow = p.text(1) == "=>"
	case p.at("("), p.at("<"):
		arrow = p.try(p.passSignature)
	}
	if p.err == nil {
		p.pos = start
		if arrow {
			p.pos = first
		}
	}
	return arrow
}

func (p *parser) passSignature() bool {
	// In `a ? (b) : c => d` the colon belongs to the conditional.
	ambiguous := p.pos == p.branch && p.text(1) != ")" && p.text(2) != ":"
	if p.at("<") {
		if p.typeParameters(); !p.at("(") {
			return false
		}
	}
	p.pos = p.file.Skip(p.pos)
	if !ambiguous && p.accept(":") {
		p.typ()
	}
	return p.at("=>")
}

func (p *parser) arrow() *syntax.Node {
	at := p.here()
	var fn *syntax.Node
	if p.is(jsscan.Name) {
		fn = syntax.Function(at, "")
		fn.Kids = append(fn.Kids, syntax.Named(syntax.Param, at, p.text(0), p.name()))
	} else {
		fn = p.signature()
	}
	p.expect("=>")
	fn.Flags |= syntax.Arrow
	if p.at("{") {
		fn.Kids = append(fn.Kids, p.block())
	} else {
		fn.Kids = append(fn.Kids, syntax.New(syntax.Return, p.here(), p.expression()))
	}
	return fn
}
