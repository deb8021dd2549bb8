// Package inertjson encodes JSON that is safe to print in a terminal or a CI log.
package inertjson

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/schemadiff/schemadiff/internal/plaintext"
)

// Write writes indented JSON in which no string can act as a terminal escape or a command to a CI runner. It holds only
// a few lines in memory at a time. Struct tags mean what they do to encoding/json.
func Write(w io.Writer, v any) error {
	lines := &lineWriter{to: w}
	if err := json.MarshalWrite(lines, v, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  ")); err != nil {
		return cmp.Or(lines.err, err)
	}
	_, err := w.Write(defuse(append(lines.held, '\n')))
	return err
}

// Encode returns what [Write] writes.
func Encode(v any) ([]byte, error) {
	var b bytes.Buffer
	err := Write(&b, v)
	return b.Bytes(), err
}

// lineWriter defuses whole lines, so that nothing escapes by lying across two writes.
type lineWriter struct {
	to   io.Writer
	held []byte
	err  error
}

func (l *lineWriter) Write(p []byte) (int, error) {
	const enough = 64 << 10
	l.held = append(l.held, p...)
	if last := bytes.LastIndexByte(p, '\n'); last >= 0 && len(l.held) >= enough {
		rest := p[last+1:]
		_, l.err = l.to.Write(defuse(l.held[:len(l.held)-len(rest)]))
		l.held = append(l.held[:0], rest...)
	}
	return len(p), l.err
}

// defuse escapes what the encoder lets through. The decoded strings stay exactly as they were.
func defuse(out []byte) []byte {
	out = plaintext.DefuseInline(out, `\u005b`)
	var safe []byte
	done := 0
	for i := 0; i < len(out); i++ {
		if out[i] <= '~' {
			continue
		}
		r, size := utf8.DecodeRune(out[i:])
		if plaintext.Hidden(r) {
			safe, done = fmt.Appendf(append(safe, out[done:i]...), `\u%04x`, r), i+size
		}
		i += size - 1
	}
	if safe == nil {
		return out
	}
	return append(safe, out[done:]...)
}
