package openapi

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
	"github.com/schemadiff/schemadiff/model"
)

var read = readertest.Reader(Read)

// short spells out what the documents below abbreviate.
var short = strings.NewReplacer(
	"JSON(", "content: {application/json: {schema: ", ")JSON", "}}",
	"@", "$ref: '#/components/",
)

const (
	v2  = "swagger: '2.0'\n"
	v3  = "openapi: 3.0.3\n"
	v31 = "openapi: 3.1.0\n"
	v32 = "openapi: 3.2.0\n"
)

func get(operation string) string  { return "paths: {/a: {get: {" + operation + "}}}\n" }
func post(operation string) string { return "paths: {/a: {post: {" + operation + "}}}\n" }

func TestChanges(t *testing.T) {
	const twoSchemas = `components: {schemas: {«A→C»: {properties: {a: {}}}, B: {properties: {b: {}}}}}`
	const sameSchemas = `components: {schemas: {A: {properties: {a: {}}}, B: {properties: {b: {}}}}}`
	const pets = `components: {schemas: {
  Pet: {discriminator: {propertyName: kind}, properties: {kind: {type: string}}},
  Cat: {allOf: [{@schemas/Pet'}, {properties: {«lives: {type: integer}→»}}]}}}`
	for _, tt := range []struct {
		name, text string
		want       []string
	}{
		{"operations", v3 + `paths: {/a: {«get→put»: {}}, x-note: 1}`, []string{"breaking kind-removed GET /a", "compatible kind-added PUT /a"}},
		{"operations of 3.2", "openapi: 3.2.0\n" + `paths: {/a: {query: {}«, additionalOperations: {COPY: {}}→»}}`, []string{"breaking kind-removed COPY /a"}},
		{"a parameter's alternatives overlap", v3 + get(`parameters: [{name: q, in: query, schema: {oneOf: [{type: integer, maximum: «5→7»}, {type: integer, minimum: 6}]}}]`),
			[]string{"breaking constraint-tightened GET /a query.q", "compatible constraint-loosened GET /a query.q"}},
		{"prose", v3 + get(`summary: «One→Two», deprecated: «false→true»`), []string{"warning deprecated GET /a", "docs doc-changed GET /a"}},
		{"operationId", v3 + get(`operationId: «a→b»`), []string{"warning attribute-changed GET /a"}},
		{"base path", v3 + "servers: [{url: 'https://example.com/{v}', variables: {v: {default: «v1→v2»}}}]\n" + get(``), []string{"warning attribute-changed GET /a"}},
		{"host", v3 + "servers: [{url: 'https://«a→b».example.com/v1«→/»'}]\n" + get(``), nil},

		{"required parameter", v3 + get(`parameters: [«→{name: q, in: query, required: true}»]`), []string{"breaking field-added GET /a query.q"}},
		{"parameter moved up", v3 + `paths: {/a: {«get: {parameters: [{name: q, in: query}]}→get: {}, parameters: [{name: q, in: query}]»}}`, nil},
		{"parameter overridden", v3 + `paths: {/a: {parameters: [{name: Q, in: header, required: «false→true»}], get: {parameters: [{name: q, in: header}]}}}`, nil},
		{"header case", v3 + get(`parameters: [{name: «X-Id→x-id», in: header}«→, {name: Accept, in: header, required: true}»]`), nil},
		{"placeholders", v3 + `paths: {'/{«a→b»}/{«b→a»}': {get: {parameters: [{name: «a→b», in: path, schema: {type: integer}}]}}}`, nil},
		{"placeholder declared", v3 + `paths: {'/{a}': {get: {parameters: [«→{name: a, in: path, required: true, schema: {type: string}}»]}}}`, nil},
		{"style", v3 + get(`parameters: [{name: q, in: query, schema: {type: array}«→, explode: false»}]`), []string{"breaking attribute-changed GET /a"}},
		{"style stated", v3 + get(`parameters: [{name: q, in: query, schema: {type: array}«→, style: form, explode: true»}]`), nil},
		{"style of a scalar", v3 + get(`parameters: [{name: q, in: query, schema: {type: string}«→, explode: false»}]`), nil},
		{"one value to many", v3 + get(`parameters: [{name: q, in: query, schema: «{type: string, default: a}→{items: {type: string}, default: [a]}»}]`), []string{"compatible field-retyped GET /a query.q"}},
		{"many values to one", v3 + get(`parameters: [{name: q, in: query, schema: «{items: {type: string}}→{type: string}»}]`), []string{"breaking field-retyped GET /a query.q"}},
		{"parameters into an object", v3 + get(`parameters: [«{name: a, in: query, required: true}, {name: b, in: query, schema: {type: array}}→`+
			`{name: o, in: query, required: true, schema: {required: [a], properties: {a: {}, b: {type: array}}}}»]`), nil},
		{"object renamed and edited", v3 + get(`parameters: [{name: «o→p», in: query, schema: {properties: {a: {}«, b: {}→»}}}]`), []string{"breaking field-removed GET /a query.b"}},
		{"object edited", v3 + get(`parameters: [{name: o, in: query, schema: {properties: {a: {}«, b: {}→»}}}]`), []string{"breaking field-removed GET /a query.o.b"}},
		{"parameters that now go together", v3 + get(`parameters: [«{name: a, in: query}, {name: b, in: query}→{name: o, in: query, schema: {required: [a], properties: {a: {}, b: {}}}}»]`),
			[]string{"warning constraint-changed GET /a query.a"}},
		{"parameter into a deep object", v3 + get(`parameters: [«{name: a, in: query}→{name: o, in: query, style: deepObject, schema: {properties: {a: {}}}}»]`),
			[]string{"breaking field-removed GET /a query.a", "compatible field-added GET /a query.o"}},
		{"parameter into the query string", v32 + get(`parameters: [«{name: a, in: query}→{name: o, in: querystring, content: {application/x-www-form-urlencoded: {schema: {properties: {a: {}}}}}}»]`), nil},
		{"parameter as JSON", v3 + get(`parameters: [{name: q, in: query, JSON({type: «string→integer»})JSON}]`), []string{"breaking field-retyped GET /a query.q"}},
		{"exact numbers", v3 + get(`parameters: [{name: q, in: query, schema: {type: integer, maximum: 900719925474099«3→2»}}]`), []string{"breaking constraint-tightened GET /a query.q"}},
		{"shared parameter", v31 + get(`parameters: [{@parameters/Q', description: «One→Two»}]`) + `components: {parameters: {Q: {name: q, in: cookie, description: Same}}}`, []string{"docs doc-changed GET /a cookie.q"}},

		{"body required", v3 + post(`requestBody: {required: «false→true», JSON({})JSON}`), []string{"breaking field-required POST /a body"}},
		{"body field", v3 + post(`requestBody: {JSON({properties: {n: {}}«→, required: [n]»})JSON}`), []string{"breaking field-required POST /a body.n"}},
		{"read-only field", v3 + post(`requestBody: {JSON({properties: {n: {readOnly: true}}«→, required: [n]»})JSON}`), nil},
		{"media type", v3 + post(`requestBody: {content: {application/json: {}«, text/csv: {}→»}}`), []string{"breaking field-removed POST /a body"}},
		{"request of any media type", v3 + post(`requestBody: {content: {«application/geo+json→'application/*+json'»: {schema: {properties: {n: {}}«→, required: [n]»}}}}`),
			[]string{"compatible field-removed POST /a body", "compatible field-added POST /a body", "breaking field-required POST /a body.n"}},
		{"request of one media type", v3 + post(`requestBody: {content: {«'*/*'→text/csv»: {}}}`), []string{"breaking field-removed POST /a body", "compatible field-added POST /a body"}},
		{"request singled out", v3 + post(`requestBody: {content: {'*/*': {}«→, text/csv: {schema: {type: string}}»}}`), []string{"compatible field-added POST /a body", "breaking field-retyped POST /a body"}},
		{"response of one media type", v3 + get(`responses: {200: {content: {«'*/*'→text/csv»: {}}}}`), []string{"compatible field-removed GET /a 200", "compatible field-added GET /a 200"}},
		{"response of any media type", v3 + get(`responses: {200: {content: {«text/csv→'*/*'»: {}}}}`), []string{"breaking field-removed GET /a 200", "compatible field-added GET /a 200"}},
		{"response of a sort of JSON", v3 + get(`responses: {200: {content: {application/«→hal+»json: {schema: {properties: {n: {}«, m: {}→»}}}}}}`),
			[]string{"warning field-removed GET /a 200", "compatible field-added GET /a 200", "breaking field-removed GET /a 200.m"}},
		{"charset", v3 + post(`requestBody: {content: {'application/json«→; charset=UTF-8»': {}}}`), nil},
		{"encoding", v3 + post(`requestBody: {content: {multipart/form-data: {encoding: {f: {contentType: image/«png→gif»}}}}}`), []string{"warning constraint-changed POST /a body"}},

		{"responses", v3 + get(`responses: {200: {}«, 201: {headers: {X-A: {}}}, 404: {headers: {X-B: {}}}, default: {}→»}`),
			[]string{"breaking field-removed GET /a 201", "compatible field-removed GET /a 404", "compatible field-removed GET /a default"}},
		{"redirect as success", v3 + get(`responses: {«302: {}, →»404: {}}`), []string{"breaking field-removed GET /a 302"}},
		{"response header", v3 + get(`responses: {200: {headers: {«X-A→x-a»: {}«, X-Rate: {}→»}}}`), []string{"breaking field-removed GET /a 200.header.X-Rate"}},
		{"response field", v3 + get(`responses: {200: {JSON({items: {properties: {n: {type: string«→, nullable: true»}}}})JSON}}`), []string{"breaking field-retyped GET /a 200[].n"}},
		{"component renamed", v3 + get(`responses: {200: {JSON({@schemas/«A→B»'})JSON}}`) + `components: {schemas: {«A→B»: {properties: {n: {}}}}}`, nil},
		{"component inlined", v3 + get(`responses: {200: {JSON(«{@schemas/A'}→{description: An A., properties: {n: {}}}»)JSON}}`) + `components: {schemas: {A: {description: An A., properties: {n: {}}}}}`, nil},
		{"name on the wire", v3 + post(`requestBody: {JSON({discriminator: {propertyName: k}, oneOf: [{@schemas/«A→C»'}, {@schemas/B'}]})JSON}`) + twoSchemas,
			[]string{"breaking constraint-changed POST /a body"}},
		{"discriminator", v3 + post(`requestBody: {JSON({discriminator: {propertyName: «k→l»}, oneOf: [{@schemas/A'}, {@schemas/B'}]})JSON}`) + sameSchemas,
			[]string{"breaking constraint-changed POST /a body"}},
		{"mapping swapped", v3 + post(`requestBody: {JSON({discriminator: {propertyName: k, mapping: {a: «A→B», b: «B→A»}}, oneOf: [{@schemas/A'}, {@schemas/B'}]})JSON}`) + sameSchemas,
			[]string{"breaking constraint-changed POST /a body", "breaking constraint-changed POST /a body"}},
		{"default mapping lost", v32 + post(`requestBody: {JSON({discriminator: {propertyName: k«, defaultMapping: B→»}, oneOf: [{@schemas/A'}, {@schemas/B'}]})JSON}`) + sameSchemas,
			[]string{"breaking constraint-tightened POST /a body"}},
		{"default mapping moved", v32 + post(`requestBody: {JSON({discriminator: {propertyName: k, defaultMapping: «A→B»}, oneOf: [{@schemas/A'}, {@schemas/B'}]})JSON}`) + sameSchemas,
			[]string{"breaking constraint-changed POST /a body"}},
		{"known value withdrawn", v3 + get(`parameters: [{name: q, in: query, schema: {type: string, x-extensible-enum: [«a, →»b]}}]`), []string{"breaking enum-value-removed GET /a query.q"}},
		{"known value added", v3 + get(`responses: {200: {JSON({type: string, x-extensible-enum: [{value: a}«→, {value: b}»]})JSON}}`), []string{"compatible enum-value-added GET /a 200"}},
		{"enum made extensible", v3 + get(`parameters: [{name: q, in: query, schema: {type: string, «enum: [a, b]→x-extensible-enum: [b]»}}]`),
			[]string{"breaking enum-value-removed GET /a query.q", "compatible constraint-loosened GET /a query.q"}},
		{"name behind a mapping", v3 + post(`requestBody: {JSON({discriminator: {propertyName: k«→, mapping: {A: C}»}, oneOf: [{@schemas/«A→C»'}, {@schemas/B'}]})JSON}`) + twoSchemas, nil},
		{"subtype", v3 + get(`responses: {200: {JSON({@schemas/Pet'})JSON}}`) + pets, []string{"breaking field-removed Cat.lives"}},

		{"security added", v3 + "«→security: [{k: []}]»\n" + get(``), []string{"breaking security-changed GET /a"}},
		{"security cleared", v3 + "«→security: [{k: []}]»\n" + get(`security: []`), nil},
		{"security optional", v3 + get(`security: [{k: []}«→, {}»]`), []string{"compatible security-changed GET /a"}},
		{"scope", v3 + get(`security: [{k: [read«→, write»]}]`), []string{"breaking security-changed GET /a"}},
		{"scheme renamed", v3 + get(`security: [{«k→l»: []}]`) + `components: {securitySchemes: {«k→l»: {type: http, scheme: «Bearer→bearer»}}}`, nil},
		{"scheme changed", v3 + get(`security: [{k: []}]`) + `components: {securitySchemes: {k: {type: apiKey, in: «header→query», name: key}}}`, []string{"breaking security-changed GET /a"}},
		{"flow removed", v3 + get(`security: [{k: []}]`) + `components: {securitySchemes: {k: {type: oauth2, flows: {password: {}«, implicit: {}→»}}}}`, []string{"breaking security-changed GET /a"}},

		{"webhook", v31 + `webhooks: {sold: {post: {requestBody: {JSON({properties: {a: {}, b: {}}, required: [«a→b»]})JSON}}}}`,
			[]string{"breaking field-optional POST webhook sold body.a", "compatible field-required POST webhook sold body.b"}},
		{"callback", v3 + post(`callbacks: {done: {'{$request.body#/url}': {put: {responses: {200: {JSON({properties: {a: {}}«→, required: [a]»})JSON}}}}}}`),
			[]string{"breaking field-required POST /a callback done PUT 200.a"}},
		{"callback of itself", v3 + post(`callbacks: {c: {@callbacks/C'}}`) + `components: {callbacks: {C: {u: {put: {callbacks: {c: {@callbacks/C'}}}}}}}`, nil},

		{"remote schema", v3 + get(`responses: {200: {JSON({$ref: 'https://example.com/«1→2».json'})JSON}}`), []string{"warning field-retyped GET /a 200"}},
		{"remote response", v3 + get(`responses: {200: {$ref: 'https://example.com/«1→2».json'}}`), []string{"warning field-retyped GET /a 200"}},
		{"remote parameter", v3 + get(`parameters: [{$ref: 'https://example.com/«1→2».json'}]`), []string{"warning constraint-changed GET /a"}},
		{"remote path", v3 + `paths: {/a: {$ref: 'https://example.com/«1→2».json'}}`, []string{"warning constraint-changed * /a"}},

		{"no operations left", v3 + `paths: {«/a: {get: {}}→»}`, []string{"breaking kind-removed GET /a"}},
		{"$self", v32 + "$self: https://example.com/api\n" + get(`responses: {200: {JSON({$ref: 'https://example.com/api#/components/schemas/A'})JSON}}`) +
			`components: {schemas: {A: {properties: {n: {type: «string→integer»}}}}}`, []string{"breaking field-retyped A.n"}},
		{"items of a stream", v32 + get(`responses: {200: {content: {application/jsonl: {schema: {type: array, items: {required: [n]}}, itemSchema: {properties: {n: {type: «string→integer»}}}}}}}`),
			[]string{"breaking field-retyped GET /a 200[].n"}},
		{"length of a stream", v32 + post(`requestBody: {content: {application/jsonl: {schema: {type: array, maxItems: «9→5»}, itemSchema: {}}}}`), []string{"breaking constraint-tightened POST /a body"}},
		{"stream restated", v32 + get(`responses: {200: {content: {application/jsonl: {«schema: {items: {type: string}}→itemSchema: {type: string}»}}}}`), nil},
		{"encoding of items", v32 + post(`requestBody: {content: {multipart/mixed: {itemEncoding: {contentType: image/«png→gif»}}}}`), []string{"warning constraint-changed POST /a body"}},
		{"encoding behind a reference", v32 + post(`requestBody: {content: {multipart/mixed: {prefixEncoding: [{headers: {X-A: {@headers/A'}}}]}}}`) +
			`components: {headers: {A: {required: «false→true»}}}`, []string{"warning constraint-changed POST /a body"}},
		{"prose in an encoding", v32 + post(`requestBody: {content: {multipart/mixed: {itemEncoding: {headers: {X-A: {description: «One→Two»}}}}}}`), nil},
		{"query string renamed", v32 + get(`parameters: [{name: «a→b», in: querystring, required: true, JSON({type: object})JSON}]`), nil},
		{"query string recoded", v32 + get(`parameters: [{name: «a→b», in: querystring, content: {«application/json→text/plain»: {}}}]`), []string{"breaking attribute-changed GET /a"}},
		{"cookie style", v32 + get(`parameters: [{name: c, in: cookie, schema: {type: string}«→, style: cookie»}]`), []string{"warning attribute-changed GET /a"}},
		{"device flow", v32 + get(`security: [{k: []}]`) + `components: {securitySchemes: {k: {type: oauth2, flows: {password: {}«, deviceAuthorization: {}→»}}}}`, []string{"breaking security-changed GET /a"}},
		{"scheme by address", v32 + get(`security: [{«k→'#/components/securitySchemes/k'»: []}]`) + `components: {securitySchemes: {k: {type: http, scheme: basic}}}`, nil},
		{"scheme behind an address", v32 + get(`security: [{'#/components/securitySchemes/k': []}]`) + `components: {securitySchemes: {k: {type: http, scheme: «basic→bearer»}}}`,
			[]string{"breaking security-changed GET /a"}},

		{"token address", v3 + get(`security: [{k: []}]`) + `components: {securitySchemes: {k: {type: oauth2, flows: {password: {tokenUrl: /«a→b»}}}}}`, []string{"warning attribute-changed GET /a"}},
		{"link", v3 + get(`responses: {200: {links: {next: {operationId: «a→b», description: «One→Two»}}}}`), []string{"warning constraint-changed GET /a 200"}},
		{"link to itself", v3 + get(`responses: {200: {links: {next: {server: {$ref: '#/paths/~1a/get/responses/200/links'}}}}}`), nil},
		{"field of a later version", v3 + get(`timeout: «1→2», parameters: [{name: q, in: query«→, secret: true»}], tags: [«a→b»], x-team: «a→b»`),
			[]string{"warning constraint-changed GET /a", "warning constraint-changed GET /a"}},
		{"dialect", v31 + "«→jsonSchemaDialect: https://example.com/dialect»\n" + get(``), []string{"warning attribute-changed GET /a"}},
		{"XML", v3 + post(`requestBody: {content: {text/xml: {schema: {properties: {n: {type: string«→, xml: {attribute: true}»}}}}}}`), []string{"warning constraint-changed POST /a body.n"}},
		{"other base path", v3 + "servers: [{url: '/{v}', variables: {v: {default: v2, enum: [«v1, →»v2]}}}]\n" + get(``), []string{"warning attribute-changed GET /a"}},
		{"exploded header", v3 + get(`responses: {200: {headers: {X-A: {schema: {type: object}«→, explode: true»}}}}`), []string{"breaking attribute-changed GET /a"}},

		{"2.0 protocol", v2 + "schemes: [«http, →»https]\n" + get(``), []string{"warning attribute-changed GET /a"}},
		{"2.0 list in a form", v2 + post(`parameters: [{name: f, in: formData, type: array«→, collectionFormat: multi»}]`), []string{"breaking attribute-changed POST /a"}},
		{"2.0 parameter", v2 + get(`parameters: [{name: q, in: query, type: array, items: {type: string, enum: [a«, b→»]}}]`), []string{"breaking enum-value-removed GET /a query.q[]"}},
		{"2.0 collection format", v2 + get(`parameters: [{name: q, in: query, type: array«→, collectionFormat: tsv»}]`), []string{"breaking attribute-changed GET /a"}},
		{"2.0 produces", v2 + "produces: [application/«xml→json»]\n" + get(`responses: {200: {schema: {}}}`), []string{"breaking field-removed GET /a 200", "compatible field-added GET /a 200"}},
		{"2.0 form", v2 + post(`parameters: [{name: f, in: formData, type: string, required: true, maxLength: «9→5»}]`), []string{"breaking constraint-tightened POST /a body.f"}},
		{"2.0 remote parameter", v2 + get(`parameters: [{$ref: 'https://example.com/«1→2».json'}]`), []string{"warning constraint-changed GET /a"}},
		{"flaws", v3 + get(`tags: none, deprecated: 'false', parameters: [{name: 1, in: query, required: 'true', example: [1]}], responses: {200: , 404: []}, callbacks: []`), nil},
	} {
		t.Run(tt.name, func(t *testing.T) {
			before, after := readertest.Edit(short.Replace(tt.text))
			readertest.Expect(t, readertest.Compare(t, read.Text, before, after), tt.want...)
		})
	}
}

const swagger = v2 + `basePath: /api
produces: [application/json, text/csv]
security: [{key: []}, {oauth: [read]}]
securityDefinitions:
  key: {type: basic}
  oauth: {type: oauth2, flow: accessCode}
parameters:
  tags: {name: tags, in: query, type: array, items: {type: string}, default: [a], description: Tags.}
paths:
  /files/{id}:
    parameters: [{name: id, in: path, required: true, type: integer, minimum: 0, exclusiveMinimum: true}]
    post:
      parameters:
        - $ref: '#/parameters/tags'
        - {name: sizes, in: query, type: array, collectionFormat: multi}
        - {name: file, in: formData, type: file, required: true, description: The file.}
      responses:
        200:
          description: Stored.
          schema: {type: string, x-nullable: true}
          headers: {X-Size: {type: integer, description: Bytes.}}
`

func TestAcrossVersions(t *testing.T) {
	readertest.Expect(t, readertest.Compare(t, read.Text, swagger, v31+`servers: [{url: /api}]
security: [{basic: []}, {oauth: [read]}]
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    oauth: {type: oauth2, flows: {authorizationCode: {}}}
paths:
  /files/{id}:
    post:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer, exclusiveMinimum: 0}}
        - {name: tags, in: query, explode: false, schema: {type: array, items: {type: string}, default: [a]}, description: Tags.}
        - {name: sizes, in: query, schema: {type: array}}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              required: [file]
              properties: {file: {type: string, contentMediaType: application/octet-stream, description: The file.}}
      responses:
        200:
          description: Stored.
          content: {application/json: &media {schema: {type: [string, 'null']}}, text/csv: *media}
          headers: {X-Size: {schema: {type: integer}, description: Bytes.}}
`))
}

func TestFixtures(t *testing.T) {
	const folder = "../../../../fixtures/http/"
	readertest.Expect(t, readertest.Compare(t, read.Path, folder+"1.4.0.yaml", folder+"1.5.0.yaml"),
		"breaking field-optional Crossing.berth", "breaking constraint-tightened GET /crossings query.limit",
		"warning enum-value-added Ticket.vehicle", "compatible field-added Ticket.cabin")
}

func TestSeveralFiles(t *testing.T) {
	before, after := map[string]string{}, map[string]string{}
	for name, text := range map[string]string{
		"api.yaml":       v3 + "paths: {/a: {$ref: paths/a.yaml}}\ncomponents: {schemas: {Pet: {$ref: my pet.yaml}, Spare: {}}}",
		"copy.yaml":      v3 + "paths: {/a: {$ref: paths/a.yaml}}\ncomponents: {schemas: {Pet: {$ref: my pet.yaml}, Spare: {}}}",
		"more":           v3 + "paths: {/b: {get: {}«, put: {}→»}}",
		"paths/a.yaml":   "get:\n  parameters: [{$ref: '../shared.json#/q'}]\n  responses: {200: {JSON({$ref: ../my%20pet.yaml})JSON}}",
		"shared.json":    "{\n\n\"q\": {\"name\": \"q\", \"in\": \"query\", \"required\": «false→true»}}",
		"my pet.yaml":    "properties:\n  age: {type: «string→integer»}",
		"README.md":      "An openapi document: [",
		"unrelated.yaml": "a: [",
	} {
		before[name], after[name] = readertest.Edit(short.Replace(text))
	}
	result := readertest.Compare(t, read.Folder, before, after)
	readertest.Expect(t, result, "breaking field-required GET /a query.q", "breaking field-retyped Pet.age", "breaking kind-removed PUT /b")
	want := map[string]model.Location{"GET /a query.q": {File: "shared.json", Line: 3}, "Pet.age": {File: "my pet.yaml", Line: 2}, "PUT /b": {File: "more", Line: 2}}
	for _, c := range result.Changes {
		if c.Location != want[c.Subject] {
			t.Errorf("%s is at %v, want %v", c.Subject, c.Location, want[c.Subject])
		}
	}
	if len(result.Notes) != 1 || !strings.HasSuffix(result.Notes[0], "not compared: Spare (in both releases).") {
		t.Errorf("got the notes %q", result.Notes)
	}

	after["more"] = v3 + get(``)
	if _, err := read.Folder(t, after); err == nil || !strings.Contains(err.Error(), "more:2: GET /a is also defined at paths/a.yaml:1") {
		t.Errorf("got %v", err)
	}
}

func TestErrors(t *testing.T) {
	var callbacks strings.Builder
	for i := range 40 {
		fmt.Fprintf(&callbacks, "%d: {u: {put: {callbacks: {a: {@callbacks/%d'}, b: {@callbacks/%[2]d'}}}}}, ", i, i+1)
	}
	for text, want := range map[string]string{
		"openapi: 4.0.0":                                        "file:1: openapi 4.0.0 is not supported",
		"swagger: '1.2'":                                        "swagger 1.2 is not supported",
		v3 + "info: {}":                                         "file: the document has no operations",
		v3 + "paths: [a]":                                       "file:2: paths is a list, not an object",
		v3 + "paths: {/a: {get: text}}":                         "get is a string, not an object",
		v3 + get(``) + "---\n" + v3:                             "file:4: a second document",
		v3 + get(`parameters: {name: q}`):                       "parameters is an object, not a list",
		v3 + get(`parameters: [{name: q}]`):                     `needs both "name" and "in"`,
		v3 + get(`parameters: [{@nowhere'}]`):                   `file:2: dangling reference "#/components/nowhere"`,
		v3 + get(`requestBody: {$ref: b.yaml}`):                 `file:2: cannot follow the reference "b.yaml"`,
		v3 + get(`responses: {200: {JSON({@schemas/A'})JSON}}`): "dangling reference",
		v3 + get(``) + `components: {schemas: {A: {items: {@schemas/B'}}}}`:                                          "file:3: dangling reference",
		v3 + get(`responses: {200: {@responses/A'}}`) + `components: {responses: {A: {@responses/A'}}}`:              "reference chain limit",
		v2 + post(`parameters: [{name: a, in: body}, {name: b, in: formData}]`):                                      "POST /a: body and form parameters",
		v3 + post(`callbacks: {c: {@callbacks/0'}}`) + "components: {callbacks: {" + callbacks.String() + "40: {}}}": "schema merging limit",
	} {
		if _, err := read.Text(t, short.Replace(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s: got %v, want %s", text, err, want)
		}
	}
	if _, err := read.Text(t, "openapi: {path: spec.yaml}"); !errors.Is(err, input.ErrOtherFormat) {
		t.Errorf("a file that only mentions OpenAPI: got %v", err)
	}
}

func TestNoOperationsInEitherRelease(t *testing.T) {
	api, err := read.Text(t, v3+"paths: {}")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := diff.Compare(api, api, diff.Options{}); err == nil {
		t.Error("the two were compared, and so would read as unchanged")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(swagger)
	f.Add(short.Replace(v31 + post(`requestBody: {JSON({@schemas/A'})JSON}, callbacks: {c: {u: {put: {responses: {200: {headers: {a: {}}}}}}}}`) +
		`components: {schemas: {A: {discriminator: {}, oneOf: [{type: string}, {@schemas/B'}]}, B: {allOf: [{@schemas/A'}], items: {@schemas/A'}}}}`))
	f.Fuzz(func(t *testing.T, text string) {
		if api, err := read.Text(t, text); err == nil && len(api.Kinds) > 0 {
			readertest.Expect(t, readertest.Compare(t, read.Text, text, text))
		}
	})
}
