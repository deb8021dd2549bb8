// Package inertjson encodes JSON that is safe to print in a terminal or a CI log.
package inertjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/internal/plaintext"
)

// Encode returns indented JSON in which no string can act as a terminal escape or a command to a CI runner.
func Encode(v any) ([]byte, error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	err := enc.Encode(v)
	return defuse(b.Bytes()), err
}

// defuse escapes what encoding/json lets through. The decoded strings stay exactly as they were.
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
