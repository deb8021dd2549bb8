// Package typescript reduces a TypeScript or JavaScript source file to the shared syntax tree. It accepts somewhat more
// than the grammar of either: finding every syntax error is left to the compiler.
package typescript

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

func parse(name string, source []byte) (*syntax.Node, error) {
	dialect := jsscan.JSX
	if slices.Contains([]string{".ts", ".mts", ".cts"}, strings.ToLower(path.Ext(name))) {
		dialect = jsscan.TypeScript
	}
	p := &parser{source: string(source), file: scanners.Get().(*jsscan.File)}
	defer scanners.Put(p.file)
	if scanErr, ok := errors.AsType[*jsscan.Error](p.file.Scan(source, dialect)); ok {
		return nil, &syntax.Error{Line: scanErr.Line, Err: scanErr.Err}
	}
	body := p.statements(syntax.Seq)
	if !p.is(jsscan.EOF) {
		p.unexpected()
	}
	if p.err != nil {
		return nil, p.err
	}
	return body, nil
}

var scanners = sync.Pool{New: func() any { return new(jsscan.File) }}

// parser stops at its first error by moving to the last token, which is EOF, so that every loop ends.
type parser struct {
	file   *jsscan.File
	source string
	pos    int
	depth  int64
	// branch is the token that starts the first branch of the nearest conditional.
	branch int
	// exported is the Object of what the enclosing namespace exports, which is no export of the file, or nil.
	exported *syntax.Node
	// ambient says that what is being declared is defined elsewhere.
	ambient bool
	trying  bool
	err     error
}

// text returns the source of the token n ahead. That of a string has its quotes, so it equals no keyword.
func (p *parser) text(n int) string {
	t := p.file.At(p.pos + n)
	return p.source[t.Start:t.End]
}

func (p *parser) kind(n int) jsscan.Kind { return p.file.At(p.pos + n).Kind }

func (p *parser) is(kind jsscan.Kind) bool { return p.kind(0) == kind }

func (p *parser) at(text string) bool { return p.text(0) == text }

// here returns the place of the next token.
func (p *parser) here() syntax.Pos {
	t := p.file.At(p.pos)
	return syntax.Pos{Line: t.Line, Span: textenc.Span{Start: t.Start, End: t.End}}
}

// since returns the bytes from a place to the end of the last token that was read.
func (p *parser) since(start syntax.Pos) textenc.Span {
	return textenc.Span{Start: start.Start, End: max(start.Start, p.file.At(max(p.pos-1, 0)).End)}
}

// spanning gives a node the bytes that were read since a place.
func (p *parser) spanning(start syntax.Pos, n *syntax.Node) *syntax.Node {
	n.Span = p.since(start)
	return n
}

// startsLine reports whether a line break stands before the token n ahead.
func (p *parser) startsLine(n int) bool { return p.file.At(p.pos + n).Newline }

func (p *parser) next() string {
	text := p.text(0)
	if !p.is(jsscan.EOF) {
		p.pos++
	}
	return text
}

func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.pos++
	return true
}

// acceptBefore accepts a word that is a keyword only before a name on the same line.
func (p *parser) acceptBefore(word string) bool {
	return p.kind(1) == jsscan.Name && !p.startsLine(1) && p.accept(word)
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected()
	}
}

// until reports whether there is more to read before the given token.
func (p *parser) until(text string) bool { return !p.at(text) && !p.is(jsscan.EOF) }

func (p *parser) name() *syntax.Node {
	if !p.is(jsscan.Name) {
		p.unexpected()
	}
	return syntax.Named(syntax.Name, p.here(), p.next())
}

// word reads a name or a string.
func (p *parser) word() string {
	if !p.is(jsscan.String) {
		return p.name().Text
	}
	p.pos++
	return p.file.Unquote(p.pos - 1)
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = &syntax.Error{Line: int(p.here().Line), Err: err}
	}
	p.pos = len(p.file.Tokens) - 1
}

func (p *parser) unexpected() {
	if p.is(jsscan.EOF) {
		p.fail(errors.New("unexpected end of file"))
	} else {
		p.fail(fmt.Errorf("unexpected %.40q", p.text(0)))
	}
}

// try reads ahead, and goes back unless that succeeds. It is for types only, which hold no expressions, so that no
// attempt is made within another.
func (p *parser) try(read func() bool) bool {
	if p.err != nil {
		return false
	}
	start := p.pos
	p.trying = true
	defer func() { p.trying = false }()
	if read() && p.err == nil {
		return true
	}
	p.pos, p.err = start, nil
	return false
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
