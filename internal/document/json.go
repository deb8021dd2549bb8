package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// jsonReader builds nodes from tokens. Strings without escapes are slices of the file's text.
type jsonReader struct {
	dec  *jsontext.Decoder
	text string
	// file is nil unless nodes get their places.
	file *textenc.File
	// line is the line at offset counted.
	line, counted int
	// open holds the children read so far of every open container, so that each gets a slice of its exact size.
	open    []Node
	scratch []byte
	values  int64
}

// parseJSON reads a stream of values. The text is a copy of data.
func parseJSON(data []byte, text string, file *textenc.File) ([]*Node, *Error) {
	// The decoder reads a bytes.Buffer in place. Duplicates are left to indexMembers, which knows both lines, and the
	// second option lets half of a surrogate pair through in an escape, as other readers do.
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	r := jsonReader{dec: dec, text: text, file: file, line: 1}
	var docs []*Node
	for strings.TrimLeft(text[dec.InputOffset():], " \t\r\n") != "" {
		doc, err := r.value(1)
		if err != nil {
			return nil, err
		}
		if doc.Kind != Null {
			docs = append(docs, &doc)
		}
	}
	return docs, nil
}

// value reads the next value. Nodes are returned and not filled in, which keeps them off the heap.
func (r *jsonReader) value(depth int) (Node, *Error) {
	if r.values++; r.values > limit.Values.Max {
		return Node{}, tooManyValues(int(r.currentLine()))
	}
	kind := r.dec.PeekKind()
	before := r.dec.InputOffset()
	if kind == '{' || kind == '[' {
		n, err := r.container(kind, depth)
		if r.file != nil && err == nil {
			n.setPlace(r.placeSince(before))
		}
		return n, err
	}
	text, err := r.scalar()
	n := Node{Line: r.currentLine()}
	switch kind {
	case '"':
		n.Kind, n.text = String, text
	case '0':
		n.Kind, n.text = Number, text
	case 't', 'f':
		n.Kind, n.text = Bool, text
	}
	if r.file != nil && err == nil {
		n.setPlace(r.placeSince(before))
	}
	return n, err
}

// placeSince returns the place of the key or value that was just read, given the decoder's offset before it.
func (r *jsonReader) placeSince(before int64) Place {
	end := int(r.dec.InputOffset())
	written := strings.TrimLeft(r.text[before:end], " \t\r\n,:")
	p := Place{Value: r.file.OnDisk(textenc.SpanOf(end-len(written), end))}
	switch written[0] {
	case '"':
		p.Style = DoubleQuoted
	case '{', '[':
		p.Style = Flow
	}
	return p
}

func (r *jsonReader) container(kind jsontext.Kind, depth int) (Node, *Error) {
	if _, err := r.dec.ReadToken(); err != nil {
		return Node{}, r.syntaxError(err)
	}
	n := Node{Kind: Array, Line: r.currentLine()}
	if err := limit.Nesting.Check(int64(depth)); err != nil {
		return n, &Error{Line: int(n.Line), Err: err}
	}
	start := len(r.open)
	for next := r.dec.PeekKind(); next != '}' && next != ']'; next = r.dec.PeekKind() {
		child, err := r.child(kind, depth+1)
		if err != nil {
			return n, err
		}
		r.open = append(r.open, child)
	}
	if _, err := r.dec.ReadToken(); err != nil {
		return n, r.syntaxError(err)
	}
	n.children, r.open = slices.Clone(r.open[start:]), r.open[:start]
	if kind == '[' {
		return n, nil
	}
	n.Kind = Object
	err := indexMembers(&n)
	return n, err
}

// child reads an item of an array, or a member of an object.
func (r *jsonReader) child(parent jsontext.Kind, depth int) (Node, *Error) {
	if parent == '[' {
		return r.value(depth)
	}
	before := r.dec.InputOffset()
	key, err := r.scalar()
	if err != nil {
		return Node{}, err
	}
	line := r.currentLine()
	var keyPlace Place
	if r.file != nil {
		keyPlace = r.placeSince(before)
	}
	n, err := r.value(depth)
	n.key, n.Line = key, line
	if r.file != nil && err == nil {
		n.setKeyPlace(keyPlace)
	}
	return n, err
}

// scalar returns the text of the next value, without the quotes and escapes of a string.
func (r *jsonReader) scalar() (string, *Error) {
	raw, err := r.dec.ReadValue()
	if err != nil {
		return "", r.syntaxError(err)
	}
	end := int(r.dec.InputOffset())
	text := r.text[end-len(raw) : end]
	switch {
	case text[0] != '"':
		return text, nil
	case strings.IndexByte(text, '\\') < 0:
		return text[1 : len(text)-1], nil
	}
	// The decoder has checked the string. What is left to complain of is a lone surrogate, which becomes U+FFFD.
	r.scratch, _ = jsontext.AppendUnquote(r.scratch[:0], raw)
	return string(r.scratch), nil
}

func (r *jsonReader) currentLine() int32 {
	offset := int(r.dec.InputOffset())
	r.line += strings.Count(r.text[r.counted:offset], "\n")
	r.counted = offset
	return int32(r.line)
}

func (r *jsonReader) syntaxError(err error) *Error {
	offset := len(r.text)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = min(int(syntax.ByteOffset), offset), syntax.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err = errors.New("the file ends early")
	}
	return &Error{Line: lineAt(r.text, offset), Err: fmt.Errorf("invalid JSON: %w", err)}
}
