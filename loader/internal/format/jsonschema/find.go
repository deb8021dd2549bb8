package jsonschema

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

// Find returns the files that hold a document which matches, or [input.ErrOtherFormat] if there is none. In a folder
// it parses only the files that contain one of the words, and forgives a syntax error unless the file's name says JSON
// or YAML.
func Find(ctx context.Context, in *input.Input, words []string, matches func(*document.Node) bool) ([]*files.File, error) {
	found := make([]*files.File, len(in.Files))
	check := func(i int) error {
		f := in.Files[i]
		docs, err := in.Documents(f)
		if slices.ContainsFunc(docs, matches) {
			found[i] = f
		}
		if in.Single || slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(f.Path))) {
			return err
		}
		return nil
	}
	var err error
	if in.Single {
		err = check(0)
	} else {
		err = files.Each(ctx, in.Files, func(i int, data []byte) error {
			text, err := textenc.Decode(data)
			if err == nil && !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
				return nil
			}
			return check(i)
		})
	}
	if found = slices.DeleteFunc(found, func(f *files.File) bool { return f == nil }); err == nil && len(found) == 0 {
		err = input.ErrOtherFormat
	}
	return found, err
}
