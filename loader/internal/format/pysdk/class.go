package pysdk

import (
	"bytes"
	"cmp"

	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/model"
)

// decoration is what the decorators of a class or method say.
type decoration struct {
	// side is set for a class that declares a type.
	side                     model.Side
	getter, overload, static bool
	// wireName is set where a getter's own name is not it.
	wireName   string
	deprecated *model.Deprecation
}

// decorators passes any decorators, up to the statement that they belong to.
func (p *parser) decorators() decoration {
	var d decoration
	for p.accept('@') {
		switch string(p.lastName()) {
		case "input_type":
			d.side = model.Input
		case "output_type":
			d.side = model.Output
		case "overload":
			d.overload = true
		case "staticmethod":
			d.static = true
		case "getter":
			d.getter = true
			if p.accept('(') && p.acceptWord("name") && p.accept('=') {
				name, _ := p.text()
				d.wireName = p.own("", name)
			}
		case "deprecated":
			d.deprecated = p.deprecation()
		}
		p.nextLine()
	}
	return d
}

// warning reads a statement that starts with "warnings". It returns nil if that is no call of warn.
func (p *parser) warning() *model.Deprecation {
	if string(p.lastName()) != "warn" {
		return nil
	}
	return p.deprecation()
}

// deprecation reads the message that is a call's first argument.
func (p *parser) deprecation() *model.Deprecation {
	p.accept('(')
	message, _ := p.text()
	return &model.Deprecation{Message: p.keep(bytes.TrimSpace(message))}
}

// class reads a class of any sort, from its keyword on.
func (p *parser) class(marks decoration, local *scope) {
	indent, where := p.s.Indent(), p.location()
	p.next()
	name := p.name()
	var first, last []byte
	if p.accept('(') {
		first = p.lastName()
		for last = first; p.accept(','); {
			if base := p.lastName(); base != nil {
				last = base
			}
		}
	}
	if name == nil {
		p.fail("a class has no name")
	}
	category, isResource := resourceCategory(first)
	switch shared := p.m.holdsTypes() && indent == 0; {
	case isResource:
		p.resource(name, category, where, local)
	case shared && string(last) == "Enum":
		p.declare(name, p.enum(first), where)
	case shared && marks.side != 0:
		t := p.object(marks.side, true)
		t.Side = marks.side
		p.declare(name, t, where)
	case marks.side != 0 && (name[0] != '_' || !bytes.HasSuffix(name, []byte("State"))):
		t := p.object(marks.side, false)
		t.Location = where
		local.add(name, t)
	default:
		p.skipBlock(indent)
	}
}

func (p *parser) declare(class []byte, t *model.Type, where model.Location) {
	prefix := p.prefix
	if p.m.file == "outputs.py" {
		prefix += "outputs."
	}
	t.Symbol = p.own(prefix, class)
	t.Name.Name, t.Location = t.Symbol[len(prefix):], where
	p.m.types = append(p.m.types, t)
}

// object reads the body of an input or output class. Only a named type has a docstring worth keeping.
func (p *parser) object(side model.Side, named bool) *model.Type {
	var facts body
	t := new(model.Type)
	t.Shape = model.Object
	indent, base := p.s.Indent(), len(p.fields)
	for p.nextLine(); p.within(indent); {
		marks, member := p.decorators(), p.s.Indent()
		if !p.acceptWord("def") {
			p.skipBlock(member)
			continue
		}
		switch name := p.word(); {
		case marks.getter:
			p.getter(marks, side)
		case !named && side == model.Output:
			p.skipBlock(member) // The constructor of a result only checks its arguments.
		case string(name) == "__init__", string(name) == "_configure":
			p.nextLine()
			if doc := p.docstring(member); named && doc != nil {
				doc, _ = cutParams(doc)
				t.Doc = p.prose(doc)
			}
			p.body(member, &facts)
		default:
			p.skipBlock(member)
		}
	}
	t.Fields = p.takeFields(base)
	p.apply(&facts, t)
	return t
}

// takeFields returns the fields that were read since there were base of them.
func (p *parser) takeFields(base int) []*model.Field {
	fields := make([]*model.Field, len(p.fields)-base)
	copy(fields, p.fields[base:])
	p.fields = p.fields[:base]
	return fields
}

// getter reads a property from its name on, and adds it to p.fields.
func (p *parser) getter(marks decoration, side model.Side) {
	p.m.traits |= getters
	indent, start := p.s.Indent(), p.tok.Start
	name := p.name()
	if name == nil || p.tok.Kind != '(' {
		p.fail("a property is malformed")
		return
	}
	f := p.newField(marks.wireName, p.own("", name), start)
	p.skipValue()
	a := p.annotate(&f.Type, p.returnAnnotation(), side)
	if a.optionals == 0 {
		f.Flags |= model.Required
	}
	if side == model.Input && a.plain() {
		f.Flags |= model.Plain
	}
	p.nextLine()
	f.Doc, f.Deprecated = p.prose(p.docstring(indent)), marks.deprecated
	if p.within(indent) && string(p.word()) == "warnings" {
		f.Deprecated = cmp.Or(f.Deprecated, p.warning())
	}
	if f.Deprecated != nil {
		p.m.traits |= getterDeprecations
	}
	p.leave(indent)
}

// newField adds a field to p.fields. An empty wire name is the same as the symbol.
func (p *parser) newField(wireName, symbol string, offset int) *model.Field {
	f := new(model.Field)
	f.Name, f.Line = cmp.Or(wireName, symbol), int32(p.s.Line(offset))
	if f.Name != symbol {
		f.Symbol = symbol
	}
	p.fields = append(p.fields, f)
	return f
}

// enum reads the body of an enum whose values have the given Python type.
func (p *parser) enum(base []byte) *model.Type {
	t := new(model.Type)
	t.Shape, _ = builtinShape(string(base))
	indent := p.s.Indent()
	p.nextLine()
	t.Doc = p.prose(p.docstring(indent))
	for p.within(indent) {
		name := p.name()
		if name == nil || !p.accept('=') {
			p.skipBlock(p.s.Indent())
			continue
		}
		member := model.EnumValue{Name: p.own("", name), Value: p.literal()}
		if member.Value == "" || p.tok.Kind != pyscan.Newline {
			p.fail("the value of the enum member " + member.Name + " is not a literal")
		}
		p.nextLine()
		member.Doc = p.prose(p.docstring(indent))
		t.Enum = append(t.Enum, member)
	}
	return t
}
