package kube

import (
	"bytes"
	"context"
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

// EachText calls fn, in parallel, with the UTF-8 text of each file that may hold a document. The text is valid only
// during the call.
func EachText(ctx context.Context, list []*files.File, fn func(i int, text []byte) error) error {
	var (
		readable []*files.File
		indexes  []int
	)
	for i, f := range list {
		if IsDataFile(f) || limit.FileSize.Check(f.Size) == nil {
			readable, indexes = append(readable, f), append(indexes, i)
		}
	}
	return files.Each(ctx, readable, func(i int, data []byte) error {
		if text, err := textenc.Decode(data); err == nil {
			data = text // Otherwise the file is no text, or its parser will say what is wrong with it.
		}
		return fn(indexes[i], data)
	})
}

// Mentioning returns the files that hold a word. It rules a format out for far less than parsing costs.
func Mentioning(ctx context.Context, list []*files.File, word string) ([]*files.File, error) {
	found := make([]*files.File, len(list))
	err := EachText(ctx, list, func(i int, text []byte) error {
		if bytes.Contains(text, []byte(word)) {
			found[i] = list[i]
		}
		return nil
	})
	return slices.DeleteFunc(found, func(f *files.File) bool { return f == nil }), err
}
