// Package openapi reads HTTP APIs: Swagger 2.0 and OpenAPI 3.
//
// kin-openapi decodes each operation, converts it from 2.0 and supplies the defaults of the specification. It is given
// an outline only. Its own loader would round large numbers, lose what stands beside a $ref, and refuse a document for
// a flaw in an example, so references are followed here and schemas go to the one converter as they are written.
package openapi

import (
	"context"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Read reads one document and the files that it refers to, or all the documents of a folder as one API.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	found, err := jsonschema.Find(ctx, in, []string{"openapi", "swagger"}, isDocument)
	if err != nil {
		return nil, err
	}
	api := &model.API{Family: "http", Conventions: model.Conventions{PairByUse: true}}
	resolver := jsonschema.NewResolver(ctx, in)
	defined := map[model.Name]*model.Kind{}
	// All are opened first, since one may refer to another by the address in its $self.
	var roots []jsonschema.Schema
	for _, f := range found {
		root, err := resolver.Open(f)
		if err != nil {
			return nil, err
		}
		if !repeats(root, roots) {
			roots = append(roots, root)
		}
	}
	var unused []string
	for _, root := range roots {
		r, err := newReader(resolver, root)
		if err != nil {
			return nil, err
		}
		if err := r.read(ctx); err != nil {
			return nil, err
		}
		for _, k := range r.kinds {
			if first := defined[k.Name]; first != nil {
				return nil, &document.Error{File: k.Location.File, Line: k.Location.Line, Err: definedTwice(first)}
			}
			defined[k.Name] = k
		}
		if len(api.Kinds) == 0 {
			info := root.Node.Get("info")
			api.Name, api.Version, api.Format = info.Get("title").Text(), info.Get("version").Text(), r.format()
		}
		api.Kinds = append(api.Kinds, r.kinds...)
		if len(r.kinds) > 0 { // The schemas of any other document are there for its neighbors.
			unused = append(unused, r.unused...)
		}
	}
	api.Notes = unusedNotes(unused)
	if len(api.Kinds) == 0 && !slices.ContainsFunc(roots, statesItsOperations) {
		return nil, roots[0].With(nil).Errorf("the document has no operations")
	}
	return api, nil
}

// statesItsOperations tells a release that has none left, with "paths: {}", from a file that was cut short.
func statesItsOperations(root jsonschema.Schema) bool {
	return root.Node.Get("paths").Is(document.Object) || root.Node.Get("webhooks").Is(document.Object)
}

func isDocument(doc *document.Node) bool {
	version := doc.Get("openapi").Text() + doc.Get("swagger").Text()
	return version != "" && version[0] >= '0' && version[0] <= '9'
}

// repeats reports whether a document is a copy of another, as when a folder holds both JSON and YAML.
func repeats(root jsonschema.Schema, others []jsonschema.Schema) bool {
	for _, other := range others {
		if root.Node.Get("paths").Len() == other.Node.Get("paths").Len() && root.Node.Get("info").JSON() == other.Node.Get("info").JSON() &&
			root.Node.JSON() == other.Node.JSON() {
			return true
		}
	}
	return false
}

// reader reads one document.
type reader struct {
	root      jsonschema.Schema
	isSwagger bool
	resolver  *jsonschema.Resolver
	converter *jsonschema.Converter
	kinds     []*model.Kind
	// kind is the operation that is being read.
	kind *model.Kind

	subtypes map[*document.Node][]jsonschema.Target
	used     map[*document.Node]bool
	// unused names the component schemas that no operation reaches.
	unused []string

	// sources holds what the objects of the outlines stand for.
	sources []source
	// calling holds the callbacks being read, which may lead back to themselves.
	calling map[*document.Node]bool
	schemes map[string]scheme
	steps   int64
	// err is the first error. Reading winds down after it, with results that nobody looks at.
	err error
}

func newReader(resolver *jsonschema.Resolver, root jsonschema.Schema) (*reader, error) {
	r := &reader{
		root: root, resolver: resolver,
		used: map[*document.Node]bool{}, calling: map[*document.Node]bool{}, schemes: map[string]scheme{},
	}
	dialect := jsonschema.OpenAPI30
	version := root.Get("openapi")
	if r.isSwagger = version.Node == nil; r.isSwagger {
		version = root.Get("swagger")
	}
	major, rest, _ := strings.Cut(version.Node.Text(), ".")
	switch {
	case r.isSwagger && major == "2":
	case r.isSwagger || major != "3":
		return nil, version.Errorf("%s %s is not supported: the versions are Swagger 2.0 and OpenAPI 3", version.Node.Key(), version.Node.Text())
	case rest != "" && rest[0] != '0':
		dialect = jsonschema.OpenAPI31
	}
	r.labelComponents()
	r.subtypes = r.findSubtypes()
	r.converter = jsonschema.New(jsonschema.Options{Dialect: dialect, Resolve: r.resolveSchema, Subtypes: r.subtypes})
	return r, r.err
}

func (r *reader) format() string {
	if r.isSwagger {
		return "swagger-2"
	}
	return "openapi-3"
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) read(ctx context.Context) error {
	for route, item := range r.members(r.root.Get("paths")) {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.readPathItem(item, endpoint{route: route})
	}
	for _, section := range [...]string{"webhooks", "x-webhooks"} {
		for name, item := range r.root.Get(section).Node.Pairs() {
			r.readPathItem(r.root.With(item), endpoint{route: "webhook " + name, reversed: true})
		}
	}
	components := r.components()
	for name, component := range components.Node.Pairs() {
		if !r.used[component] && !r.used[r.follow(components.With(component)).Node] {
			r.unused = append(r.unused, name)
		}
	}
	// The unused are converted too: a reference that dangles in one is a sign that part of the input is missing.
	for _, component := range components.Node.Pairs() {
		if r.err == nil {
			_, r.err = r.converter.Named(model.Name{Name: component.Key()}, components.With(component))
		}
	}
	return r.err
}
