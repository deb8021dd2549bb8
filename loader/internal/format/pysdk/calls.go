package pysdk

import (
	"bytes"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// calls looks through a statement for the calls and keywords that hold facts. It reports whether it found the call that
// ends the work of a function, after which only its result is unpacked.
func (p *parser) calls(b *body) (invoked bool) {
	for !p.atLineEnd() {
		name := p.lastName()
		if name == nil {
			p.next()
			continue
		}
		switch string(name) {
		case "set":
			if p.accept('(') && p.acceptWord("__self__") && p.accept(',') {
				p.assigned(b)
			}
		case "_setter":
			if p.accept('(') {
				p.assigned(b)
			}
		case "get_resource_args_opts":
			if p.accept('(') {
				b.class = p.lastName()
			}
		case "type_":
			if p.accept('=') {
				alias, _ := p.text()
				b.aliases = append(b.aliases, p.keep(alias))
			}
		case "additional_secret_outputs":
			b.secrets = append(b.secrets, p.keywordList()...)
		case "replace_on_changes":
			b.replaces = append(b.replaces, p.keywordList()...)
		case "super":
			p.superCall(b)
		case "warn":
			if _, message, ok := strings.Cut(p.deprecation().Message, " is deprecated:"); ok {
				b.deprecated = &model.Deprecation{Message: strings.TrimSpace(message)}
			}
		case "invoke", "invoke_output", "invoke_single", "invoke_output_single", "call", "call_plain":
			return p.invocation(b, bytes.HasSuffix(name, []byte("_single")))
		}
	}
	return false
}

// keywordList reads the value of a keyword argument that is a list of strings.
func (p *parser) keywordList() []string {
	if !p.accept('=') || p.tok.Kind != '[' {
		return nil
	}
	return p.strings(p.s.Depth())
}

// superCall reads the token that a resource passes to its base class, unless that is computed.
func (p *parser) superCall(b *body) {
	p.skipValue()
	if !p.accept('.') || !p.acceptWord("__init__") || !p.accept('(') {
		return
	}
	b.registers = true
	if token, ok := p.text(); ok && (p.tok.Kind == ',' || p.tok.Kind == ')') {
		b.token = p.own("", token)
	}
}

// invocation reads a call of the provider. Hand-written code makes them too, but never with __args__.
func (p *parser) invocation(b *body, single bool) bool {
	if !p.accept('(') {
		return false
	}
	token, ok := p.text()
	if !ok || !p.accept(',') || !p.acceptWord("__args__") {
		return false
	}
	b.token, b.single = p.own("", token), single
	for !p.atLineEnd() {
		switch {
		case p.acceptWord("typ") && p.accept('='):
			b.class, b.single = p.lastName(), false
		case p.accept(')') && p.accept('.') && p.acceptWord("res"):
			b.single = true
		default:
			p.next()
		}
	}
	return true
}
