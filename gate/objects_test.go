package gate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

// failingUses checks a file against two releases, which are written as one text with «old→new» where they differ. It
// returns "IMPACT SUBJECT: ADVICE" for each use of a change that fails the gate.
func failingUses(t *testing.T, releases, name, content, policy string) []string {
	t.Helper()
	var before, after string
	for i, part := range strings.Split(strings.ReplaceAll(releases, "»", "«"), "«") {
		was, is, edited := strings.Cut(part, "→")
		if i%2 == 0 || !edited {
			is = was
		}
		before, after = before+was, after+is
	}
	t.Chdir(t.TempDir())
	for file, text := range map[string]string{"old.yaml": before, "new.yaml": after, name: content, gate.PolicyFile: "version: 1\n" + policy} {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	rules, err := gate.LoadPolicy(gate.PolicyFile)
	if err != nil {
		t.Fatal(err)
	}
	rules.Uses = []string{filepath.Join(".", name)}
	outcome, err := gate.Check(t.Context(), gate.Release{Locator: "old.yaml"}, gate.Release{Locator: "new.yaml"}, gate.Options{Policy: rules})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	result := outcome.Document.Comparisons[0]
	for _, c := range result.Changes {
		if slices.Contains(result.Gate.Failing, c.ID) && c.Level == diff.Breaking {
			for _, u := range c.Uses {
				lines = append(lines, fmt.Sprintf("%s %s: %s", u.Impact, strings.TrimPrefix(c.Subject, "example.com/v1:Kiln."), u.Advice))
			}
		}
	}
	return lines
}

// kilns returns a CRD with a schema for its spec, in which "k-" stands for "x-kubernetes-".
func kilns(spec string) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: example.com, names: {kind: Kiln, plural: kilns},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, ` +
		strings.ReplaceAll(spec, "k-", "x-kubernetes-") + `}}}}}]}}`
}

func kiln(spec string) string {
	return "apiVersion: example.com/v1\nkind: Kiln\nmetadata: {name: east, labels: {a: b}}\nspec: " + spec + "\n"
}

func TestObjectsAreAdmittedUnderBothCRDs(t *testing.T) {
	const (
		twoRules = `properties: {fuel: {type: string, default: oak}, heat: {type: integer}},
  k-validations: [«→{rule: "self.fuel == 'oak'", message: oak only}, {rule: 'self.heat < 900'}»]`
		ports = `properties: {ports: {type: array, k-list-type: map, k-list-map-keys: [port«, host→»],
  items: {type: object, required: [port, host], properties: {port: {type: integer}, host: {type: string}}}}}`
		sharpened = `properties: {fuel: {type: string, k-validations: [{rule: "«self != ''→self.lowerAscii().reverse() != 'enip'»"}]}}`
	)
	for _, tt := range []struct{ name, crd, spec, policy, want string }{
		{"rules met, one by a default", twoRules, `{heat: 800}`, "", ""},
		{"the rule that fails", twoRules, `{fuel: pine, heat: 800}`, "", "used spec: The server will refuse `spec`: `oak only`."},
		{"a rule that errs", twoRules, `{}`, "", "used spec: The server will refuse `spec`, which breaks the rule `self.heat < 900`."},
		{"a transition rule", `properties: {fuel: {type: string«→, k-validations: [{rule: self == oldSelf}]»}}`, `{fuel: oak}`, "",
			"maybe spec.fuel: Sets `fuel` to `\"oak\"`. Check it against the change."},
		{"a function that we lack", `properties: {size: {type: string«→, k-validations: [{rule: 'quantity(self).isInteger()'}]»}}`, `{size: 1Gi}`, "",
			"maybe spec.size: Sets `size` to `\"1Gi\"`. Check it against the change."},
		{"an edited rule that is met", sharpened, `{fuel: oak}`, "", ""},
		{"a default breaks an old rule", `properties: {gas: {type: boolean«→, default: true»}, wood: {type: boolean}}, k-validations: [{rule: '!(has(self.gas) && has(self.wood))', message: one fuel}]`,
			`{wood: true}`, "", "used spec.gas: The server will refuse `spec`: `one fuel`."},
		{"a required field loses its default", `required: [fuel], properties: {fuel: {type: string«, default: oak→»}}`, `{}`, "",
			"used spec.fuel: Leaves out `fuel`. Set it to `\"oak\"` to keep things as they are."},
		{"declared where any value was kept", `k-preserve-unknown-fields: true«→, properties: {heat: {type: integer}}»`, `{heat: high}`, "",
			"used spec.heat: The server will refuse `heat` for its `type`."},
		{"declared as it was used", `k-preserve-unknown-fields: true«→, properties: {heat: {type: integer}}»`, `{heat: 9}`, "", ""},
		{"undeclared and still kept", `k-preserve-unknown-fields: true«, properties: {heat: {type: integer}}→»`, `{heat: 9}`, "", ""},
		{"no longer kept", `«k-preserve-unknown-fields: true, →»properties: {heat: {type: integer}}`, `{heat: 9, load: 1}`, "",
			"used spec: The server will refuse `load`, or silently drop it."},
		{"keys collide", ports, `{ports: [{port: 1, host: a}, {port: 1, host: b}]}`, "", "used spec.ports: The server will refuse `ports`, which now holds duplicates."},
		{"keys still differ", ports, `{ports: [{port: 1, host: a}, {port: 2, host: a}]}`, "", ""},
		{"null and a new enum", `properties: {fuel: {type: string, nullable: true«→, enum: [oak]»}}`, `{fuel: null}`, "",
			"used spec.fuel: Sets `fuel` to `null`. That is no longer valid."},
		{"null is kept, and so meets the enum", `properties: {fuel: {type: string, enum: [oak]«→, nullable: true»}}`, `{fuel: null}`, "",
			"used spec.fuel: The server will refuse the null in `fuel`: it finds null in no enum."},
		{"a value is quoted exactly", "properties: {fuel: {type: string, enum: [oak«, 'a  `b'→»]}}", "{fuel: 'a  `b'}", "",
			"used spec.fuel: Sets `fuel` to `\"a  \\u0060b\"`. Choose another."},
		{"so is a default", `properties: {fuel: {type: string, default: «'a  b'→oak»}}`, `{}`, "",
			"used spec.fuel: Leaves out `fuel`. Set it to `\"a  b\"` to keep things as they are."},
		{"and a rule", `properties: {fuel: {type: string«→, k-validations: [{rule: "self != 'a  b'"}]»}}`, `{fuel: a  b}`, "",
			"used spec.fuel: The server will refuse `fuel`, which breaks the rule `self != 'a  b'`."},
		{"a mistake that was there before", `properties: {heat: {type: integer«→, maximum: 9»}}`, `{heat: 1, haet: 10}`, "", ""},
		{"the cause is excluded", `properties: {heat: {type: integer«→, maximum: 9»}}«→, k-validations: [{rule: has(self.heat)}]»`, `{heat: 10}`, "exclude: ['*.heat']", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := strings.Join(failingUses(t, kilns(tt.crd), "kiln.yaml", kiln(tt.spec), tt.policy), "\n"); got != tt.want {
				t.Errorf("\n got %s\nwant %s", got, tt.want)
			}
		})
	}
}

// The server used to drop this null. The change that fails is the one that lets it through, and not the edit to the enum.
func TestAKeptNullIsBlamedOnTheType(t *testing.T) {
	for _, field := range []string{`type: string, enum: [oak«→, ash»]«→, nullable: true»`, `type: boolean«→, enum: [true, false], nullable: true»`} {
		crd := kilns(`properties: {fuel: {` + field + `}}`)
		if got := failingUses(t, crd, "kiln.yaml", kiln(`{fuel: null}`), ""); len(got) != 1 {
			t.Errorf("%s: got %q, want one use", field, got)
		}
		if got := failingUses(t, crd, "kiln.yaml", kiln(`{fuel: null}`), "accept: [{rule: field-retyped, subject: '*.fuel', reason: known}]"); len(got) > 0 {
			t.Errorf("%s: with the new type accepted, got %q", field, got)
		}
	}
}

// Each of these changes is a warning by itself, since no search finds the one value that it refuses.
func TestProofRaisesTheLevel(t *testing.T) {
	const (
		program = "from pulumi_kubernetes.apiextensions import CustomResource\nCustomResource('k', api_version='example.com/v1', kind='Kiln', spec={'fuel': '%s'})\n"
		refuses = "used spec.fuel: Sets `fuel` to `\"Pine\"`. That is no longer valid."
	)
	crd := kilns(`properties: {fuel: {type: string, k-validations: [{rule: "«self != 'Ash' && self != 'pine'→!(self.lowerAscii() in ['a' + 'sh', 'pi' + 'ne'])»"}]}}`)
	for _, tt := range []struct{ name, file, content, policy, want string }{
		{"in a manifest", "kiln.yaml", kiln(`{fuel: Pine}`), "", "used spec.fuel: The server will refuse `fuel`, which breaks the rule `!(self.lowerAscii() in ['a' + 'sh', 'pi' + 'ne'])`."},
		{"not if it was invalid before", "kiln.yaml", kiln(`{fuel: Ash}`), "", ""},
		{"not against the policy", "kiln.yaml", kiln(`{fuel: Pine}`), "rules: {constraint-changed: warning}", ""},
		{"in a program", "kiln.py", fmt.Sprintf(program, "Pine"), "", refuses},
		{"not in a program where it was invalid", "kiln.py", fmt.Sprintf(program, "Ash"), "", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := strings.Join(failingUses(t, crd, tt.file, tt.content, tt.policy), "\n"); got != tt.want {
				t.Errorf("\n got %s\nwant %s", got, tt.want)
			}
		})
	}
}

func TestRulesOnTheWholeObject(t *testing.T) {
	crd := strings.Replace(kilns(`properties: {fuel: {type: string}}`), "{openAPIV3Schema: {",
		"{openAPIV3Schema: {«→x-kubernetes-validations: [{rule: 'self.metadata.name == self.spec.fuel', message: named after its fuel}], »", 1)
	for manifest, want := range map[string]string{
		kiln(`{fuel: east}`): "",
		kiln(`{fuel: oak}`):  "used example.com/v1:Kiln: The server will refuse `Kiln`: `named after its fuel`.",
		strings.Replace(kiln(`{fuel: oak}`), "name: east", "generateName: oak", 1): "maybe example.com/v1:Kiln: Sets `Kiln`. Check it against the change.",
	} {
		if got := strings.Join(failingUses(t, crd, "kiln.yaml", manifest, ""), "\n"); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestDroppedStorageVersionFailsWhateverIsUsed(t *testing.T) {
	crd := strings.Replace(kilns(`properties: {}`), "versions: [{name: v1, served: true, storage: true,",
		"versions: [«{name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}, →»{name: v1, served: true, storage: «false→true»,", 1)
	got := failingUses(t, crd, "other.yaml", "apiVersion: v1\nkind: ConfigMap\n", "")
	if len(got) != 1 || !strings.HasPrefix(got[0], "used example.com/v1:Kiln: This concerns whoever installs") {
		t.Errorf("got %q", got)
	}
}
