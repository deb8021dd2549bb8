package untemplate

import (
	"strings"
	"testing"
)

const (
	head   = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
	spec   = "spec:\n  group: example.com\n  versions:\n  - name: v1\n"
	schema = "    schema:\n      openAPIV3Schema:\n        type: object\n"
	hook   = "  conversion:\n    strategy: Webhook\n    webhook:\n      clientConfig:\n"
)

var readable = map[string]struct {
	template, want string
	others         int
}{
	"wrapped": {
		template: "{{- if .Values.on }}\n" + head + spec + "{{- end }}\n",
		want:     head + spec,
	},
	"wrapped in comments": {
		template: "# START {{- if .Values.on }}\n" + head + spec + "# END {{- end }}\n",
		want:     head + spec + "# END\n",
	},
	"metadata with branches": {
		template: head + "metadata:\n{{ if .Values.a }}\n  name: a\n{{ else }}\n  name: {{ .Values.b }}\n{{ end }}\n" +
			"  labels:\n    {{- include \"labels\" . | nindent 4 }}\n" + spec,
		want: head + spec,
	},
	"among other documents": {
		template: "{{- $x := .Values.x }}\n---\nkind: Service\nspec: {{ .Values.a }}\n--- # next\n" + head + spec + "{{ end }}\n---\n",
		want:     "---\n--- # next\n" + head + spec + "---\n",
		others:   1,
	},
	"escaped braces": {
		template: head + spec + "    description: {{`{{ .name }}`}} or {{ \"{{\" }} x {{ \"}}\" }}{{/* don't }} \" */}}\n",
		want:     head + spec + "    description: {{ .name }} or {{ x }}\n",
	},
	"the address of a webhook": {
		template: head + spec + hook + "        {{- with .Values.ca }}\n        caBundle: {{ . }}\n        {{- end }}\n  scope: Cluster\n",
		want:     head + spec + "  conversion:\n    strategy: Webhook\n  scope: Cluster\n",
	},
	"a conditional conversion": {
		template: head + spec + schema + "{{- if .Values.hook }}\n" + hook + "{{- else }}\n  conversion:\n    strategy: None\n{{- end }}\n",
		want:     head + spec + schema + "  conversion:\n    strategy: Webhook\n",
	},
	"an included conversion": {
		template: head + spec + schema + "  {{- include \"conversion\" . | nindent 2 }}\n",
		want:     head + spec + schema,
	},
	"a conditional version": {
		template: head + spec + schema + "  {{- if .Values.beta }}\n  - name: v2\n" + schema + "  {{- end }}\n",
		want:     head + spec + schema + "  - name: v2\n" + schema,
	},
	"served by default or not": {
		template: head + spec + "    served: {{ .Values.crds.beta }}\n  - name: v2\n    served: {{ not .Values.old }}\n",
		want:     head + spec + "    served: false\n  - name: v2\n    served: true\n",
	},
	"an action in a description": {
		template: head + spec + schema + "        description: |-\n          Such as {{ quote \"{{ .path }}\" }}.\n",
		want:     head + spec + schema + "        description: |-\n          Such as TEMPLATED.\n",
	},
	"CRLF": {
		template: strings.ReplaceAll("{{ if .Values.on }}\n---\n"+head+spec+"{{ end }}\n", "\n", "\r\n"),
		want:     "---\n" + head + spec,
	},
	"CR": {
		template: strings.ReplaceAll("{{ if .Values.on }}\n"+head+spec+"{{ end }}\n", "\n", "\r"),
		want:     head + spec,
	},
	"a wrapped list": {
		template: "{{ if .Values.on }}\nkind: List\nitems:\n- kind: CustomResourceDefinition\n{{ end }}\n",
		want:     "kind: List\nitems:\n- kind: CustomResourceDefinition\n",
	},
	"a CRD that is only mentioned": {
		template: "kind: ConfigMap\ndata:\n  crd: |\n    kind: CustomResourceDefinition\n    name: {{ .Values.name }}\n",
		others:   1,
	},
}

func TestStrip(t *testing.T) {
	for name, tc := range readable {
		t.Run(name, func(t *testing.T) {
			got, err := Strip("t.yaml", tc.template, fallback)
			if err != nil {
				t.Fatal(err)
			}
			var text strings.Builder
			for l := range strings.Lines(string(got.YAML)) {
				if l = strings.TrimRight(l, " \n"); l != "" {
					text.WriteString(l + "\n")
				}
			}
			if text.String() != tc.want || got.Others != tc.others {
				t.Errorf("got %d others and\n%s\nwant %d and\n%s", got.Others, &text, tc.others, tc.want)
			}
		})
	}
}

func TestStripKeepsLines(t *testing.T) {
	got, err := Strip("t.yaml", "{{/* one\ntwo */}}\n{{ if\n.Values.on }}\n"+head+"metadata:\n  name: {{ .Values.name }}\n"+spec, fallback)
	if err != nil {
		t.Fatal(err)
	}
	if lines := strings.Split(string(got.YAML), "\n"); lines[8] != "spec:" {
		t.Errorf("spec is not on line 9:\n%s", got.YAML)
	}
}

func TestStripRefuses(t *testing.T) {
	for name, tc := range map[string]struct{ template, want string }{
		"a bound":               {head + spec + schema + "        maxProperties: {{ .Values.most }}\n", "t.yaml:10: "},
		"a quoted value":        {head + "spec:\n  group: '{{ .Values.group }}'\n", "t.yaml:4: "},
		"a conditional field":   {head + spec + schema + "  {{- if .Values.beta }}\n        required: [a]\n  {{- end }}\n", "t.yaml:10: "},
		"a part in a comment":   {head + spec + schema + "  # {{ if .Values.beta }}\n        required: [a]\n  # {{ end }}\n", "t.yaml:10: "},
		"output after a schema": {head + spec + schema + "{{ toYaml .Values.more | indent 8 }}\n", "t.yaml:10: "},
		"included versions":     {head + "spec:\n  versions:\n{{ include \"versions\" . | indent 2 }}\n", "t.yaml:5: "},
		"a schema in an else":   {head + spec + "{{ if .Values.a }}\n    served: true\n{{ else }}\n" + schema + "{{ end }}\n", "t.yaml:9: "},
		"the apiVersion":        {"apiVersion: {{ .Values.api }}\nkind: CustomResourceDefinition\n" + spec, "t.yaml:1: "},
		"inside a list":         {"kind: List\nitems:\n- kind: CustomResourceDefinition\n  spec: {{ .Values.a }}\n", "t.yaml:4: "},
		"an open action":        {head + "metadata: {{ .Values.a\n" + spec, "t.yaml:3: a template action is never closed"},
	} {
		if _, err := Strip("t.yaml", tc.template, fallback); err == nil || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", name, err, tc.want)
		}
	}
}

func TestMarks(t *testing.T) {
	for _, tc := range []struct {
		text           string
		helm, declares bool
	}{
		{`a: {{ include "x" . }}`, true, false},
		{"description: {{ .Labels.job }} is down, see .Values", false, false},
		{`{"kind" : "CustomResourceDefinition"}`, false, true},
		{"# A CustomResourceDefinition\nkind: 'CustomResourceDefinition'", false, true},
		{"kinds:\n- CustomResourceDefinition", false, false},
	} {
		if helm, declares := UsesHelm(tc.text), Declares(tc.text); helm != tc.helm || declares != tc.declares {
			t.Errorf("%q: UsesHelm is %v and Declares is %v", tc.text, helm, declares)
		}
	}
}

func FuzzStrip(f *testing.F) {
	for _, tc := range readable {
		f.Add(tc.template)
	}
	f.Fuzz(func(t *testing.T, text string) {
		UsesHelm(text)
		got, err := Strip("t.yaml", text, fallback)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "t.yaml:") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		if strings.Count(string(got.YAML), "\n") <= strings.Count(text, "\n") {
			t.Errorf("lines were lost: %q", got.YAML)
		}
	})
}

// fallback gives the defaults of the chart that the templates above are from.
func fallback(path string) string {
	if path == "crds.beta" {
		return "false"
	}
	return ""
}
