package decide_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

func literal(t *testing.T, schema string) *model.Type {
	t.Helper()
	path := filepath.Join(t.TempDir(), "schema.yaml")
	if err := os.WriteFile(path, []byte("{$schema: 'https://json-schema.org/draft/2020-12/schema', "+schema+"}"), 0o644); err != nil {
		t.Fatal(err)
	}
	api, err := loader.Load(t.Context(), path, loader.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return api.Kinds[0].Literal
}

// TestFind gives the smallest value of one schema that another refuses.
func TestFind(t *testing.T) {
	const none, unknown = "none", "unknown"
	for _, tc := range []struct{ in, out, want string }{
		{`type: number`, `type: integer`, `0.5`},
		{`type: number, multipleOf: 1`, `type: integer`, none},
		{`type: number, exclusiveMinimum: 0, exclusiveMaximum: 0.01`, `type: string`, `0.001`},
		{`type: integer, multipleOf: 4, minimum: 1`, `multipleOf: 8`, `4`},
		{`type: integer, allOf: [{multipleOf: 2}, {multipleOf: 3}]`, `multipleOf: 6`, none},
		{`type: integer, minimum: 1, maximum: 3`, `enum: [1, 2, 3]`, none},
		{`type: integer, minimum: 0`, `format: int32`, `2147483648`},
		{`type: boolean`, `enum: [true, false]`, none},

		{`type: string, pattern: '^[ab]$'`, `enum: [a, b]`, none},
		{`type: string, pattern: '^[a-z]{1,63}$'`, `maxLength: 63`, none},
		{`type: string, pattern: '^\u00e9$'`, `type: integer`, `"é"`},
		{`type: string, format: date`, `format: date-time`, `"2020-01-01"`},
		{`type: string, format: date`, `maxLength: 10`, unknown},
		{`type: string, pattern: '(?=a)'`, `pattern: '(?=b)'`, unknown},
		{`type: string, pattern: '(?=a)', minLength: 2`, `pattern: '(?=a)'`, none},

		{`type: array`, `uniqueItems: true`, `[0,0]`},
		{`type: array, uniqueItems: true, items: {type: boolean}`, `maxItems: 2`, none},
		{`type: array, prefixItems: [{const: 1}, {type: string}], items: false`, `items: {type: integer}`, `[1,""]`},
		{`type: array, contains: {type: string}`, `minItems: 1`, none},

		{`type: object, required: [a]`, `minProperties: 1`, none},
		{`type: object, properties: {a: {}}, additionalProperties: false`, `maxProperties: 1`, none},
		{`type: object, patternProperties: {^x: {type: string}}`, `additionalProperties: {type: string}`, `{"a":0}`},
		{`type: object, propertyNames: {pattern: ^x}`, `patternProperties: {^x: {}}, additionalProperties: false`, none},
		{`type: object, required: [a]`, `dependentRequired: {a: [b]}`, `{"a":0}`},
		{`type: object, required: [a, b]`, `allOf: [{properties: {a: {}}}], properties: {b: {}}, unevaluatedProperties: false`, `{"a":0,"b":0,"c":0}`},

		{`type: integer`, `oneOf: [{minimum: 3}, {maximum: 3}]`, `3`},
		{`type: integer`, `if: {minimum: 5}, then: {multipleOf: 5}`, `6`},
		{`type: integer, not: {minimum: 0}`, `maximum: -1`, none},
		{`type: object, properties: {next: {$ref: '#'}}`, `type: [object, string], properties: {next: {$ref: '#'}}`, none},
		{`type: object, required: [next], properties: {next: {$ref: '#'}}`, `type: string`, none},
	} {
		got := unknown
		switch v, answer := decide.New(decide.Options{}).Find(decide.Is(literal(t, tc.in)), decide.IsNot(literal(t, tc.out))); answer {
		case decide.Found:
			got = string(v.JSON())
		case decide.None:
			got = none
		}
		if got != tc.want {
			t.Errorf("{%s} and not {%s}: got %s, want %s", tc.in, tc.out, got, tc.want)
		}
	}
}

// TestASearchGivesUp puts twelve pigeons into eleven holes, which no search of this sort can refute in good time.
func TestASearchGivesUp(t *testing.T) {
	const holes = 11
	var rules []string
	for pigeon := range holes + 1 {
		var places []string
		for hole := range holes {
			places = append(places, fmt.Sprintf("{required: [p%d-%d]}", pigeon, hole))
			for other := range pigeon {
				rules = append(rules, fmt.Sprintf("{not: {required: [p%d-%d, p%d-%d]}}", pigeon, hole, other, hole))
			}
		}
		rules = append(rules, "{anyOf: ["+strings.Join(places, ", ")+"]}")
	}
	schema := literal(t, "type: object, allOf: ["+strings.Join(rules, ", ")+"]")
	if _, answer := decide.New(decide.Options{}).Find(decide.Is(schema)); answer != decide.Unknown {
		t.Errorf("got the answer %d, want Unknown", answer)
	}
}

// TestTypesThatAllHoldEachOther has as many ways through its types as there are orders of them. Each is decided once.
func TestTypesThatAllHoldEachOther(t *testing.T) {
	schema := func(most int) *model.Type {
		var fields, defs []string
		for i := range 12 {
			fields = append(fields, fmt.Sprintf("f%d: {$ref: '#/$defs/T%d'}", i, i))
		}
		for i := range fields {
			defs = append(defs, fmt.Sprintf("T%d: {type: object, maxProperties: %d, properties: {%s}}", i, most+i, strings.Join(fields, ", ")))
		}
		return literal(t, "$ref: '#/$defs/T0', $defs: {"+strings.Join(defs, ", ")+"}")
	}
	if _, answer := decide.New(decide.Options{}).Find(decide.Is(schema(3)), decide.IsNot(schema(4))); answer != decide.None {
		t.Errorf("got the answer %d, want None", answer)
	}
}
