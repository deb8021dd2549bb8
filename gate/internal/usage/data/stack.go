package data

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// specialKey marks an object in a stack's state that stands for a secret, an asset or a resource.
const specialKey = "4dabf18193072939515e22adb298388d"

// stackExport reads the state of a Pulumi stack, and reports whether the document is that.
func (r *reader) stackExport(doc *document.Node) bool {
	deployment := doc.Get("deployment")
	if deployment == nil {
		deployment = doc.Get("checkpoint").Get("latest")
	}
	if !doc.Get("version").Is(document.Number) || deployment.Get("manifest") == nil && !deployment.Get("resources").Is(document.Array) {
		return false
	}
	for _, resource := range deployment.Get("resources").Items() {
		token := resource.Get("type")
		product, kind := pulumi.ParseToken(token.Text())
		if product == "" {
			continue
		}
		inputs := &use.Value{Kind: use.Object, At: r.at(token)}
		if n := resource.Get("inputs"); n != nil {
			inputs = stored(r.value(n))
		}
		if strings.HasPrefix(token.Text(), "pulumi:providers:") {
			r.add(use.Settings, kind, token, untyped(inputs)).Product = product
			continue
		}
		r.add(use.Inputs, kind, token, inputs).Product = product
		if n := resource.Get("outputs"); n != nil {
			r.add(use.Outputs, kind, token, stored(r.value(n))).Product = product
		}
	}
	return true
}

// stored takes out of a value what the engine put in: secrets, and the keys that a provider gave their defaults.
func stored(v *use.Value) *use.Value {
	if v.Get(specialKey) != nil {
		return &use.Value{Kind: use.Some, At: v.At}
	}
	defaulted := map[string]bool{}
	if defaults := v.Get("__defaults"); defaults != nil {
		for _, name := range defaults.Items {
			defaulted[name.Text] = true
		}
	}
	v.Entries = slices.DeleteFunc(v.Entries, func(e use.Entry) bool { return defaulted[e.Key] || strings.HasPrefix(e.Key, "__") })
	for i := range v.Entries {
		v.Entries[i].Value = stored(v.Entries[i].Value)
	}
	for i := range v.Items {
		v.Items[i] = stored(v.Items[i])
	}
	return v
}

// untyped forgets the strings in a provider's settings, since any value may be written as one.
func untyped(settings *use.Value) *use.Value {
	for i, e := range settings.Entries {
		if e.Value.IsString() || e.Value.Get("secure") != nil {
			settings.Entries[i].Value = &use.Value{Kind: use.Some, At: e.At}
		}
	}
	return settings
}

// settings reads the configuration of a project or a stack, in which "aws:region" is an input of a provider.
func (r *reader) settings(config *document.Node) {
	byProduct := map[string]*use.Value{}
	for key, n := range config.Pairs() {
		product, name, ok := strings.Cut(key, ":")
		if !ok {
			continue
		}
		if byProduct[product] == nil {
			byProduct[product] = &use.Value{Kind: use.Object, At: r.at(n)}
			r.add(use.Settings, model.Name{}, n, byProduct[product]).Product = product
		}
		entry := r.entry(name, n)
		if value := entry.Value.Get("value"); value != nil && len(entry.Value.Entries) == 1 {
			entry.Value = value
		}
		byProduct[product].Entries = append(byProduct[product].Entries, entry)
	}
	for _, settings := range byProduct {
		untyped(settings)
	}
}

func (r *reader) project(doc *document.Node) {
	if r.Runtime = doc.Get("runtime").Text(); r.Runtime == "" {
		r.Runtime = doc.Get("runtime").Get("name").Text()
	}
	r.settings(doc.Get("config"))
	if doc.Get("resources") != nil || doc.Get("variables") != nil || doc.Get("components") != nil {
		r.Program = program(doc)
	}
}
