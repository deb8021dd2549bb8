package reads

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// idioms give what a template reads: "a.b" for a value that is only tested, "a.b!" for one that is taken whole, and "a.b?"
// for one that may be.
var idioms = map[string]struct{ template, defaults, want string }{
	"fields":               {template: `{{ .Values.a.b }} {{ $.Values.c | quote }} {{ (.Values.d).e }}`, want: "a.b! c! d.e!"},
	"with":                 {template: `{{ with .Values.a }}{{ .b }}{{ else }}{{ .Values.c }}{{ end }}`, want: "a.b! c!"},
	"a test":               {template: `{{ if and .Values.a (not .Values.b) }}x{{ end }}`, want: "a b"},
	"range":                {template: `{{ range $k, $v := .Values.a }}{{ $k }}{{ $v.b }}{{ end }}`, want: "a.*.b!"},
	"a variable":           {template: `{{ $x := .Values.a }}{{ if .Values.b }}{{ $x = .Values.c }}{{ end }}{{ $x.d }}`, want: "a.d! b c.d!"},
	"an unused variable":   {template: `{{ $x := .Values.a.b }}`},
	"index, get and dig":   {template: `{{ index .Values "a" "b" }}{{ get .Values.c "d" }}{{ dig "e" "f" .Values.g .Values.AsMap }}`, want: "a.b! c.d! e.f! g!"},
	"a computed key":       {template: `{{ (index .Values.a .Values.b).c }}`, want: "a.?.c! b!"},
	"a printed key":        {template: `{{ range list "a" "b" }}{{ (index $.Values (printf "%sServer" .)).c }}{{ end }}`, want: "aServer.c! bServer.c!"},
	"hasKey":               {template: `{{ if hasKey .Values.a "b" }}x{{ end }}`, want: "a.b"},
	"default":              {template: `{{ (.Values.a | default .Values.b).c }}`, want: "a.c! b.c!"},
	"a dict for include":   {template: `{{ define "x" }}{{ .it.a }}{{ .root.Values.b }}{{ end }}{{ include "x" (dict "it" .Values.c "root" $ "unused" .Values.d) }}`, want: "b! c.a!"},
	"a list for template":  {template: `{{ define "x" }}{{ (index . 1).a }}{{ end }}{{ template "x" (list .Values.b .Values.c) }}`, want: "c.a!"},
	"an unused helper":     {template: `{{ define "x" }}{{ .Values.a }}{{ end }}`},
	"a computed helper":    {template: `{{ define "web.port" }}{{ .Values.a }}{{ end }}{{ include (printf "%s.port" .Values.b) . }}`, want: "a! b!"},
	"merge and pick":       {template: `{{ toYaml (pick (mergeOverwrite (deepCopy .Values.a) .Values.b) "c") }}`, want: "a.c! b.c!"},
	"omit":                 {template: `{{ toYaml (omit .Values.a "b") }}`, want: "a!-b"},
	"omit once of twice":   {template: `{{ toYaml (omit .Values.a "b") }}{{ toYaml .Values.a }}`, want: "a!"},
	"through YAML":         {template: `{{ define "x" }}{{ toYaml .Values.a }}{{ end }}{{ (include "x" . | fromYaml).b }}`, want: "a.b!"},
	"set in a helper":      {template: `{{ define "x" }}{{ $_ := set .d "k" .v }}{{ end }}{{ $d := dict }}{{ include "x" (dict "d" $d "v" .Values.a) }}{{ $d.k }}`, want: "a!"},
	"set within a value":   {template: `{{ $_ := set .Values.a.b "k" .Values.c }}{{ toYaml .Values.a }}`, want: "a! c!"},
	"set in parsed YAML":   {template: `{{ $d := fromYaml "a: {}" }}{{ $_ := set $d.a "k" .Values.b }}{{ toYaml $d }}`, want: "b!"},
	"tpl of a default":     {template: `{{ tpl (toYaml .Values.a) . }}`, defaults: `a: {b: "{{ .Values.c }}"}`, want: "a! c!"},
	"tpl of a file":        {template: `{{ tpl (.Files.Get "files/a.conf") . }}`, want: "inFile!"},
	"tpl of a glob":        {template: `{{ range $name, $_ := .Files.Glob "files/*" }}{{ tpl ($.Files.Get $name) $ }}{{ end }}`, want: "inFile!"},
	"only to fail":         {template: `{{ if .Values.a }}{{ fail (printf "no %s" .Values.b) }}{{ end }}`},
	"only for a checksum":  {template: `checksum/a: {{ toYaml .Values.a | sha256sum }}`},
	"all the values":       {template: `{{ toYaml .Values }}`, want: "?"},
	"a template in a loop": {template: `{{ define "x" }}{{ range . }}{{ include "x" .a }}{{ end }}{{ end }}{{ include "x" .Values.b }}`, want: "b.*.a.*.a?"},
}

func chartWith(t testing.TB, template, defaults string) *Chart {
	t.Helper()
	parsed, err := Parse("templates/t.yaml", "t.yaml", template)
	docs, errDefaults := document.Parse("values.yaml", []byte(defaults))
	if err != nil || errDefaults != nil {
		t.Fatal(err, errDefaults)
	}
	c := &Chart{Name: "kiln", Templates: []*Template{parsed}, Files: map[string][]byte{"files/a.conf": []byte("{{ .Values.inFile }}")}}
	if len(docs) > 0 {
		c.Defaults = docs[0]
	}
	return c
}

// listReads returns the innermost keys that are read, and those that are taken whole.
func listReads(k *Key, path string) (found []string) {
	if k == nil || k.Use == model.Unread {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(k.Keys)) {
		found = append(found, listReads(k.Keys[name], path+"."+name)...)
	}
	found = slices.Concat(found, listReads(k.Each, path+".*"), listReads(k.Picked, path+".?"))
	if mark := [...]string{"", "?", "!"}[k.Rest]; mark != "" || len(found) == 0 && path != "" {
		found = append(found, strings.Join(append([]string{strings.TrimPrefix(path, ".") + mark}, k.Omitted...), "-"))
	}
	return found
}

func TestIdioms(t *testing.T) {
	for name, tc := range idioms {
		if got := strings.Join(listReads(Find(chartWith(t, tc.template, tc.defaults)).Values, ""), " "); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestSubcharts(t *testing.T) {
	parent := chartWith(t, `{{ include "lent" .Values.a }}{{ .Subcharts.db.Values.name }}`, "")
	library := chartWith(t, `{{ define "lent" }}{{ .b }}{{ end }}`, "")
	library.Library = true
	parent.Subcharts = []Subchart{
		{Key: "db", Chart: chartWith(t, `{{ .Values.port }}{{ .Values.global.zone }}`, ""), Switches: []string{"db.enabled"}},
		{Key: "common", Chart: library},
	}
	want := "a.b! db.enabled db.global? db.name! db.port! global.zone!"
	if got := strings.Join(listReads(Find(parent).Values, ""), " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMissingDependencyMayReadAnything(t *testing.T) {
	c := chartWith(t, `{{ include "common.labels" .Values.a }}`, "")
	c.Subcharts = []Subchart{{Key: "common"}}
	if got, want := strings.Join(listReads(Find(c).Values, ""), " "), "a? common? global?"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEndlessTemplatesAreGivenUp(t *testing.T) {
	const ten = `{{ range list 0 1 2 3 4 5 6 7 8 9 }}`
	found := Find(chartWith(t, strings.Repeat(ten, 12)+"x"+strings.Repeat("{{ end }}", 12), ""))
	if !found.GaveUp || found.Values.Rest != model.MaybeRead {
		t.Errorf("got %+v", found)
	}
}

func FuzzFind(f *testing.F) {
	for _, tc := range idioms {
		f.Add(tc.template)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse("templates/t.yaml", "t.yaml", text); err == nil {
			Find(chartWith(t, text, `a: {b: "{{ tpl .Values.a.b . }}"}`))
		} else if !strings.HasPrefix(err.Error(), "t.yaml:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
