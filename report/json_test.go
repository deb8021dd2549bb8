package report

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/schemadiff/schemadiff/diff"
)

func decoded(t *testing.T, text string) any {
	t.Helper()
	v, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func fileText(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// validator returns a check of JSON text against a schema.
func validator(t *testing.T, schema string) func(text string) error {
	t.Helper()
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	if err := c.AddResource("schema.json", decoded(t, schema)); err != nil {
		t.Fatal(err)
	}
	compiled, err := c.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error { return compiled.Validate(decoded(t, text)) }
}

func reportSchema(t *testing.T) string { return fileText(t, "..", "schemas", "report.schema.json") }

func TestJSONMatchesItsSchema(t *testing.T) {
	validate := validator(t, reportSchema(t))
	for name, doc := range samples() {
		if err := validate(written(t, JSON, doc, Options{})); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if validate(strings.Replace(written(t, JSON, bump(), Options{}), `"level": "breaking"`, `"level": "fatal"`, 1)) == nil {
		t.Error("the schema accepts an unknown level")
	}
}

// The schema admits fields that it does not know, so validating cannot show that it describes them all.
func TestSchemaDescribesEveryField(t *testing.T) {
	type schema struct {
		Ref        string `json:"$ref"`
		Items      *schema
		Properties map[string]*schema
		Defs       map[string]*schema `json:"$defs"`
	}
	var root schema
	if err := json.Unmarshal([]byte(reportSchema(t)), &root); err != nil {
		t.Fatal(err)
	}
	var walk func(path string, typ reflect.Type, s *schema)
	walk = func(path string, typ reflect.Type, s *schema) {
		switch {
		case s == nil:
			t.Errorf("schemas/report.schema.json does not describe %s", path)
		case s.Ref != "":
			walk(path, typ, root.Defs[strings.TrimPrefix(s.Ref, "#/$defs/")])
		case typ.Kind() == reflect.Pointer:
			walk(path, typ.Elem(), s)
		case typ.Kind() == reflect.Slice && typ != reflect.TypeFor[json.RawMessage]():
			walk(path+"[]", typ.Elem(), s.Items)
		case typ.Kind() == reflect.Struct:
			for _, f := range reflect.VisibleFields(typ) {
				if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "-" && !f.Anonymous {
					walk(path+"."+name, f.Type, s.Properties[name])
				}
			}
		}
	}
	walk("", reflect.TypeFor[envelope](), root.Defs["comparisons"])
}

// The files in testdata/v1 are what version 1 promised. They are never rewritten.
func TestVersion1KeepsDecodingWhole(t *testing.T) {
	validate := validator(t, reportSchema(t))
	for _, name := range []string{"comparison.json", "bump.json", "history.json"} {
		text := fileText(t, "testdata", "v1", name)
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		var all envelope
		var into any = &all
		if name == "comparison.json" {
			all.Comparisons = []*diff.Result{{}}
			into = all.Comparisons[0]
		}
		dec := json.NewDecoder(bytes.NewReader([]byte(text)))
		dec.DisallowUnknownFields()
		if err := dec.Decode(into); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if d := cmp.Diff(decoded(t, text), decoded(t, written(t, JSON, &all.Document, Options{}))); d != "" {
			t.Errorf("%s does not survive decoding:\n%s", name, d)
		}
		// A decoded result has no findings, and must render all the same.
		for _, format := range Formats() {
			wantAll(t, written(t, format, &all.Document, Options{}), "ServiceSpec", "DeviceClassList")
		}
		if name == "comparison.json" {
			wantAll(t, written(t, Markdown, &all.Document, Options{}),
				"Both exist in `batch/v1`.", "ServiceSpec and ServiceSpecPatch, `port`: now required. Reached from Service.",
				"Use `assumeRoles` instead.", "`nfs` is deprecated. Use a `csi` volume (`https://example.com/csi`) instead.")
		}
	}
}
