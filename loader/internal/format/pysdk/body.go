package pysdk

import (
	"bytes"
	"cmp"

	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/model"
)

// body is what the statements of a constructor or function say.
type body struct {
	// fields is keyed by Python's names, and holds only the fields of which something is said.
	fields map[string]*fieldFacts

	// token is that of the resource being registered, or of the function being called.
	token string
	// registers says that a resource calls its base class, be it with a token that is computed.
	registers bool
	// class is a resource's Args class, or a function's result.
	class []byte

	aliases, secrets, replaces []string

	// arguments are what a function sends.
	arguments []argument
	// single says that a function returns its result's one value, and deprecated that it warns when called.
	single     bool
	deprecated *model.Deprecation
}

type fieldFacts struct {
	extra      model.FieldExtra
	flags      model.Flags
	deprecated *model.Deprecation
}

type argument struct{ wireName, symbol string }

func (b *body) field(name []byte) *fieldFacts {
	if b.fields == nil {
		b.fields = map[string]*fieldFacts{}
	}
	key := propertyName(string(name))
	if b.fields[key] == nil {
		b.fields[key] = &fieldFacts{}
	}
	return b.fields[key]
}

// propertyName undoes the underscore that keeps a resource's keywords apart from its own two parameters.
func propertyName(name string) string {
	if name == "resource_name_" || name == "opts_" {
		return name[:len(name)-1]
	}
	return name
}

// apply adds the facts to the fields of an object.
func (p *parser) apply(b *body, t *model.Type) {
	if len(b.fields) == 0 {
		return
	}
	for _, f := range t.Fields {
		facts := b.fields[cmp.Or(f.Symbol, f.Name)]
		if facts == nil {
			continue
		}
		f.Flags |= facts.flags
		if e := &facts.extra; f.Extra == nil && (e.Default != "" || e.DefaultEnv != nil || e.Const != "") {
			f.Extra = e
		}
		if f.Deprecated == nil && facts.deprecated != nil {
			f.Deprecated = facts.deprecated
			p.m.traits |= constructorDeprecations
		}
	}
}

// guard is the test "if name is None" or "if name is not None" that the current statement stands under.
type guard struct {
	name   []byte
	absent bool
	indent int
}

// body reads the rest of the block under a header at indent. Nested blocks count as its own.
func (p *parser) body(indent int, b *body) {
	var g guard
	for ; p.within(indent); p.nextLine() {
		if p.s.Indent() <= g.indent {
			g = guard{}
		}
		switch word := p.word(); {
		case g.absent && bytes.Equal(word, g.name):
			if p.next(); p.accept('=') {
				p.defaultValue(&b.field(g.name).extra)
			}
		case string(word) == "pulumi" && isPlainStore(p.s.Rest()):
		case string(word) == "if":
			g = p.guard()
		case string(word) == "raise":
			if g.absent && p.raisesMissingInput() {
				b.field(g.name).flags |= model.Required
			}
		case string(word) == "warnings":
			if g.name != nil && !g.absent {
				b.field(g.name).deprecated = p.warning()
			}
		case string(word) == "__props__":
			p.property(b)
		case string(word) == "__args__":
			p.argument(b)
		default:
			if p.calls(b) {
				p.skipBlock(indent)
				return
			}
		}
	}
}

// isPlainStore recognizes the commonest statement, pulumi.set(__self__, "x", x), by what follows its first token. It
// says nothing, and is skipped much faster than it is read.
func isPlainStore(rest []byte) bool {
	rest, ok := bytes.CutPrefix(rest, []byte(`.set(__self__, "`))
	if !ok {
		return false
	}
	name, rest, _ := bytes.Cut(rest, []byte(`"`))
	return len(rest) > len(name)+2 && string(rest[:2]) == ", " && bytes.HasPrefix(rest[2:], name) && rest[2+len(name)] == ')'
}

func (p *parser) guard() guard {
	g := guard{indent: p.s.Indent()}
	p.next()
	name := p.name()
	if !p.acceptWord("is") {
		return guard{}
	}
	if g.absent = !p.acceptWord("not"); string(p.word()) == "None" {
		g.name = name
	}
	g.absent = g.absent && g.name != nil
	return g
}

// raisesMissingInput reports whether a raise statement is the one by which resources demanded an input before April 2021.
func (p *parser) raisesMissingInput() bool {
	if !p.acceptWord("raise") || !p.acceptWord("TypeError") || !p.accept('(') {
		return false
	}
	message, _ := p.text()
	return p.m.traits.has(signatureInputs) && bytes.HasPrefix(message, []byte("Missing required property"))
}

// defaultValue reads a literal, a look-up of environment variables, or both joined by "or".
func (p *parser) defaultValue(extra *model.FieldExtra) {
	var (
		start = p.tok.Start
		value model.Value
		env   []string
	)
	for !p.atLineEnd() {
		if p.accept('(') || p.accept(')') || p.acceptWord("or") {
			continue
		}
		if value == "" {
			if value = p.literal(); value != "" {
				continue
			}
		}
		callee := p.lastName()
		switch {
		case bytes.HasPrefix(callee, []byte("get_env")) && p.tok.Kind == '(':
			env = append(env, p.strings(p.s.Depth())...)
		case string(callee) == "kwargs", string(callee) == "None":
			return // The same argument under its wire name, or no default.
		default:
			// Generators paste a default without escaping it. What comes out is compared as text.
			for !p.atLineEnd() {
				p.next()
			}
			value = model.StringValue(p.keep(bytes.TrimSpace(p.src[start:p.tok.Start])))
		}
	}
	extra.Default, extra.DefaultEnv = value, env
}

// property reads an assignment to __props__['name'] or __props__.__dict__["name"].
func (p *parser) property(b *body) {
	if p.lastName(); p.accept('[') {
		p.assigned(b)
	}
}

// assigned reads a field's quoted name, and then the expression that it is set to.
func (p *parser) assigned(b *body) {
	if p.tok.Kind != pyscan.String {
		return
	}
	name, _ := pyscan.Body(p.word())
	for p.next(); !p.atLineEnd(); {
		if value := p.literal(); value != "" {
			b.field(name).extra.Const = value
		} else if !p.accept('.') {
			p.next()
		} else if p.acceptWord("secret") {
			b.field(name).flags |= model.Secret
		}
	}
}

// argument reads an assignment to __args__['wireName'].
func (p *parser) argument(b *body) {
	if p.next(); !p.accept('[') {
		return
	}
	text, _ := p.text()
	if wireName := p.keep(text); wireName != "__self__" && p.accept(']') && p.accept('=') {
		b.arguments = append(b.arguments, argument{wireName, p.keep(p.name())})
	}
}
