package jsonschema

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// declaredFields holds, by their declarations, the fields that the objects which inherit them unchanged can share, so
// that a change to one is known to have one cause. Kubernetes' dialects have no inheritance.
type declaredFields map[*document.Node]*model.Field

// fieldUse is what else two objects must agree on to share a field. It stands apart from the declaration because a large
// API has half a million of those, and few of these.
type fieldUse struct {
	ownerFile string
	required  bool
}

func (c *Converter) fillObject(t *model.Type, f *facts) {
	c.fillElem(t, f.values)
	t.Fields = make([]*model.Field, len(f.properties))
	for i, p := range f.properties {
		declaration, key := p.schemas[0].Node, fieldUse{t.Location.File, f.required[p.name]}
		if t.Fields[i] = c.fields[key][declaration]; t.Fields[i] != nil && len(p.schemas) == 1 {
			continue
		}
		if t.Fields[i] = c.plainField(p, key.ownerFile); t.Fields[i] == nil {
			t.Fields[i] = c.field(p.name, p.schemas, key.ownerFile)
		}
		if key.required {
			t.Fields[i].Flags |= model.Required
		}
		if len(p.schemas) == 1 && c.Dialect != CRD && c.Dialect != Kubernetes {
			if c.fields[key] == nil {
				c.fields[key] = declaredFields{}
			}
			c.fields[key][declaration] = t.Fields[i]
		}
	}
	if f.embedded {
		implyResourceFields(t)
	}
}

// field converts the declarations of one property. The last is the most specific, as bases come first in an allOf.
func (c *Converter) field(name string, schemas []Schema, ownerFile string) *model.Field {
	uses := c.unwrapAll(schemas)
	at := schemas[len(schemas)-1].Location()
	f := &model.Field{Name: name, Type: c.typeOf(uses), Line: int32(at.Line)}
	var extra model.FieldExtra
	if at.File != ownerFile {
		extra.File = at.File
	}
	for _, u := range slices.Backward(uses) {
		if f.Doc == "" {
			f.Doc = description(u.layers[:u.outer])
		}
		for _, member := range u.Node.Get("allOf").Items() {
			if f.Doc == "" && u.Name.IsZero() {
				f.Doc = member.Get("description").Text()
			}
		}
		for _, n := range u.layers {
			c.annotate(f, &extra, n)
		}
		// What is said in the members of an allOf holds for the whole, but for deprecation, which is not inherited.
		if parts := c.parts(u); len(parts) > 1 {
			deprecated := f.Deprecated
			for _, p := range slices.Backward(parts) {
				c.annotate(f, &extra, p.Node)
			}
			f.Deprecated = deprecated
		}
	}
	if extra.Default != "" || extra.File != "" {
		f.Extra = new(extra)
	}
	return f
}

func (c *Converter) annotate(f *model.Field, extra *model.FieldExtra, n *document.Node) {
	for keyword, value := range n.Pairs() {
		switch {
		case keyword == "default" && extra.Default == "" && c.isDefault(value):
			extra.Default = model.Value(value.JSON())
		case keyword == "readOnly" && value.Bool() && c.Dialect.hasSides():
			f.Flags |= model.ReadOnly
		case keyword == "writeOnly" && value.Bool() && c.Dialect.hasSides():
			f.Flags |= model.WriteOnly
		case keyword == "required" && value.Bool(): // Draft 3's spelling, which lives on by mistake.
			f.Flags |= model.Required
		case keyword == "deprecated" && value.Bool() && f.Deprecated == nil:
			f.Deprecated = &model.Deprecation{Message: n.Get("deprecationMessage").Text()}
		}
	}
}

// isDefault leaves out what generators write for a field that has no default.
func (c *Converter) isDefault(n *document.Node) bool {
	if c.Dialect == Kubernetes && slices.Contains([]model.Value{`""`, "{}", "[]", "0", "false"}, model.Value(n.JSON())) {
		return false
	}
	return n.Kind != document.Null
}
