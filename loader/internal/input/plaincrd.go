package input

import (
	"bytes"
	"context"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/loader/internal/files"
)

// WithoutPlainCRDs returns the files that another format has to look at. It leaves out those that hold one CRD as
// generators write it, of which a folder can have a hundred megabytes. It reads each file once, and parses none.
func (in *Input) WithoutPlainCRDs(ctx context.Context) []*files.File {
	unknown := slices.DeleteFunc(slices.Clone(in.Files), func(f *files.File) bool {
		_, known := in.plainCRDs.Load(f)
		return known || in.Single || path.Ext(f.Path) != ".yaml" && path.Ext(f.Path) != ".yml"
	})
	err := files.Each(ctx, unknown, func(i int, data []byte) error {
		in.plainCRDs.Store(unknown[i], isPlainCRD(data))
		return nil
	})
	if err != nil {
		return in.Files // Whoever needs the file that failed will report it.
	}
	return slices.DeleteFunc(slices.Clone(in.Files), func(f *files.File) bool {
		plain, known := in.plainCRDs.Load(f)
		return known && plain.(bool)
	})
}

// isPlainCRD reports whether a text is one YAML document whose first two lines, after comments, say that it is a CRD.
func isPlainCRD(text []byte) bool {
	for bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("\n")) || bytes.HasPrefix(text, []byte("---\n")) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return bytes.HasPrefix(text, []byte("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n")) &&
		!bytes.Contains(text, []byte("\n---"))
}
