package openapi

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/schemadiff/schemadiff/model"
)

// parameterKey is what makes two parameters the same.
func parameterKey(in, name string) string {
	if in == openapi3.ParameterInHeader {
		name = strings.ToLower(name)
	}
	return in + "." + name
}

// request returns the parameters and the body of an operation as one object.
func (r *reader) request(kind *model.Kind, op *openapi3.Operation, route string) *model.Type {
	t := &model.Type{Shape: model.Object, Location: kind.Location}
	_, placeholders := splitRoute(route)
	positions := make(map[string]int, len(placeholders))
	for i, name := range placeholders {
		positions[name] = i
	}
	for _, ref := range op.Parameters {
		p, src := ref.Value, r.sourceOf(ref.Value.Extensions)
		if src.remote != nil {
			t.Constraints = append(t.Constraints, remoteConstraint(src))
			continue
		}
		if r.isIgnored(p) {
			continue
		}
		f := r.parameter(p.In+"."+p.Name, model.Parameter, p, t)
		key := parameterKey(p.In, p.Name)
		if i, ok := positions[p.Name]; ok && p.In == openapi3.ParameterInPath {
			delete(positions, p.Name)
			key = pathKey(i)
			f.Flags |= model.Required
		}
		t.Fields = append(t.Fields, withKey(f, key))
		r.describeEncoding(kind, f, p)
	}
	// A placeholder that nobody declared must be filled all the same.
	for _, name := range placeholders {
		if i, ok := positions[name]; ok && strings.HasPrefix(route, "/") {
			delete(positions, name)
			f := &model.Field{Name: "path." + name, Role: model.Parameter, Flags: model.Required, Type: &model.Type{Shape: model.String}}
			t.Fields = append(t.Fields, withKey(f, pathKey(i)))
		}
	}
	if op.RequestBody != nil {
		t.Fields = append(t.Fields, r.body(op.RequestBody.Value, t))
	}
	return t
}

func pathKey(position int) string { return "path #" + strconv.Itoa(position) }

// isIgnored reports whether a parameter is a header that media types or security schemes describe instead.
func (r *reader) isIgnored(p *openapi3.Parameter) bool {
	key := parameterKey(p.In, p.Name)
	return key == "header.accept" || key == "header.content-type" || key == "header.authorization" && !r.isSwagger
}

// parameter converts a parameter, a header or a field of a form.
func (r *reader) parameter(name string, role model.Role, p *openapi3.Parameter, owner *model.Type) *model.Field {
	src := r.sourceOf(p.Extensions)
	schema := src.Get("schema")
	if media := slices.Sorted(maps.Keys(p.Content)); len(media) > 0 {
		schema = r.sourceOf(p.Content[media[0]].Extensions).Get("schema")
	} else if schema.Node == nil && r.isSwagger {
		schema = src.Schema
	}
	f := r.field(name, role, schema)
	if src.remote != nil {
		f.Type = src.remote
	}
	f.Doc = cmp.Or(src.doc, f.Doc)
	if p.Required {
		f.Flags |= model.Required
	}
	if p.Deprecated {
		f.Deprecated = &model.Deprecation{}
	}
	return placed(f, src, owner)
}

// describeEncoding states how a parameter is written into a request, as far as that can matter for its type.
func (r *reader) describeEncoding(kind *model.Kind, f *model.Field, p *openapi3.Parameter) {
	src := r.sourceOf(p.Extensions)
	for _, permission := range [...]string{"allowReserved", "allowEmptyValue"} {
		if src.Node.Get(permission).Bool() {
			addAttribute(kind, model.Capability, permission, f.Name)
		}
	}
	method, err := p.SerializationMethod()
	if err != nil {
		return // The place is one that has no styles.
	}
	style := method.Style
	switch format := src.Node.Get("collectionFormat").Text(); {
	case len(p.Content) > 0:
		style = strings.Join(slices.Sorted(maps.Keys(p.Content)), " or ")
	case format == "tsv", format != "" && format != "csv" && p.In != openapi3.ParameterInQuery: // OpenAPI 3 has no name for these.
		style = format
	case p.In != openapi3.ParameterInPath && !holds(f.Type, model.List, model.Map, model.Object):
		return
	case !holds(f.Type, model.List, model.Map, model.Object), style == openapi3.SerializationDeepObject:
	case method.Explode && (style != openapi3.SerializationSimple || holds(f.Type, model.Map, model.Object)):
		style += ", exploded"
		if method.Style == openapi3.SerializationForm && holds(f.Type, model.List) {
			markRepeatable(f)
		}
	}
	addAttribute(kind, model.Identity, "style of "+f.Name, style)
}

// markRepeatable says that a list is sent as q=a&q=b, where a list of one and a single value are the same. So are such
// defaults.
func markRepeatable(f *model.Field) {
	f.Flags |= model.Repeatable
	var items []json.RawMessage
	if json.Unmarshal([]byte(f.Extras().Default), &items) == nil && len(items) == 1 {
		f.Extra.Default = model.Value(items[0])
	}
}

// holds reports whether a type, or one of its alternatives, has one of the shapes. A nested union counts as any shape.
func holds(t *model.Type, shapes ...model.Shape) bool {
	return slices.Contains(shapes, t.Shape) ||
		slices.ContainsFunc(t.Members, func(m *model.Type) bool { return m.Shape == model.Union || slices.Contains(shapes, m.Shape) })
}

func (r *reader) body(body *openapi3.RequestBody, owner *model.Type) *model.Field {
	src := r.sourceOf(body.Extensions)
	f := &model.Field{Name: "body", Role: model.Body, Doc: src.doc, Type: r.content(body.Content, src, owner)}
	required := body.Required
	if src.Node == nil { // The body is a form, which must be sent if any of its fields must.
		required = slices.ContainsFunc(f.Type.Fields[0].Type.Fields, func(f *model.Field) bool { return f.Is(model.Required) })
	}
	if required {
		f.Flags |= model.Required
	}
	return placed(f, src, owner)
}

// form converts the object that kin-openapi makes of the formData parameters of Swagger 2.0.
func (r *reader) form(schema *openapi3.Schema, owner *model.Type) *model.Type {
	t := &model.Type{Shape: model.Object, Location: owner.Location}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		extensions := schema.Properties[name].Value.Extensions
		p := &openapi3.Parameter{Extensions: extensions, Required: r.sourceOf(extensions).Node.Get("required").Bool()}
		t.Fields = append(t.Fields, r.parameter(name, model.Property, p, t))
	}
	return t
}
