package jsonschema

import (
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Most properties of a large API are plain: {type: string}, perhaps with a format, and prose. A type for each would take
// most of the model's memory, so they share one. It has no location, since its field has a line.

// plainScalar is all that a plain schema says of its values.
type plainScalar struct{ typeName, format string }

// asPlain returns what a schema says, if it is plain.
func (c *Converter) asPlain(n *document.Node) (plain plainScalar, ok bool) {
	for keyword, value := range n.Pairs() {
		switch {
		case keyword == "type":
			plain.typeName = value.Text()
		case keyword == "format" && value.Is(document.String) && value.Text() != "":
			plain.format = value.Text()
		case keyword == "nullable", keyword == "x-nullable", c.classify(keyword) != annotation:
			return plain, false
		}
	}
	switch plain.typeName {
	case "string", "integer", "number", "boolean":
		return plain, true
	}
	return plain, false
}

// plainField is [Converter.field] for a property with one plain declaration. It returns nil for any other.
func (c *Converter) plainField(p property, ownerFile string) *model.Field {
	s := p.schemas[0]
	plain, ok := c.asPlain(s.Node)
	if !ok || len(p.schemas) > 1 || s.File != ownerFile {
		return nil
	}
	t := c.plainTypes[plain]
	if t == nil {
		t, _ = c.merge(model.Type{}, []part{{Schema: s}})
		c.plainTypes[plain] = t
	}
	if !t.Shape.IsLeaf() {
		return nil
	}
	f := &model.Field{Name: p.name, Type: t, Line: s.Node.Line, Doc: s.Node.Get("description").Text()}
	var extra model.FieldExtra
	if c.annotate(f, &extra, s.Node); extra.Default != "" {
		f.Extra = new(extra)
	}
	return f
}

// plainLiteral is [Converter.literal] for a plain schema.
func (c *Converter) plainLiteral(s Schema, plain plainScalar) *model.Type {
	if c.plainLiterals[plain] == nil {
		c.plainLiterals[plain] = new(c.readLiteral(s))
	}
	return c.plainLiterals[plain]
}

// literalField is all that a field of a literal type has. Equal ones are shared too.
type literalField struct {
	name  string
	t     *model.Type
	flags model.Flags
}

func (c *Converter) sharedField(f literalField) *model.Field {
	// The names that recur, such as "id", come early. Remembering every other one would cost more than it saves.
	const mostRemembered = 10_000
	shared := c.literalFields[f]
	if shared == nil {
		shared = &model.Field{Name: f.name, Type: f.t, Flags: f.flags}
		if len(c.literalFields) < mostRemembered {
			c.literalFields[f] = shared
		}
	}
	return shared
}
