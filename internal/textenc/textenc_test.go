package textenc

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(s string, order binary.AppendByteOrder) []byte {
	var b []byte
	for _, u := range utf16.Encode([]rune(s)) {
		b = order.AppendUint16(b, u)
	}
	return b
}

func TestEncodings(t *testing.T) {
	text := strings.Repeat("name: café 🙂\r\n", 100)
	for name, save := range map[string]func(string) []byte{
		"UTF-8":             func(s string) []byte { return []byte(s) },
		"UTF-8 with a mark": func(s string) []byte { return []byte("\ufeff" + s) },
		"UTF-16LE":          func(s string) []byte { return inUTF16("\ufeff"+s, binary.LittleEndian) },
		"UTF-16BE":          func(s string) []byte { return inUTF16("\ufeff"+s, binary.BigEndian) },
	} {
		data := save(text)
		f, err := NewFile(data)
		if err != nil || string(f.Text) != text {
			t.Fatalf("%s: got %v, %v", name, f, err)
		}
		for i := range text {
			if got, want := f.Offset(i), len(save(text[:i])); got != want {
				t.Fatalf("%s: offset %d is at %d on disk, want %d", name, i, got, want)
			}
		}
		if !bytes.Equal(f.Encode(text), data[f.Offset(0):]) {
			t.Errorf("%s: the text does not encode as it was saved", name)
		}
	}
}

func TestErrors(t *testing.T) {
	for name, data := range map[string]string{
		"a NUL":                 "a: \x00",
		"UTF-16 without a mark": "a\x00:\x00",
		"UTF-32":                "\xff\xfe\x00\x00a\x00\x00\x00",
		"half a character":      "\xff\xfea\x00b",
	} {
		if _, err := NewFile([]byte(data)); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
