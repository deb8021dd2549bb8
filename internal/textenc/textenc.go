// Package textenc turns a text file into UTF-8, and tells where a piece of that text lies in the file on disk.
package textenc

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file. A byte-order mark says that it is UTF-8 or UTF-16, and a file without one is
// taken for UTF-8. Whether stray bytes that are not UTF-8 matter is for the caller to say. The text may share the
// memory of data.
func Decode(data []byte) ([]byte, error) {
	text := data
	// No mark starts with an ASCII byte. Such a file is its own text, and a large spec need not be copied.
	if len(data) > 0 && data[0] >= utf8.RuneSelf {
		var err error
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("the text holds a NUL byte: save it as UTF-8")
	}
	return text, nil
}
