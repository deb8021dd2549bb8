package pysdk

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// copyAs returns the module that a file with the same bytes gives under another name. Linking changes kinds, types and
// fields, so those are copied. Texts, annotations and the types that name no class stay shared.
func (m *module) copyAs(display string) *module {
	c := copier{
		display: display,
		types:   make(map[*model.Type]*model.Type, len(m.types)+2*len(m.kinds)),
		places:  make(map[**model.Type]**model.Type, len(m.unlinked)),
	}
	out := new(*m)
	out.display, out.registry.tokens = display, slices.Clone(m.registry.tokens)
	out.types, out.kinds, out.unlinked = slices.Clone(m.types), slices.Clone(m.kinds), slices.Clone(m.unlinked)
	for i, t := range m.types {
		out.types[i] = c.class(t)
	}
	for i, k := range m.kinds {
		own := new(*k)
		own.Location.File, own.Aliases = display, slices.Clone(k.Aliases)
		own.Input, own.Output = c.class(k.Input), c.class(k.Output)
		out.kinds[i], c.places[&k.Output] = own, &own.Output
	}
	for i, ref := range m.unlinked {
		if out.unlinked[i].from = c.places[ref.from]; out.unlinked[i].from == nil {
			out.unlinked[i].from = new(*model.Type) // Nothing uses this place's class, but what it names is still looked up.
		}
	}
	return out
}

// copier maps the types of a module, and the places that await a type, to their copies.
type copier struct {
	display string
	types   map[*model.Type]*model.Type
	places  map[**model.Type]**model.Type
}

// class copies a type if the file declares it. Any other comes from an annotation, and has neither fields nor a location.
func (c *copier) class(t *model.Type) *model.Type {
	if t == nil || t.Location.File == "" {
		return t
	}
	if known := c.types[t]; known != nil {
		return known
	}
	own := new(*t)
	c.types[t] = own
	own.Location.File, own.Fields = c.display, slices.Clone(t.Fields)
	fields := make([]model.Field, len(t.Fields))
	for i, f := range t.Fields {
		fields[i], own.Fields[i] = *f, &fields[i]
		if f.Extra != nil {
			fields[i].Extra = new(*f.Extra)
		}
		if f.Type == nil {
			c.places[&f.Type] = &fields[i].Type
		}
	}
	return own
}
