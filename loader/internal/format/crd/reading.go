package crd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

// reading turns the files of one place into entries.
type reading struct {
	in       *input.Input
	place    Place
	defaults *document.Node
}

// contents is what one file adds to a bundle.
type contents struct {
	entries []*entry
	// others counts the documents that are no CRD.
	others int
	unread *unreadFile
}

// all parses and converts files in parallel. What a chart's file means depends on the rest of the chart, so only loose
// files are shared with the other release.
func (r reading) all(ctx context.Context, list []*files.File) ([]contents, error) {
	parser := files.Parser[contents]{Parse: r.parse}
	if r.place == Loose && !r.in.Single {
		parser.Label = func(f *files.File) string { return path.Base(f.Path) }
		parser.Adopt = r.adopt
	}
	return files.Gather(ctx, kube.Readable(list), parser)
}

func (r reading) parse(f *files.File, data []byte) (contents, error) {
	src, err := readSource(r.in, f, data, r.place, r.defaults)
	if _, tooBig := errors.AsType[*limit.Error](err); err != nil && !tooBig && r.place >= Rendered {
		if text := kube.Text(data); bytes.Contains(text, []byte("{{")) {
			// The chart's values and its other CRDs are still worth comparing.
			return contents{unread: newUnreadFile(f, text)}, nil
		}
	}
	if err != nil {
		return contents{}, err
	}
	found := contents{others: src.others}
	mayBeKept := r.place == Rendered && bytes.Contains(kube.Text(data), []byte("helm.sh/resource-policy"))
	for _, d := range src.definitions {
		// A chart may keep variants of a CRD, among which its values choose.
		d.templated = d.templated || r.place >= Rendered
		e := newEntry(d, r.place)
		e.mayBeKept, e.definition = mayBeKept, func() (definition, error) { return d, nil }
		found.entries = append(found.entries, e)
	}
	if r.place == Loose {
		r.dropDocuments(f, found.entries)
	}
	return found, nil
}

func (r reading) adopt(f *files.File, theirs contents) (contents, bool) {
	// A fault names the other release's file.
	if slices.ContainsFunc(theirs.entries, func(e *entry) bool { return e.fault != nil }) {
		return contents{}, false
	}
	own := contents{others: theirs.others}
	for _, e := range theirs.entries {
		own.entries = append(own.entries, e.copyAs(f.Display))
	}
	r.dropDocuments(f, own.entries)
	return own, true
}

// dropDocuments has the entries of a file parse it again if they need their definitions.
func (r reading) dropDocuments(f *files.File, entries []*entry) {
	again := sync.OnceValues(func() (source, error) {
		data, err := f.Read(nil)
		if err != nil {
			return source{}, err
		}
		src, err := readSource(r.in, f, data, r.place, r.defaults)
		if err == nil && len(src.definitions) != len(entries) {
			err = fmt.Errorf("%s: the file changed while it was read", f.Display)
		}
		return src, err
	})
	for i, e := range entries {
		e.definition = func() (definition, error) {
			src, err := again()
			if err != nil {
				return definition{}, err
			}
			return src.definitions[i], nil
		}
	}
}
