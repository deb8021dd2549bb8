package npmsdk

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// keepKinds names the script's kinds, and drops what turns out to be none: a handwritten class with no token, and
// the second form of a function.
func (u *unit) keepKinds() error {
	var err error
	seen := map[string]bool{}
	u.kinds = slices.DeleteFunc(u.kinds, func(k *scriptKind) bool {
		if k.category == model.Function && seen[k.token] {
			return true
		}
		seen[k.token] = true
		if k.handwritten {
			k.methods = nil
		}
		for _, each := range append([]*scriptKind{k}, k.methods...) {
			if !u.declare(each) && !k.handwritten && err == nil {
				err = errorOnLine(k.line, "%s has no valid token", each.symbol)
			}
		}
		return k.kind == nil
	})
	if err == nil && u.dts == nil {
		if i := slices.IndexFunc(u.kinds, func(k *scriptKind) bool { return !k.handwritten }); i >= 0 {
			return errorOnLine(u.kinds[i].line, "the declarations of %s are missing: there is no %s.d.ts", u.kinds[i].symbol, u.path)
		}
	}
	return err
}

func (u *unit) declare(k *scriptKind) bool {
	token := k.token
	if k.category == model.Provider && !k.handwritten {
		token = pulumi.ProviderToken(token)
	}
	name, ok := pulumi.KindName(token)
	if ok {
		k.kind = &model.Kind{
			Name: name, Category: k.category, Handwritten: k.handwritten,
			Symbol:   strings.TrimPrefix(strings.ReplaceAll(u.module(), "/", ".")+"."+k.symbol, "."),
			Location: model.Location{File: u.js.Display, Line: k.line},
		}
	}
	return ok
}

// defineKind gives a generated kind its shapes and text.
func (p *parser) defineKind(k *scriptKind) {
	statements := p.classes
	if k.category == model.Function {
		statements = p.functions
	}
	first, ok := statements[k.symbol]
	if !ok {
		p.failf(0, "%s is not declared, although the script beside this file defines it", k.symbol)
		return
	}
	p.describe(k.kind, first)
	if k.category == model.Function {
		p.defineCall(k.kind, p.keyword(first)+2)
		return
	}
	p.defineResource(k, seek(p.File, first, len(p.Tokens)-1, "{"))
	apply(k.inputs, k.kind.Input)
	for _, name := range k.secretOutputs {
		if f := pulumi.Field(k.kind.Output, name); f != nil {
			f.Flags |= model.Secret
		}
	}
	for _, token := range k.aliases {
		if name, ok := pulumi.KindName(token); ok {
			k.kind.Aliases = append(k.kind.Aliases, name)
		}
	}
}

func (p *parser) describe(k *model.Kind, first int) {
	k.Doc, k.Deprecated = p.doc(first)
	k.Location = p.location(first)
}

func (p *parser) defineResource(k *scriptKind, block int) {
	k.kind.Output = &model.Type{Shape: model.Object, Location: k.kind.Location}
	methods := map[string]*scriptKind{}
	for _, m := range k.methods {
		methods[m.symbol] = m
	}
	for i, end := block+1, closer(p.File, block); i < end && p.err == nil; i = p.nextMember(i, end) {
		switch {
		case p.skipReadonly(i) > i:
			f, _ := p.property(i, ";")
			f.Flags &^= model.Plain
			k.kind.Output.Fields = append(k.kind.Output.Fields, f)
		case p.Follows(i, "constructor", "(") && k.kind.Input == nil:
			k.kind.Input = p.arguments(seek(p.File, i+2, closer(p.File, i+1), ",") + 1)
		case p.Is(i+1, "("):
			if m := methods[string(p.Text(i))]; m != nil {
				delete(methods, m.symbol)
				m.kind.Symbol = k.kind.Symbol + "." + m.symbol
				p.describe(m.kind, i)
				p.defineCall(m.kind, i+1)
				// A method that returns its result's one field still declares the whole.
				if first, ok := p.interfaces[k.symbol+"."+pulumi.TypeName("", m.symbol).Name+"Result"]; ok {
					m.kind.Output, _ = p.object(first, model.Output)
				}
			}
		}
	}
	if k.kind.Input == nil {
		p.failf(block, "the constructor of %s names no interface of arguments in this file", k.symbol)
	}
	if len(methods) > 0 {
		p.failf(block, "a method of %s is not declared, although the script beside this file defines it", k.symbol)
	}
}

// nextMember returns the token after the member of a class that starts at i.
func (p *parser) nextMember(i, end int) int {
	name := i
	for p.At(name).Kind == jsscan.Name && p.At(name+1).Kind == jsscan.Name {
		name++ // A modifier.
	}
	if p.Is(name+1, "(") {
		return afterFunction(p.File, name+1)
	}
	return seek(p.File, i, end, ";") + 1
}

// arguments reads the interface that is the type of the parameter "args" at i. It returns nil for any other parameter.
func (p *parser) arguments(i int) *model.Type {
	if !p.Is(i, "args") {
		return nil
	}
	if p.Is(i+1, "?") {
		i++
	}
	return p.local(p.union(p.expect(i+1, ":"), 0).t, model.Input)
}

// local reads the interface of this file that a type names. It returns nil for any other type.
func (p *parser) local(t *model.Type, side model.Side) *model.Type {
	first, ok := p.interfaces[t.Symbol]
	if !ok {
		return nil
	}
	t, _ = p.object(first, side)
	return t
}

// defineCall reads the signature of a function or method, from its opening parenthesis.
func (p *parser) defineCall(k *model.Kind, open int) {
	end := closer(p.File, open)
	var positional []string
	if k.Input = p.arguments(p.expect(open, "(")); k.Input == nil {
		k.Input = &model.Type{Shape: model.Object, Location: k.Location}
		for i := open + 1; i < end && !p.Is(i, "opts") && p.err == nil; {
			var f *model.Field
			f, i = p.property(i, ",")
			k.Input.Fields, positional = append(k.Input.Fields, f), append(positional, f.Name)
		}
	}
	result := p.expect(end+1, ":")
	if k.Category == model.Function {
		direct := p.Is(result, "Promise")
		if k.Attributes = pulumi.CallForms(direct, positional); !direct {
			k.Symbol = strings.TrimSuffix(k.Symbol, "Output")
		}
	}
	if e := p.union(result, 0); !p.returnsNothing(e) {
		if k.Output = p.local(e.t, model.Output); k.Output == nil {
			k.Output = e.t
		}
	}
}

func (p *parser) returnsNothing(result expression) bool {
	last := result.next - 1
	if p.At(last).Kind == jsscan.Punct {
		last--
	}
	return p.Is(last, "void")
}
