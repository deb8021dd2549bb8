// Package textenc turns a text file into UTF-8, and tells where a piece of that text lies in the file on disk.
package textenc

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file. A byte-order mark says that it is UTF-8 or UTF-16, and a file without one is
// taken for UTF-8. Whether stray bytes that are not UTF-8 matter is for the caller to say.
func Decode(data []byte) ([]byte, error) { return DecodeInto(nil, data) }

// DecodeInto is [Decode] for a caller that reads many files. The text is written over buf if it fits.
func DecodeInto(buf, data []byte) ([]byte, error) {
	text, _, err := transform.Append(unicode.BOMOverride(transform.Nop), buf[:0], data)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("the text holds a NUL byte: save it as UTF-8")
	}
	return text, nil
}
