package jsonschema

import (
	"encoding/binary"
	"slices"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// entry is what a set of parts converts to. Null is kept apart, since each place of use can add it.
type entry struct {
	// value is Never if no value but null is allowed, and nil while the entry is being built.
	value *model.Type
	null  bool
	// orNull is the union of value and null, once a use has needed it.
	orNull *model.Type
}

type typeKey struct {
	name model.Name
	// one is the part of a set of one, which is the common case; many encodes any other set.
	one  part
	many string
}

func (c *Converter) keyOf(name model.Name, parts []part) typeKey {
	if len(parts) == 1 {
		return typeKey{name: name, one: parts[0]}
	}
	ids := make([]uint32, len(parts))
	for i, p := range parts {
		id, ok := c.partIDs[p]
		if !ok {
			id = uint32(len(c.partIDs))
			c.partIDs[p] = id
		}
		ids[i] = id
	}
	slices.Sort(ids)
	var many []byte
	for _, id := range ids {
		many = binary.AppendUvarint(many, uint64(id))
	}
	return typeKey{name: name, many: string(many)}
}

// typeOf returns the type of the values that satisfy all the uses.
func (c *Converter) typeOf(uses []use) *model.Type {
	lead, parts := uses[0], c.parts(uses[0])
	null := c.isNullable(lead.layers)
	for _, u := range uses[1:] {
		more := c.parts(u)
		switch {
		case len(more) == 0 || slices.Equal(parts, more):
			null = null || c.isNullable(u.layers)
		case len(parts) == 0:
			lead, parts, null = u, more, null || c.isNullable(u.layers)
		default:
			lead.Name, parts, null = model.Name{}, slices.Concat(parts, more), null && c.isNullable(u.layers)
			c.spend(len(parts), u.Schema)
		}
	}
	if len(uses) > 1 {
		parts = distinct(slices.Clone(parts))
	}
	e := c.entry(lead, parts)
	switch {
	case !e.null && !null, e.value.Shape == model.Any && len(parts) > 0 && parts[0].role != ready, len(parts) == 0:
		return e.value
	case e.value.Shape == model.Never:
		return &model.Type{Shape: model.Null, Constraints: e.value.Constraints, Location: e.value.Location}
	case e.value.Name != lead.Name, !e.null && !c.isNullable(lead.layers[lead.outer:]):
		return withNull(e.value)
	}
	// The schema itself admits null, so a change in that is reported once, under its name.
	if e.orNull == nil {
		if e.orNull = withNull(e.value); !e.value.Name.IsZero() {
			e.orNull.Name, e.orNull.Doc = e.value.Name, e.value.Doc
		}
	}
	return e.orNull
}

func withNull(t *model.Type) *model.Type {
	union := &model.Type{Shape: model.Union, Members: []*model.Type{t}, Location: t.Location}
	if t.Shape == model.Union && t.Name.IsZero() {
		union.Members, union.Constraints = slices.Clone(t.Members), t.Constraints
	}
	union.Members = append(union.Members, &model.Type{Shape: model.Null})
	return union
}

func (c *Converter) isNullable(layers []*document.Node) bool {
	return c.Dialect.hasNullable() && slices.ContainsFunc(layers, func(n *document.Node) bool {
		return n.Get("nullable").Bool() || n.Get("x-nullable").Bool()
	})
}

// entry converts a set of parts, under the name and at the place of u.
func (c *Converter) entry(u use, parts []part) *entry {
	if len(parts) == 1 && parts[0].role == ready {
		return &entry{value: parts[0].finished}
	}
	const stepsPerPart = 4 // Each is hashed several times.
	if len(parts) > 1 && !c.spend(stepsPerPart*len(parts), u.Schema) || c.err != nil {
		return &entry{value: &model.Type{}}
	}
	key := c.keyOf(u.Name, parts)
	if e, ok := c.types[key]; ok {
		return e
	}
	e := new(entry)
	c.types[key] = e
	head := model.Type{Name: u.Name, Location: u.declared.Location()}
	if !u.Name.IsZero() {
		head.Doc = description(u.layers[u.outer:])
	}
	if i := slices.IndexFunc(parts, func(p part) bool { return p.role == choice }); i >= 0 {
		e.value, e.null = c.choose(u, head, parts, i)
	} else {
		e.value, e.null = c.merge(head, parts)
	}
	return e
}

func description(layers []*document.Node) string {
	for _, n := range layers {
		if doc := n.Get("description").Text(); doc != "" {
			return doc
		}
	}
	return ""
}

// merge converts parts among which there is no choice left to make.
func (c *Converter) merge(head model.Type, parts []part) (*model.Type, bool) {
	f := c.read(parts)
	shapes, null := f.shapes()
	if len(shapes) == 0 {
		shapes = []model.Shape{model.Never}
	}
	t := &head
	if len(shapes) == 1 {
		c.fill(t, shapes[0], f)
		return t, null
	}
	t.Shape = model.Union
	for _, shape := range shapes {
		member := &model.Type{Location: t.Location}
		c.fill(member, shape, f)
		t.Members = append(t.Members, member)
	}
	return t, null
}

// fill gives a type the facts that apply to its shape.
func (c *Converter) fill(t *model.Type, shape model.Shape, f *facts) {
	t.Shape = shape
	t.Enum = f.enumOf(shape)
	t.Constraints = f.constraintsOf(shape)
	switch shape {
	case model.List:
		c.pending = append(c.pending, func() { c.fillElem(t, f.items) })
	case model.Object:
		if len(f.properties) == 0 && len(f.values) > 0 && !f.embedded {
			t.Shape = model.Map
		}
		c.pending = append(c.pending, func() { c.fillObject(t, f) })
	}
	if c.Dialect == CRD {
		implyMerging(t)
	}
}

func (c *Converter) unwrapAll(schemas []Schema) []use {
	uses := make([]use, len(schemas))
	for i, s := range schemas {
		uses[i] = c.unwrap(Target{Schema: s})
	}
	return uses
}

func (c *Converter) fillElem(t *model.Type, schemas []Schema) {
	if len(schemas) == 0 {
		return
	}
	uses := c.unwrapAll(schemas)
	t.Elem = c.typeOf(uses)
	// Items have no field to hold their description. A type without parts is shared by all, and cannot either.
	if u := uses[0]; t.Elem.Name.IsZero() && u.Type == nil && len(c.parts(u)) > 0 {
		t.Elem.Doc = description(u.layers[:u.outer])
	}
	// Merging can drop the name of a recursive list or map. The model needs a name or an object on every cycle, so the
	// type gets one here.
	if t.Shape != model.Object && t.Name.IsZero() && c.reachesWithoutName(t.Elem, t, schemas[0]) {
		t.Name.Name = "(recursive " + t.Shape.String() + ")"
	}
}

func (c *Converter) reachesWithoutName(from, to *model.Type, at Schema) bool {
	if from == nil || from.Shape == model.Object || !from.Name.IsZero() || !c.spend(1, at) {
		return false
	}
	return from == to || c.reachesWithoutName(from.Elem, to, at) ||
		slices.ContainsFunc(from.Members, func(m *model.Type) bool { return c.reachesWithoutName(m, to, at) })
}
