// Package python reduces a Python source file to the shared syntax tree. It accepts the grammar up to Python 3.14, and
// somewhat more: finding every syntax error is left to Python.
package python

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

func parse(_ string, source []byte) (*syntax.Node, error) {
	buffer := tokenBuffers.Get().(*[]token)
	defer tokenBuffers.Put(buffer)
	p, err := newParser(source, syntax.Pos{}, *buffer)
	if err != nil {
		return nil, err
	}
	*buffer = p.tokens[:0]
	body := p.block(0)
	if p.peek().kind != pyscan.EOF {
		p.unexpected()
	}
	if p.err != nil {
		return nil, p.err
	}
	return body, nil
}

var tokenBuffers = sync.Pool{New: func() any { return new([]token) }}

type token struct {
	syntax.Pos
	kind   pyscan.Kind
	indent int32
	text   string
	// fields are the tokens of each expression in an f-string.
	fields *[][]token
}

// parser stops at its first error by moving to the last token, which is EOF, so that every loop ends.
type parser struct {
	tokens []token
	pos    int
	depth  int64
	// inClass says that the statements being read are those of a class body.
	inClass bool
	err     error
}

// newParser scans a source into a buffer. If the source is the text of a string, all its tokens stand at quoted.
func newParser(source []byte, quoted syntax.Pos, buffer []token) (*parser, error) {
	var s pyscan.Scanner
	s.Reset(source)
	t := tokenizer{source: string(source), scanner: &s, quoted: quoted}
	tokens := t.all(&s, buffer)
	if scanErr, ok := errors.AsType[*pyscan.Error](s.Err()); ok {
		return nil, &syntax.Error{Line: scanErr.Line, Err: scanErr.Err}
	}
	for _, t := range tokens {
		// The scanner takes all that is not ASCII for letters. A pasted no-break space would then hide an import.
		if t.kind == pyscan.Name && strings.ContainsFunc(t.text, unicode.IsSpace) {
			return nil, &syntax.Error{Line: int(t.Line), Err: fmt.Errorf("%+q holds a space that Python does not allow", t.text)}
		}
	}
	return &parser{tokens: tokens}, nil
}

type tokenizer struct {
	source  string
	scanner *pyscan.Scanner
	quoted  syntax.Pos
}

func (z *tokenizer) all(s *pyscan.Scanner, tokens []token) []token {
	for {
		next := s.Next()
		t := token{kind: next.Kind, text: z.source[next.Start:next.End], Pos: z.quoted, indent: int32(s.Indent())}
		if t.Line == 0 {
			t.Line, t.Start, t.End = int32(z.scanner.Line(next.Start)), int32(next.Start), int32(next.End)
		}
		if t.kind == pyscan.FString {
			t.fields = new([][]token)
			for field := range s.Fields(next) {
				*t.fields = append(*t.fields, z.all(field, nil))
			}
		}
		if tokens = append(tokens, t); t.kind == pyscan.EOF {
			return tokens
		}
	}
}

func (p *parser) peek() *token { return &p.tokens[p.pos] }

func (p *parser) ahead(n int) *token { return &p.tokens[min(p.pos+n, len(p.tokens)-1)] }

// here returns the place of the next token.
func (p *parser) here() syntax.Pos { return p.peek().Pos }

// since returns the bytes from a place to the end of the last token that was read.
func (p *parser) since(start syntax.Pos) textenc.Span {
	return textenc.Span{Start: start.Start, End: max(start.Start, p.tokens[max(p.pos-1, 0)].End)}
}

// spanning gives a node the bytes that were read since a place.
func (p *parser) spanning(start syntax.Pos, n *syntax.Node) *syntax.Node {
	n.Span = p.since(start)
	return n
}

func (p *parser) next() *token {
	t := p.peek()
	if t.kind != pyscan.EOF {
		p.pos++
	}
	return t
}

// at reports whether the next token is this keyword or operator. The text of a string has its quotes, so it is neither.
func (p *parser) at(text string) bool { return p.peek().text == text }

func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.pos++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected()
	}
}

// until reports whether there is more to read before the given token.
func (p *parser) until(text string) bool { return !p.at(text) && p.peek().kind != pyscan.EOF }

func (p *parser) atEndOfLine() bool {
	return p.peek().kind == pyscan.Newline || p.peek().kind == pyscan.EOF
}

func (p *parser) name() *syntax.Node {
	if p.peek().kind != pyscan.Name {
		p.unexpected()
	}
	t := p.next()
	return syntax.Named(syntax.Name, t.Pos, t.text)
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = &syntax.Error{Line: int(p.here().Line), Err: err}
	}
	p.pos = len(p.tokens) - 1
}

func (p *parser) unexpected() {
	if p.atEndOfLine() {
		p.fail(errors.New("unexpected end of line"))
	} else {
		p.fail(fmt.Errorf("unexpected %.40q", p.peek().text))
	}
}

// enter counts one level of the tree, and returns the depth for leave to go back to.
func (p *parser) enter() int64 {
	p.depth++
	if err := limit.Nesting.Check(p.depth); err != nil {
		p.fail(err)
	}
	return p.depth - 1
}

func (p *parser) leave(depth int64) { p.depth = depth }
