package typescript

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

func (p *parser) primary() *syntax.Node {
	line := p.line()
	switch p.kind(0) {
	case jsscan.String:
		return syntax.Named(syntax.String, line, p.word())
	case jsscan.Number:
		return syntax.Number(line, p.next())
	case jsscan.Regexp, jsscan.Markup:
		p.next()
		return syntax.New(syntax.Test, line)
	case jsscan.Head:
		return p.template()
	}
	switch p.text(0) {
	case "(":
		return p.parenthesized()
	case "[":
		n := syntax.New(syntax.List, line)
		p.next()
		p.items(n, "]")
		return n
	case "{":
		return p.object()
	case "null", "undefined":
		p.next()
		return syntax.Null(line)
	case "true", "false":
		return syntax.Named(syntax.Scalar, line, p.next())
	case "class":
		_, class := p.class()
		return class
	case "new":
		return p.construction()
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
	class := p.postfix(p.primary(), constructors)
	if p.at("(") {
		return p.call(class)
	}
	return syntax.New(syntax.Call, keyword.Line, class)
}

// template reads a template or a JSX element that holds expressions.
func (p *parser) template() *syntax.Node {
	n := syntax.New(syntax.Opaque, p.line())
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
	n := syntax.New(syntax.Object, p.line())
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
	line := p.line()
	if p.accept("...") {
		return syntax.New(syntax.Merge, line, p.expression())
	}
	accessor := p.modifiers()
	p.accept("*")
	key := p.key()
	switch {
	case p.accept(":"):
		return syntax.Keyed(key, p.expression())
	case accessor:
		return syntax.Keyed(key, syntax.New(syntax.Opaque, line, p.method()))
	case p.at("(") || p.at("<"):
		return syntax.Keyed(key, p.method())
	}
	value := syntax.Named(syntax.Name, line, key.Text)
	if p.accept("=") {
		value = syntax.New(syntax.Assign, line, value, p.expression())
	}
	return syntax.Keyed(key, value)
}
