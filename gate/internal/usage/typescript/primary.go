package typescript

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

func (p *parser) primary() *syntax.Node {
	at := p.here()
	switch p.kind(0) {
	case jsscan.String:
		flags := multiline(p.text(0))
		return syntax.Named(syntax.String, at, p.word()).With(flags)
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
	case "null":
		p.next()
		return syntax.Null(at).With(syntax.Explicit)
	case "undefined":
		p.next()
		return syntax.Null(at)
	case "this":
		p.next()
		return syntax.New(syntax.This, at)
	case "super":
		if p.next(); p.at("(") {
			return superConstructor(at)
		}
		return syntax.New(syntax.Super, at)
	case "true", "false":
		return syntax.Named(syntax.Scalar, at, p.next())
	case "class":
		return named(p.class())
	case "new":
		return p.spanning(at, p.construction())
	case "const", "var", "if", "else", "for", "while", "return", "export", "case", "in", "instanceof":
		p.unexpected()
	}
	if p.atFunction() {
		return named(p.function())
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
		return p.call(class, syntax.Construct)
	}
	return syntax.New(syntax.Call, keyword.Pos, class).With(syntax.Construct)
}

// named returns a function or a class that is an expression, and that may refer to itself by a name.
func named(name, value *syntax.Node) *syntax.Node {
	if name == nil {
		return value
	}
	return syntax.New(syntax.Block, value.Pos, syntax.New(syntax.Let, value.Pos, name, value))
}

func multiline(source string) syntax.Flags {
	if strings.Contains(source, "\n") {
		return syntax.Multiline
	}
	return 0
}

// template reads a template or a JSX element that holds expressions.
func (p *parser) template() *syntax.Node {
	n := syntax.New(syntax.Opaque, p.here())
	if p.text(0)[0] == '`' {
		n.Op = syntax.Template
	}
	for p.err == nil {
		last := p.is(jsscan.Tail)
		if n.Flags |= multiline(p.text(0)); n.Op == syntax.Template {
			n.Kids = append(n.Kids, syntax.Named(syntax.String, p.here(), p.file.Unquote(p.pos)))
		}
		if p.next(); last {
			break
		}
		if p.accept("..."); !p.is(jsscan.Middle) && !p.is(jsscan.Tail) {
			n.Kids = append(n.Kids, p.expressions())
		}
		if !p.is(jsscan.Middle) && !p.is(jsscan.Tail) {
			p.unexpected()
		}
	}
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
	modifiers := p.modifiers()
	p.accept("*")
	key := p.key()
	switch {
	case p.accept(":"):
		start := p.here()
		return p.spanning(start, syntax.Keyed(key, p.expression()))
	case slices.Contains(modifiers, "get"):
		return syntax.Keyed(key, p.method().With(syntax.Getter))
	case slices.Contains(modifiers, "set"):
		return syntax.Keyed(key, syntax.New(syntax.Opaque, at, p.method()))
	case p.at("(") || p.at("<"):
		return syntax.Keyed(key, p.method())
	}
	value := syntax.Named(syntax.Name, key.Pos, key.Text)
	if p.accept("=") {
		value = syntax.New(syntax.Assign, at, value, p.expression())
	}
	return syntax.Keyed(key, value)
}
