package openapi

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/schemadiff/schemadiff/model"
)

// wholeQuery is the place of the one parameter that stands for all of the query string.
const wholeQuery = "querystring"

// parameterKey is what makes two parameters the same.
func parameterKey(in, name string) string {
	switch in {
	case openapi3.ParameterInHeader:
		name = strings.ToLower(name)
	case wholeQuery:
		return openapi3.ParameterInQuery + "." // Its name is never sent.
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
		r.describeEncoding(f, p)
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
	var f *model.Field
	switch schema := src.Get("schema"); {
	case len(p.Content) > 0:
		media := r.sourceOf(p.Content[slices.Min(slices.Collect(maps.Keys(p.Content)))].Extensions)
		f = r.media(name, role, media)
		owner.Constraints = append(owner.Constraints, r.unread(media.Schema, mediaTypeFields, " of "+sentName(name))...)
	case schema.Node == nil && r.isSwagger:
		f = r.field(name, role, src.Schema)
	default:
		f = r.field(name, role, schema)
	}
	if !r.isSwagger { // There the converter reads all of a parameter.
		owner.Constraints = append(owner.Constraints, r.unread(src.Schema, parameterFields, " of "+sentName(name))...)
	}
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

func (r *reader) body(body *openapi3.RequestBody, owner *model.Type) *model.Field {
	src := r.sourceOf(body.Extensions)
	f := &model.Field{Name: "body", Role: model.Body, Doc: src.doc, Type: r.content(body.Content, src, owner)}
	f.Type.Constraints = append(f.Type.Constraints, r.unread(src.Schema, bodyFields, "")...)
	r.addLiterals(f.Type, body.Content)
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
		f := r.parameter(name, model.Property, p, t)
		r.describeListing("body."+name, f, r.sourceOf(extensions))
		t.Fields = append(t.Fields, f)
	}
	return t
}
