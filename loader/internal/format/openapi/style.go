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

// describeEncoding states how a parameter is written into a request, as far as that can matter for its type.
func (r *reader) describeEncoding(f *model.Field, p *openapi3.Parameter) {
	src := r.sourceOf(p.Extensions)
	for _, permission := range [...]string{"allowReserved", "allowEmptyValue"} {
		if src.Node.Get(permission).Bool() {
			addAttribute(r.kind, model.Capability, permission, f.Name)
		}
	}
	if p.In == wholeQuery {
		const form = "application/x-www-form-urlencoded"
		addAttribute(r.kind, model.Identity, "style of the query string", anyOf(slices.Collect(maps.Keys(p.Content))))
		if p.Content[form] != nil && r.sourceOf(p.Content[form].Extensions).Node.Get("encoding") == nil {
			r.markExploded(f, openapi3.ParameterInQuery)
		}
		return
	}
	method, err := p.SerializationMethod()
	if err != nil {
		return // The place is one that has no styles.
	}
	style := method.Style
	if p.In == openapi3.ParameterInCookie && len(p.Content) == 0 {
		// Even a single value is percent-encoded in the style "form", and not in the style "cookie".
		addAttribute(r.kind, model.Behavior, "escaping of "+f.Name, style)
	}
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
		} else if method.Style == openapi3.SerializationForm || method.Style == "cookie" {
			r.markExploded(f, p.In)
		}
	}
	addAttribute(r.kind, model.Identity, "style of "+f.Name, style)
}

// describeListing states how a list or an object is written in a response header, or in a form of Swagger 2.0.
func (r *reader) describeListing(name string, f *model.Field, src source) {
	switch {
	case r.isSwagger && holds(f.Type, model.List):
		addAttribute(r.kind, model.Identity, "collectionFormat of "+name, cmp.Or(src.Node.Get("collectionFormat").Text(), "csv"))
	case holds(f.Type, model.Map, model.Object):
		addAttribute(r.kind, model.Identity, "explode of "+name, strconv.FormatBool(src.Node.Get("explode").Bool()))
	}
}

// sentName returns the name of a parameter without what is never sent.
func sentName(name string) string {
	if strings.HasPrefix(name, wholeQuery+".") {
		return "the query string"
	}
	return name
}

// markExploded says that an object is sent as shelf=1&depth=2, just as parameters with the names of its fields would be.
func (r *reader) markExploded(f *model.Field, in string) {
	f.Flags |= model.Exploded
	for _, t := range append([]*model.Type{f.Type}, f.Type.Members...) {
		for _, part := range t.Fields {
			if holds(part.Type, model.List) && r.spend(r.root) {
				addAttribute(r.kind, model.Identity, "style of "+in+"."+part.Name, "form, exploded")
			}
		}
	}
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
