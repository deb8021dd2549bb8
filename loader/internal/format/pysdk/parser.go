package pysdk

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/model"
)

// parser reads one file after another, and keeps what they can share. It is used by one goroutine at a time.
//
// At the start of a statement tok is its first token. No method but nextLine and skipBlock passes a Newline, and after
// an error every token is EOF, so that all loops end without checking for one.
type parser struct {
	s   pyscan.Scanner
	src []byte
	tok pyscan.Token
	m   *module
	// prefix is the dotted path of the module's folder, ready for a name to be added.
	prefix string

	// texts and docs let repeated strings share their memory: an SDK says most things four times or more.
	texts, docs memo[struct{}]
	annotations annotationReader
	// decoded holds the value of the last literal that had escapes, and fields those of the classes being read.
	decoded []byte
	fields  []*model.Field
}

// parserPool is a free list. Unlike a sync.Pool it keeps the parsers' tables through a garbage collection.
type parserPool struct {
	mu   sync.Mutex
	idle []*parser
}

func (pool *parserPool) get() *parser {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if n := len(pool.idle) - 1; n >= 0 {
		p := pool.idle[n]
		pool.idle = pool.idle[:n]
		return p
	}
	return new(parser)
}

func (pool *parserPool) put(p *parser) {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	pool.idle = append(pool.idle, p)
}

func (p *parser) start(m *module, src []byte) {
	p.m, p.src, p.prefix, p.fields = m, src, "", p.fields[:0]
	if m.folder != "" {
		p.prefix = strings.ReplaceAll(m.folder, "/", ".") + "."
	}
	p.s.Reset(src)
	p.tok = p.s.Next()
}

func (p *parser) fail(cause string) { p.failAt(p.tok.Start, errors.New(cause)) }

func (p *parser) failAt(offset int, err error) {
	p.s.Fail(offset, err)
	p.tok = p.s.Next()
}

func (p *parser) atLineEnd() bool { return p.tok.Kind <= pyscan.Newline }

func (p *parser) next() {
	if !p.atLineEnd() {
		p.tok = p.s.Next()
	}
}

func (p *parser) nextLine() {
	p.s.SkipLine()
	p.tok = p.s.Next()
}

// skipBlock moves to the next statement that is indented by no more than indent.
func (p *parser) skipBlock(indent int) {
	p.s.SkipBlock(indent)
	p.tok = p.s.Next()
}

// leave passes what is left of the block under a header at indent, from the start of a statement.
func (p *parser) leave(indent int) {
	if p.within(indent) {
		p.skipBlock(indent)
	}
}

// within reports whether the statement belongs to the block under a header at indent.
func (p *parser) within(indent int) bool { return p.s.Indent() > indent && p.tok.Kind != pyscan.EOF }

// skipValue passes one token, or a pair of brackets with all that they hold.
func (p *parser) skipValue() {
	if k := p.tok.Kind; k == '(' || k == '[' || k == '{' {
		p.s.SkipTo(p.s.Depth() - 1)
	}
	p.next()
}

func (p *parser) accept(kind pyscan.Kind) bool {
	if p.tok.Kind != kind {
		return false
	}
	p.next()
	return true
}

// word returns the text of the token, which is valid until the file is left.
func (p *parser) word() []byte { return p.src[p.tok.Start:p.tok.End] }

func (p *parser) acceptWord(word string) bool {
	if string(p.word()) != word {
		return false
	}
	p.next()
	return true
}

// name passes a name and returns it, or returns nil.
func (p *parser) name() []byte {
	if p.tok.Kind != pyscan.Name {
		return nil
	}
	name := p.word()
	p.next()
	return name
}

// lastName passes a dotted name and returns its last part: generators differ in how they qualify what they import.
func (p *parser) lastName() []byte {
	name := p.name()
	for name != nil && p.accept('.') {
		name = p.name()
	}
	return name
}

// text passes a string and returns its value, which is valid until the next call.
func (p *parser) text() (value []byte, ok bool) {
	if p.tok.Kind != pyscan.String {
		return nil, false
	}
	literal := p.word()
	value, verbatim := pyscan.Body(literal)
	if p.next(); verbatim && p.tok.Kind != pyscan.String {
		return value, true
	}
	p.decoded = pyscan.AppendString(p.decoded[:0], literal)
	for ; p.tok.Kind == pyscan.String; p.next() {
		p.decoded = pyscan.AppendString(p.decoded, p.word())
	}
	return p.decoded, true
}

// keep returns a lasting copy of text from the file. Repeated texts share their memory.
func (p *parser) keep(text []byte) string {
	slot, found := p.texts.slot(text)
	if !found {
		slot.text = p.own("", text)
	}
	return slot.text
}

// own returns a lasting copy of text from the file, after a prefix. For a name that is cheaper than to look it up.
func (p *parser) own(prefix string, text []byte) string {
	if !utf8.Valid(text) {
		p.fail("the text is not valid UTF-8")
	}
	return prefix + string(text)
}

// strings returns the strings on the rest of the line, as long as depth brackets are open.
func (p *parser) strings(depth int) []string {
	var list []string
	for !p.atLineEnd() && p.s.Depth() >= depth {
		if text, ok := p.text(); ok {
			list = append(list, p.keep(text))
		} else {
			p.next()
		}
	}
	return list
}

// literal passes a string, number or boolean. It returns the empty Value for anything else.
func (p *parser) literal() model.Value {
	if text, ok := p.text(); ok {
		return model.StringValue(p.keep(text))
	}
	sign := ""
	if p.accept('-') {
		sign = "-"
	}
	var value model.Value
	switch word := p.word(); {
	case p.tok.Kind == pyscan.Number:
		value, _ = model.NumberValue(sign + strings.ReplaceAll(string(word), "_", ""))
	case string(word) == "True", string(word) == "False":
		value = model.BoolValue(word[0] == 'T')
	}
	if value != "" {
		p.next()
	}
	return value
}

func (p *parser) location() model.Location {
	return model.Location{File: p.m.display, Line: p.s.Line(p.tok.Start)}
}
