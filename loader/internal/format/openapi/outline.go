package openapi

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
)

// outline is an object as kin-openapi is given it: without references, prose, examples or the content of schemas, and
// with every value of the type that the specification asks for. An extension leads back to its source.
type outline map[string]any

const sourceKey = "x-source"

// outlineOf starts the outline of an object with those of its keys that hold text or a flag.
func (r *reader) outlineOf(src source, texts []string, flags ...string) outline {
	o := outline{sourceKey: len(r.sources)}
	r.sources = append(r.sources, src)
	for _, key := range texts {
		if n := src.Node.Get(key); n != nil {
			o[key] = n.Text()
		}
	}
	for _, key := range flags {
		if n := src.Node.Get(key); n != nil {
			o[key] = n.Bool()
		}
	}
	return o
}

// sourceOf finds the source of a decoded object. It has no node if kin-openapi made the object up.
func (r *reader) sourceOf(extensions map[string]any) source {
	if i, ok := extensions[sourceKey].(float64); ok {
		return r.sources[int(i)]
	}
	return source{}
}

// decode has kin-openapi read an outline.
func decode[T any](o outline) (*T, error) {
	data, err := json.Marshal(o)
	if err != nil {
		return nil, err
	}
	decoded := new(T)
	return decoded, json.Unmarshal(data, decoded)
}

// decodeOperation returns an operation in the terms of OpenAPI 3, with the parameters that it inherits from its path.
func (r *reader) decodeOperation(s jsonschema.Schema, parameters []source) (*openapi3.Operation, error) {
	o := r.outlineOf(source{Schema: s}, []string{"operationId"}, "deprecated")
	var list []outline
	for _, p := range parameters {
		list = append(list, r.outlineParameter(p))
	}
	responses := map[string]outline{}
	for status, response := range r.members(s.Get("responses")) {
		responses[status] = r.outlineResponse(r.followObject(response))
	}
	if !r.isSwagger {
		if body := r.followObject(s.Get("requestBody")); body.Node != nil {
			o["requestBody"] = r.withContent(r.outlineOf(body, nil, "required"), body)
		}
		return decodeInParts(o, list, responses)
	}
	o["parameters"], o["responses"] = list, responses
	o["consumes"], o["produces"] = r.consumes(s, parameters), r.mediaTypes(s, "produces")
	v2, err := decode[openapi2.Operation](o)
	if err != nil {
		return nil, err
	}
	return openapi2conv.ToV3Operation(&openapi3.Components{}, nil, v2, nil)
}

// decodeInParts decodes an operation of OpenAPI 3. Each of kin-openapi's types reads all that lies within it several
// times, so the parameters and the responses are much quicker to decode on their own.
func decodeInParts(o outline, parameters []outline, responses map[string]outline) (*openapi3.Operation, error) {
	op, err := decode[openapi3.Operation](o)
	if err != nil {
		return nil, err
	}
	for _, p := range parameters {
		parameter, err := decode[openapi3.Parameter](p)
		if err != nil {
			return nil, err
		}
		op.AddParameter(parameter)
	}
	op.Responses = openapi3.NewResponsesWithCapacity(len(responses))
	for status, r := range responses {
		response, err := decode[openapi3.Response](r)
		if err != nil {
			return nil, err
		}
		op.Responses.Set(status, &openapi3.ResponseRef{Value: response})
	}
	return op, nil
}

func (r *reader) followObject(s jsonschema.Schema) source {
	src := r.follow(s)
	r.expect(src.Schema, document.Object)
	return src
}

// parameters returns those of an operation, and those of its path item that it does not override.
func (r *reader) parameters(owners ...jsonschema.Schema) []source {
	var all []source
	seen := map[string]bool{}
	for _, owner := range owners {
		list := r.follow(owner.Get("parameters"))
		r.expect(list.Schema, document.Array)
		for _, item := range list.Node.Items() {
			p := r.followObject(list.With(item))
			in, name := p.Node.Get("in").Text(), p.Node.Get("name").Text()
			key := parameterKey(in, name)
			switch {
			case p.remote != nil:
				key = p.remote.Name.Name
			case in == "body":
				key = in
			case in == "" || name == "" && in != wholeQuery:
				r.fail(list.With(item).Errorf(`a parameter needs both "name" and "in"`))
			}
			if !seen[key] {
				seen[key], all = true, append(all, p)
			}
		}
	}
	return all
}

func (r *reader) outlineParameter(p source) outline {
	if !r.isSwagger {
		return r.withContent(r.outlineOf(p, []string{"name", "in", "style"}, "required", "deprecated", "explode", "allowReserved", "allowEmptyValue"), p)
	}
	o := r.outlineOf(p, []string{"name", "in"}, "required")
	switch {
	case o["in"] == "body":
		o["schema"] = r.outlineSchema(p.Get("schema"))
	case p.Node.Get("type").Text() == "array":
		o["type"], o["collectionFormat"] = "array", cmp.Or(p.Node.Get("collectionFormat").Text(), "csv")
	}
	return o
}

func (r *reader) outlineSchema(s jsonschema.Schema) outline {
	return r.outlineOf(source{Schema: s}, nil)
}

func (r *reader) outlineResponse(response source) outline {
	o := r.outlineOf(response, nil)
	headers := outline{}
	for name, header := range r.entries(response.Get("headers")) {
		src := r.followObject(header)
		headers[name] = r.withContent(r.outlineOf(src, nil, "required", "deprecated"), src)
	}
	o["headers"] = headers
	if schema := response.Get("schema"); r.isSwagger && schema.Node != nil {
		o["schema"] = r.outlineSchema(schema)
	}
	return r.withContent(o, response)
}

// withContent adds the media types of a parameter, header, body or response.
func (r *reader) withContent(o outline, owner source) outline {
	if r.isSwagger {
		return o
	}
	content := outline{}
	for name, media := range r.entries(owner.Get("content")) {
		content[name] = r.outlineOf(r.followObject(media), nil)
	}
	if len(content) > 0 {
		o["content"] = content
	}
	return o
}

// mediaTypes returns what an operation of Swagger 2.0 consumes or produces. Left to itself, kin-openapi would overlook
// the document's own list.
func (r *reader) mediaTypes(operation jsonschema.Schema, key string) []string {
	list := cmp.Or(operation.Node.Get(key), r.root.Node.Get(key))
	if list.Len() > 0 {
		return list.Texts()
	}
	return []string{cmp.Or(list.Text(), "application/json")}
}

// consumes keeps a form to the media types that can carry one.
func (r *reader) consumes(operation jsonschema.Schema, parameters []source) []string {
	const plain, multipart = "application/x-www-form-urlencoded", "multipart/form-data"
	has := func(key, value string) bool {
		return slices.ContainsFunc(parameters, func(p source) bool { return p.Node.Get(key).Text() == value })
	}
	types := r.mediaTypes(operation, "consumes")
	if !has("in", "formData") {
		return types
	}
	types = slices.DeleteFunc(types, func(t string) bool { return !strings.HasPrefix(t, plain) && !strings.HasPrefix(t, "multipart/") })
	switch {
	case len(types) > 0:
		return types
	case has("type", "file"):
		return []string{multipart}
	default:
		return []string{plain}
	}
}
