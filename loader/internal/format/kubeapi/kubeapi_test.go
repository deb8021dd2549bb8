package kubeapi

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
	"github.com/schemadiff/schemadiff/model"
)

var read = readertest.Reader(Read)

// The same release in both versions of OpenAPI.
const (
	v2 = `swagger: "2.0"
definitions:
  io.k8s.api.core.v1.Kiln:
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Kiln}]
    properties:
      spec: {$ref: "#/definitions/io.k8s.api.core.v1.KilnSpec", description: How to fire.}
  io.k8s.api.core.v1.KilnSpec:
    properties:
      load: {$ref: "#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity"}
      vent: {$ref: "#/definitions/io.k8s.apimachinery.pkg.util.intstr.IntOrString"}
      fuel: {type: string}
      tags: {type: array, items: {type: string}}
  io.k8s.apimachinery.pkg.api.resource.Quantity: {type: string}
  io.k8s.apimachinery.pkg.util.intstr.IntOrString: {type: string, format: int-or-string}
`
	v3 = `openapi: 3.0.0
info: {title: Kubernetes, version: v1.32.3}
paths: {/api/v1/kilns: {get: {x-kubernetes-action: list}}}
components:
 schemas:
  io.k8s.api.core.v1.Kiln:
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Kiln}]
    properties:
      spec: {allOf: [{$ref: "#/components/schemas/io.k8s.api.core.v1.KilnSpec"}], default: {}, description: How to fire.}
  io.k8s.api.core.v1.KilnSpec:
    properties:
      load: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.api.resource.Quantity"}
      vent: {allOf: [{$ref: "#/components/schemas/io.k8s.apimachinery.pkg.util.intstr.IntOrString"}]}
      fuel: {type: string, default: gas}
      tags: {type: array, items: {type: string}}
  io.k8s.apimachinery.pkg.api.resource.Quantity: {oneOf: [{type: string}, {type: number}]}
  io.k8s.apimachinery.pkg.util.intstr.IntOrString: {format: int-or-string, oneOf: [{type: integer}, {type: string}]}
`
)

func load(t *testing.T, text string) *model.API {
	t.Helper()
	return read.Load(t, readertest.Files{"spec.yaml": text})
}

func TestFixtures(t *testing.T) {
	changes := readertest.ExpectBetween(t, read.Fixture(t, "kubernetes/v1/swagger.json"), read.Fixture(t, "kubernetes/v2"),
		"breaking field-required pottery.example.com/v1:KilnSpec.capacity",
		"breaking kind-removed pottery.example.com/v1alpha1:Glaze",
		"breaking kind-removed pottery.example.com/v1alpha1:GlazeList",
		"compatible field-required pottery.example.com/v1:KilnStatus.phase",
		"compatible kind-added pottery.example.com/v1beta1:Glaze",
		"compatible kind-added pottery.example.com/v1beta1:GlazeList",
		"docs doc-changed pottery.example.com/v1:KilnSpec.fuel")
	if c := changes[1]; !slices.Equal(c.Also, []string{"pottery.example.com/v1alpha1:GlazeList"}) || c.Successor != "pottery.example.com/v1beta1:Glaze" {
		t.Errorf("the removed kind folds %v and has the successor %q", c.Also, c.Successor)
	}
	if at := changes[0].Location; !strings.HasSuffix(at.File, "kubernetes/v2/swagger.json") || at.Line == 0 {
		t.Errorf("the required field is at %v", at)
	}
}

func TestSpellingsAgree(t *testing.T) {
	bare := readertest.Replace(t, v2, "swagger: \"2.0\"\n", "")
	for name, text := range map[string]string{
		"v3":                  v3,
		"bare definitions":    bare,
		"a bare map":          readertest.Replace(t, bare, "definitions:\n", ""),
		"a cluster's enums":   readertest.Replace(t, v2, "fuel: {", "fuel: {enum: [gas], "),
		"a stated list type":  readertest.Replace(t, v2, "tags: {", "tags: {x-kubernetes-list-type: set, "),
		"an alias":            v2 + "  io.k8s.old.v1.KilnSpec: {$ref: \"#/definitions/io.k8s.api.core.v1.KilnSpec\"}\n",
		"an envelope's kinds": v3 + "  io.k8s.apimachinery.pkg.apis.meta.v1.Status: {x-kubernetes-group-version-kind: [{version: v1, kind: Status}]}\n",
	} {
		t.Run(name, func(t *testing.T) {
			readertest.ExpectBetween(t, load(t, v2), load(t, text))
			readertest.ExpectBetween(t, load(t, text), load(t, v2))
		})
	}
	if got := load(t, v3).Version; got != "v1.32.3" {
		t.Errorf("the cluster's version is %q", got)
	}
}

func TestChanges(t *testing.T) {
	readertest.ExpectBetween(t, load(t, v2), load(t, readertest.Replace(t, v3, "How to fire.", "When to fire.")), "docs doc-changed core/v1:Kiln.spec")
	readertest.ExpectBetween(t, load(t, v3), load(t, readertest.Replace(t, v3, "default: gas", "default: wood")), "warning default-changed core/v1:KilnSpec.fuel")
	readertest.ExpectBetween(t, load(t, readertest.Replace(t, v2, "fuel: {", "fuel: {enum: [a, b], ")), load(t, readertest.Replace(t, v2, "fuel: {", "fuel: {enum: [a], ")),
		"breaking enum-value-removed core/v1:KilnSpec.fuel")
}

func TestNestedKindIsInputWithoutStatus(t *testing.T) {
	text := readertest.Replace(t, v2, "      spec:", "      status: {properties: {heat: {type: integer}}}\n      spec:") +
		"  io.k8s.api.core.v1.Shed:\n    x-kubernetes-group-version-kind: [{version: v1, kind: Shed}]\n" +
		"    properties: {template: {$ref: \"#/definitions/io.k8s.api.core.v1.Kiln\"}}\n"
	readertest.ExpectBetween(t, load(t, text), load(t, readertest.Replace(t, text, "status: {", "status: {required: [heat], ")),
		"compatible field-required core/v1:Kiln.status.heat")
}

func TestFolderOfV3(t *testing.T) {
	other := readertest.Replace(t, v3, "/api/v1/", "/apis/metrics.example.com/v1/", "fuel: {type: string", "fuel: {type: integer")
	api := read.Load(t, readertest.Files{"a-metrics": other, "api/v1.yaml": v3, "version.json": `{"openapi": "3.0.0"}`})
	readertest.ExpectBetween(t, load(t, v3), api)
	if len(api.Unexamined) != 1 || !strings.HasSuffix(api.Unexamined[0].What, " in a-metrics") {
		t.Errorf("not examined: %v", api.Unexamined)
	}
}

func TestPossibleEnumValues(t *testing.T) {
	cluster := func(notice string) *model.API {
		block := "Heat.\\n\\nPossible enum values:\\n - `\\\"Gas\\\"` burns clean.\\n - `\\\"Coal\\\"` smokes. " + notice
		return load(t, readertest.Replace(t, v2, "      spec:", `      fired: {type: string, enum: [Coal, Gas], description: "`+block+"\"}\n      spec:"))
	}
	published := load(t, readertest.Replace(t, v2, "      spec:", "      fired: {type: string, description: Heat.}\n      spec:"))
	readertest.ExpectBetween(t, published, cluster("Deprecated: use Gas."))

	result, err := diff.Compare(cluster(""), cluster("Deprecated: use Gas."), diff.Options{})
	if err != nil || len(result.Changes) != 1 || result.Changes[0].Message != "Deprecates the value `Coal`." {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestCustomResourceAgreesWithItsCRD(t *testing.T) {
	const spec = "spec: {type: object, properties: {tags: {type: array, items: {type: string}}, idle: {type: boolean, default: false}}}"
	definition := readertest.Reader(crd.Read).Load(t, readertest.Files{"crd.yaml": `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: pottery.example.com
  names: {kind: Kiln, plural: kilns}
  versions: [{name: v1, served: true, storage: true, deprecated: true, schema: {openAPIV3Schema: {type: object, properties: {` + spec + `}}}}]
`})
	served := `openapi: 3.0.0
components:
  schemas:
    com.example.pottery.v1.Kiln:
      x-kubernetes-group-version-kind: [{group: pottery.example.com, version: v1, kind: Kiln}]
      type: object
      properties:
        kind: {type: string, description: The kind.}
        metadata: {allOf: [{$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}]}
        ` + spec + `
    com.example.pottery.v1.KilnList:
      x-kubernetes-group-version-kind: [{group: pottery.example.com, version: v1, kind: KilnList}]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/com.example.pottery.v1.Kiln"}}}
    io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta: {properties: {uid: {type: string}}}
`
	readertest.ExpectBetween(t, definition, load(t, served))
	readertest.ExpectBetween(t, load(t, readertest.Replace(t, served, "default: false", "default: true")), definition,
		"breaking default-changed pottery.example.com/v1:Kiln.spec.idle")
}

func TestBadInput(t *testing.T) {
	read.Refuses(t, readertest.Files{"a.yaml": readertest.Replace(t, v2, "v1.KilnSpec:", "v1.Other:")}, "a.yaml:6", "KilnSpec")
	read.Refuses(t, readertest.Files{"a.yaml": v2 + "  a: {$ref: '#/definitions/b'}\n  b: {$ref: '#/definitions/a'}\n"}, "a.yaml:", "reference")
	read.Refuses(t, readertest.Files{"a.yaml": readertest.Replace(t, v2, ", kind: Kiln", "")}, "a.yaml:4", "lacks its version or kind")
	read.Refuses(t, readertest.Files{"a.yaml": v3, "apps/v1": `{"x-kubernetes-group-version-kind": [`}, "apps/v1:1")
	read.Refuses(t, readertest.Files{"a.yaml": v3, "b.json": `{"components": {"sche`}, "b.json:1")
	read.Refuses(t, readertest.Files{"a.yaml": v3, "b.json": ""}, "b.json", "empty")
	read.Refuses(t, readertest.Files{"a.yaml": v2, "b.yaml": v3}, "a.yaml", "b.yaml", "different versions")
	read.Refuses(t, readertest.Files{"a.yaml": v3, "b.yaml": readertest.Replace(t, v3, "gas", "wood")}, "a.yaml:10", "b.yaml:10", "defined twice")
	read.Refuses(t, readertest.Files{"a.yaml": v2, "b.yaml": "kind: CustomResourceDefinition"}, "a.yaml", "b.yaml holds CRDs")

	const index = `{"paths": {"api/v1": {"serverRelativeURL": "/openapi/v3/api/v1"}}}`
	if _, err := read.Text(t, index); err == nil || !strings.Contains(err.Error(), "kubectl get --raw") {
		t.Errorf("the index of v3 gives %v", err)
	}
}

func TestOtherFormat(t *testing.T) {
	for name, text := range map[string]string{
		"an HTTP API that borrows a kind": v2 + "paths: {/api/v1/workflows: {get: {}}}\n",
		"a schema that borrows a kind":    readertest.Replace(t, v2, "swagger: \"2.0\"", "properties: {kiln: {type: object}}"),
		"no kinds":                        "swagger: \"2.0\"\ndefinitions: {Pet: {type: object}}\n",
	} {
		if _, err := read.Folder(t, readertest.Files{"a.yaml": text}); !errors.Is(err, input.ErrOtherFormat) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
