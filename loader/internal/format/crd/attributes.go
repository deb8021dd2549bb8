package crd

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd/untemplate"
	"github.com/schemadiff/schemadiff/model"
)

// attributes lists what a CRD says about a version outside its schema, with the values that the server implies.
func (d definition) attributes(v version) []model.Attribute {
	var list []model.Attribute
	add := func(class model.AttributeClass, keyword string, values ...string) {
		for _, value := range values {
			if value != untemplate.Unknown {
				list = append(list, model.Attribute{Class: class, Keyword: keyword, Value: value})
			}
		}
	}
	kind := d.name("kind").Text()
	add(model.Identity, "scope", cmp.Or(d.spec().Get("scope").Text(), "Namespaced"))
	add(model.Identity, "kind", kind)
	add(model.Identity, "plural", d.name("plural").Text())
	add(model.Behavior, "conversion", d.conversion())

	// A name that follows the kind is stated as its rule, so that renaming the kind is one change.
	add(model.Behavior, "list kind", unlessImplied(d.name("listKind").Text(), kind+"List", "the kind + List"))
	add(model.Behavior, "singular", unlessImplied(d.name("singular").Text(), strings.ToLower(kind), "the kind in lower case"))
	add(model.Convenience, "short name", d.name("shortNames").Texts()...)
	add(model.Convenience, "category", d.name("categories").Texts()...)
	for _, column := range v.columns.Items() {
		add(model.Convenience, "printer column", column.Get("name").Text())
	}
	for _, field := range v.selectable.Items() {
		add(model.Capability, "selectable field", field.Get("jsonPath").Text())
	}

	if v.subresources.Get("status").Is(document.Object) {
		// With it, writes to the object itself ignore status, so gaining it is no mere addition.
		add(model.Mode, "subresource", "status")
	}
	if scale := v.subresources.Get("scale"); scale.Is(document.Object) {
		add(model.Capability, "subresource", "scale")
		for _, key := range []string{"specReplicasPath", "statusReplicasPath", "labelSelectorPath"} {
			add(model.Behavior, "scale "+key, cmp.Or(scale.Get(key).Text(), "none"))
		}
	}
	return list
}

func unlessImplied(stated, implied, rule string) string {
	if stated == "" || stated == implied {
		return rule
	}
	return stated
}
