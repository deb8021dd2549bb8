package openapi

import (
	"cmp"
	"iter"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/model"
)

// source is an object of the document, at the end of the references that lead to it.
type source struct {
	jsonschema.Schema
	// remote is set if the last reference was not followed. The schema is then the object that holds it.
	remote *model.Type
	// doc is the first description on the way.
	doc string
}

// follow follows the references to a path item, parameter, body, response, header, callback or security scheme.
func (r *reader) follow(s jsonschema.Schema) source {
	src := source{Schema: s}
	var chain []string
	for r.spend(s) {
		src.doc = cmp.Or(src.doc, src.Node.Get("description").Text())
		ref := src.Node.Get("$ref")
		if !ref.Is(document.String) {
			return src
		}
		chain = append(chain, ref.Text())
		if err := jsonschema.Endless(chain); err != nil {
			r.fail(s.Errorf("%w", err))
			break
		}
		to, err := r.resolver.Resolve(src.Schema, ref.Text())
		if err != nil {
			r.fail(err)
			break
		}
		if src.remote = to.Type; src.remote != nil {
			return src
		}
		src.Schema = to.Schema
	}
	return source{Schema: s.With(nil)}
}

// spend counts an object that references may bring up many times, and reports whether reading can go on.
func (r *reader) spend(at jsonschema.Schema) bool {
	const stepsPerObject = 5 // Decoding one costs at least as much as this many steps of the converter.
	r.steps += stepsPerObject
	if err := limit.SchemaMerging.Check(r.steps); err != nil {
		r.fail(at.Errorf("%w", err))
	}
	return r.err == nil
}

// expect reports whether a node is of a kind. To be absent or null is no error, but to be anything else is: what it
// was meant to say would be lost.
func (r *reader) expect(s jsonschema.Schema, kind document.Kind) bool {
	if n := s.Node; n != nil && n.Kind != kind && n.Kind != document.Null && (n.Len() > 0 || n.Kind < document.Array) {
		r.fail(s.Errorf("%s is %s, not %s", cmp.Or(n.Key(), "this item"), n.Kind, kind))
	}
	return s.Node.Is(kind)
}

// members yields the members of an object whose keys are free, but for extensions.
func (r *reader) members(s jsonschema.Schema) iter.Seq2[string, jsonschema.Schema] {
	return func(yield func(string, jsonschema.Schema) bool) {
		for key, member := range r.entries(s) {
			if !strings.HasPrefix(key, "x-") && !yield(key, member) {
				return
			}
		}
	}
}

// entries yields all the members of an object. Bundlers let a reference stand for the whole of one.
func (r *reader) entries(s jsonschema.Schema) iter.Seq2[string, jsonschema.Schema] {
	return func(yield func(string, jsonschema.Schema) bool) {
		if s.Node == nil {
			return
		}
		object := r.follow(s)
		if object.remote != nil {
			r.fail(s.Errorf("%s is a remote reference: pass --follow-remote-refs", s.Node.Key()))
		}
		r.expect(object.Schema, document.Object)
		for key, member := range object.Node.Pairs() {
			if r.err != nil || !yield(key, object.With(member)) {
				return
			}
		}
	}
}
