// Package edit changes pieces of text files and keeps every other byte. It shows the result as a patch, or writes it.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Edit puts Text in the place of the bytes from Start up to End of a file's decoded text.
type Edit struct {
	Start, End int
	Text       string
}

// Insert returns the edit that adds text at an offset.
func Insert(at int, text string) Edit { return Edit{Start: at, End: at, Text: text} }

// Delete returns the edit that removes the text between two offsets.
func Delete(start, end int) Edit { return Edit{Start: start, End: end} }

// Apply returns a text with some edits. It reports false if two of them overlap. Edits that are equal are made once,
// and insertions at one offset in their order.
func Apply(text string, edits []Edit) (string, bool) {
	made := map[Edit]bool{}
	var out strings.Builder
	at := 0
	for _, e := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }) {
		if made[e] {
			continue
		}
		if e.Start < at {
			return "", false
		}
		out.WriteString(text[at:e.Start])
		out.WriteString(e.Text)
		at, made[e] = e.End, true
	}
	return out.String() + text[at:], true
}

// File is the content of a text file, in whatever encoding it was saved.
type File struct {
	// Data is the bytes on disk, and Text what they decode to.
	Data []byte
	Text string

	encoding *textenc.File
}

// NewFile decodes the bytes of a file.
func NewFile(data []byte) (*File, error) {
	f, err := textenc.NewFile(data)
	if err != nil {
		return nil, err
	}
	return &File{Data: data, Text: string(f.Text), encoding: f}, nil
}

// With returns the file with another text, in the same encoding and with the same byte-order mark.
func (f *File) With(text string) (*File, error) {
	return NewFile(slices.Concat(f.Data[:f.encoding.Offset(0)], f.encoding.Encode(text)))
}
