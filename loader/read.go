package loader

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// read builds the model with the first reader that knows the input's format.
func read(ctx context.Context, in *input.Input, readers []reader) (api *model.API, err error) {
	defer func() {
		if r := recover(); r != nil {
			api, err = nil, fmt.Errorf("internal error, please report it: %v", r)
		}
		if err != nil && in.Single {
			err = cmp.Or(mistakenFile(in.Files[0]), err)
		}
	}()
	for _, read := range readers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		api, err := read(ctx, in)
		switch {
		case errors.Is(err, input.ErrOtherFormat):
			continue
		case err != nil:
			return nil, err
		case len(api.Kinds) == 0 && api.Family != "http": // An HTTP API can say that it has no operations left.
			return nil, fmt.Errorf("read as %s, but it defines no kinds, so there is nothing to compare", api.Format)
		}
		return api, nil
	}
	return nil, unknownFormat(in)
}

const knownFormats = "a Pulumi SDK (Python, npm or Go) or package schema, Kubernetes OpenAPI, CRDs, a Helm chart, " +
	"Swagger or OpenAPI, or a JSON Schema"

// unknownFormat is the error when no reader knows the input. An input that cannot even be parsed is not [ErrNoAPI], as
// it may be a damaged copy of something that we know.
func unknownFormat(in *input.Input) error {
	switch {
	case len(in.Files) == 0:
		return errors.New("is empty: it holds no files to read")
	case !in.Single:
		return input.NoAPI("unknown format: no API in its %s; expected %s", english.Count(len(in.Files), "file"), knownFormats)
	}
	documents, err := in.Documents(in.Files[0])
	switch {
	case err != nil:
		return err
	case len(documents) == 0:
		return errors.New("is empty")
	}
	return input.NoAPI("unknown format; expected %s", knownFormats)
}

// mistakenFile recognises what people get by accident in place of a document, for which a syntax error is no help.
func mistakenFile(f *files.File) error {
	data, _ := f.Read(nil) // The readers have reported that.
	switch head := bytes.ToLower(bytes.TrimSpace(data[:min(len(data), 512)])); {
	case bytes.HasPrefix(head, []byte("<!doctype html")), bytes.HasPrefix(head, []byte("<html")):
		return errors.New("unknown format: this is a web page; get the raw file instead")
	case bytes.HasPrefix(head, []byte("version ")) && bytes.Contains(head, []byte("\noid sha256:")):
		return errors.New("unknown format: this is a Git LFS pointer; run git lfs pull, and pass the file itself")
	}
	return nil
}
