package schemafile

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

type object = map[string]any

// generator makes small schemas and values from one vocabulary, so that they often meet.
type generator struct {
	*rand.Rand
	// slots are the functions that each replace or drop one keyword of the schema.
	slots []func()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) value(depth int) any {
	switch n := g.IntN(10); {
	case depth > 0 && n < 4:
		members := object{}
		for range g.IntN(3) {
			members[pick(g, "a", "b")] = g.value(depth - 1)
		}
		return members
	case depth > 0 && n < 6:
		return []any{g.value(depth - 1), g.value(depth - 1)}[:g.IntN(3)]
	}
	return pick[any](g, nil, true, 0.0, 1.0, 2.0, 2.5, "", "x", "xy")
}

// schema leaves out what is compared leniently on purpose: keywords of objects and lists without their type, and fields
// that are not declared.
func (g *generator) schema(depth int, mayRefer bool) object {
	s := object{}
	set := func(keyword string, always bool, value func() any) {
		if always || g.IntN(3) == 0 {
			s[keyword] = value()
		}
		g.slots = append(g.slots, func() {
			if s[keyword] = value(); !always && g.IntN(3) == 0 {
				delete(s, keyword)
			}
		})
	}
	child := func() any { return g.schema(depth-1, mayRefer) }
	number := func() any { return g.IntN(3) }
	switch n := g.IntN(10); {
	case depth > 0 && n < 2:
		s["type"] = pick[any](g, "object", []string{"object", "null"})
		set("properties", true, func() any { return object{"a": child(), "b": child()} })
		set("required", false, func() any { return pick(g, []string{"a"}, []string{"b"}, []string{"a", "b"}) })
	case depth > 0 && n < 3:
		s["type"] = "array"
		set("items", false, child)
		set(pick(g, "minItems", "maxItems"), false, number)
	case depth > 0 && n < 4:
		s["type"] = "object"
		set("additionalProperties", false, func() any { return pick(g, child(), false) })
	case depth > 0 && n < 7:
		set(pick(g, "allOf", "anyOf", "anyOf"), true, func() any { return []any{child(), child(), child()}[:1+g.IntN(3)] })
	case mayRefer && n == 7:
		set("$ref", true, func() any { return pick(g, "#/$defs/A", "#/$defs/B") })
		set("maxLength", false, number)
	case n == 8:
		set("enum", true, func() any { return []any{g.value(0), g.value(0)} })
	default:
		set("type", false, func() any {
			return pick[any](g, "string", "integer", "number", []string{"string", "null"}, []string{"integer", "string"})
		})
		set(pick(g, "minimum", "exclusiveMinimum", "maximum", "minLength", "maxLength"), false, number)
	}
	return s
}

func compile(t *testing.T, schema object) (string, *validator.Schema) {
	data, err := json.Marshal(schema)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := validator.UnmarshalJSON(strings.NewReader(string(data)))
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("urn:schema", doc); err != nil {
		t.Fatal(err)
	}
	return string(data), compiler.MustCompile("urn:schema")
}

// TestAgreesWithValidator edits random schemas. If a real validator refuses a value that it took before, the edit must
// not pass as compatible.
func TestAgreesWithValidator(t *testing.T) {
	breaks := 0
	for seed := range uint64(1000) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		defs := object{"A": g.schema(1, false), "B": g.schema(2, false)}
		root := object{"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": defs, "allOf": []any{g.schema(3, true)}}
		oldText, before := compile(t, root)
		pick(g, g.slots...)()
		newText, after := compile(t, root)
		for range 200 {
			value := g.value(2)
			if oldText == newText || before.Validate(value) != nil || after.Validate(value) == nil {
				continue
			}
			breaks++
			if summary := readertest.Compare(t, read.Text, oldText, newText).Summary; summary.Breaking+summary.Warning == 0 {
				t.Errorf("seed %d: %v is now refused\nold %s\nnew %s", seed, value, oldText, newText)
			}
			break
		}
	}
	if breaks < 50 {
		t.Errorf("only %d edits broke anything", breaks)
	}
}
