package crd

import (
	"encoding/json"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

// TestAsTheServerTreatsThem edits the schema of a spec, in which "k-" stands for "x-kubernetes-".
func TestAsTheServerTreatsThem(t *testing.T) {
	const (
		keys = `properties: {ports: {type: array, k-list-type: map, k-list-map-keys: [KEYS],
  items: {type: object, required: [port, host], properties: {port: {type: integer}, host: {type: string}}}}}`
		sizes = `properties: {least: {type: integer}, most: {type: integer}}, required: [least, most], k-validations: [{rule: "RULE"}]`
	)
	with := strings.ReplaceAll
	for _, tt := range []struct {
		name, spec string
		want       []string
	}{
		{"a required field loses its default", `required: [a], properties: {a: {type: string«, default: x→»}}`, []string{"breaking default-changed .a"}},
		{"an optional one does", `properties: {a: {type: string«, default: x→»}}`, []string{"warning default-changed .a"}},
		{"declared where any value was kept", `k-preserve-unknown-fields: true«→, properties: {a: {type: integer}}»`, []string{"breaking field-added .a"}},
		{"declared to keep any value", `k-preserve-unknown-fields: true«→, properties: {a: {k-preserve-unknown-fields: true}}»`, []string{"compatible field-added .a"}},
		{"undeclared and still kept", `k-preserve-unknown-fields: true«, properties: {a: {type: integer}}→»`, []string{"warning field-removed .a"}},
		{"a default fills a limited object", `maxProperties: 1, properties: {a: {type: string}«→, b: {type: string, default: x}»}`, []string{"warning field-added .b"}},
		{"an enum of all the values", `properties: {a: {type: boolean«→, enum: [true, false]»}}`, []string{"compatible constraint-tightened .a"}},
		{"but for null", `properties: {a: {type: boolean, nullable: true«→, enum: [true, false]»}}`, []string{"breaking constraint-tightened .a"}},
		{"also among items", `properties: {a: {type: array, items: {type: integer, minimum: 1, maximum: 2, nullable: true«→, enum: [1, 2]»}}}`,
			[]string{"breaking constraint-tightened .a[]"}},
		{"a nullable int-or-string gains a bound", `properties: {a: {k-int-or-string: true, nullable: true«→, maximum: 9»}}`, []string{"breaking constraint-tightened .a"}},
		{"a string becomes an int-or-string with a pattern", `properties: {a: {«type: string→k-int-or-string: true, pattern: '^[0-9]+%$'»}}`,
			[]string{"breaking constraint-tightened .a", "compatible field-retyped .a"}},
		{"an integer becomes one with a bound", `properties: {a: {«type: integer→k-int-or-string: true, minimum: 3»}}`,
			[]string{"breaking constraint-tightened .a", "compatible field-retyped .a"}},
		{"and keeps the bound that it had", `properties: {a: {«type: integer→k-int-or-string: true», minimum: 3}}`, []string{"compatible field-retyped .a"}},
		{"a new default breaks a rule", `properties: {a: {type: string}, b: {type: string«→, default: x»}}, k-validations: [{rule: '!has(self.a) || !has(self.b)'}]`,
			[]string{"breaking default-changed .b"}},
		{"a new default breaks a oneOf", `properties: {a: {type: string}, b: {type: string«→, default: x»}}, oneOf: [{required: [a]}, {required: [b]}]`,
			[]string{"breaking default-changed .b"}},
		{"a new default meets a rule", `properties: {a: {type: string}, b: {type: string«→, default: x»}}, k-validations: [{rule: '!has(self.a) || has(self.b)'}]`,
			[]string{"warning default-changed .b"}},
		{"a list loses a key", with(keys, "KEYS", "port«, host→»"), []string{"breaking constraint-tightened .ports"}},
		{"a list gains one", with(keys, "KEYS", "port«→, host»"), []string{"warning constraint-changed .ports"}},
		{"null is dropped where there is no type", `properties: {a: {k-preserve-unknown-fields: true«, nullable: true→»}}`, []string{"breaking constraint-tightened .a"}},
		{"formats that are not enforced", `properties: {a: {type: string«→, format: dateTime»}, b: {type: integer«→, format: int16»}}`, nil},
		{"a format that may be", `properties: {a: {type: integer«→, format: int32»}}`, []string{"warning constraint-changed .a"}},

		{"a rule on a new field", `properties: {a: {type: string}«→, b: {type: string}»}«→, k-validations: [{rule: '!has(self.b) || has(self.a)'}]»`,
			[]string{"compatible constraint-tightened ", "compatible field-added .b"}},
		{"a rule on a new value", `properties: {a: {type: string, enum: [x«→, y»]}, b: {type: string}}«→, k-validations: [{rule: "has(self.a) && self.a == 'y' ? has(self.b) : true"}]»`,
			[]string{"compatible constraint-tightened ", "compatible enum-value-added .a"}},
		{"a rule on a new field with a default", `properties: {a: {type: string}«→, b: {type: string, default: x}»}«→, k-validations: [{rule: '!has(self.b) || has(self.a)'}]»`,
			[]string{"breaking constraint-tightened ", "compatible field-added .b"}},
		{"a rule is relaxed", with(sizes, "RULE", "self.least <«→=» self.most"), []string{"compatible constraint-loosened "}},
		{"a rule gains a comment", with(sizes, "RULE", `self.least > 0 «→// It's a count.\n  »&& '//' != r'\\'`), nil},
	} {
		t.Run(tt.name, func(t *testing.T) {
			crd := readertest.Replace(t, kiln, "          status:\n", "          kept: {type: object, "+with(with(tt.spec, "k-", "x-kubernetes-"), "\n", "")+"}\n          status:\n")
			var want []string
			for _, change := range tt.want {
				i := strings.LastIndexByte(change, ' ')
				want = append(want, change[:i]+subject+".kept"+change[i+1:])
			}
			before, after := readertest.Edit(crd)
			readertest.ExpectBetween(t, load(t, before), load(t, after), want...)
		})
	}
}

func TestStoredVersions(t *testing.T) {
	const v0 = "  - {name: v1beta1, served: false, storage: STORES, schema: {openAPIV3Schema: {type: object}}}\n"
	withOld := func(stores string) string {
		return readertest.Replace(t, kiln, "  versions:\n", "  versions:\n"+strings.Replace(v0, "STORES", stores, 1))
	}
	const removed = "warning kind-removed example.com/v1beta1:Kiln"
	storedAsOld := readertest.Replace(t, withOld("true"), "    storage: true\n", "    storage: false\n")

	readertest.ExpectBetween(t, load(t, storedAsOld), load(t, withOld("false")), "warning attribute-changed"+subject)
	readertest.ExpectBetween(t, load(t, withOld("false")+"status: {storedVersions: [v1]}\n"), load(t, kiln), removed)
	for _, before := range []string{storedAsOld, withOld("false") + "status: {storedVersions: [v1beta1, v1]}\n"} {
		changes := readertest.ExpectBetween(t, load(t, before), load(t, kiln), "breaking attribute-changed"+subject, removed)
		if message := changes[0].Message; !strings.Contains(message, "take `v1beta1` out of the CRD's `status.storedVersions`") {
			t.Errorf("it does not say how to migrate: %s", message)
		}
	}
}

func TestOutgrowsClientSideApply(t *testing.T) {
	padded := func(n int) string {
		return readertest.Replace(t, kiln, "  scope:", "  padding: "+strings.Repeat("a", n)+"\n  scope:")
	}
	small, large := load(t, padded(250<<10)), load(t, padded(256<<10))
	readertest.ExpectBetween(t, small, large, "warning attribute-changed"+subject)
	readertest.ExpectBetween(t, large, load(t, padded(300<<10)))
	readertest.ExpectBetween(t, large, small)
}

func TestAppliedSize(t *testing.T) {
	text := readertest.Replace(t, kiln, "metadata:\n", "metadata:\n  labels: {a: b}\n  annotations: {c: d}\n",
		"fuel: {type: string", `fuel: {description: "a < b && \"c\"\n", maxLength: 12, type: string`)
	var whole any
	if err := yaml.Unmarshal([]byte(text), &whole); err != nil {
		t.Fatal(err)
	}
	recorded, err := json.Marshal(whole)
	if err != nil {
		t.Fatal(err)
	}
	docs, err := document.Parse("kiln.yaml", []byte(text+"status: {storedVersions: [v1]}\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := len(lastApplied) + len(recorded) + len("\n") + len("cd")
	if got := (definition{node: docs[0]}).appliedSize(); got != want {
		t.Errorf("got %d bytes, want %d", got, want)
	}
}
