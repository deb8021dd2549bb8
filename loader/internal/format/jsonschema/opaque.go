package jsonschema

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// opaque returns the value of a keyword that is compared as a whole. Annotations and order are taken out and references
// are written in, so the value changes when the meaning may have, and seldom otherwise.
func (c *Converter) opaque(keyword string, value Schema) model.Value {
	w := opaqueWriter{Converter: c, numbers: map[*document.Node]int{}}
	text := w.keyword(keyword, value, 0)
	if len(w.later) > 0 {
		all := []string{text}
		for i := 0; i < len(w.later); i++ {
			all = append(all, w.schema(w.later[i], 0))
		}
		text = "[" + strings.Join(all, ",") + "]"
	}
	const longest, shown = 600, 80
	if len(text) > longest {
		sum := sha256.Sum256([]byte(text))
		return model.StringValue(fmt.Sprintf("%s… (digest %x)", strings.ToValidUTF8(text[:shown], ""), sum[:8]))
	}
	return model.Value(text)
}

// opaqueWriter writes the target of each reference once, and a number wherever it occurs again.
type opaqueWriter struct {
	*Converter
	numbers map[*document.Node]int
	// later holds the targets that were met too deep to be written in place.
	later []Schema
}

func (w *opaqueWriter) keyword(keyword string, value Schema, depth int) string {
	var members []string
	switch keyword {
	case "enum", "required", "type":
		return w.plain(value, setValue(value.Node))
	case "properties", "patternProperties", "dependentSchemas", "dependencies":
		if !value.Node.Is(document.Object) {
			break
		}
		for _, member := range value.Node.Sorted() {
			members = append(members, string(model.StringValue(member.Key()))+":"+w.schema(value.With(member), depth+1))
		}
		return "{" + strings.Join(members, ",") + "}"
	case "allOf", "anyOf", "oneOf", "prefixItems", "items", "not", "if", "then", "else", "contains", "propertyNames",
		"additionalItems", "additionalProperties", "unevaluatedItems", "unevaluatedProperties", "contentSchema":
		if !value.Node.Is(document.Array) {
			return w.schema(value, depth+1)
		}
		for _, member := range value.Node.Items() {
			members = append(members, w.schema(value.With(member), depth+1))
		}
		if w.classify(keyword) == combining {
			slices.Sort(members)
		}
		return "[" + strings.Join(members, ",") + "]"
	}
	return w.plain(value, model.Value(value.Node.JSON()))
}

func (w *opaqueWriter) plain(at Schema, v model.Value) string {
	const bytesPerStep = 16
	w.spend(len(v)/bytesPerStep, at)
	return string(v)
}

func (w *opaqueWriter) schema(s Schema, depth int) string {
	if !w.spend(1+s.Node.Len(), s) || !s.Node.Is(document.Object) {
		return w.plain(s, model.Value(s.Node.JSON()))
	}
	var members []string
	var target string
	if ref, ok := reference(s.Node); ok {
		target = w.target(w.resolve(s, ref), depth)
		members = append(members, `"$ref":`+target)
	}
	for _, member := range s.Node.Sorted() {
		keyword := member.Key()
		if class := w.classify(keyword); class == constraining || class == combining || keyword == "nullable" {
			members = append(members, string(model.StringValue(keyword))+":"+w.keyword(keyword, s.With(member), depth))
		}
	}
	if target != "" && len(members) == 1 {
		return target
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (w *opaqueWriter) target(to Target, depth int) string {
	const deepest = 32
	if to.Type != nil {
		return `{"$ref":` + string(model.StringValue(to.Type.Name.String())) + "}"
	}
	number, seen := w.numbers[to.Node]
	if !seen {
		w.unwrap(to) // Refuses a chain that never ends.
		number = len(w.numbers) + 1
		w.numbers[to.Node] = number
		if depth < deepest {
			return w.schema(to.Schema, depth+1)
		}
		w.later = append(w.later, to.Schema)
	}
	return fmt.Sprintf(`{"$ref":%d}`, number)
}

// setValue returns the value of a list whose order means nothing.
func setValue(n *document.Node) model.Value {
	if !n.Is(document.Array) {
		return model.Value(n.JSON())
	}
	var items []string
	for _, item := range n.Items() {
		items = append(items, item.JSON())
	}
	slices.Sort(items)
	return model.Value("[" + strings.Join(items, ",") + "]")
}
