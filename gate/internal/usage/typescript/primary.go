package typescript

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

func (p *parser) primary() *syntax.Node {
	at := p.here()
	switch p.kind(0) {
	case jsscan.String:
		return syntax.Named(syntax.String, at, p.word())
	case jsscan.Number:
		return syntax.Number(at, p.next())
	case jsscan.Regexp, jsscan.Markup:
		p.next()
		return syntax.New(syntax.Test, at)
	case jsscan.Head:
		return p.spanning(at, p.template())
	}
	switch p.text(0) {
	case "(":
		return p.parenthesized()
	case "[":
		n := syntax.New(syntax.List, at)
		p.next()
		p.items(n, "]")
		return p.spanning(at, n)
	case "{":
		return p.spanning(at, p.object())
	case "null", "undefined":
		p.next()
		return syntax.Null(at)
	case "true", "false":
		return syntax.Named(syntax.Scalar, at, p.next())
	case "class":
		_, class := p.class()
		return class
	case "new":
		return p.spanning(at, p.construction())
	case "const", "var", "if", "else", "for", "while", "return", "export", "case", "in", "instanceof":
		p.unexpected()
	}
	if p.atFunction() {
		_, fn := p.function()
		return fn
	}
	return p.name()
}

func (p *parser) construction() *syntax.Node {
	defer p.leave(p.enter())
	keyword := p.name()
	if p.at(".") {
		return keyword
	}
	class := p.postfix(constructors)
	if p.at("(") {
		return p.call(class)
	}
	return syntax.New(syntax.Call, keyword.Pos, class)
}

// template reads a template or a JSX element that holds expressions.
func (p *parser) template() *syntax.Node {
	n := syntax.New(syntax.Opaque, p.here())
	if head, ok := strings.CutPrefix(p.next(), "`"); ok {
		n.Op, n.Text = syntax.Template, strings.TrimSuffix(head, "${")
	}
	for p.err == nil {
		if p.accept("..."); !p.is(jsscan.Middle) && !p.is(jsscan.Tail) {
			n.Kids = append(n.Kids, p.expressions())
		}
		if !p.is(jsscan.Middle) {
			break
		}
		p.next()
	}
	if !p.is(jsscan.Tail) {
		p.unexpected()
	}
	p.next()
	return n
}

// object reads a literal or a pattern.
func (p *parser) object() *syntax.Node {
	n := syntax.New(syntax.Object, p.here())
	p.expect("{")
	for p.until("}") {
		if n.Kids = append(n.Kids, p.property()); !p.accept(",") {
			break
		}
	}
	p.expect("}")
	return n
}

func (p *parser) property() *syntax.Node {
	at := p.here()
	if p.accept("...") {
		return syntax.New(syntax.Merge, at, p.expression())
	}
	accessor := p.modifiers()
	p.accept("*")
	key := p.key()
	switch {
	case p.accept(":"):
		start := p.here()
		return p.spanning(start, syntax.Keyed(key, p.expression()))
	case accessor:
		return syntax.Keyed(key, syntax.New(syntax.Opaque, at, p.method()))
	case p.at("(") || p.at("<"):
		return syntax.Keyed(key, p.method())
	}
	value := syntax.Named(syntax.Name, at, key.Text)
	if p.accept("=") {
		value = syntax.New(syntax.Assign, at, value, p.expression())
	}
	return syntax.Keyed(key, value)
}
