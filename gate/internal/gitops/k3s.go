package gitops

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

const k3sGroup = "helm.cattle.io"

// readK3s reads a HelmChart with its HelmChartConfig. A HelmChartConfig on its own is for a chart that k3s brings along,
// and has that chart's name.
func (r *reader) readK3s(o placed) {
	d := r.newDraft(K3s, o.At, o.in.context())
	d.Name, d.Namespace = o.KnownAt("metadata", "name"), cmp.Or(o.KnownAt("spec", "targetNamespace"), o.KnownAt("metadata", "namespace"))
	if o.IsKind(k3sGroup, "HelmChartConfig") {
		if _, found := r.find(o, k3sGroup, "HelmChart", o.Name(), o.Namespace()); !found {
			d.Chart = Chart{Name: d.Name}
			d.k3sValues(o)
			d.finish()
		}
		return
	}

	spec := o.Get("spec")
	switch name := spec.Get("chart"); {
	case spec.TextAt("chartContent") != "":
		d.Chart = Chart{Name: d.Name, Guessed: true}
	case strings.Contains(name.TextAt(), "://"):
		d.Chart = atAddress(name, spec.Get("version"))
	default:
		d.Chart = published(spec.KnownAt("repo"), name, spec.Get("version"))
	}
	d.k3sValues(o)
	if config, found := r.find(o, k3sGroup, "HelmChartConfig", o.Name(), o.Namespace()); found {
		d.k3sValues(config)
	}
	for _, value := range spec.Get("set").Members() {
		d.set(value, value.Key, value.AsFlag())
	}
	d.finish()
}

func (d draft) k3sValues(o placed) {
	d.layerText(o.Get("spec", "valuesContent"))
	d.layer(o.Get("spec", "values"))
	for _, reference := range o.Get("spec", "valuesSecrets").Items() {
		var data *tree.Value
		if secret, found := d.reader.find(o, "", "Secret", reference.TextAt("name"), o.Namespace()); found {
			data = dataOf(secret.Object)
		} else {
			d.unreadObject(reference, "Secret")
		}
		for _, key := range reference.Get("keys").Items() {
			d.layerText(data.Get(key.Text))
		}
	}
}
