package pysdk

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

func resourceCategory(base []byte) (model.Category, bool) {
	switch string(base) {
	case "CustomResource":
		return model.Resource, true
	case "ComponentResource":
		return model.Component, true
	case "ProviderResource":
		return model.Provider, true
	}
	return 0, false
}

// resourceClass is what the members of a resource's class say.
type resourceClass struct {
	body
	doc        string
	documented bool
	// generated says that the constructor takes __props__, as no hand-written one does.
	generated bool
	// attributes says that outputs are declared without getters.
	attributes bool
	// keywords and their docs are the inputs if there is no Args class.
	keywords    []parameter
	keywordDocs map[string]string
	methods     []*function
	results     scope
}

// resource reads the body of a resource's class, and adds it and its methods to the module.
func (p *parser) resource(class []byte, category model.Category, where model.Location, local *scope) {
	var c resourceClass
	indent, start, base := p.s.Indent(), p.tok.Start, len(p.fields)
	for p.nextLine(); p.within(indent); {
		p.resourceMember(&c)
	}
	outputs := p.takeFields(base)
	if c.generated && !c.registers {
		p.failAt(start, fmt.Errorf("%s never passes its token to Pulumi", class))
	}
	if c.token == "" {
		return // The token depends on the arguments, as that of a Kubernetes CustomResource does.
	}
	if category == model.Provider {
		// An SDK shortens its provider's token to the name of the package.
		p.m.product, c.token = c.token, "pulumi:providers:"+c.token
	}
	k := p.addKind(c.token, category, p.own(p.prefix, class), where)
	if c.attributes && c.generated {
		p.m.traits |= attributeOutputs
	}
	if !c.generated || c.attributes && len(outputs) == 0 {
		k.Handwritten = true
		return
	}
	k.Doc, k.secrets, k.replaces = c.doc, c.secrets, c.replaces
	k.Output = p.anonymousObject(outputs, where)
	if c.class == nil {
		k.Input, k.unnamedInputs = p.keywordInputs(&c, where), true
	} else if k.Input = (*local)[string(c.class)]; k.Input == nil {
		p.failAt(start, fmt.Errorf("%s takes its inputs from the class %s, which is not defined", class, c.class))
		return
	}
	p.apply(&c.body, k.Input)
	for _, token := range c.aliases {
		if alias, ok := pulumi.KindName(token); ok {
			k.Aliases = append(k.Aliases, alias)
		}
	}
	for _, method := range c.methods {
		p.addFunction(method, model.Method, k.Symbol+"."+method.name, c.results)
	}
}

func (p *parser) resourceMember(c *resourceClass) {
	marks, indent := p.decorators(), p.s.Indent()
	if string(p.word()) == "class" {
		p.class(marks, &c.results)
		return
	}
	if !p.acceptWord("def") {
		c.attributes = c.attributes || p.name() != nil && p.tok.Kind == ':'
		p.skipBlock(indent)
		return
	}
	switch name := string(p.word()); {
	case marks.getter:
		p.getter(marks, model.Output)
	case name == "__init__":
		p.constructor(c, marks.overload)
	case name == "_internal_init":
		c.generated = true
		p.nextLine()
		p.body(indent, &c.body)
	case marks.static:
		p.skipBlock(indent) // Such as get, which repeats the outputs.
	default:
		if method := p.function(); method != nil {
			c.methods = append(c.methods, method)
		}
	}
}

// constructor reads an __init__ from its name on. The first one has the resource's docstring.
func (p *parser) constructor(c *resourceClass, overload bool) {
	indent := p.s.Indent()
	p.next()
	if !overload {
		c.keywords = p.parameters()
		if slices.ContainsFunc(c.keywords, func(k parameter) bool { return string(k.name) == "__props__" }) {
			c.generated = true
			p.m.traits |= signatureInputs
		}
	}
	p.nextLine()
	if !c.documented {
		doc, params := cutParams(p.docstring(indent))
		c.doc, c.documented = p.prose(doc), true
		if !overload {
			c.keywordDocs = p.paramDocs(params)
		}
	}
	if overload {
		p.leave(indent)
	} else {
		p.body(indent, &c.body)
	}
}

// keywordInputs makes a resource's inputs from its constructor's signature, as there was no Args class before April 2021.
func (p *parser) keywordInputs(c *resourceClass, where model.Location) *model.Type {
	base := len(p.fields)
	for _, k := range c.keywords {
		if name := string(k.name); name == "resource_name" || name == "opts" || name == "self" || bytes.HasPrefix(k.name, []byte("__")) {
			continue
		}
		f := p.newField("", propertyName(p.keep(k.name)), k.offset)
		f.Doc = c.keywordDocs[f.Name]
		if p.annotate(&f.Type, k.annotation, model.Input).plain() {
			f.Flags |= model.Plain
		}
	}
	return p.anonymousObject(p.takeFields(base), where)
}

func (p *parser) anonymousObject(fields []*model.Field, where model.Location) *model.Type {
	t := new(model.Type)
	t.Shape, t.Fields, t.Location = model.Object, fields, where
	return t
}

func (p *parser) addKind(token string, category model.Category, symbol string, where model.Location) *kind {
	name, ok := pulumi.KindName(token)
	if !ok {
		// Pulumi accepts any type for a component that is written by hand.
		name = model.Name{Group: pulumi.RootGroup, Name: token}
	}
	k := &kind{token: token, Kind: model.Kind{Name: name, Category: category, Symbol: symbol, Location: where}}
	p.m.kinds = append(p.m.kinds, k)
	return k
}
