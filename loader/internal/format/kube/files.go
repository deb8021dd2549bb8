package kube

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
)

// IsDataFile reports whether a file's name promises JSON or YAML, so that failing to parse it is an error.
func IsDataFile(f *files.File) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(f.Path)))
}

// Readable returns the files that may hold a document.
func Readable(list []*files.File) []*files.File {
	return slices.DeleteFunc(slices.Clone(list), func(f *files.File) bool { return !IsDataFile(f) && limit.FileSize.Check(f.Size) != nil })
}

// Text returns a file's content as UTF-8. If that fails the file is no text, or its parser will say what is wrong.
func Text(data []byte) []byte {
	if text, err := textenc.Decode(data); err == nil {
		return text
	}
	return data
}

// Digest stands for a file's text, however it is saved. On Windows, git checks a file out with other line ends than
// the commit has, and that is no change.
func Digest(data []byte) string {
	text := bytes.ReplaceAll(Text(data), []byte("\r\n"), []byte("\n"))
	sum := sha256.Sum256(bytes.TrimSuffix(text, []byte("\n")))
	return hex.EncodeToString(sum[:])
}

// Mentioning returns the files that hold a word. It rules a format out for far less than parsing costs.
func Mentioning(ctx context.Context, list []*files.File, word string) ([]*files.File, error) {
	list = Readable(list)
	found := make([]*files.File, len(list))
	err := files.Each(ctx, list, func(i int, data []byte) error {
		if bytes.Contains(Text(data), []byte(word)) {
			found[i] = list[i]
		}
		return nil
	})
	return slices.DeleteFunc(found, func(f *files.File) bool { return f == nil }), err
}
