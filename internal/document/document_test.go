package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/limit"
)

func values(docs []*Node) string {
	var all []string
	for _, doc := range docs {
		all = append(all, doc.JSON())
	}
	return strings.Join(all, " ")
}

func TestParse(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"JSON", `{"b": [1.0, true, null, "\u00e9\n"], "a": {}}`, `{"a":{},"b":[1,true,null,"é\n"]}`},
		{"JSON with tabs and a mark", "\ufeff{\r\n\t\"a\": 1\r\n}\r\n", `{"a":1}`},
		{"JSON stream", `{"a":1} null {"a":2}`, `{"a":1} {"a":2}`},
		{"JSON between separators", "{\"a\":1}\n---\n{\"a\":2}\n", `{"a":1} {"a":2}`},
		{"lone surrogate", `["\ud83d"]`, "[\"\ufffd\"]"},
		{"large integer", `{"a": 9007199254740993}`, `{"a":9007199254740993}`},
		{"UTF-16", "\xff\xfea\x00:\x00 \x001\x00", `{"a":1}`},
		{"flow YAML", `{a: b, c: [d]}`, `{"a":"b","c":["d"]}`},
		{"empty documents", "---\n# nothing\n---\na: 1\n---\n", `{"a":1}`},
		{"nothing", " \n", ``},
		{"odd keys", "200: a\ny: b\non: c\nnull: d\n1.10: e\nTrue: f", `{"1.10":"e","200":"a","True":"f","null":"d","on":"c","y":"b"}`},
		{"scalars", "[no, 2024-01-02, 0x1F, 0644, 1_000, 1e3, .inf, True, ~, '1']", `["no","2024-01-02",31,420,1000,1000,".inf",true,null,"1"]`},
		{"CRLF in a block", "a: |\r\n  b\r\n  c\r\n", `{"a":"b\nc\n"}`},
		{"anchors", "a: &x {b: &k c}\nd: *x\n*k : 1", `{"a":{"b":"c"},"c":1,"d":{"b":"c"}}`},
		{"merge keys", "- &x {a: 1, b: 1}\n- &y {b: 2, c: 2}\n- {<<: [*x, *y], a: 3}", `[{"a":1,"b":1},{"b":2,"c":2},{"a":3,"b":1,"c":2}]`},
		{"quoted merge key", `"<<": 1`, `{"<<":1}`},
	} {
		docs, err := Parse("f", []byte(tt.text))
		if got := values(docs); err != nil || got != tt.want {
			t.Errorf("%s: got %s, %v; want %s", tt.name, got, err, tt.want)
		}
	}
}

func TestParseKeepsNoReferenceToData(t *testing.T) {
	for _, parse := range []func(string, []byte) ([]*Node, error){Parse, ParseWithPlaces} {
		for _, text := range []string{`{"a":"b"}`, "a: b", "{a: 'b'}", "a: |-\n  b\n"} {
			data := []byte(text)
			docs, err := parse("f", data)
			clear(data)
			if got := values(docs); err != nil || got != `{"a":"b"}` {
				t.Errorf("%q gives %q, %v", text, got, err)
			}
		}
	}
}

func wide(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "k%d: %d\n", i, i)
	}
	return b.String()
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1,\n}":            "f:2: invalid JSON: invalid character ','",
		"{\n\"a\": tru }":            "f:2: invalid JSON",
		"{\n\"a\": [1,\n":            "invalid JSON: the file ends early",
		"{\"a\": 1}\n}":              "f:2: invalid JSON",
		"{\"a\": 1,\n\"\\u0061\":2}": `f:2: duplicate key "a", first on line 1`,
		"200: a\n'200': b":           `f:2: duplicate key "200", first on line 1`,
		wide(80) + "k3: 0":           `f:81: duplicate key "k3", first on line 4`,
		"a: 1\nb: c: d":              "f:2: invalid YAML: mapping values",
		"a: 1\nb: *x":                "f:2: invalid YAML: unknown anchor",
		"a: 1\nb: \x01":              "f:2: invalid YAML: control characters",
		"a: &x [*x]":                 "f:1: the alias *x stands inside its own anchor",
		"a: {{ .Values.a }}":         "f:1: invalid YAML: a key is an object",
		"a:\n\tb: 1":                 "(line 2 is indented with a tab)",
		"a:\u00a01\nb: 2":            "(line 1 holds a no-break space)",
		"```yaml\na: 1\n```":         "Markdown fence",
		"// note\n{\n\"a\": 1}":      "starts with a comment",
		"<<: 1":                      "f:1: invalid YAML: << merges a number",
		"a: 1\nb: caf\xe9":           "f:2: the text is not UTF-8",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const deep = 100_000
	bomb, tower := "a0: &a0 [x, x]\n", "a0: &a0 x\n"
	for i := 1; i < 600; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%[3]d]\n", i, i, i-1)
		tower += fmt.Sprintf("a%d: &a%d [*a%d]\n", i, i, i-1)
	}
	for _, tt := range []struct {
		name, text string
		want       limit.Limit
	}{
		{"JSON lists", strings.Repeat("[", deep) + strings.Repeat("]", deep), limit.Nesting},
		{"JSON objects", strings.Repeat(`{"a":`, deep) + "1" + strings.Repeat("}", deep), limit.Nesting},
		{"flow YAML", "a: " + strings.Repeat("[", deep) + strings.Repeat("]", deep), limit.Nesting},
		{"block YAML", strings.Repeat("- ", deep) + "a", limit.Nesting},
		{"YAML within the library's own bound", strings.Repeat("- ", 600) + "a", limit.Nesting},
		{"depth through aliases", tower, limit.Nesting},
		{"alias bomb", bomb, limit.AliasExpansion},
		{"aliases of a long string", "- &a " + strings.Repeat("x", 1<<20) + strings.Repeat("\n- *a", 100), limit.AliasExpansion},
	} {
		_, err := Parse("f", []byte(tt.text))
		if e, ok := errors.AsType[*limit.Error](err); !ok || e.Limit != tt.want {
			t.Errorf("%s: got %v, want the %s limit", tt.name, err, tt.want.Name)
		}
	}
}

func TestLines(t *testing.T) {
	for _, text := range []string{"{\n\"a\":\n{\n\"b\": [\n1,\n2]}}", "#\na:\n\n  b:\n  - 1\n  - 2"} {
		docs, err := Parse("f", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		a := docs[0].Get("a")
		if got := [...]int32{a.Line, a.Get("b").Line, a.Get("b").At(1).Line}; got != [...]int32{2, 4, 6} {
			t.Errorf("%q: got lines %v", text, got)
		}
	}
}

func TestLookups(t *testing.T) {
	docs, err := Parse("f", []byte(wide(80)+"version: 1.10\nserved: yes\nlist: [a, 2]"))
	if err != nil {
		t.Fatal(err)
	}
	doc, absent := docs[0], docs[0].Get("no").Get("such").At(0)
	got := fmt.Sprintln(doc.Get("k39").Text(), doc.Get("version").Text(), doc.Get("served").Bool(), doc.Get("list").Texts(),
		absent.Len(), absent.Bool(), absent.JSON() == "", absent.Is(Null))
	if want := "39 1.10 true [a 2] 0 false true false\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, 2.5e3, "\u00e9", null]}`)
	f.Add("a: &x {b: 0x1F}\nc:\n  <<: *x\n---\n- |\n  d\n")
	f.Fuzz(func(t *testing.T, text string) {
		docs, err := Parse("f", []byte(text))
		if err != nil {
			return
		}
		for _, doc := range docs {
			value := `{"v":` + doc.JSON() + "}"
			if !json.Valid([]byte(value)) {
				t.Fatalf("%s is not JSON", value)
			}
			if again, err := Parse("f", []byte(value)); err == nil && values(again) != value {
				t.Errorf("%s reads back as %s", value, values(again))
			}
		}
	})
}

func BenchmarkParseJSON(b *testing.B) {
	var members []string
	for i := range 10_000 {
		members = append(members, fmt.Sprintf("\"f%d\": {\n  \"type\": \"string\",\n  \"description\": %q\n}", i, strings.Repeat("Some words. ", 20)))
	}
	data := []byte("{" + strings.Join(members, ",\n") + "}")
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse("f", data); err != nil {
			b.Fatal(err)
		}
	}
}
