package schemafile

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
)

type object = map[string]any

// generator makes small schemas and values from one vocabulary, so that they often meet.
type generator struct {
	*rand.Rand
	// edits each replace, add or drop one keyword of the schema, or one branch or property.
	edits []func()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

var (
	keys     = []string{"a", "b", "c", "x1"}
	patterns = []string{"^x", "y$", "^[a-z]+$", "^[a-z0-9]*$", "[0-9]", "^(x|xy)$", "^.{2}$", "^x+y?$"}
)

func (g *generator) scalar() any {
	return pick[any](g, nil, true, false, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 0.5, 2.5, "", "x", "y", "xy", "xxy", "x1", "7", "A", "abcd")
}

func (g *generator) value(depth int) any {
	switch n := g.IntN(10); {
	case depth > 0 && n < 4:
		members := object{}
		for range g.IntN(4) {
			members[pick(g, keys...)] = g.value(depth - 1)
		}
		return members
	case depth > 0 && n < 6:
		items := make([]any, g.IntN(4))
		for i := range items {
			items[i] = g.value(depth - 1)
		}
		return items
	}
	return g.scalar()
}

// valueFor returns a value that has a fair chance of being valid.
func (g *generator) valueFor(schema any, defs object, depth int) any {
	s, ok := schema.(object)
	if !ok || depth == 0 || g.IntN(12) == 0 {
		return g.value(min(depth, 2))
	}
	var inner []any
	if ref, ok := s["$ref"].(string); ok {
		inner = append(inner, defs[path.Base(ref)])
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		branches, _ := s[keyword].([]any)
		inner = append(inner, branches...)
	}
	values, _ := s["enum"].([]any)
	properties, _ := s["properties"].(object)
	positions, _ := s["prefixItems"].([]any)
	switch {
	case len(values) > 0:
		return pick(g, values...)
	case len(inner) > 0 && (s["type"] == nil || g.IntN(2) == 0):
		return g.valueFor(pick(g, inner...), defs, depth-g.IntN(2))
	case s["type"] == "object" || properties != nil:
		members := object{}
		for _, key := range keys {
			if declared := properties[key]; declared != nil && g.IntN(3) > 0 {
				members[key] = g.valueFor(declared, defs, depth-1)
			} else if g.IntN(5) == 0 {
				members[key] = g.valueFor(s["additionalProperties"], defs, depth-1)
			}
		}
		return members
	case s["type"] == "array":
		items := make([]any, g.IntN(4))
		for i := range items {
			if items[i] = g.valueFor(s["items"], defs, depth-1); i < len(positions) {
				items[i] = g.valueFor(positions[i], defs, depth-1)
			}
		}
		return items
	}
	return g.scalar()
}

// document returns a schema with two definitions. They may refer to each other and to themselves, below a key or an item.
func (g *generator) document() object {
	root := g.schema(3, true)
	defs := object{}
	for _, name := range []string{"B", "A"} {
		// An edit to a definition that nothing uses would be wasted.
		used, edits := strings.Contains(fmt.Sprint(root, defs), "$defs/"+name), len(g.edits)
		if defs[name] = g.schema(2, false); !used {
			g.edits = g.edits[:edits]
		}
	}
	return object{
		"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": defs, "type": "object", "properties": object{"v": root},
	}
}

// draft is one schema that is being filled in.
type draft struct {
	*generator
	s object
}

// set gives the schema a keyword, once in so many times, and makes it one that an edit may change.
func (k draft) set(keyword string, oneIn int, value func() any) {
	if k.IntN(oneIn) == 0 {
		k.s[keyword] = value()
	}
	if k.s[keyword] == nil && k.IntN(oneIn) > 2 {
		return
	}
	k.edits = append(k.edits, func() {
		if k.s[keyword] != nil && oneIn > 1 && k.IntN(3) == 0 {
			delete(k.s, keyword)
		} else {
			k.s[keyword] = value()
		}
	})
}

// list is set for a keyword whose list an edit may also lengthen or shorten.
func (k draft) list(keyword string, oneIn int, item func() any) {
	k.set(keyword, oneIn, func() any {
		items := make([]any, 1+k.IntN(3))
		for i := range items {
			items[i] = item()
		}
		return items
	})
	if items, ok := k.s[keyword].([]any); ok {
		k.edits = append(k.edits, func() { k.s[keyword] = append(items, item()) }, func() { k.s[keyword] = items[:max(1, len(items)-1)] })
	}
}

func (k draft) count() any { return k.IntN(4) }

func (g *generator) schema(depth int, mayRefer bool) object {
	k := draft{g, object{}}
	beside := func() any { return g.schema(depth-1, mayRefer) }
	below := func() any { return g.schema(depth-1, true) }
	switch n := g.IntN(20); {
	case depth > 0 && n < 5:
		k.object(below)
	case depth > 0 && n < 8:
		k.array(below)
	case depth > 0 && n < 13:
		k.list(pick(g, "allOf", "anyOf", "anyOf", "oneOf", "oneOf"), 1, beside)
	case mayRefer && n >= 13 && n < 15:
		k.set("$ref", 1, func() any { return pick(g, "#/$defs/A", "#/$defs/B") })
		k.set("maxLength", 8, k.count)
	default:
		k.scalars()
	}
	if depth > 0 {
		k.set("not", 20, beside)
		if g.IntN(25) == 0 {
			k.set("if", 1, beside)
			k.set("then", 1, beside)
			k.set("else", 2, beside)
		}
	}
	return k.s
}

func (k draft) object(child func() any) {
	if k.IntN(8) > 0 {
		k.s["type"] = pick[any](k.generator, "object", "object", "object", []any{"object", "null"})
	}
	key := func() string { return pick(k.generator, keys[:3]...) }
	properties := object{}
	if k.IntN(5) > 0 {
		k.s["properties"] = properties
		for _, name := range keys[:3] {
			draft{k.generator, properties}.set(name, 2, child)
		}
	}
	k.set("required", 3, func() any { return slices.Compact([]any{key(), key()}) })
	k.set("additionalProperties", 3, func() any {
		if k.IntN(2) == 0 {
			return false
		}
		return child()
	})
	k.set(pick(k.generator, "minProperties", "maxProperties"), 8, k.count)
	k.set("patternProperties", 12, func() any { return object{pick(k.generator, patterns...): child()} })
	k.set("propertyNames", 20, func() any { return object{"pattern": pick(k.generator, patterns...)} })
	k.set("dependentRequired", 20, func() any { return object{key(): []any{key()}} })
	k.set("dependentSchemas", 30, func() any { return object{key(): object{"required": []any{key()}}} })
	k.set("oneOf", 20, func() any { return []any{object{"required": []any{key()}}, object{"required": []any{key()}}} })
	k.set("unevaluatedProperties", 40, func() any { return false })
}

func (k draft) array(child func() any) {
	k.s["type"] = "array"
	k.set("items", 2, child)
	k.list("prefixItems", 5, child)
	k.set("minItems", 4, k.count)
	k.set("maxItems", 4, k.count)
	k.set("uniqueItems", 6, func() any { return true })
	k.set("contains", 12, child)
}

func (k draft) scalars() {
	kind := pick(k.generator, "string", "string", "integer", "number", "any")
	if kind != "any" {
		k.s["type"] = kind
	}
	k.set("type", 6, func() any {
		return pick[any](k.generator, "string", "integer", "number", "boolean", "null", []any{"string", "null"}, []any{"integer", "string"})
	})
	if kind == "string" || kind == "any" {
		k.set("minLength", 5, k.count)
		k.set("maxLength", 5, k.count)
		k.set("pattern", 3, func() any { return pick(k.generator, patterns...) })
	}
	if kind != "string" {
		k.set(pick(k.generator, "minimum", "exclusiveMinimum"), 3, k.count)
		k.set(pick(k.generator, "maximum", "exclusiveMaximum"), 3, func() any { return 2 + k.IntN(4) })
		k.set("multipleOf", 6, func() any { return pick(k.generator, 0.5, 1, 2, 3) })
	}
	k.list("enum", 5, func() any {
		switch kind {
		case "string":
			return pick(k.generator, "", "x", "xy", "x1", "abcd")
		case "any":
			return k.scalar()
		}
		return float64(k.IntN(5))
	})
	k.set("const", 30, k.scalar)
}
