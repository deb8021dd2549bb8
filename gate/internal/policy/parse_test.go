package policy

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

const (
	storedPolicy = "testdata/version1.yaml"
	schemaPath   = "../../../schemas/config.schema.json"
)

var ignoreLines = cmpopts.IgnoreUnexported(Entry{})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asJSON(text string) string {
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return string(must(json.Marshal(value)))
}

func TestVersion1KeepsItsMeaningHoweverSaved(t *testing.T) {
	want := &Policy{
		Path: storedPolicy, FailOn: diff.FailOnWarning, MinStability: model.Beta, Docs: "none",
		Include: []string{"apps/*", "core/*"}, Exclude: []string{"*alpha*"},
		Uses:     []string{filepath.Join("testdata", "infra"), filepath.Join("deploy", "values.yaml")},
		Levels:   map[diff.RuleID]diff.Level{diff.Deprecated: diff.Compatible, diff.DefaultChanged: diff.Breaking},
		Packages: []string{"acme-sdk", "@acme/*"}, Skip: []string{"pulumi-command"}, SkipFiles: []string{"testdata/*"},
		Accept: []Entry{
			{
				Rule: diff.FieldRequired, Subjects: []string{"core/v1:HostAlias.ip"}, Package: "pulumi-kubernetes",
				Acceptance: diff.Acceptance{Reason: "Every host alias of ours has an address.", Until: "2031-01-31"},
			},
			{
				Rule: diff.KindRemoved, Subjects: []string{"batch/v1beta1:*", "policy/v1beta1:PodSecurityPolicy"},
				Acceptance: diff.Acceptance{Reason: "Never deployed."},
			},
		},
	}
	text := string(must(os.ReadFile(storedPolicy)))
	for name, saved := range map[string]string{
		"as it is": text,
		"CRLF":     strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":      "\ufeff" + text,
		"UTF-16":   must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		"markers":  "---\n" + text + "...\n",
		"JSON":     asJSON(text),
	} {
		got, err := parse(storedPolicy, []byte(saved))
		if d := cmp.Diff(want, got, ignoreLines); err != nil || d != "" {
			t.Errorf("%s: %v\n%s", name, err, d)
		}
	}
}

var faults = map[string]string{
	"fail_on: any":                       `p:1: unknown key "fail_on": did you mean "fail-on"?`,
	"bump:\n  skipFiles: x":              `p:2: unknown key "skipFiles": did you mean "skip-files"?`,
	"fail-on: all":                       `p:1: unknown threshold "all": use breaking, warning, any, semver or never`,
	"rules:\n  field-remove: warning":    `p:2: unknown rule "field-remove": did you mean "field-removed"?`,
	"rules:\n  deprecated: off":          `p:2: unknown level "off": use breaking, warning, compatible or docs`,
	"rules: [deprecated]":                `p:1: "rules" must give a level for each rule, as in "deprecated: compatible"`,
	"future: 1\nversion: 2":              `p:2: format version 2 needs a newer schemadiff: this one reads version 1`,
	"version: one":                       `p:1: "version" is the version of this file's format: use 1`,
	"- a":                                `p:1: a policy must be keys and values, not a list`,
	"include: [{a: b}]":                  `p:1: expected text, not an object`,
	"min-impact: unused":                 `p:1: unknown impact "unused": use used or maybe`,
	"render: yes":                        `p:1: unknown choice of rendering "yes": use auto, always or never`,
	"strict: very":                       `p:1: expected true or false, not a string`,
	"kube-version: latest":               `p:1: "latest" is not a version of Kubernetes: write it as 1.32 or 1.32.4`,
	"accept: everything":                 `p:1: "accept" must be a list, not a string`,
	"accept:\n- {subject: a, reason: b}": `p:2: an accept entry needs a "rule"`,

	"accept:\n- {rule: deprecated, reason: b}":                                `p:2: an accept entry needs a "subject"; "*" matches every one`,
	"accept:\n- {rule: deprecated, subject: a, reason: ' '}":                  `p:2: an accept entry needs a "reason"`,
	"accept:\n- {rule: deprecated, subject: a, reason: b, untl: 1}":           `p:2: unknown key "untl": did you mean "until"?`,
	"accept:\n- {rule: deprecated, subject: a, reason: b, until: 01/02/2030}": `p:2: "01/02/2030" is not a date: write it as YYYY-MM-DD`,
}

func TestAVersionOfKubernetesKeepsItsZero(t *testing.T) {
	if p := must(parse("p", []byte("kube-version: 1.30\nstrict: True"))); p.KubeVersion != "1.30" || !p.Strict {
		t.Errorf("got %+v", p)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range faults {
		if _, err := parse("p", []byte(text)); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestSchemaAgreesWithTheDecoder(t *testing.T) {
	schema := must(jsonschema.NewCompiler().Compile(schemaPath))
	validate := func(text string) error {
		return schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(asJSON(text)))))
	}
	for _, text := range []string{string(must(os.ReadFile(storedPolicy))), "# nothing", "accept:\nrules:\nbump:\nuses:"} {
		_, err := parse("p", []byte(text))
		if invalid := validate(text); err != nil || invalid != nil {
			t.Errorf("%q: decoder: %v; schema: %v", text, err, invalid)
		}
	}
	for text := range faults {
		if validate(text) == nil {
			t.Errorf("the schema allows %q", text)
		}
	}
	var d decoder
	for object, known := range map[*jsonschema.Schema]keys{
		schema:                    d.policyKeys(&Policy{}),
		schema.Properties["bump"]: d.bumpKeys(&Policy{}),
		schema.Properties["accept"].Items.(*jsonschema.Schema): d.entryKeys(&Entry{}),
	} {
		if d := cmp.Diff(slices.Sorted(maps.Keys(known)), slices.Sorted(maps.Keys(object.Properties))); d != "" {
			t.Errorf("keys of %s (-decoder +schema):\n%s", object.Location, d)
		}
	}
}

func TestFind(t *testing.T) {
	for _, test := range []struct{ files, want string }{
		{"repo/.git repo/.schemadiff.yaml", "../../.schemadiff.yaml"},
		{"repo/.git repo/.schemadiff.yaml repo/a/.schemadiff.yml", "../.schemadiff.yml"},
		{"repo/.git .schemadiff.yaml", "../../.schemadiff.yaml"}, // Where one belongs: the file above is not the project's.
		{"repo/a/b/.git repo/.schemadiff.yaml", ".schemadiff.yaml"},
	} {
		root := t.TempDir()
		if err := os.MkdirAll(filepath.Join(root, "repo/a/b"), 0o777); err != nil {
			t.Fatal(err)
		}
		for file := range strings.FieldsSeq(test.files) {
			must(os.Create(filepath.Join(root, file))).Close()
		}
		t.Chdir(filepath.Join(root, "repo/a/b"))
		if got := filepath.ToSlash(Find()); got != test.want {
			t.Errorf("among %s: got %s, want %s", test.files, got, test.want)
		}
	}
}
