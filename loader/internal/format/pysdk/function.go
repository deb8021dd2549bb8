package pysdk

import (
	"fmt"

	"github.com/schemadiff/schemadiff/model"
)

// function is a def that calls the provider.
type function struct {
	body
	name   string
	offset int
	where  model.Location
	doc    string
	// parameters and their docs are keyed by Python's names.
	parameters    map[string]parameter
	parameterDocs map[string]string
	returns       span
	// twin holds the parameters of the function's _output form, if it has one.
	twin map[string]parameter
}

// topLevelFunction reads a def from its name on, and adds it to the list if it is a function of the API.
func (p *parser) topLevelFunction(list []*function) []*function {
	if n := len(list); n > 0 && string(p.word()) == list[n-1].name+"_output" {
		p.next()
		list[n-1].twin = byName(p.parameters())
		p.skipBlock(0)
	} else if f := p.function(); f != nil {
		list = append(list, f)
	}
	return list
}

// function reads a def from its name on. It returns nil if that does not call the provider.
func (p *parser) function() *function {
	indent := p.s.Indent()
	f := &function{offset: p.tok.Start, where: p.location()}
	f.name = p.keep(p.name())
	if p.tok.Kind == '[' {
		p.skipValue()
	}
	f.parameters, f.returns = byName(p.parameters()), p.returnAnnotation()
	p.nextLine()
	doc, params := cutParams(p.docstring(indent))
	f.doc, f.parameterDocs = p.prose(doc), p.paramDocs(params)
	if p.body(indent, &f.body); f.token == "" {
		return nil
	}
	return f
}

func byName(list []parameter) map[string]parameter {
	m := make(map[string]parameter, len(list))
	for _, param := range list {
		m[string(param.name)] = param
	}
	return m
}

// addFunction adds a function or method to the module. Its result is one of the classes in results.
func (p *parser) addFunction(f *function, category model.Category, symbol string, results scope) {
	k := p.addKind(f.token, category, symbol, f.where)
	k.Doc, k.Deprecated, k.Input = f.doc, f.deprecated, p.arguments(f, category)
	switch result := results[string(f.class)]; {
	case f.class == nil && f.single:
		p.annotate(&k.Output, f.returns, model.Output)
	case f.class == nil:
	case result == nil:
		p.failAt(f.offset, fmt.Errorf("%s returns the class %s, which is not defined", f.name, f.class))
	default:
		k.Output, k.unwrapsResult = result, f.single
	}
}

func (p *parser) arguments(f *function, category model.Category) *model.Type {
	base := len(p.fields)
	for _, arg := range f.arguments {
		param, ok := f.parameters[arg.symbol]
		if !ok {
			param.offset = f.offset
		}
		field := p.newField(arg.wireName, arg.symbol, param.offset)
		field.Doc = f.parameterDocs[arg.symbol]
		a := p.annotate(&field.Type, param.annotation, model.Input)
		if category == model.Method && a.plain() {
			field.Flags |= model.Plain
		}
		if a.optionals == 0 && param.annotation != (span{}) || p.twinRequires(f, arg.symbol) {
			field.Flags |= model.Required
		}
	}
	t := p.anonymousObject(p.takeFields(base), f.where)
	p.apply(&f.body, t)
	if len(f.fields) > 0 {
		p.m.traits |= argumentDefaults
	}
	if category == model.Function && len(f.arguments) > 0 {
		p.m.traits |= functionArguments
	}
	return t
}

// twinRequires reads whether an argument is required where alone that shows. A function makes every argument Optional,
// but its _output form adds one Optional to what the schema says, so that an optional argument has two. Generators
// differ in whether they double it around Any.
func (p *parser) twinRequires(f *function, symbol string) bool {
	param, ok := f.twin[symbol]
	if !ok {
		return false
	}
	p.m.traits |= outputForms
	a := p.annotation(param.annotation)
	return a.optionals < 2 && !a.isAny()
}
