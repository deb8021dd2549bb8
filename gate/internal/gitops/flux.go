package gitops

import (
	"cmp"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

const fluxSourceGroup = "source.toolkit.fluxcd.io"

func (r *reader) readHelmRelease(o placed) {
	spec := o.Get("spec")
	d := r.newDraft(Flux, o.At, o.in.context())
	d.Name, d.Namespace = o.KnownAt("metadata", "name"), o.KnownAt("metadata", "namespace")
	if target := spec.KnownAt("targetNamespace"); target != "" {
		d.Name, d.Namespace = target+"-"+d.Name, target
	}
	d.Name = cmp.Or(spec.KnownAt("releaseName"), d.Name)
	if reference := spec.Get("chartRef"); reference.IsSet() {
		d.Chart = r.referredChart(o, reference)
	} else {
		d.Chart = r.fluxChart(o, spec.Get("chart", "spec"))
	}

	for _, file := range spec.Get("chart", "spec", "valuesFiles").Items() {
		if d.Chart.Form == Local {
			d.layerFile(file, r.fromRoot(o.Value, "."), spec.Get("chart", "spec", "ignoreMissingValuesFiles").IsTrue(), nil)
		} else {
			d.layerInChart(file)
		}
	}
	var targeted []func()
	for _, reference := range spec.Get("valuesFrom").Items() {
		text := d.valuesFrom(o, reference)
		if target := reference.Get("targetPath"); target.TextAt() != "" && (text != nil || !reference.Get("optional").IsTrue()) {
			targeted = append(targeted, func() { d.set(target, target.Text, cmp.Or(text, tree.NewUnknown(target.At)).AsFlag()) })
		} else {
			d.layerText(text)
		}
	}
	d.layer(spec.Get("values"))
	for _, set := range targeted {
		set()
	}
	d.finish()
}

// valuesFrom returns the text that an entry of valuesFrom names, or nil.
func (d draft) valuesFrom(o placed, reference *tree.Value) *tree.Value {
	kind, name, key := reference.TextAt("kind"), reference.TextAt("name"), cmp.Or(reference.TextAt("valuesKey"), "values.yaml")
	holder, found := d.reader.find(o, "", kind, name, o.Namespace())
	var text *tree.Value
	if found {
		text = dataOf(holder.Object).Get(key)
	}
	// With a targetPath we know which value is set, and that is what matters most.
	if text == nil && !reference.Get("optional").IsTrue() && reference.TextAt("targetPath") == "" {
		d.unreadObject(reference, kind)
	}
	return text
}

// source finds the source that a reference of Flux names.
func (r *reader) source(from placed, reference *tree.Value) (placed, bool) {
	namespace := cmp.Or(reference.TextAt("namespace"), from.Namespace())
	source, ok := r.find(from, fluxSourceGroup, cmp.Or(reference.TextAt("kind"), "HelmRepository"), reference.TextAt("name"), namespace)
	if ok {
		r.usedSources[source.At] = true
	}
	return source, ok
}

// referredChart follows a chartRef.
func (r *reader) referredChart(o placed, reference *tree.Value) Chart {
	source, ok := r.source(o, reference)
	switch url := source.Get("spec", "url"); {
	case ok && source.IsKind(fluxSourceGroup, "HelmChart"):
		return r.fluxChart(source, source.Get("spec"))
	case ok && url != nil:
		ref := source.Get("spec", "ref")
		c := atAddress(url, cmp.Or(ref.Get("semver"), ref.Get("tag")))
		if digest := ref.Get("digest"); digest != nil {
			if c.Digest = digest.Text; c.Version == "" {
				c.At = digest.Origin()
			}
		}
		return c
	}
	return Chart{Name: reference.KnownAt("name"), Guessed: true, At: reference.At}
}

// fluxChart reads the spec of a HelmChart, which a HelmRelease may hold itself.
func (r *reader) fluxChart(o placed, spec *tree.Value) Chart {
	reference, name := spec.Get("sourceRef"), spec.Get("chart")
	source, found := r.source(o, reference)
	if kind := reference.TextAt("kind"); name == nil || kind != "GitRepository" && kind != "Bucket" {
		if !found {
			return published("", name, spec.Get("version"))
		}
		return published(source.KnownAt("spec", "url"), name, spec.Get("version"))
	}
	if local, ok := r.localChart(r.fromRoot(o.Value, name.Text), name); ok {
		// The folder here says nothing of the source's revision, so that is followed as a remote one.
		if found {
			delete(r.usedSources, source.At)
		}
		return local
	}
	c := inGit(name)
	if found {
		c.Repository = source.TextAt("spec", "url")
		if revision := revisionOf(source); revision != nil {
			c.Version, c.At = revision.Text, revision.Origin()
		}
	}
	return c
}

// inGit returns the chart in a folder of another repository. Only the folder's name says what the chart is called.
func inGit(folder *tree.Value) Chart {
	c := Chart{Form: Git, Path: path.Clean(folder.Text), At: folder.At}
	c.Name = path.Base(c.Path)
	c.Guessed = folder.Unknown || c.Name == "." || c.Name == "/" || c.Name == "helm" || strings.HasSuffix(c.Name, "chart") || c.Name == "charts"
	return c
}

// revisionOf returns the part of a source's ref that counts, or nil.
func revisionOf(source placed) *tree.Value {
	for _, key := range [...]string{"commit", "digest", "name", "semver", "tag", "branch"} {
		if revision := source.Get("spec", "ref", key); revision.IsSet() {
			return revision
		}
	}
	return nil
}

// addFluxRemotes records the sources that no release takes its chart from. They hold manifests, or the chart of a
// release that is declared elsewhere.
func (r *reader) addFluxRemotes(d *deployment) {
	for _, o := range d.objects {
		if r.usedSources[o.At] || !o.IsKind(fluxSourceGroup, "GitRepository") && !o.IsKind(fluxSourceGroup, "OCIRepository") {
			continue
		}
		if revision := revisionOf(placed{o, d}); revision != nil {
			r.Remotes = append(r.Remotes, Remote{Address: o.TextAt("spec", "url"), Version: revision.Text, At: revision.Origin(), route: d.route})
		}
	}
}
