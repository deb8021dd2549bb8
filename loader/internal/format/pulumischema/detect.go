package pulumischema

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

// find returns the input's one schema.
func find(ctx context.Context, in *input.Input) (*files.File, *document.Node, error) {
	var candidates []*files.File
	for _, f := range in.WithoutPlainCRDs(ctx) {
		switch ext := strings.ToLower(path.Ext(f.Path)); {
		case len(in.Files) == 1, ext == ".json", ext == ".yaml", ext == ".yml":
			candidates = append(candidates, f)
		}
	}
	found := make([][]*document.Node, len(candidates))
	faults := make([]error, len(candidates))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range candidates {
		group.Go(func() error {
			found[i], faults[i] = schemasIn(in, f)
			return ctx.Err()
		})
	}
	if err := cmp.Or(group.Wait(), cmp.Or(faults...)); err != nil {
		return nil, nil, err
	}
	var (
		file *files.File
		root *document.Node
	)
	for i, schemas := range found {
		for _, schema := range schemas {
			if root != nil {
				return nil, nil, fmt.Errorf("%s:%d and %s:%d are both Pulumi schemas: pass one of them",
					file.Display, root.Line, candidates[i].Display, schema.Line)
			}
			file, root = candidates[i], schema
		}
	}
	if root == nil {
		return nil, nil, input.ErrOtherFormat
	}
	return file, root, nil
}

func schemasIn(in *input.Input, f *files.File) ([]*document.Node, error) {
	documents, err := in.Documents(f)
	if err != nil && mentionsSchemaKeys(f) {
		return nil, err
	}
	// Any other file that does not parse is left to the reader of its own format: it may be a template.
	var schemas []*document.Node
	for _, d := range documents {
		if isSchema(d) {
			schemas = append(schemas, d)
		}
	}
	return schemas, nil
}

func mentionsSchemaKeys(f *files.File) bool {
	data, err := f.Read(nil)
	if err != nil {
		return false
	}
	text, err := textenc.Decode(data)
	return err == nil && (bytes.Contains(text, []byte("#/types/")) || bytes.Contains(text, []byte("inputProperties")))
}

// isSchema looks for a token such as "aws:s3/bucket:Bucket" among the keys. The sections alone prove nothing, since a
// Pulumi YAML program also has a name, resources and config.
func isSchema(root *document.Node) bool {
	for _, section := range [...]string{"resources", "functions", "types"} {
		for token, member := range root.Get(section).Pairs() {
			if _, _, _, ok := pulumi.SplitToken(token); ok && member.Is(document.Object) {
				return true
			}
		}
	}
	return root.Get("name").Is(document.String) &&
		(root.Get("provider").Get("inputProperties") != nil || root.Get("config").Get("variables").Is(document.Object))
}
