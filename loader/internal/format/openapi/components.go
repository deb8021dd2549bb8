package openapi

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/model"
)

// components returns the object that holds the named schemas.
func (r *reader) components() jsonschema.Schema {
	if r.isSwagger {
		return r.root.Get("definitions")
	}
	return r.follow(r.root.Get("components")).Get("schemas")
}

// labelComponents names a schema that has a file of its own after the component that stands for it.
func (r *reader) labelComponents() {
	components := r.components()
	for _, component := range components.Node.Sorted() {
		if ref := component.Get("$ref").Text(); path.Ext(ref) != "" && !strings.Contains(ref, "#") {
			if to, err := r.resolver.Resolve(components.With(component), ref); err == nil && to.Node != nil {
				r.resolver.Label(to.Schema, model.Name{Name: component.Key()})
			}
		}
	}
}

// findSubtypes finds the components that extend one with a discriminator. Nothing refers to them, yet they are sent.
func (r *reader) findSubtypes() map[*document.Node][]jsonschema.Target {
	components := r.components()
	extensions := map[*document.Node][]jsonschema.Target{}
	var bases []*document.Node
	for name, component := range components.Node.Pairs() {
		s := r.follow(components.With(component)).Schema
		if s.Node.Get("discriminator") != nil && s.Node.Get("oneOf") == nil && s.Node.Get("anyOf") == nil {
			bases = append(bases, s.Node)
		}
		for _, member := range s.Node.Get("allOf").Items() {
			// A subtype has something of its own, or else it is the base under another name.
			if base := r.follow(s.With(member)).Node; base != member && (s.Node.Get("allOf").Len() > 1 || s.Node.Get("properties") != nil) {
				extensions[base] = append(extensions[base], jsonschema.Target{Schema: s, Name: model.Name{Name: name}})
			}
		}
	}
	subtypes := map[*document.Node][]jsonschema.Target{}
	for _, base := range bases {
		var all []jsonschema.Target
		seen := map[*document.Node]bool{base: true}
		for queue := []*document.Node{base}; len(queue) > 0 && r.spend(r.root); queue = queue[1:] {
			for _, subtype := range extensions[queue[0]] {
				if !seen[subtype.Node] {
					seen[subtype.Node], all, queue = true, append(all, subtype), append(queue, subtype.Node)
				}
			}
		}
		subtypes[base] = all
	}
	return subtypes
}

// resolveSchema follows a reference for the converter, and notes which schemas are used.
func (r *reader) resolveSchema(from jsonschema.Schema, ref string) (jsonschema.Target, error) {
	to, err := r.resolver.Resolve(from, ref)
	if !r.used[to.Node] {
		r.used[to.Node] = true
		for _, subtype := range r.subtypes[to.Node] {
			r.used[subtype.Node] = true
		}
	}
	return to, err
}

// unusedNotes owns up to the schemas that have no side to be judged on.
func unusedNotes(names []string) []string {
	const shown = 3
	slices.Sort(names)
	switch names = slices.Compact(names); {
	case len(names) == 0:
		return nil
	case len(names) > shown:
		names = append(names[:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	return []string{"Schemas that no operation uses are not compared: " + strings.Join(names, ", ") + "."}
}
