package typescript

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

func (p *parser) decorator() *syntax.Node {
	at := p.here()
	p.expect("@")
	return syntax.New(syntax.Test, at, p.postfix(decorators))
}

// class reads one. The name is nil if it has none.
func (p *parser) class() (name, class *syntax.Node) {
	defer p.leave(p.enter())
	at := p.here()
	p.expect("class")
	if p.is(jsscan.Name) && !p.at("extends") && !p.at("implements") {
		name = p.name()
	}
	bases, types := syntax.New(syntax.List, at), syntax.New(syntax.Opaque, at, p.typeParameters())
	if p.accept("extends") {
		bases.Kids = append(bases.Kids, p.postfix(calls))
		types.Kids = append(types.Kids, p.typeParameters())
	}
	for p.accept("implements") || p.accept(",") {
		types.Kids = append(types.Kids, p.typ())
	}
	body := classBody{class: syntax.New(syntax.Class, at, bases, syntax.New(syntax.Type, at, types))}
	p.expect("{")
	for p.until("}") {
		if !p.accept(";") {
			p.classMember(&body)
		}
	}
	p.expect("}")
	return name, body.finish()
}

// classBody collects the members of a class.
type classBody struct {
	class, constructor *syntax.Node
	// initializers give the fields of an instance their first values.
	initializers []*syntax.Node
	// decorated says that the next member has a decorator.
	decorated bool
}

func (b *classBody) add(n *syntax.Node) { b.class.Kids = append(b.class.Kids, n) }

func (b *classBody) declare(at syntax.Pos, name string, value *syntax.Node) {
	b.add(syntax.New(syntax.Var, at, syntax.Named(syntax.Name, at, name), value))
}

// finish moves the initializers into the constructor, where they run: after the call of `super`, if there is one.
func (b *classBody) finish() *syntax.Node {
	if len(b.initializers) == 0 {
		return b.class
	}
	at := b.class.Pos
	if b.constructor == nil {
		all := syntax.New(syntax.Spread, at, syntax.Temporary(at))
		b.constructor = syntax.Function(at, constructor)
		b.constructor.Kids = append(b.constructor.Kids, syntax.New(syntax.Param, at, syntax.Temporary(at)).With(syntax.RestItems),
			syntax.New(syntax.Block, at, syntax.New(syntax.Call, at, superConstructor(at), all)))
		b.declare(at, constructor, b.constructor)
	}
	body := b.constructor.Kids[len(b.constructor.Kids)-1]
	callsSuper := func(n *syntax.Node) bool {
		return n.Op == syntax.Call && n.Kids[0].Op == syntax.Attr && n.Kids[0].Kids[0].Op == syntax.Super
	}
	body.Kids = slices.Insert(body.Kids, slices.IndexFunc(body.Kids, callsSuper)+1, b.initializers...)
	return b.class
}

func superConstructor(at syntax.Pos) *syntax.Node {
	return syntax.Named(syntax.Attr, at, constructor, syntax.New(syntax.Super, at))
}

func (p *parser) classMember(b *classBody) {
	if p.at("@") {
		b.add(p.decorator())
		b.decorated = true
		return
	}
	decorated := b.decorated
	b.decorated = false
	modifiers := p.modifiers()
	at := p.here()
	switch {
	case p.at("{"):
		b.add(p.block())
		return
	case p.at("[") && p.text(2) == ":":
		b.add(syntax.New(syntax.Type, at, p.annotated(p.looseType())))
		return
	}
	p.accept("*")
	key := p.key()
	if p.at("?") && (p.text(1) == "(" || p.text(1) == "<") {
		p.next()
	}
	if !p.at("(") && !p.at("<") {
		p.classField(b, key, slices.Contains(modifiers, "static"))
		return
	}
	fn := p.method()
	if fn.Op != syntax.Func || key.Op != syntax.String {
		b.add(syntax.New(syntax.Opaque, at, key, fn))
		return
	}
	switch fn.Text = key.Text; {
	case key.Text == constructor:
		b.constructor = fn
	case slices.Contains(modifiers, "get"):
		fn.Flags |= syntax.Getter
	case slices.Contains(modifiers, "set"):
		fn.Text = syntax.SetterOf(key.Text)
	case slices.Contains(modifiers, "static"):
		fn.Flags |= syntax.OnClass
	}
	if decorated {
		// A decorator may put anything in its place.
		b.declare(at, fn.Text, syntax.New(syntax.Either, at, fn, syntax.New(syntax.Opaque, at)))
		return
	}
	b.declare(at, fn.Text, fn)
}

func (p *parser) classField(b *classBody, key *syntax.Node, static bool) {
	at := key.Pos
	if typed := p.annotated(key); typed != key {
		b.add(syntax.Named(syntax.Field, at, key.Text, typed.Kids[1]))
	}
	if p.accept("=") {
		switch value := p.expression(); {
		case key.Op != syntax.String:
			b.add(syntax.New(syntax.Opaque, at, key, value))
		case static:
			b.declare(at, key.Text, value)
		default:
			b.initializers = append(b.initializers, syntax.New(syntax.Assign, at, member(at, key.Text), value))
		}
	}
	p.endStatement()
}

// modifiers reads the words before the name of a member or a parameter.
func (p *parser) modifiers() (words []string) {
	for {
		switch p.text(0) {
		case "public", "private", "protected", "static", "readonly", "abstract", "override", "declare", "accessor", "async",
			"get", "set":
			if next := p.text(1); p.kind(1) != jsscan.Punct || next == "[" || next == "{" || next == "*" {
				words = append(words, p.next())
				continue
			}
		}
		return words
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
