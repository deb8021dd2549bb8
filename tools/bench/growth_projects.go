package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// projectShape is an input of several files that grows in one way.
type projectShape struct {
	name string
	// usual is about the size of a large real input of the shape.
	usual int
	// files returns the text of each file, and args are the command's arguments in their folder.
	files func(size int) map[string]string
	args  []string
}

var projectShapes = []projectShape{
	{"a chart of %d templates, and values for each", 200, func(size int) map[string]string {
		files := map[string]string{"uses/values.yaml": repeated(size, "part#:\n  size#: 2\n")}
		for folder, key := range map[string]string{"old": "size#", "new": "count#"} {
			files[folder+"/Chart.yaml"] = "apiVersion: v2\nname: app\nversion: 1.0.0\n"
			files[folder+"/values.yaml"] = repeated(size, "part#:\n  enabled: true\n  "+key+": 1\n")
			for i := range size {
				files[fmt.Sprintf("%s/templates/part%d.yaml", folder, i)] = numbered(i, "{{- if .Values.part#.enabled }}\napiVersion: v1\n"+
					"kind: ConfigMap\nmetadata: {name: part#}\ndata:\n  size: {{ .Values.part#."+key+" | quote }}\n{{- end }}\n")
			}
		}
		return files
	}, []string{"old", "new", "--render", "never", "--uses", "uses/values.yaml"}},
	{"a chart whose %d keys all moved, with its templates", 500, func(size int) map[string]string {
		files := map[string]string{}
		for folder, parent := range map[string]string{"old": "parts", "new": "components"} {
			files[folder+"/Chart.yaml"] = "apiVersion: v2\nname: app\nversion: 1.0.0\n"
			files[folder+"/values.yaml"] = parent + ":\n" + repeated(size, "  part#:\n    size: medium\n")
			for i := range size {
				files[fmt.Sprintf("%s/templates/%s%d.yaml", folder, parent, i)] = numbered(i,
					"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: part#}\ndata:\n  size: {{ .Values."+parent+".part#.size }}\n")
			}
		}
		return files
	}, []string{"old", "new"}},
	{"a GitOps repository of %d releases", 200, func(size int) map[string]string {
		files := map[string]string{
			"uses/kustomization.yaml": "resources:\n- source.yaml\n" + repeated(size, "- app#\n"),
			"uses/source.yaml": "apiVersion: source.toolkit.fluxcd.io/v1\nkind: HelmRepository\nmetadata: {name: charts, namespace: apps}\n" +
				"spec: {url: \"https://charts.example.com\"}\n",
		}
		for folder, key := range map[string]string{"old": "size", "new": "count"} {
			files[folder+"/Chart.yaml"] = "apiVersion: v2\nname: app\nversion: 1.0.0\n"
			files[folder+"/values.yaml"] = key + ": 1\n"
			files[folder+"/templates/map.yaml"] = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\ndata:\n  size: {{ .Values." + key + " | quote }}\n"
		}
		for i := range size {
			files[numbered(i, "uses/app#/kustomization.yaml")] = "namespace: apps\nresources: [release.yaml]\n"
			files[numbered(i, "uses/app#/release.yaml")] = numbered(i, "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: app#}\n"+
				"spec:\n  chart:\n    spec: {chart: app, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}\n  values: {size: #}\n")
		}
		return files
	}, []string{"old", "new", "--render", "never", "--uses", "uses"}},
	{"a kustomization of %d objects, and a patch for each", 300, func(size int) map[string]string {
		crd := func(maximum string) string {
			return "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: kilns.example.com}\n" +
				"spec:\n  group: example.com\n  scope: Cluster\n  names: {kind: Kiln, plural: kilns}\n  versions:\n  - name: v1\n    served: true\n" +
				"    storage: true\n    schema:\n      openAPIV3Schema:\n        type: object\n        properties:\n" +
				"          spec: {type: object, properties: {size: {type: integer, maximum: " + maximum + "}}}\n"
		}
		return map[string]string{
			"old.yaml": crd("9"), "new.yaml": crd("5"),
			"uses/kilns.yaml": repeated(size, "---\napiVersion: example.com/v1\nkind: Kiln\nmetadata: {name: kiln#}\nspec: {size: 1}\n"),
			"uses/kustomization.yaml": "resources: [kilns.yaml]\npatches:\n" +
				repeated(size, "- target: {kind: Kiln, name: kiln#}\n  patch: '[{op: replace, path: /spec/size, value: 7}]'\n"),
		}
	}, []string{"old.yaml", "new.yaml", "--uses", "uses"}},
	{"%d CRDs, and a manifest of each", 200, func(size int) map[string]string {
		crds := func(maximum string) string {
			return repeated(size, "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: k#s.example.com}\n"+
				"spec:\n  group: example.com\n  scope: Cluster\n  names: {kind: K#, plural: k#s}\n  versions:\n  - name: v1\n    served: true\n"+
				"    storage: true\n    schema:\n      openAPIV3Schema:\n        type: object\n        properties:\n"+
				"          spec: {type: object, properties: {size#: {type: integer, maximum: "+maximum+"}}}\n")
		}
		return map[string]string{
			"old.yaml": crds("9"), "new.yaml": crds("5"),
			"uses/all.yaml": repeated(size, "---\napiVersion: example.com/v1\nkind: K#\nmetadata: {name: a}\nspec: {size#: 7}\n"),
		}
	}, []string{"old.yaml", "new.yaml", "--uses", "uses"}},
	{"%d Pulumi resources, and a Python module for each", 300, func(size int) map[string]string {
		schema := func(field string) string {
			return "name: acme\nresources:\n" + repeated(size, "  acme:index:R#:\n    inputProperties: {name: {type: string}, "+field+": {type: string}}\n")
		}
		files := map[string]string{
			"old.yaml": schema("size#"), "new.yaml": schema("count#"),
			"uses/__main__.py": repeated(size, "import part#\npart#.make(\"large\")\n"),
		}
		for i := range size {
			files[numbered(i, "uses/part#.py")] = numbered(i, "import pulumi_acme as acme\n\ndef make(size):\n    return acme.R#(\"r\", size#=size)\n")
		}
		return files
	}, []string{"old.yaml", "new.yaml", "--uses", "uses"}},
}

func numbered(i int, text string) string { return strings.ReplaceAll(text, "#", fmt.Sprint(i)) }

func repeated(times int, text string) string {
	var b strings.Builder
	for i := range times {
		b.WriteString(numbered(i, text))
	}
	return b.String()
}

func projectRows(w *workspace) ([]row, error) {
	var rows []row
	for i, shape := range projectShapes {
		var jobs []job
		for _, size := range []int{10 * shape.usual, shape.usual} {
			folder := fmt.Sprintf("project-%d-%d", i, size)
			for name, text := range shape.files(size) {
				if err := w.write(folder+"/"+name, text); err != nil {
					return nil, err
				}
			}
			j := w.schemadiff(append([]string{"--format", "json"}, shape.args...)...)
			j[0].dir = filepath.Join(w.dir, folder)
			jobs = append(jobs, j)
		}
		rows = append(rows, growthRow(fmt.Sprintf(shape.name, 10*shape.usual), jobs[0], jobs[1]))
	}
	return rows, nil
}
