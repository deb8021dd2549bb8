package kubeapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

// findSpecs returns the documents of an input that describe Kubernetes kinds, in the order of their files.
func findSpecs(ctx context.Context, in *input.Input) ([]*spec, error) {
	marked := in.Files
	if !in.Single {
		var err error
		if marked, err = kube.Mentioning(ctx, in.WithoutPlainCRDs(ctx), gvkKey); err != nil {
			return nil, err
		}
	}
	specs, err := parseSpecs(ctx, in, marked)
	switch {
	case err != nil:
		return nil, err
	case len(specs) == 0:
		return nil, decline(in)
	}
	if i := slices.IndexFunc(specs, func(s *spec) bool { return s.v3 != specs[0].v3 }); i >= 0 {
		return nil, fmt.Errorf("%s and %s are in different versions of OpenAPI: name the v2 file or the v3 folder alone",
			specs[0].file, specs[i].file)
	}
	return specs, checkWhole(in, specs[0])
}

// parseSpecs passes over a file that does not parse, which may be a template that another format can read.
func parseSpecs(ctx context.Context, in *input.Input, list []*files.File) ([]*spec, error) {
	found := make([][]*spec, len(list))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range list {
		workers.Go(func() error {
			if ctx.Err() == nil {
				docs, _ := in.Documents(f)
				for _, doc := range docs {
					if s := asSpec(f.Display, doc); s != nil {
						found[i] = append(found[i], s)
					}
				}
			}
			return ctx.Err()
		})
	}
	err := workers.Wait()
	return slices.Concat(found...), err
}

// checkWhole refuses a folder in which a download broke off, since its kinds would seem to be gone, and one whose CRDs
// would go unread.
func checkWhole(in *input.Input, first *spec) error {
	for _, f := range in.Files {
		if !kube.IsDataFile(f) && path.Ext(f.Path) != "" {
			continue
		}
		docs, err := in.Documents(f)
		switch {
		case err != nil && (kube.IsDataFile(f) || startsWithBrace(f)):
			return err
		case len(docs) == 0 && kube.IsDataFile(f):
			return document.Errorf(f.Display, nil, "the file is empty")
		case slices.ContainsFunc(docs, func(doc *document.Node) bool { return doc.Get("kind").Text() == "CustomResourceDefinition" }):
			return fmt.Errorf("%s is Kubernetes' OpenAPI and %s holds CRDs: compare one or the other", first.file, f.Display)
		}
	}
	return nil
}

func startsWithBrace(f *files.File) bool {
	data, _ := f.Read(nil)
	text, _ := textenc.Decode(data)
	return bytes.HasPrefix(text, []byte("{"))
}

// decline tells a user who saved the index of a cluster's v3 documents how to get the documents.
func decline(in *input.Input) error {
	if in.Single {
		docs, _ := in.Documents(in.Files[0])
		if len(docs) > 0 && docs[0].Get("paths").Get("api/v1").Get("serverRelativeURL") != nil {
			return errors.New("this is only the index of a cluster's OpenAPI v3: " +
				"save each document that it lists, as with kubectl get --raw /openapi/v3/apis/apps/v1")
		}
	}
	return input.ErrOtherFormat
}
