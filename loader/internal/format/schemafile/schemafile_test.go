package schemafile

import (
	"errors"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

var read = readertest.Reader(Read)

func TestChanges(t *testing.T) {
	const draft7 = `$schema: 'http://json-schema.org/draft-07/schema#', `
	for _, tt := range []struct {
		name, text string
		want       []string
	}{
		{"nested field", `{properties: {a: {items: {additionalProperties: {properties: {«b→»«: {}→»}}}}}}`, []string{"breaking field-removed a[]{}.b"}},
		{"closed", `{properties: {a: {type: object«→, additionalProperties: false»}}}`, []string{"breaking constraint-tightened a"}},
		{"unknown keyword", `{properties: {a: {novel: «1→2», x-note: «1→2», examples: [«1→2»]}}}`, []string{"warning constraint-changed a"}},
		{"behind a reference", `{properties: {a: {not: {$ref: '#/$defs/A'}}}, $defs: {A: {const: «1→2»}}}`, []string{"breaking constraint-tightened a"}},
		{"beside a reference", `{properties: {a: {$ref: '#/$defs/A'«→, maxLength: 1»}}, $defs: {A: {type: string}}}`, []string{"breaking constraint-tightened a"}},
		{"beside a reference in draft 7", `{` + draft7 + `properties: {a: {$ref: '#/definitions/A'«→, maxLength: 1»}}, definitions: {A: {type: string}}}`, nil},
		{"anyOf to oneOf", `{properties: {a: {«anyOf→oneOf»: [{type: integer}, {type: number}]}}}`, []string{"breaking constraint-tightened a"}},
		{"types to oneOf", `{properties: {a: {«type: [string, integer]→oneOf: [{type: integer}, {type: string}]»}}}`, nil},
		{"enum to constants", `{properties: {a: {«enum: [x, z]→oneOf: [{const: z}, {const: x}]»}}}`, nil},
		{"recursive root", `{properties: {next: {$ref: '#'}«, size: {}→»}}`, []string{"breaking field-removed size"}},
		{"root by reference", `{$ref: '#/$defs/A', $defs: {A: {properties: {b: {}«, c: {}→»}}}}`, []string{"breaking field-removed A.c"}},
		{"root's description", `{type: object, description: «One→Two»}`, []string{"docs doc-changed (root)"}},
		{"library", `{$defs: {A: {properties: {b: {}«, c: {}→»}}«, B: {}→»}}`, []string{"breaking field-removed A.c", "breaking kind-removed B"}},
		{"unused definition", `{properties: {a: {}}, $defs: {«A: {}→»}}`, nil},
	} {
		t.Run(tt.name, func(t *testing.T) {
			before, after := readertest.Edit(tt.text)
			readertest.Expect(t, readertest.Compare(t, read.Text, before, after), tt.want...)
		})
	}
}

func TestFixtures(t *testing.T) {
	const folder = "../../../../fixtures/jsonschema/"
	readertest.Expect(t, readertest.Compare(t, read.Path, folder+"old.json", folder+"new.json"),
		"breaking field-removed Mirror.insecure", "breaking constraint-tightened workers", "compatible enum-value-added logLevel")
}

func TestFolders(t *testing.T) {
	whole := map[string]string{"app.json": `{"properties": {"db": {"properties": {"port": {"type": "integer"}}}}}`}
	split := map[string]string{
		"app.json": `{"properties": {"db": {"$ref": "https://example.com/db"}}}`,
		"db.json":  `{"$id": "https://example.com/db", "properties": {"port": {"type": "integer"}}}`,
	}
	readertest.Expect(t, readertest.Compare(t, read.Folder, whole, split))

	before, after := map[string]string{}, map[string]string{}
	for name, text := range map[string]string{
		"a.yaml": `properties: {x: {«→type: string»}}`,
		"b.yaml": `properties: {c: {$ref: c.yaml}«, y: {}→»}`,
		"c.yaml": `properties: {b: {$ref: b.yaml}}`,
	} {
		before[name], after[name] = readertest.Edit(text)
	}
	readertest.Expect(t, readertest.Compare(t, read.Folder, before, after), "breaking field-retyped a.yaml.x", "breaking field-removed b.yaml.y")
}

func TestOtherFormats(t *testing.T) {
	for _, text := range []string{
		`{}`, `[1]`, `words`, `{"name": "a", "type": "module"}`, `{"$schema": "https://example.com/config.json", "a": 1}`,
		`{apiVersion: v1, kind: Secret, type: string}`, `properties: {color: red}`,
	} {
		if _, err := read.Text(t, text); !errors.Is(err, input.ErrOtherFormat) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
