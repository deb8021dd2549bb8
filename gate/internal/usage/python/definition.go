package python

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

// decorated reads a definition with its decorators, which are calls unless they only say what sort of method it is.
func (p *parser) decorated() *syntax.Node {
	defer p.leave(p.depth)
	var decorators []*syntax.Node
	for p.accept("@") {
		p.enter()
		decorators = append(decorators, p.expression())
		p.endLine()
	}
	t := p.peek()
	p.accept("async")
	name, defined := p.definition(t)
	value := defined
	for _, d := range slices.Backward(decorators) {
		switch d.Text {
		case "staticmethod":
			defined.Flags |= syntax.Static
		case "classmethod":
			defined.Flags |= syntax.OnClass
		case "property", "cached_property":
			defined.Flags |= syntax.Getter
		case "setter":
			name.Text = syntax.SetterOf(name.Text)
		case "overload", "deleter":
			return syntax.New(syntax.Seq, t.Pos)
		default:
			value = syntax.New(syntax.Call, d.Pos, d, value)
		}
	}
	return p.define(name, value)
}

// definition reads a function or a class that starts with a token.
func (p *parser) definition(t *token) (name, value *syntax.Node) {
	defer func(outer bool) { p.inClass = outer }(p.inClass)
	if p.inClass = p.accept("class"); !p.inClass {
		p.expect("def")
	}
	name = p.name()
	p.typeParameters()
	if p.inClass {
		return name, p.class(t, name.Text)
	}
	fn := syntax.Function(t.Pos, name.Text)
	p.expect("(")
	p.parameters(fn, ")")
	if p.accept("->") {
		fn.Kids[0] = p.annotation(p.expression())
	}
	fn.Kids = append(fn.Kids, p.suite(t.indent))
	return name, fn
}

// parameters reads those of a function or a lambda, and the token that ends them.
func (p *parser) parameters(fn *syntax.Node, end string) {
	for following := syntax.Flags(0); p.until(end); {
		flags := following
		switch {
		case p.accept("*"):
			flags, following = syntax.RestItems, syntax.NamedOnly
		case p.accept("**"):
			flags = syntax.RestKeys
		default:
			p.accept("/")
		}
		if p.peek().kind == pyscan.Name {
			fn.Kids = append(fn.Kids, p.parameter(flags, end == ")"))
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(end)
}

func (p *parser) parameter(flags syntax.Flags, annotated bool) *syntax.Node {
	name := p.name()
	param := syntax.Named(syntax.Param, name.Pos, name.Text, name).With(flags)
	if annotated && p.accept(":") {
		annotation := p.annotation(p.starred())
		// The annotation of *args and **kwargs is that of each one.
		if param.Is(syntax.RestItems) {
			annotation = syntax.New(syntax.Index, name.Pos, syntax.Named(syntax.Name, name.Pos, "list"), annotation)
		} else if param.Is(syntax.RestKeys) {
			annotation = syntax.New(syntax.Index, name.Pos, syntax.Named(syntax.Name, name.Pos, "dict"), annotation)
		}
		param.Kids[0] = syntax.New(syntax.Typed, name.Pos, name, annotation)
	}
	if p.accept("=") {
		param.Kids = append(param.Kids, syntax.New(syntax.Outside, name.Pos, p.expression()))
	}
	return param
}

func (p *parser) typeParameters() *syntax.Node {
	out := syntax.New(syntax.Test, p.here())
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

func (p *parser) class(t *token, name string) *syntax.Node {
	bases := syntax.New(syntax.List, t.Pos)
	if p.at("(") {
		for _, base := range p.call(bases).Kids[1:] {
			if base.Op == syntax.Index {
				// Base[T] is Base.
				base = base.Kids[0]
			}
			bases.Kids = append(bases.Kids, base)
		}
	}
	return syntax.Named(syntax.Class, t.Pos, name, bases, p.suite(t.indent))
}

// define assigns to a target. In a class body, a name with an annotation is a field of the instances.
func (p *parser) define(target, value *syntax.Node) *syntax.Node {
	if !p.inClass || target.Op != syntax.Typed || target.Kids[0].Op != syntax.Name {
		return syntax.New(syntax.Var, target.Pos, target, value)
	}
	name := target.Kids[0]
	field := syntax.Named(syntax.Field, name.Pos, name.Text, target.Kids[1])
	return syntax.New(syntax.Seq, target.Pos, field, syntax.New(syntax.Var, target.Pos, name, value))
}
