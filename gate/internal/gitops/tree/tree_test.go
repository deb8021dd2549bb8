package tree_test

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

func parse(t *testing.T, text string) *tree.Value {
	t.Helper()
	docs, err := tree.Parse("a.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return docs[0]
}

func embedded(t *testing.T, v *tree.Value) *tree.Value {
	t.Helper()
	docs, err := v.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	return docs[0]
}

func TestValuesInsideTextKeepTheirBytes(t *testing.T) {
	const text = "é: 1\npatch: |- # why\n  spec:\n\n    values: |\n      name: {{ .name }}\n      café: 'noir'\n"
	inUTF16 := func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(s)
		return encoded
	}
	same := func(s string) string { return s }
	for name, c := range map[string]struct {
		file  string
		spell func(string) string
	}{
		"plain":  {text, same},
		"CRLF":   {"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), same},
		"UTF-16": {inUTF16("\ufeff" + text), inUTF16},
	} {
		v := embedded(t, embedded(t, parse(t, c.file).Get("patch")).Get("spec", "values")).Get("café")
		key, value := c.file[v.Place.Key.Start:v.Place.Key.End], c.file[v.Place.Value.Start:v.Place.Value.End]
		if v.At.Line != 7 || key != c.spell("café") || value != c.spell("'noir'") {
			t.Errorf("%s: line %d has %q and %q", name, v.At.Line, key, value)
		}
	}
}

func TestTextWhoseLinesAreNotTheFilesHasNoBytes(t *testing.T) {
	for _, text := range []string{"a: 1\nvalues: \"b: 1\\nc: 2\"\n", "a: 1\nvalues: >\n  b: 1\n\n  c: 2\n"} {
		if v := embedded(t, parse(t, text).Get("values")).Get("c"); v.At.Line != 2 || v.Place.Key.End != 0 {
			t.Errorf("%q: got line %d and %v", text, v.At.Line, v.Place)
		}
	}
}

func TestTemplate(t *testing.T) {
	docs, err := tree.ParseTemplate("a.yaml", []byte(`{{- if .enabled }}
{{- /* A comment
  of two lines. */}}
name: "{{ .name }}-web"
labels:
  app: web
  {{- include "labels" . | nindent 2 }}
limits:
{{ toYaml .limits | indent 2 }}
env:
  - name: A
  {{- toYaml .env | nindent 2 }}
{{- with .port }}
port: 80
{{- end }}
{{- end }}
`))
	if err != nil || len(docs) != 1 {
		t.Fatal(docs, err)
	}
	doc := docs[0]
	for what, holds := range map[string]bool{
		"name is unknown, and as written":    doc.Get("name").Unknown && doc.TextAt("name") == "{{ .name }}-web",
		"labels are open":                    doc.Get("labels").Open && len(doc.Get("labels").Members()) == 1,
		"limits are unknown":                 doc.Get("limits").Unknown,
		"env is open":                        doc.Get("env").Open,
		"only the port is conditional":       doc.Get("port").Conditional && !doc.Get("name").Conditional,
		"the port is on its line":            doc.Get("port").At.Line == 14,
		"the document itself is not touched": !doc.Open,
	} {
		if !holds {
			t.Errorf("expected: %s", what)
		}
	}
}

func TestSet(t *testing.T) {
	for _, c := range [][3]string{
		{"a.b", "007", `{"a":{"keep":1,"b":"007"}}`},
		{`a.c\.d`, "TRUE", `{"a":{"keep":1,"c.d":true}}`},
		{"a[1].b", "-5", `{"a":[null,{"b":-5}]}`},
		{"a", "{1,x}", `{"a":[1,"x"]}`},
		{"a", "1.5", `{"a":"1.5"}`},
		{"a[x]", "1", ""},
		{"a[999999999]", "1", ""},
		{"", "1", ""},
	} {
		values := parse(t, "a: {keep: 1}")
		got, ok := tree.Set(values, c[0], tree.NewString(values.At, c[1]).AsFlag())
		if ok != (c[2] != "") || ok && string(got.JSON()) != c[2] {
			t.Errorf("%s=%s: got %s, %v", c[0], c[1], got.JSON(), ok)
		}
	}
}

func TestASecretVariableIsNotFilledIn(t *testing.T) {
	doc := parse(t, "url: https://${USER}:${PASSWORD}@example.com\nuser: me\npassword: abc")
	variables := tree.Variables{Values: map[string]*tree.Value{"USER": doc.Get("user"), "PASSWORD": doc.Get("password").AsSecret()}}
	if url := variables.Fill(doc).Get("url"); url.Text != "https://me:${PASSWORD}@example.com" || !url.Unknown || !url.IsSurelyText() {
		t.Errorf("got %+v", url)
	}
}

func FuzzParseTemplate(f *testing.F) {
	f.Add("a: {{ .b }}\n{{ if x }}\nc: |\n  d: {{ e }}\n{{ else }}\nc: [1]\n{{ end }}\n{{ toYaml . | nindent 0 }}\n")
	f.Add("{% for a in b %}\r\n- {{ a }}\r\n{% endfor %}")
	f.Fuzz(func(t *testing.T, text string) {
		docs, _ := tree.ParseTemplate("a.yaml", []byte(text))
		for _, doc := range docs {
			if !json.Valid(doc.JSON()) {
				t.Fatalf("%s is not JSON", doc.JSON())
			}
			doc.Map(func(part *tree.Value) *tree.Value {
				if span := part.Place.Value; span.Start > span.End || int(span.End) > len(text) {
					t.Fatalf("%v lies outside the text", span)
				}
				_, _ = part.Embedded()
				return part
			})
		}
	})
}
