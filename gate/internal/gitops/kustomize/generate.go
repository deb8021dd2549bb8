package kustomize

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

func (b *Builder) generate(r *Result, k *tree.Value, dir string) {
	for _, entry := range k.Get("configMapGenerator").Items() {
		r.addGenerated("ConfigMap", "data", entry, b.dataOf(entry, dir))
	}
	for _, entry := range k.Get("secretGenerator").Items() {
		r.addGenerated("Secret", "stringData", entry, b.dataOf(entry, dir).AsSecret())
	}
	charts := slices.Clone(k.Get("helmCharts").Items())
	for _, generator := range b.plugins(r, k.Get("generators"), dir) {
		if generator.TextAt("kind") == "HelmChartInflationGenerator" {
			charts = append(charts, generator)
		}
	}
	for _, entry := range charts {
		home := cmp.Or(entry.TextAt("chartHome"), k.TextAt("helmGlobals", "chartHome"), "charts")
		r.Charts = append(r.Charts, Chart{Entry: entry, Dir: dir, Home: path.Join(dir, home), Namespace: k.TextAt("namespace")})
	}
}

// plugins returns the settings of the generators or transformers that a list gives as files or in place.
func (b *Builder) plugins(r *Result, list *tree.Value, dir string) []*tree.Value {
	var settings []*tree.Value
	for _, entry := range list.Items() {
		if strings.Contains(entry.Text, "\n") || b.files.Exists(path.Join(dir, entry.Text)) {
			settings = append(settings, b.docsOf(r, entry, dir)...)
		}
	}
	return settings
}

// dataOf returns what a generator puts into its ConfigMap or Secret.
func (b *Builder) dataOf(generator *tree.Value, dir string) *tree.Value {
	data := tree.NewObject(generator.At)
	for _, entry := range generator.Get("envs").Items() {
		text := b.textOf(entry, path.Join(dir, entry.Text))
		data.Open = data.Open || text.Text == ""
		for i, line := range strings.Split(text.Text, "\n") {
			if key, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok && !strings.HasPrefix(key, "#") {
				variable := tree.NewString(text.At, value)
				variable.At.Line, variable.Unknown = i+1, variable.IsEncrypted()
				data = data.With(key, variable)
			}
		}
	}
	for _, entry := range generator.Get("literals").Items() {
		key, value, _ := strings.Cut(entry.Text, "=")
		data = data.With(key, entry.WithText(strings.Trim(value, `"'`)))
	}
	for _, entry := range generator.Get("files").Items() {
		key, name, named := strings.Cut(entry.Text, "=")
		if !named {
			key, name = path.Base(entry.Text), entry.Text
		}
		data = data.With(key, b.textOf(entry, path.Join(dir, name)))
	}
	return data
}

// textOf returns a file as a string. One that cannot be read is unknown, which matters only if a release asks for it.
func (b *Builder) textOf(reference *tree.Value, name string) *tree.Value {
	if data, err := b.files.Bytes(name); err == nil {
		if text, err := tree.FileText(name, data); err == nil {
			return text
		}
	}
	return tree.NewUnknown(reference.At)
}

func (r *Result) addGenerated(kind, field string, generator, data *tree.Value) {
	name, behavior := generator.TextAt("name"), generator.TextAt("behavior")
	existing := slices.IndexFunc(r.Objects, func(o Object) bool { return o.IsKind("", kind) && slices.Contains(o.Names(), name) })
	if existing >= 0 && (behavior == "merge" || behavior == "replace") {
		o := &r.Objects[existing]
		if behavior == "merge" {
			data = tree.Merge(o.Get(field), data)
		}
		o.Value = o.With(field, data)
		return
	}
	at := generator.At
	metadata := tree.NewObject(at).With("name", tree.NewString(at, name))
	if namespace := generator.Get("namespace"); namespace != nil {
		metadata = metadata.With("namespace", namespace)
	}
	r.Objects = append(r.Objects, Object{Value: tree.NewObject(at).
		With("apiVersion", tree.NewString(at, "v1")).With("kind", tree.NewString(at, kind)).With("metadata", metadata).With(field, data)})
}
