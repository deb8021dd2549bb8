package openapi

import (
	"maps"
	"mime"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/model"
)

// responses returns the outcomes of an operation as one object. A response's headers stand beside its media types, so
// that they come and go with it.
func (r *reader) responses(kind *model.Kind, op *openapi3.Operation) *model.Type {
	t := &model.Type{Shape: model.Object, Location: kind.Location}
	responses := op.Responses.Map()
	statuses := slices.Sorted(maps.Keys(responses))
	// An operation that lists no 2xx succeeds with a redirect or a change of protocol, or else by default.
	var success string
	for _, prefix := range [...]string{"default", "1", "3", "2"} {
		if slices.ContainsFunc(statuses, func(status string) bool { return strings.HasPrefix(status, prefix) }) {
			success = prefix
		}
	}
	for _, status := range statuses {
		response := responses[status].Value
		src := r.sourceOf(response.Extensions)
		f := &model.Field{Name: status, Role: model.Failure, Doc: src.doc, Type: r.content(response.Content, src, t)}
		if success != "" && strings.HasPrefix(status, success) {
			f.Role = model.Response
		}
		for _, name := range slices.Sorted(maps.Keys(response.Headers)) {
			if key := parameterKey(openapi3.ParameterInHeader, name); key != "header.content-type" && src.remote == nil {
				header := r.parameter("header."+name, model.Header, &response.Headers[name].Value.Parameter, f.Type)
				f.Type.Fields = append(f.Type.Fields, withKey(header, key))
			}
		}
		t.Fields = append(t.Fields, withKey(placed(f, src, t), strings.ToLower(status)))
	}
	return t
}

// content converts the media types of a body or a response.
func (r *reader) content(content openapi3.Content, src source, owner *model.Type) *model.Type {
	if src.remote != nil {
		return src.remote
	}
	t := &model.Type{Shape: model.Variants, Location: owner.Location}
	if src.Node != nil {
		t.Location = src.Location()
	}
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(content)) {
		key := mediaKey(name)
		if seen[key] {
			key = name
		}
		seen[key] = true
		t.Fields = append(t.Fields, withKey(r.mediaType(name, content[name], t), key))
	}
	return t
}

func (r *reader) mediaType(name string, media *openapi3.MediaType, owner *model.Type) *model.Field {
	src := r.sourceOf(media.Extensions)
	schema := src.Get("schema")
	if r.isSwagger {
		if src = r.sourceOf(media.Schema.Value.Extensions); len(media.Schema.Value.Properties) > 0 {
			return &model.Field{Name: name, Role: model.MediaType, Type: r.form(media.Schema.Value, owner)}
		}
		schema = src.Schema
	}
	f := r.field(name, model.MediaType, schema)
	if item := src.Get("itemSchema"); item.Node != nil && schema.Node == nil {
		f.Type = &model.Type{Shape: model.List, Elem: r.field(name, model.MediaType, item).Type, Location: item.Location()}
	}
	if src.remote != nil {
		f.Type = src.remote
	}
	if encoding := src.Node.Get("encoding"); encoding.Len() > 0 && !r.isSwagger {
		owner.Constraints = append(owner.Constraints, model.Constraint{Keyword: "encoding of " + mediaKey(name), Value: model.Value(encoding.JSON())})
	}
	return placed(f, src, owner)
}

// mediaKey is what makes two media types the same. UTF-8 goes without saying.
func mediaKey(name string) string {
	base, parameters, err := mime.ParseMediaType(name)
	if err != nil {
		return name
	}
	if strings.EqualFold(parameters["charset"], "utf-8") {
		delete(parameters, "charset")
	}
	return mime.FormatMediaType(base, parameters)
}

// field converts a schema that stands at the top of a parameter or a body, where it cannot be left out for one side.
func (r *reader) field(name string, role model.Role, schema jsonschema.Schema) *model.Field {
	f, err := r.converter.Field(name, schema)
	if err != nil {
		r.fail(err)
	}
	f.Role, f.Flags = role, 0
	return f
}

func extraOf(f *model.Field) *model.FieldExtra {
	if f.Extra == nil {
		f.Extra = &model.FieldExtra{}
	}
	return f.Extra
}

func withKey(f *model.Field, key string) *model.Field {
	if key != f.Name {
		extraOf(f).Key = key
	}
	return f
}

// placed gives a field the place of its source, if it has one.
func placed(f *model.Field, src source, owner *model.Type) *model.Field {
	if src.Node == nil {
		return f
	}
	f.Line = src.Node.Line
	if src.File != owner.Location.File {
		extraOf(f).File = src.File
	}
	return f
}
