package kustomize

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// transform applies a kustomization's edits, in kustomize's order.
func (b *Builder) transform(r *Result, k *tree.Value, dir string) {
	p := &patcher{Result: r}
	for _, entry := range k.Get("patchesStrategicMerge").Items() {
		if entry.Is(document.Object) { // Flux once took them so.
			p.patch(entry, nil)
			continue
		}
		for _, doc := range b.docsOf(r, entry, dir) {
			p.patch(doc, nil)
		}
	}
	b.applyPatches(p, k.Get("patches").Items(), dir)
	r.rename(k)
	r.label(k)
	b.applyPatches(&patcher{Result: r}, k.Get("patchesJson6902").Items(), dir)
	for _, entry := range k.Get("replacements").Items() {
		replacements := []*tree.Value{entry}
		if name := entry.Get("path"); name != nil {
			replacements = b.docsOf(r, name, dir)
		}
		if len(replacements) == 1 && replacements[0].Is(document.Array) {
			replacements = replacements[0].Items()
		}
		for _, replacement := range replacements {
			r.replace(replacement)
		}
	}
	r.markVars(k.Get("vars").Items())
	for _, transformer := range b.plugins(r, k.Get("transformers"), dir) {
		if kind := transformer.TextAt("kind"); kind == "PatchTransformer" || kind == "PatchJson6902Transformer" {
			b.applyPatches(&patcher{Result: r}, []*tree.Value{transformer}, dir)
		}
	}
}

// markVars makes each text that holds one of the vars, as in $(SERVICE).svc, unknown.
func (r *Result) markVars(vars []*tree.Value) {
	for _, v := range vars {
		written := "$(" + v.TextAt("name") + ")"
		for i, o := range r.Objects {
			r.Objects[i].Value = o.Map(func(part *tree.Value) *tree.Value {
				if strings.Contains(part.Text, written) {
					return part.AsUnknown()
				}
				return part
			})
		}
	}
}

// rename applies namespace, namePrefix and nameSuffix. Which kinds have no namespace is not known, and does not matter.
func (r *Result) rename(k *tree.Value) {
	namespace, prefix, suffix := k.Get("namespace"), k.TextAt("namePrefix"), k.TextAt("nameSuffix")
	for i := range r.Objects {
		o := &r.Objects[i]
		if o.Partial {
			continue
		}
		if namespace.TextAt() != "" && namespace.Text != o.Namespace() {
			if o.Namespace() != "" {
				o.formerNamespaces = o.namespaces()
			}
			o.Value = o.WithAt([]string{"metadata", "namespace"}, namespace)
		}
		if name := o.Get("metadata", "name"); name != nil && prefix+suffix != "" {
			o.formerNames = o.Names()
			o.Value = o.WithAt([]string{"metadata", "name"}, name.WithText(prefix+name.Text+suffix))
		}
	}
}

// label adds the labels and annotations by which a later patch may pick its targets.
func (r *Result) label(k *tree.Value) {
	labels := k.Get("commonLabels")
	for _, entry := range k.Get("labels").Items() {
		labels = tree.Merge(labels, entry.Get("pairs"))
	}
	for i := range r.Objects {
		o := &r.Objects[i]
		if labels.IsSet() {
			o.Value = o.WithAt([]string{"metadata", "labels"}, tree.Merge(o.Get("metadata", "labels"), labels))
		}
		if annotations := k.Get("commonAnnotations"); annotations.IsSet() {
			o.Value = o.WithAt([]string{"metadata", "annotations"}, tree.Merge(o.Get("metadata", "annotations"), annotations))
		}
	}
}
