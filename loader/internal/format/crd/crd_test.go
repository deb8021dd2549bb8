package crd

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
	"github.com/schemadiff/schemadiff/model"
)

var read = readertest.Reader(Read)

const (
	kiln = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns, shortNames: [kl]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    selectableFields: [{jsonPath: .spec.fuel}]
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              fuel: {type: string}
              tags: {type: array, items: {type: string}}
              vent: {x-kubernetes-int-or-string: true}
          status:
            type: object
            properties:
              heat: {type: integer}
`
	nextVersion = "  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}\n"
	subject     = " example.com/v1:Kiln"
)

func load(t *testing.T, text string) *model.API {
	t.Helper()
	return read.Load(t, readertest.Files{"kiln.yaml": text})
}

func TestFixtures(t *testing.T) {
	before, after := read.Fixture(t, "crd/v1"), read.Fixture(t, "crd/v2")
	changes := readertest.ExpectBetween(t, before, after,
		"breaking constraint-tightened pottery.example.com/v1:Kiln.spec.celsius",
		"breaking field-removed pottery.example.com/v1:Kiln.spec.shelves[].label",
		"compatible enum-value-added pottery.example.com/v1:Kiln.spec.fuel")
	if at := changes[1].Location; !strings.HasSuffix(at.File, "crd/v1/kilns.yaml") || at.Line != 43 {
		t.Errorf("the removed field is at %v", at)
	}
	if before.Version != "1.4.0" || after.Version != "1.5.0" {
		t.Errorf("the versions are %q and %q", before.Version, after.Version)
	}
}

func TestChanges(t *testing.T) {
	const fuel, rootFields = "fuel: {type: string", "\n        properties:\n"
	for name, tc := range map[string]struct {
		from, to string
		want     []string
	}{
		"scope":            {"Namespaced", "Cluster", []string{"breaking attribute-changed" + subject}},
		"plural":           {"plural: kilns", "plural: ovens", []string{"breaking attribute-changed" + subject}},
		"kind":             {"kind: Kiln", "kind: Oven", []string{"breaking attribute-changed example.com/v1:Oven"}},
		"short name":       {"[kl]", "[]", []string{"warning attribute-changed" + subject}},
		"subresource":      {"{status: {}}", "{}", []string{"breaking attribute-changed" + subject}},
		"selectable field": {"[{jsonPath: .spec.fuel}]", "[]", []string{"breaking attribute-changed" + subject}},
		"conversion":       {"  scope:", "  conversion: {strategy: Webhook}\n  scope:", []string{"warning attribute-changed" + subject}},
		"unserved":         {"served: true", "served: no", []string{"breaking kind-removed" + subject}},
		"deprecated":       {"served: true", "served: true\n    deprecated: true", []string{"warning deprecated" + subject}},
		"version added":    {"  versions:\n", "  versions:\n" + nextVersion, []string{"compatible kind-added example.com/v2:Kiln"}},
		"CEL rule":         {fuel, fuel + ", x-kubernetes-validations: [{rule: self == oldSelf}]", []string{"breaking constraint-tightened" + subject + ".spec.fuel"}},
		"list type":        {"type: array", "type: array, x-kubernetes-list-type: set", []string{"breaking constraint-tightened" + subject + ".spec.tags"}},
		"status tightened": {"type: integer", "type: integer, minimum: 0", []string{"warning constraint-tightened" + subject + ".status.heat"}},
		"name constrained": {
			rootFields, rootFields + "          metadata: {type: object, properties: {name: {type: string, maxLength: 9}}}\n",
			[]string{"breaking constraint-tightened" + subject + ".metadata.name"},
		},

		"implied names":      {"kind: Kiln", "kind: Kiln, listKind: KilnList, singular: kiln", nil},
		"implied conversion": {"  scope:", "  conversion: {strategy: None}\n  preserveUnknownFields: false\n  scope:", nil},
		"implied list type":  {"type: array", "type: array, x-kubernetes-list-type: atomic", nil},
		"int-or-string":      {"int-or-string: true", "int-or-string: true, anyOf: [{type: integer}, {type: string}]", nil},
		"implied fields": {
			rootFields, "\n        required: [metadata]" + rootFields + "          kind: {type: string, description: The kind.}\n          metadata: {type: object}\n", nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			readertest.ExpectBetween(t, load(t, kiln), load(t, readertest.Replace(t, kiln, tc.from, tc.to)), tc.want...)
		})
	}
}

func TestGainingASubresource(t *testing.T) {
	const status = "{status: {}}"
	readertest.ExpectBetween(t, load(t, readertest.Replace(t, kiln, status, "{}")), load(t, kiln), "warning attribute-changed"+subject)
	scaled := readertest.Replace(t, kiln, status, "{status: {}, scale: {specReplicasPath: .spec.n}}")
	readertest.ExpectBetween(t, load(t, kiln), load(t, scaled), "compatible attribute-changed"+subject)
	readertest.ExpectBetween(t, load(t, scaled), load(t, readertest.Replace(t, scaled, ".spec.n", ".spec.m")), "warning attribute-changed"+subject)
}

func TestStorageMoves(t *testing.T) {
	both := kiln + nextVersion
	moved := readertest.Replace(t, both, "    storage: true", "    storage: false", "storage: false, ", "storage: true, ")
	readertest.ExpectBetween(t, load(t, both), load(t, moved), "warning attribute-changed example.com/v2:Kiln")
}

func TestLegacyLayout(t *testing.T) {
	const schema = "{openAPIV3Schema: {type: object, properties: {spec: {type: string}, status: {type: string}}}}"
	const head = "kind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: Kiln, plural: kilns}\n"
	const shared = "apiVersion: apiextensions.k8s.io/v1beta1\n" + head + "  subresources: {status: {}}\n  validation: " + schema + "\n"
	const rest = "served: true, subresources: {status: {}}, schema: " + schema + "}\n"
	current := "apiVersion: apiextensions.k8s.io/v1\n" + head + "  versions:\n  - {name: v1, storage: true, " + rest

	readertest.ExpectBetween(t, load(t, shared+"  version: v1\n"), load(t, current), "breaking constraint-tightened"+subject)
	two := shared + "  preserveUnknownFields: false\n  versions: [{name: v1, served: true, storage: true}, {name: v2, served: true}]\n"
	readertest.ExpectBetween(t, load(t, two), load(t, current+"  - {name: v2, "+rest))

	bare := "apiVersion: apiextensions.k8s.io/v1beta1\n" + head + "  version: v1\n  subresources: {status: {}}\n"
	open := readertest.Replace(t, current, schema, "{openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}")
	readertest.ExpectBetween(t, load(t, bare), load(t, open))
}

func TestContainers(t *testing.T) {
	item := "- " + strings.ReplaceAll(kiln, "\n", "\n  ") + "\n"
	untyped := readertest.Replace(t, item, "apiVersion: apiextensions.k8s.io/v1\n  kind: CustomResourceDefinition\n  ", "")
	for name, tc := range map[string]struct {
		folder readertest.Files
		note   string
	}{
		"a bundle":       {readertest.Files{"a.yaml": "---\nkind: Service\n---\n" + kiln + "---\nkind: Role\n"}, "2 documents that are not CRDs were skipped."},
		"a list":         {readertest.Files{"a.yaml": "kind: List\nitems:\n- kind: Pod\n" + item}, "1 document that is not a CRD was skipped."},
		"a typed list":   {readertest.Files{"a.yaml": "kind: CustomResourceDefinitionList\nitems:\n" + untyped}, ""},
		"any file name":  {readertest.Files{"kilns": kiln, "README.md": "Apply this:\n\n" + kiln + "\n: :"}, ""},
		"an equal copy":  {readertest.Files{"a.yaml": kiln, "b.yaml": readertest.Replace(t, kiln, "  name: kilns", "  labels: {a: b}\n  name: kilns")}, ""},
		"UTF-16":         {readertest.Files{"a.yaml": "\xff\xfe" + strings.Join(strings.Split(kiln, ""), "\x00") + "\x00"}, ""},
		"a template":     {readertest.Files{"a.yaml": "{{ if .Values.on }}\n" + kiln + "{{ end }}\n", "b.yaml": "kind: {{ .Values.kind }}\n"}, "1 document that is not a CRD was skipped."},
		"quoted actions": {readertest.Files{"a.yaml": readertest.Replace(t, kiln, "  name: kilns", "  labels: {a: '{{ .Release.Name }}'}\n  name: kilns")}, ""},
		"a Kustomize base": {
			readertest.Files{"bases/a.yaml": kiln, "kustomization.yaml": "", "patches/a.yaml": "kind: CustomResourceDefinition\nspec: {conversion: {}}"},
			"the patch a.yaml",
		},
	} {
		t.Run(name, func(t *testing.T) {
			api := read.Load(t, tc.folder)
			readertest.ExpectBetween(t, load(t, kiln), api)
			remarks := api.Notes
			for _, u := range api.Unexamined {
				remarks = append(remarks, u.What)
			}
			if note := strings.Join(remarks, "|"); note != tc.note {
				t.Errorf("the notes are %q", note)
			}
		})
	}
}

func TestBracesThatAreText(t *testing.T) {
	for _, text := range []string{
		readertest.Replace(t, kiln, "fuel: {", "fuel: {default: '{{ .name }}', description: 'Such as {{ .Values.fuel }}.', "),
		"---\n# Source: studio/crds/kiln.yaml\n" + readertest.Replace(t, kiln, "fuel: {", "fuel: {default: '{{ .Values.fuel }}', "),
	} {
		fields := load(t, text).Kinds[0].Input.Fields[0].Type.Fields
		if !slices.ContainsFunc(fields, func(f *model.Field) bool { return strings.HasPrefix(f.Extras().Default.Text(), "{{ .") }) {
			t.Errorf("the default was lost from\n%s", text)
		}
	}
}

func TestBadInput(t *testing.T) {
	for name, tc := range map[string]struct {
		from, to string
		want     []string
	}{
		"syntax":              {"{type: string}\n", "{type: string\n", []string{"kiln.yaml:"}},
		"duplicate key":       {"  scope:", "  group: again\n  scope:", []string{"kiln.yaml:7", "group"}},
		"no group":            {"  group: example.com\n", "", []string{"kiln.yaml:5", "no spec.group"}},
		"unknown apiVersion":  {"k8s.io/v1", "k8s.io/v2", []string{"kiln.yaml:1", "cannot be read"}},
		"no versions":         {"  versions:", "  version:", []string{"kiln.yaml:5", "lists no versions"}},
		"no schema":           {"openAPIV3Schema", "openApiV3Schema", []string{"kiln.yaml:10", "has no schema"}},
		"served unstated":     {"    served: true\n", "", []string{"kiln.yaml:10", "whether it is served"}},
		"version twice":       {"  versions:\n", "  versions:\n" + strings.Replace(nextVersion, "v2", "v1", 1), []string{"kiln.yaml:11", "twice"}},
		"reference":           {"fuel: {type: string}", "fuel: {$ref: '#/nowhere'}", []string{"kiln.yaml:22", "#/nowhere"}},
		"templated value":     {"group: ", "group: {{ .Values.prefix }}", []string{"kiln.yaml:", "helm template"}},
		"templated string":    {"fuel: {", "fuel: {default: '{{ .Values.fuel }}', ", []string{"kiln.yaml:22", "helm template"}},
		"templated group":     {"group: example.com", "group: '{{ $group }}'", []string{"kiln.yaml:6", "helm template"}},
		"condition in a spec": {"          status:", "          # {{ if .Values.status }}\n          status:", []string{"kiln.yaml:25", "helm template"}},
		"included spec":       {"\nspec:\n", "\n{{ include \"spec\" . }}\nother:\n", []string{"kiln.yaml:", "helm template"}},
	} {
		t.Run(name, func(t *testing.T) {
			read.Refuses(t, readertest.Files{"kiln.yaml": readertest.Replace(t, kiln, tc.from, tc.to)}, tc.want...)
		})
	}
	read.Refuses(t, readertest.Files{"a.yaml": kiln, "b.yaml": readertest.Replace(t, kiln, "integer", "number")}, "a.yaml:1", "b.yaml:1", "defined twice")
	read.Refuses(t, readertest.Files{"a.yaml": kiln, "b.yaml": "apiVersion: [\n"}, "b.yaml:")
	read.Refuses(t, readertest.Files{"a.yaml": kiln, "b.yaml": "kind: CustomResourceDefinition\n"}, "b.yaml:1", "no spec.group")
}

func TestOtherFormat(t *testing.T) {
	for _, text := range []string{"kind: Service\n", "openapi: 3.0.0\nexample: {kind: CustomResourceDefinition}\n", "{"} {
		if _, err := read.Folder(t, readertest.Files{"a.yaml": text}); !errors.Is(err, input.ErrOtherFormat) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
