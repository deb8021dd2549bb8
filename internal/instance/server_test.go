package instance_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// specOf returns the type of a CRD's spec. In the schema, "k-" stands for "x-kubernetes-".
func specOf(t testing.TB, schema string) *model.Type {
	t.Helper()
	crd := `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: example.com, names: {kind: Kiln, plural: kilns},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ` +
		strings.ReplaceAll(schema, "k-", "x-kubernetes-") + `}}}}]}}`
	api, err := loader.Load(t.Context(), "-", loader.Options{Stdin: strings.NewReader(crd)})
	if err != nil {
		t.Fatal(err)
	}
	fields := api.Kinds[0].Input.Fields
	return fields[slices.IndexFunc(fields, func(f *model.Field) bool { return f.Name == "spec" })].Type
}

func yamlValue(t testing.TB, text string) *instance.Value {
	t.Helper()
	docs, err := document.Parse("value.yaml", []byte("["+text+"]"))
	if err != nil {
		t.Fatal(err)
	}
	return instance.FromNode(docs[0].At(0))
}

func TestAdmit(t *testing.T) {
	const keyed = `{type: array, k-list-type: map, k-list-map-keys: [port, protocol],
  items: {type: object, properties: {port: {type: integer}, protocol: {type: string, default: TCP}, name: {type: string}}}}`
	for _, tt := range []struct{ name, schema, value, stored, problems string }{
		{"defaults", `{type: object, required: [a], properties: {a: {type: object, default: {}, properties: {b: {type: integer, default: 1}}}}}`, `{}`, `{"a":{"b":1}}`, ""},
		{"no default without a parent", `{type: object, properties: {a: {type: object, properties: {b: {type: integer, default: 1}}}}}`, `{}`, `{}`, ""},
		{"pruning", `{type: object, properties: {a: {type: object}}}`, `{a: {b: 1}, c: 2}`, `{"a":{}}`, "a.b pruned, c pruned"},
		{"pruning resumes", `{type: object, k-preserve-unknown-fields: true, properties: {a: {type: object}}}`, `{a: {b: 1}, c: {d: 2}}`, `{"a":{},"c":{"d":2}}`, "a.b pruned"},
		{"items inherit keeping", `{type: array, k-preserve-unknown-fields: true, items: {type: object}}`, `[{a: 1}]`, `[{"a":1}]`, ""},
		{"pruned before counted", `{type: object, minProperties: 1}`, `{a: 1}`, `{}`, "a pruned, minProperties"},
		{"null is defaulted", `{type: object, properties: {a: {type: string, default: x}}}`, `{a: null}`, `{"a":"x"}`, "a nullable"},
		{"null is kept", `{type: object, properties: {a: {type: string, nullable: true, default: x}}}`, `{a: null}`, `{"a":null}`, ""},
		{"null is in no enum", `{type: object, properties: {a: {type: string, nullable: true, enum: [x, null]}}}`, `{a: null}`, `{"a":null}`, "a enum"},
		{"keys differ", keyed, `[{port: 1}, {port: 1, protocol: UDP}]`, `[{"port":1,"protocol":"TCP"},{"port":1,"protocol":"UDP"}]`, ""},
		{"keys collide by default", keyed, `[{port: 1}, {port: 1, protocol: TCP, name: a}]`, `[{"port":1,"protocol":"TCP"},{"name":"a","port":1,"protocol":"TCP"}]`, "x-kubernetes-list-type"},
		{"embedded resource", `{type: object, k-embedded-resource: true}`, `{kind: Shelf, metadata: {labels: {a: b}}}`, `{"kind":"Shelf","metadata":{"labels":{"a":"b"}}}`, "x-kubernetes-embedded-resource"},
		{"duration", `{type: array, items: {type: string, format: duration}}`, `[90m, soon]`, `["90m","soon"]`, "1 format"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			outcome := instance.AdmitPart(specOf(t, tt.schema), yamlValue(t, tt.value))
			var problems []string
			for _, p := range outcome.Problems {
				var path []string
				for _, step := range p.Path {
					if step.IsItem() {
						step.Key = fmt.Sprint(step.Index)
					}
					path = append(path, step.Key)
				}
				problems = append(problems, strings.TrimSpace(strings.Join(path, ".")+" "+p.Keyword))
			}
			if got := strings.Join(problems, ", "); got != tt.problems || string(outcome.Stored.JSON()) != tt.stored {
				t.Errorf("stored %s with the problems %q, want %s and %q", outcome.Stored.JSON(), got, tt.stored, tt.problems)
			}
		})
	}
}

const ruled = `{type: object, properties: {
  fuel: {type: string}, heat: {type: number}, load: {type: integer, default: 2}, max-age: {type: string, format: duration},
  namespace: {type: string, nullable: true}, port: {k-int-or-string: true},
  tags: {type: array, k-list-type: set, items: {type: string}}, sizes: {type: array, items: {type: integer}}}}`

func TestRules(t *testing.T) {
	spec := specOf(t, ruled)
	for _, tt := range []struct {
		rule, value string
		want        instance.Verdict
	}{
		{`self.fuel != ''`, `{fuel: oak}`, instance.Valid},
		{`self.fuel != ''`, `{fuel: ''}`, instance.Invalid},
		{`self.fuel != ''`, `{}`, instance.Invalid},
		{`self.fuel != '' || self.load == 2`, `{}`, instance.Valid},
		{`self.heat * 2.0 == 4.0`, `{heat: 2}`, instance.Valid},
		{`self.max__dash__age < duration('2h')`, `{max-age: 90m}`, instance.Valid},
		{`self.namespace == self.__namespace__ && self.?__namespace__.hasValue()`, `{namespace: a}`, instance.Valid},
		{`has(self.namespace)`, `{namespace: null}`, instance.Invalid},
		{`type(self.port) == int ? self.port > 0 : self.port.endsWith('%')`, `{port: 5%}`, instance.Valid},
		{`self.tags == ['b', 'a'] && sets.contains(self.tags, ['a'])`, `{tags: [a, b]}`, instance.Valid},
		{`self.sizes.isSorted() && self.sizes.sum() == 7 && self.sizes.min() == 1 && self.sizes.max() == 3`, `{sizes: [1, 3, 3]}`, instance.Valid},
		{`self.sizes.indexOf(3) == 1 && self.sizes.lastIndexOf(3) == 2 && 'oak'.indexOf('k') == 2`, `{sizes: [1, 3, 3]}`, instance.Valid},
		{`self.fuel.find('[0-9]+') == '12' && self.fuel.findAll('[a-z]').size() == 2`, `{fuel: a12b}`, instance.Valid},
		{`isURL(self.fuel) || isIP(self.fuel)`, `{fuel: oak}`, instance.Invalid},
		{`self.fuel == oldSelf.fuel`, `{fuel: oak}`, instance.Valid},
		{`oldSelf.hasValue() || self.load > 2` + celrule.OptionalOldSelf, `{}`, instance.Invalid},

		{`quantity(self.fuel).isInteger()`, `{fuel: 1Gi}`, instance.Unknown},
		{`format.dns1123Label().validate(self.fuel).hasValue()`, `{fuel: oak}`, instance.Unknown},
		{`self.fuel.findAll('a', 1).size() == 1`, `{fuel: oak}`, instance.Unknown},
		{`self.fuel ==`, `{fuel: oak}`, instance.Unknown},
		{`lists.range(999).all(a, lists.range(999).all(b, lists.range(999).all(c, a + b + c >= 0)))`, `{}`, instance.Unknown},
	} {
		stored := instance.AdmitPart(spec, yamlValue(t, tt.value)).Stored
		if got := instance.MeetsRule(spec, celrule.Parse(tt.rule), stored); got != tt.want {
			t.Errorf("%s on %s: got verdict %d, want %d", tt.rule, tt.value, got, tt.want)
		}
	}
}

func TestProofs(t *testing.T) {
	const schema = `{type: object, required: [mode], k-validations: [RULES], properties: {
  mode: {type: string, enum: [Gas, WoodMORE]}, size: {type: integer, minimum: 1}, load: {type: integer}, name: {type: string, minLength: 1},
  labels: {type: object, additionalProperties: {type: string}},
  racks: {type: array, maxItems: 8, items: {type: object, required: [mode], properties: {mode: {type: string, enum: [Gas, WoodMORE]}, size: {type: integer}NEW}}}NEW}}`
	after := specOf(t, strings.NewReplacer("RULES", "", "MORE", ", Solar", "NEW", ", timer: {type: integer}, vent: {type: string, default: Open}").Replace(schema))
	for _, tt := range []struct {
		old, rule string
		want      bool
	}{
		{``, `!has(self.timer) || has(self.size)`, true},
		{``, `has(self.timer) || has(self.size)`, false},
		{``, `self.timer > 0`, false},
		{``, `self.?timer.orValue(1) > 0`, true},
		{``, `self.vent == 'Open' || has(self.size)`, true},
		{``, `self.vent == 'Shut' || has(self.size)`, false},
		{``, `self.mode == 'Solar' ? has(self.size) : !has(self.timer)`, true},
		{``, `self.mode == 'Wood' ? has(self.size) : !has(self.timer)`, false},
		{``, `!has(self.size) || self.size > 0`, true},
		{``, `!has(self.size) || self.size > 1`, false},
		{``, `self.size > 0`, false},
		{``, `!has(self.name) || self.name != ''`, true},
		{``, `!has(self.name) || self.name != 'a'`, false},
		{``, `!has(self.racks) || self.racks.size() <= 8`, true},
		{``, `!has(self.racks) || size(self.racks) < 8`, false},
		{``, `!has(self.racks) || self.racks.all(a, !has(a.timer) || self.racks.exists_one(b, b.timer == a.timer))`, true},
		{``, `!has(self.racks) || self.racks.filter(r, r.mode == 'Solar').size() <= 1`, true},
		{``, `!has(self.racks) || self.racks.filter(r, r.mode == 'Wood').size() <= 1`, false},
		{``, `!has(self.racks) || !(self.racks.exists(r, r.mode == 'Solar') && self.racks.exists(r, r.mode == 'Gas'))`, true},
		{``, `!has(self.racks) || self.racks.all(r, r.mode == 'Gas') || self.racks.all(r, r.mode == 'Wood')`, false},
		{``, `!has(self.labels) || !('timer' in self.labels)`, false},
		{``, `!has(oldSelf.timer) || has(self.timer)`, true},
		{``, `self.mode == oldSelf.mode`, false},
		{``, `!has(self.name) || self.name.matches('^a')`, false},
		{`has(self.size) != has(self.load)`, `[has(self.size), has(self.load), has(self.timer)].exists_one(x, x)`, true},
		{`has(self.size) || has(self.load)`, `(has(self.size) ? 1 : 0) + (has(self.load) ? 1 : 0) == 1`, false},
		{`self.size <= self.load`, `!has(self.load) || !(self.size > self.load)`, true},
		{`self.size <= self.load`, `self.size < self.load`, false},
		{`self.load < 10`, `self.load <= 9`, true},
		{`self.load < 10`, `9 > self.load`, false},
		{`self.name in ['a', 'b']`, `self.name in ['a', 'b', 'c']`, true},
		{`self.name in ['a', 'b']`, `self.name == 'a'`, false},
		{`self.name.matches('^a')`, `self.name.matches('^a') || self.name == 'b'`, true},
		{`self.racks.all(a, a.size > 2)`, `self.racks.all(b, b.size > 1)`, true},
		{`self.racks.all(a, a.size > 1)`, `self.racks.all(b, b.size > 2)`, false},
		{`self.racks.exists(a, a.size > 1)`, `self.racks.exists(a, a.size > 1) || has(self.timer)`, true},
		{`self.racks.exists_one(a, a.mode == 'Gas')`, `self.racks.exists_one(b, has(b.mode) && b.mode in ['Gas', 'Solar'])`, true},
		{`self.racks.exists_one(a, a.mode == 'Gas')`, `self.racks.exists_one(b, b.mode in ['Gas', 'Wood'])`, false},
		{`self.mode == oldSelf.mode && self.load > 1`, `self.load > 1`, false},
	} {
		var rules string
		if tt.old != "" {
			rules = fmt.Sprintf("{rule: %q}", tt.old)
		}
		upgrade := instance.Upgrade(specOf(t, strings.NewReplacer("RULES", rules, "MORE", "", "NEW", "").Replace(schema)), after)
		if got := upgrade.Keeps(celrule.Parse(tt.rule)); got != tt.want {
			t.Errorf("from %q to %q: proven is %t, want %t", tt.old, tt.rule, got, tt.want)
		}
	}
}

// FuzzRule checks that no text makes a rule panic, and that what is proven holds for a value.
func FuzzRule(f *testing.F) {
	f.Add(`self.sizes.all(a, self.?fuel.orValue('') in ['a'] || a > size(self.tags))`)
	f.Add(`has(self.heat) ? [1, 2].filter(x, x < self.load).size() == 1 : !has(self.port)`)
	for _, misuse := range []string{`all(a, b)`, `self.sizes.all()`, `self.sizes.all(1, 2)`, `has()`, `has(self)`, `size()`, `self.?fuel.orValue()`, `[?self.?fuel][0]`, `{1: 2}[1] in self`} {
		f.Add(misuse)
	}
	spec := specOf(f, ruled)
	stored := instance.AdmitPart(spec, yamlValue(f, `{fuel: oak, sizes: [1, 2], tags: []}`)).Stored
	f.Fuzz(func(t *testing.T, text string) {
		rule := celrule.Parse(text)
		if instance.MeetsRule(spec, rule, stored) == instance.Invalid && instance.Upgrade(spec, spec).Keeps(rule) {
			t.Errorf("%q is proven, and does not hold", text)
		}
	})
}
