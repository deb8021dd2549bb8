package openapi

import (
	"cmp"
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
		f := &model.Field{Name: status, Role: model.Failure, Type: r.content(response.Content, src, t)}
		f.Doc = strings.TrimSpace(src.Node.Get("summary").Text() + "\n\n" + src.doc)
		f.Type.Constraints = append(f.Type.Constraints, r.unread(src.Schema, responseFields, "")...)
		if success != "" && strings.HasPrefix(status, success) {
			f.Role = model.Response
		}
		for _, name := range slices.Sorted(maps.Keys(response.Headers)) {
			if key := parameterKey(openapi3.ParameterInHeader, name); key != "header.content-type" && src.remote == nil {
				p := &response.Headers[name].Value.Parameter
				header := r.parameter("header."+name, model.Header, p, f.Type)
				r.describeListing(status+"."+header.Name, header, r.sourceOf(p.Extensions))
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
	if !r.isSwagger {
		owner.Constraints = append(owner.Constraints, r.unread(src.Schema, mediaTypeFields, " of "+mediaKey(name))...)
		return placed(r.media(name, model.MediaType, src), src, owner)
	}
	if len(media.Schema.Value.Properties) > 0 {
		return &model.Field{Name: name, Role: model.MediaType, Type: r.form(media.Schema.Value, owner)}
	}
	src = r.sourceOf(media.Schema.Value.Extensions)
	return placed(r.field(name, model.MediaType, src.Schema), src, owner)
}

// media converts what a media type of OpenAPI 3 holds. A stream of items is a list, of which "schema" may say more.
func (r *reader) media(name string, role model.Role, src source) *model.Field {
	schema, item := src.Get("schema"), src.Get("itemSchema")
	f := r.field(name, role, schema)
	f.Doc = cmp.Or(src.doc, f.Doc)
	switch {
	case src.remote != nil:
		f.Type = src.remote
	case item.Node != nil:
		stream := &model.Type{Shape: model.List, Location: item.Location()}
		items := []jsonschema.Schema{item}
		if f.Type.Shape == model.List {
			stream.Constraints, items = f.Type.Constraints, append(items, r.follow(schema).Get("items"))
		} else if f.Type.Shape != model.Any {
			stream.Constraints = r.unread(src.Schema, []string{"itemSchema", "encoding", "prefixEncoding", "itemEncoding"}, "")
		}
		var err error
		if stream.Elem, err = r.converter.All(items...); err != nil {
			r.fail(err)
		}
		f.Type = stream
	}
	return f
}

// addLiterals gives each JSON media type of a request's body its [model.FieldExtra.Literal].
func (r *reader) addLiterals(variants *model.Type, content openapi3.Content) {
	for _, f := range variants.Fields {
		media := content[f.Name]
		if media == nil || !strings.Contains(strings.ToLower(f.Name), "json") && f.Name != "*/*" {
			continue
		}
		src := r.sourceOf(media.Extensions)
		schema := src.Get("schema")
		if r.isSwagger {
			src = r.sourceOf(media.Schema.Value.Extensions)
			schema = src.Schema
		}
		// A form of Swagger 2.0 has no schema of its own, and a stream is not one value.
		if src.Node == nil || src.remote != nil || src.Node.Get("itemSchema") != nil {
			continue
		}
		var err error
		if extraOf(f).Literal, err = r.converter.Literal(schema); err != nil {
			r.fail(err)
		}
	}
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
