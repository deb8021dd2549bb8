package jsonschema

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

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
		if known := n.Get("x-extensible-enum"); known.Len() > 0 {
			f.add(anyType, model.Constraint{Class: model.Permission, Keyword: "x-extensible-enum", Value: knownValues(known)})
		}
	case CRD:
		// A field without a type admits null either way, but the server drops the null unless it is nullable.
		if n.Get("nullable").Bool() && n.Get("type") == nil && !f.intOrString {
			f.add(anyType, model.Constraint{Class: model.Permission, Keyword: "nullable", Value: "true"})
		}
	}
}

// knownValues returns the values of an extensible enum. Some documents write each as {value: ..., description: ...}.
func knownValues(list *document.Node) model.Value {
	var values []string
	for _, item := range list.Items() {
		values = append(values, cmp.Or(item.Get("value"), item).JSON())
	}
	slices.Sort(values)
	return model.Value("[" + strings.Join(values, ",") + "]")
}

// discriminator returns what a discriminator puts on the wire: its property, and the values that choose a branch. Those
// are the keys of its mapping, and the names of the branches that the mapping leaves out.
func discriminator(n *document.Node, branches []use) []model.Constraint {
	if n == nil {
		return nil
	}
	property := n
	if n.Is(document.Object) {
		property = n.Get("propertyName")
	}
	// targets holds the name of each value's branch. The empty value stands for all that have none.
	targets := map[string]string{}
	mapped := map[string]bool{"": true}
	for value, target := range n.Get("mapping").Pairs() {
		targets[value] = path.Base(target.Text())
		mapped[targets[value]], mapped[target.Text()] = true, true
	}
	for _, b := range branches {
		if ref, _ := reference(b.layers[0]); !mapped[b.Name.Name] && (ref == "" || !mapped[ref]) {
			targets[b.Name.Name] = cmp.Or(targets[b.Name.Name], b.Name.Name)
		}
	}
	constraints := []model.Constraint{{Keyword: "discriminator", Value: model.Value(property.JSON())}}
	permit := func(keyword string, value model.Value) {
		constraints = append(constraints, model.Constraint{Class: model.Permission, Keyword: keyword, Value: value})
	}
	for _, value := range slices.Sorted(maps.Keys(targets)) {
		permit("discriminator value", model.StringValue(value))
	}
	if fallback := n.Get("defaultMapping").Text(); fallback != "" {
		permit("defaultMapping", "true")
		targets[""] = path.Base(fallback)
	}
	mapping, _ := json.Marshal(targets) // A map of strings always encodes.
	permit("discriminator mapping", model.Value(mapping))
	return constraints
}
