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

// method reads a signature and its body, if it has one.
func (p *parser) method() *syntax.Node {
	fn := p.signature()
	if p.at("{") {
		fn.Kids = append(fn.Kids, p.block())
	}
	return fn
}

func (p *parser) signature() *syntax.Node {
	at := p.here()
	fn := syntax.New(syntax.Func, at, syntax.New(syntax.Opaque, at))
	if p.at("<") {
		fn.Kids = append(fn.Kids, syntax.New(syntax.Typed, at, syntax.New(syntax.Opaque, at), p.typeParameters()))
	}
	p.expect("(")
	for value := syntax.New(syntax.Argument, at); p.until(")"); value = syntax.New(syntax.Opaque, p.here()) {
		if p.parameter(fn, value); !p.accept(",") {
			break
		}
	}
	p.expect(")")
	if p.accept(":") {
		fn.Kids[0] = p.typ()
	}
	return fn
}

func (p *parser) parameter(fn, value *syntax.Node) {
	for p.at("@") {
		fn.Kids = append(fn.Kids, p.decorator())
	}
	property := p.modifiers()
	if p.accept("...") {
		value = syntax.New(syntax.Opaque, value.Pos, value)
	}
	name, at := p.text(0), p.here()
	target := p.binding()
	if p.accept("=") {
		value = syntax.New(syntax.Fallback, at, value, p.expression())
	}
	fn.Kids = append(fn.Kids, syntax.New(syntax.Var, at, target, value))
	if property {
		fn.Kids = append(fn.Kids, syntax.New(syntax.Assign, at, member(at, name), syntax.Named(syntax.Name, at, name)))
	}
}

func member(at syntax.Pos, name string) *syntax.Node {
	return syntax.Named(syntax.Attr, at, name, syntax.Named(syntax.Name, at, "this"))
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
		parameter := syntax.New(syntax.Var, at, p.name(), syntax.New(syntax.Argument, at))
		fn = syntax.New(syntax.Func, at, syntax.New(syntax.Opaque, at), parameter)
	} else {
		fn = p.signature()
	}
	p.expect("=>")
	if p.at("{") {
		fn.Kids = append(fn.Kids, p.block())
	} else {
		fn.Kids = append(fn.Kids, syntax.New(syntax.Return, p.here(), p.expression()))
	}
	return fn
}

func (p *parser) decorator() *syntax.Node {
	at := p.here()
	p.expect("@")
	return syntax.New(syntax.Opaque, at, p.postfix(decorators))
}

// class reads one. The name is nil if it has none.
func (p *parser) class() (name, class *syntax.Node) {
	defer p.leave(p.enter())
	at := p.here()
	p.expect("class")
	if p.is(jsscan.Name) && !p.at("extends") && !p.at("implements") {
		name = p.name()
	}
	class = syntax.New(syntax.Class, at)
	types := syntax.New(syntax.Opaque, at, p.typeParameters())
	if p.accept("extends") {
		class.Kids = append(class.Kids, syntax.New(syntax.Opaque, at, p.postfix(calls)))
		types.Kids = append(types.Kids, p.typeParameters())
	}
	for p.accept("implements") || p.accept(",") {
		types.Kids = append(types.Kids, p.typ())
	}
	class.Kids = append(class.Kids, syntax.New(syntax.Typed, at, syntax.New(syntax.Opaque, at), types))
	p.expect("{")
	for p.until("}") {
		if !p.accept(";") {
			class.Kids = append(class.Kids, p.classMember())
		}
	}
	p.expect("}")
	return name, class
}

func (p *parser) classMember() *syntax.Node {
	if p.at("@") {
		return p.decorator()
	}
	p.modifiers()
	at := p.here()
	switch {
	case p.at("{"):
		return p.block()
	case p.at("[") && p.text(2) == ":":
		return syntax.New(syntax.Assign, at, p.annotated(p.looseType()), nil)
	}
	p.accept("*")
	key := p.key()
	if p.at("?") && (p.text(1) == "(" || p.text(1) == "<") {
		p.next()
	}
	if p.at("(") || p.at("<") {
		return syntax.New(syntax.Seq, at, key, p.method())
	}
	if key.Op == syntax.String {
		key = member(at, key.Text)
	}
	n := syntax.New(syntax.Assign, at, p.annotated(key), nil)
	if p.accept("=") {
		n.Kids[1] = p.expression()
	}
	p.endStatement()
	return n
}

// modifiers passes the words before the name of a member or a parameter, and reports whether there were any.
func (p *parser) modifiers() bool {
	for start := p.pos; ; p.next() {
		switch p.text(0) {
		case "public", "private", "protected", "static", "readonly", "abstract", "override", "declare", "accessor", "async",
			"get", "set":
			if next := p.text(1); p.kind(1) != jsscan.Punct || next == "[" || next == "{" || next == "*" {
				continue
			}
		}
		return p.pos > start
	}
}

// key reads the name of a property.
func (p *parser) key() *syntax.Node {
	at := p.here()
	switch {
	case p.accept("["):
		n := p.expression()
		p.expect("]")
		return n
	case p.is(jsscan.Number):
		return syntax.Named(syntax.String, at, p.next())
	}
	return syntax.Named(syntax.String, at, p.word())
}
