// Package schemafile reads JSON Schema, drafts 4 to 2020-12. A schema describes what a user writes, so it is all input.
package schemafile

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// keywords are the words of which every document that [isSchema] has one.
var keywords = []string{
	"$schema", "properties", "patternProperties", "$ref", "$defs", "definitions", `"type"`, "type:", `"enum"`, "enum:", `"const"`, "const:",
	"allOf", "anyOf", "oneOf",
}

// Read reads one schema, or those of a folder that no other refers to.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	found, err := jsonschema.Find(ctx, in, keywords, isSchema)
	if err != nil {
		return nil, err
	}
	resolver := jsonschema.NewResolver(ctx, in)
	roots := make([]root, len(found))
	for i, f := range found {
		roots[i].path = f.Path
		if roots[i].Schema, err = resolver.Open(f); err != nil {
			return nil, err
		}
	}
	if len(roots) > 1 {
		if roots, err = entryPoints(resolver, roots); err != nil {
			return nil, err
		}
	}
	api := &model.API{Format: "json-schema", Family: "json-schema", Conventions: model.Conventions{PairByUse: true}}
	converters := converters{resolve: resolver.Resolve}
	for _, r := range roots {
		if len(roots) > 1 || in.Partial {
			r.name.Name = r.path
		}
		resolver.Label(r.Schema, r.name)
		kinds, err := r.kinds(converters.of(r.Node))
		if err != nil {
			return nil, err
		}
		api.Kinds = append(api.Kinds, kinds...)
	}
	return api, nil
}

// Kind converts the schema in one file, such as the values of a chart, to a kind of that name, which may be zero.
func Kind(ctx context.Context, in *input.Input, f *files.File, name model.Name) (*model.Kind, error) {
	resolver := jsonschema.NewResolver(ctx, in)
	s, err := resolver.Open(f)
	if err != nil {
		return nil, err
	}
	if !s.Node.Is(document.Object) && !s.Node.Is(document.Bool) {
		return nil, s.Errorf("the file holds %s, not a schema", s.Node.Kind)
	}
	resolver.Label(s, name)
	converters := converters{resolve: resolver.Resolve}
	return kindOf(converters.of(s.Node), name, s)
}

// isSchema reports whether a document is a JSON Schema: it says so with $schema, or uses a keyword in a way that only a
// schema does.
func isSchema(doc *document.Node) bool {
	if strings.Contains(doc.Get("$schema").Text(), "json-schema.org/") {
		return true
	}
	if doc.Get("apiVersion").Is(document.String) || doc.Get("asyncapi") != nil {
		return false
	}
	for keyword, value := range doc.Pairs() {
		switch keyword {
		case "type":
			types := append(value.Texts(), value.Text())
			if slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean", "null"}, types[0]) {
				return true
			}
		case "properties", "patternProperties", "definitions", "$defs":
			if members := value.Sorted(); len(members) > 0 && members[0].Is(document.Object) {
				return true
			}
		case "allOf", "anyOf", "oneOf":
			if value.At(0).Is(document.Object) {
				return true
			}
		case "enum":
			if value.Is(document.Array) {
				return true
			}
		case "const":
			if !value.Is(document.Object) { // That would as likely be a table of constants.
				return true
			}
		case "$ref":
			return true
		}
	}
	return false
}

// converters holds one converter for each dialect, so that the files of a folder share their types.
type converters struct {
	resolve   func(jsonschema.Schema, string) (jsonschema.Target, error)
	byDialect [2]*jsonschema.Converter
}

func (cs *converters) of(doc *document.Node) *jsonschema.Converter {
	dialect := jsonschema.Draft2019
	if strings.Contains(doc.Get("$schema").Text(), "/draft-0") {
		dialect = jsonschema.Draft7
	}
	if cs.byDialect[dialect] == nil {
		cs.byDialect[dialect] = jsonschema.New(jsonschema.Options{Dialect: dialect, Resolve: cs.resolve})
	}
	return cs.byDialect[dialect]
}

// root is the schema that a file holds.
type root struct {
	jsonschema.Schema
	path string
	name model.Name
}

// kinds returns the root's kind, and one for each definition if the file is nothing but a library of them.
func (r root) kinds(c *jsonschema.Converter) ([]*model.Kind, error) {
	kind, err := kindOf(c, r.name, r.Schema)
	if err != nil {
		return nil, err
	}
	kind.Key = r.path
	kinds := []*model.Kind{kind}
	t := kind.Input
	isLibrary := (t.Shape == model.Any || t.Shape == model.Object) && len(t.Fields)+len(t.Constraints) == 0
	for _, section := range [...]string{"$defs", "definitions"} {
		for name, definition := range r.Node.Get(section).Pairs() {
			// Those that are not compared are converted too, for the references that dangle.
			kind, err := kindOf(c, model.Name{Group: r.name.Name, Name: name}, r.With(definition))
			if err != nil {
				return nil, err
			}
			if isLibrary {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds, nil
}

func kindOf(c *jsonschema.Converter, name model.Name, s jsonschema.Schema) (*model.Kind, error) {
	t, err := c.Named(name, s)
	kind := &model.Kind{Name: name, Category: model.Document, Input: t, Doc: s.Node.Get("description").Text(), Location: s.Location()}
	if err == nil {
		kind.Literal, err = c.Literal(s)
	}
	if s.Node.Get("deprecated").Bool() {
		kind.Deprecated = &model.Deprecation{}
	}
	return kind, err
}

// entryPoints returns the roots that no other file refers to, and those that only refer to each other.
func entryPoints(resolver *jsonschema.Resolver, roots []root) ([]root, error) {
	links, referenced := map[string][]string{}, map[string]bool{}
	converters := converters{resolve: func(from jsonschema.Schema, ref string) (jsonschema.Target, error) {
		to, err := resolver.Resolve(from, ref)
		if to.File != from.File {
			links[from.File], referenced[to.File] = append(links[from.File], to.File), true
		}
		return to, err
	}}
	for _, r := range roots {
		if _, err := r.kinds(converters.of(r.Node)); err != nil {
			return nil, err
		}
	}
	covered := map[string]bool{}
	for _, r := range roots {
		if !referenced[r.File] {
			covered[r.File] = true
		}
	}
	for queue := slices.Collect(maps.Keys(covered)); len(queue) > 0; queue = queue[1:] {
		for _, file := range links[queue[0]] {
			if !covered[file] {
				covered[file], queue = true, append(queue, file)
			}
		}
	}
	return slices.DeleteFunc(roots, func(r root) bool { return referenced[r.File] && covered[r.File] }), nil
}
