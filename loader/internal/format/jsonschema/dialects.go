package jsonschema

import (
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// readDialect reads the keywords that no validator checks, and that still bear on what is sent or stored.
func (c *Converter) readDialect(f *facts, n *document.Node) {
	switch c.Dialect {
	case OpenAPI30, OpenAPI31:
		if xml := n.Get("xml"); xml.Len() > 0 {
			f.add(anyType, model.Constraint{Keyword: "xml", Value: model.Value(xml.JSON())})
		}
	case CRD:
		// A field without a type admits null either way, but the server drops the null unless it is nullable.
		if n.Get("nullable").Bool() && n.Get("type") == nil && !f.intOrString {
			f.add(anyType, model.Constraint{Class: model.Permission, Keyword: "nullable", Value: "true"})
		}
	}
}
