package jsonschema

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

func TestResolve(t *testing.T) {
	for text, want := range map[string]string{
		`{$ref: '#/$defs/a~1b%20c~0', $defs: {a/b c~: {type: string}}}`:                                                                            `a/b c~=string`,
		`{properties: {a: {$ref: '#/x-list/1'}}, x-list: [{}, {type: string}]}`:                                                                    `object{a: string}`,
		`{$ref: '#here', $defs: {A: {$anchor: here, type: string}}}`:                                                                               `A=string`,
		`{$ref: '#here', definitions: {A: {$id: '#here', type: string}}}`:                                                                          `A=string`,
		`{$dynamicAnchor: node, properties: {next: {$dynamicRef: '#node'}}}`:                                                                       `object{next: ^}`,
		`{$ref: 'urn:x:a', $defs: {B: {}, A: {$id: 'urn:x:a', $ref: '#/$defs/B', $defs: {B: {type: string}}}}}`:                                    `B=string`,
		`{$ref: a, $defs: {A: {$id: a, items: {$ref: '#/$defs/B'}}, B: {type: string}}}`:                                                           `A=list[B=string]`,
		`{$ref: list, $defs: {A: {$dynamicAnchor: T, type: string}, L: {$id: list, items: {$dynamicRef: '#T'}, $defs: {B: {$dynamicAnchor: T}}}}}`: `L=list[A=string]`,
		`{$ref: sub/one.yaml}`: `one=list[Two=integer]`,
		`{$id: 'https://example.com/s/root', $ref: 'https://example.com/s/two.json#/Two'}`: `Two=integer`,
		`{$id: 'https://example.com/s/root', $ref: 'two.json#/Two'}`:                       `Two=integer`,
		`{$id: 'https://example.com/s/root', $ref: 'absent.json'}`:                         `https://example.com/s/absent.json=remote`,
		`{$ref: 'https://user:secret@example.com/a.json#/b'}`:                              `https://example.com/a.json#/b=remote`,
		`{$ref: 'https://example.com/a.json', minLength: 1}`:                               `any ?$ref=https://example.com/a.json +minLength=1`,

		`{$ref: absent.json}`:           `root.yaml:1: cannot follow the reference "absent.json"`,
		`{$ref: 'two.json#/Three'}`:     `root.yaml:1: dangling reference "two.json#/Three"`,
		`{$ref: broken.json}`:           `broken.json:2: invalid JSON`,
		`{$ref: ../two.json}`:           `leads outside the input`,
		`{$ref: /two.json}`:             `leads outside the input`,
		`{$ref: 'file:///two.json'}`:    `leads outside the input`,
		`{$ref: 'C:\schemas\two.json'}`: `leads outside the input`,
	} {
		got, err := convertFiles(t, Draft2019, input.New(files.FromMap("in", map[string]string{
			"root.yaml": text, "sub/one.yaml": `items: {$ref: '../two.json#/Two'}`, "two.json": `{"Two": {"type": "integer"}}`, "broken.json": "{\"a\":\n}",
		})))
		if err == nil && sketch(got) != want {
			t.Errorf("%s\n got %s\nwant %s", text, sketch(got), want)
		} else if err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestResolveRemote(t *testing.T) {
	in := input.New(files.FromMap("in", map[string]string{"root.yaml": `$ref: https://example.com/s/a.json`, "b.json": `{"type": "integer"}`}))
	served := map[string]string{
		"https://example.com/s/a.json": `{"properties": {"x": {"$ref": "b.json"}, "y": {"$ref": "b.json"}}}`,
		"https://example.com/s/b.json": `{"type": "string"}`,
	}
	in.Remote = func(_ context.Context, url string) ([]byte, error) {
		defer delete(served, url) // A second request would get an empty file.
		return []byte(served[url]), nil
	}
	got, err := convertFiles(t, Draft2019, in)
	if want := "a=object{x: b=string, y: b=string}"; err != nil || sketch(got) != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}

	requests := 0
	in.Remote = func(context.Context, string) ([]byte, error) {
		requests++
		return fmt.Appendf(nil, `{"items": {"$ref": "%d.json"}}`, requests), nil
	}
	if _, err := convertFiles(t, Draft2019, in); err == nil || !strings.Contains(err.Error(), "download size limit") {
		t.Errorf("a server without end: got %v", err)
	}
}
