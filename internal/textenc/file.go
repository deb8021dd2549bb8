package textenc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

// Span is the bytes of a file from Start up to, but not including, End. The zero Span stands for none.
type Span struct{ Start, End int32 }

// SpanOf makes a span from offsets. They fit, since no file over 2 GiB is read.
func SpanOf(start, end int) Span { return Span{Start: int32(start), End: int32(end)} }

// File is a text file that may be edited in place. Decoding leaves line ends alone, so only a byte-order mark and
// UTF-16 make an offset in Text differ from the offset on disk.
type File struct {
	// Text is what [Decode] returns.
	Text []byte

	// mark is the length of the byte-order mark on disk.
	mark int
	// order is nil unless the file is UTF-16.
	order binary.AppendByteOrder
	// onDisk[i] is the offset on disk of Text[i*stride], in a UTF-16 file.
	onDisk []int
}

const stride = 256

// NewFile decodes the bytes of a file.
func NewFile(data []byte) (*File, error) {
	text, err := Decode(data)
	if err != nil {
		return nil, err
	}
	f := &File{Text: text, mark: 2}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		f.order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		f.order = binary.BigEndian
	default:
		f.mark = len(data) - len(text)
		return f, nil
	}
	f.onDisk = []int{f.mark}
	for end := stride; end <= len(text); end += stride {
		f.onDisk = append(f.onDisk, f.onDisk[len(f.onDisk)-1]+sizeInUTF16(text[end-stride:end]))
	}
	if f.Offset(len(text)) != len(data) {
		return nil, errors.New("the UTF-16 text is damaged: save it as UTF-8")
	}
	return f, nil
}

// Offset returns where the character at an offset in Text starts on disk. The end of Text gives the end of the file.
func (f *File) Offset(inText int) int {
	if f.order == nil {
		return f.mark + inText
	}
	block := inText / stride
	return f.onDisk[block] + sizeInUTF16(f.Text[block*stride:inText])
}

// OnDisk returns where a span of Text lies on disk.
func (f *File) OnDisk(inText Span) Span {
	return SpanOf(f.Offset(int(inText.Start)), f.Offset(int(inText.End)))
}

// Encode returns the bytes that stand for a piece of text in this file, to replace a span on disk with.
func (f *File) Encode(text string) []byte {
	if f.order == nil {
		return []byte(text)
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = f.order.AppendUint16(data, unit)
	}
	return data
}

// sizeInUTF16 counts a character at its first byte, so the text may be cut in the middle of one.
func sizeInUTF16(text []byte) (size int) {
	for _, b := range text {
		switch {
		case b >= 0xf0: // Four bytes of UTF-8 are a surrogate pair.
			size += 4
		case utf8.RuneStart(b):
			size += 2
		}
	}
	return size
}
