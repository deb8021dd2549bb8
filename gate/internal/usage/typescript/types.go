package typescript

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

// typ reads a type. Names, generics, arrays and unions keep their form. Of any other type, only the names in it are kept,
// as the kids of an Opaque.
func (p *parser) typ() *syntax.Node {
	defer p.leave(p.enter())
	n := syntax.New(syntax.Either, p.here())
	for _ = p.accept("|") || p.accept("&"); ; {
		n.Kids = append(n.Kids, p.arrayType())
		if p.at("|") || p.at("&") {
			if p.next() == "&" {
				n.Op = syntax.Opaque
			}
			continue
		}
		break
	}
	switch {
	case !p.startsLine(0) && (p.accept("extends") || p.accept("is")):
		n.Op, n.Kids = syntax.Opaque, append(n.Kids, p.typ())
		if p.accept("?") {
			n.Kids = append(n.Kids, p.typ())
			p.expect(":")
			n.Kids = append(n.Kids, p.typ())
		}
	case len(n.Kids) == 1:
		return n.Kids[0]
	}
	return n
}

func (p *parser) arrayType() *syntax.Node {
	defer p.leave(p.enter())
	n := p.primaryType()
	for ; p.at("[") && !p.startsLine(0); p.enter() {
		if p.text(1) == "]" {
			p.pos += 2
			n = syntax.New(syntax.Index, n.Pos, syntax.Named(syntax.Name, n.Pos, "Array"), n)
		} else {
			n = syntax.New(syntax.Opaque, n.Pos, n, p.looseType())
		}
	}
	return n
}

func (p *parser) primaryType() *syntax.Node {
	at := p.here()
	operator := p.kind(1) == jsscan.Name && !p.startsLine(1) || p.text(1) == "(" || p.text(1) == "[" && p.text(2) != "]" || p.text(1) == "{"
	switch text := p.text(0); {
	case text == "new" || text == "abstract" && p.text(1) == "new":
		p.next()
		return p.arrayType()
	case text == "readonly" && operator:
		p.next()
		return p.arrayType()
	case text == "typeof", operator && (text == "keyof" || text == "unique" || text == "infer" || text == "asserts"):
		p.next()
		return syntax.New(syntax.Opaque, at, p.arrayType())
	case text == "<", text == "(" && p.file.Is(p.file.Skip(p.pos), "=>") && p.atParameters():
		n := syntax.New(syntax.Opaque, at, p.typeParameters(), p.looseType())
		p.expect("=>")
		n.Kids = append(n.Kids, p.typ())
		return n
	case p.accept("("):
		n := p.typ()
		p.expect(")")
		return n
	case text == "{":
		return p.objectType(syntax.New(syntax.List, at))
	case text == "[", p.is(jsscan.Head):
		return p.looseType()
	case p.is(jsscan.String), p.is(jsscan.Number), p.accept("-"):
		p.next()
		return syntax.New(syntax.Test, at)
	case text == "null", text == "undefined", text == "void":
		p.next()
		return syntax.Null(at)
	}
	n := p.reference()
	if p.at("<") && !p.startsLine(0) {
		n = syntax.New(syntax.Index, at, append([]*syntax.Node{n}, p.typeParameters().Kids...)...)
	}
	return n
}

// atParameters tells the parameters of a function type from a type in brackets before the arrow of a function.
func (p *parser) atParameters() bool {
	if p.text(1) == ")" || p.text(1) == "..." {
		return true
	}
	switch string(p.file.Text(p.file.Skip(p.pos + 1))) {
	case ":", ",", "?", ")":
		return true
	}
	return false
}

// reference reads a dotted name, which may start with an import.
func (p *parser) reference() *syntax.Node {
	defer p.leave(p.depth)
	n := p.name()
	if n.Text == "import" && p.at("(") && p.kind(1) == jsscan.String {
		n.Op, n.Text = syntax.Import, p.file.Unquote(p.pos+1)
		p.pos = p.file.Skip(p.pos)
	}
	for ; p.at(".") && p.kind(1) == jsscan.Name; p.enter() {
		p.next()
		n = syntax.Named(syntax.Attr, p.here(), p.next(), n)
	}
	return n
}

// looseType passes a bracket, and keeps the names in it that are not those of properties or parameters.
func (p *parser) looseType() *syntax.Node {
	n := syntax.New(syntax.Opaque, p.here())
	for end := p.file.Skip(p.pos); p.pos < end && !p.is(jsscan.EOF); {
		property := p.text(1) == ":" || p.text(1) == "?" && p.text(2) == ":"
		if p.is(jsscan.Name) && !property {
			n.Kids = append(n.Kids, p.reference())
		} else {
			p.next()
		}
	}
	return n
}

// typeParameters reads type parameters or type arguments, if any follow, as the kids of an Opaque.
func (p *parser) typeParameters() *syntax.Node {
	n := syntax.New(syntax.Opaque, p.here())
	if !p.accept("<") {
		return n
	}
	for p.until(">") {
		for modifier := true; modifier; {
			modifier = p.text(1) != "extends" && (p.acceptBefore("const") || p.acceptBefore("in") || p.acceptBefore("out"))
		}
		if n.Kids = append(n.Kids, p.typ()); !p.accept(",") && !p.accept("=") && !p.accept("extends") {
			break
		}
	}
	if p.at(">=") && !p.trying {
		// In `let x: A<B>= y`, leave the second half for the caller.
		p.file.Tokens[p.pos].Start++
		return n
	}
	p.expect(">")
	return n
}

// interfaceType reads what follows the name of an interface.
func (p *parser) interfaceType(at syntax.Pos) *syntax.Node {
	p.typeParameters()
	bases := syntax.New(syntax.List, at)
	for p.accept("extends") || p.accept(",") {
		bases.Kids = append(bases.Kids, syntax.New(syntax.Type, at, p.typ()))
	}
	if !p.at("{") {
		p.unexpected()
	}
	return p.objectType(bases)
}

// objectType reads the members of a type between braces. Of those that are not plain properties it keeps the names.
func (p *parser) objectType(bases *syntax.Node) *syntax.Node {
	others := syntax.New(syntax.Opaque, p.here())
	n := syntax.New(syntax.Class, p.here(), bases).With(syntax.Interface)
	end := p.file.Skip(p.pos) - 1
	for p.next(); p.pos < end && !p.is(jsscan.EOF); {
		switch isKey := p.is(jsscan.Name) || p.is(jsscan.String); {
		case isKey && (p.text(1) == ":" || p.text(1) == "?" && p.text(2) == ":"):
			key := p.key()
			n.Kids = append(n.Kids, syntax.Named(syntax.Field, key.Pos, key.Text, p.annotated(key).Kids[1]))
		case p.is(jsscan.Name):
			others.Kids = append(others.Kids, p.reference())
		default:
			others.Kids = append(others.Kids, p.looseType().Kids...)
		}
	}
	p.expect("}")
	n.Kids = append(n.Kids, syntax.New(syntax.Type, others.Pos, others))
	return n
}
