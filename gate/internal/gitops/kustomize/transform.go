package kustomize

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// transform applies a kustomization's edits, in kustomize's order.
func (b *Builder) transform(r *Result, k *tree.Value, dir string) {
	for _, entry := range k.Get("patchesStrategicMerge").Items() {
		if entry.Is(document.Object) { // Flux once took them so.
			r.patch(entry, nil)
			continue
		}
		for _, doc := range b.docsOf(r, entry, dir) {
			r.patch(doc, nil)
		}
	}
	b.applyPatches(r, k.Get("patches").Items(), dir)
	r.rename(k)
	r.label(k)
	b.applyPatches(r, k.Get("patchesJson6902").Items(), dir)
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
			b.applyPatches(r, []*tree.Value{transformer}, dir)
		}
	}
}

func (b *Builder) applyPatches(r *Result, entries []*tree.Value, dir string) {
	for _, entry := range entries {
		var docs []*tree.Value
		switch patch := cmp.Or(entry.Get("patch"), entry.Get("jsonOp")); {
		case patch.Is(document.String):
			docs = r.inline(patch)
		case patch != nil:
			docs = []*tree.Value{patch}
		case entry.Get("path") != nil:
			docs = b.docsOf(r, entry.Get("path"), dir)
		case entry.Is(document.String):
			docs = b.docsOf(r, entry, dir)
		}
		for _, doc := range docs {
			r.patch(doc, entry.Get("target"))
		}
	}
}

// patch applies a JSON patch or a strategic merge patch. Without a target, the patch itself says what it is for.
func (r *Result) patch(patch, target *tree.Value) {
	own := Object{Value: patch, Partial: true}
	found := false
	for i := range r.Objects {
		o := &r.Objects[i]
		switch {
		case o.Partial:
			continue
		case target != nil && !o.selectedBy(target):
			continue
		case target == nil && !o.isNamedBy(own):
			continue
		case patch.Is(document.Array):
			o.Value = applyOperations(o.Value, patch.Items())
		case patch.Is(document.Object):
			o.Value = o.merged(patch)
		}
		found = true
	}
	r.Objects = slices.DeleteFunc(r.Objects, func(o Object) bool { return o.Value == nil })

	// A target that matches nothing is no fault, and the patch then does nothing. But it may match what we cannot see.
	unseen := len(r.Objects) == 0 || len(r.Remotes)+len(r.Charts)+len(r.Faults) > 0
	switch {
	case !found && (target == nil || unseen):
		r.Objects = append(r.Objects, standalone(patch, target)...)
	case target == nil && patch.Get("apiVersion") != nil && patch.Get("kind") != nil:
		// The patch finds its object by apiVersion too, so that line has to move when the object's does.
		r.Objects = append(r.Objects, Reference(patch))
	}
}

// isNamedBy reports whether a patch without a target is for the object.
func (o Object) isNamedBy(patch Object) bool {
	group, _ := patch.GroupVersion()
	return o.IsKind(group, patch.TextAt("kind")) && slices.Contains(o.Names(), patch.Name()) &&
		(patch.Namespace() == "" || o.Namespace() == "" || slices.Contains(o.namespaces(), patch.Namespace()))
}

// standalone returns what a patch sets, as a partial object, or nothing if the patch does not say of which kind.
func standalone(patch, target *tree.Value) []Object {
	o := strategicMerge(nil, patch, false)
	if patch.Is(document.Array) {
		o = applyOperations(tree.NewObject(patch.At), patch.Items())
	}
	if o == nil {
		return nil
	}
	if kind := target.Get("kind"); kind != nil {
		o = o.With("kind", kind)
		if version := target.Get("version"); version != nil {
			o = o.With("apiVersion", version.WithText(path.Join(target.TextAt("group"), version.Text)))
		} else if o.Get("apiVersion") == nil {
			o = o.With("apiVersion", tree.NewUnknown(kind.At))
		}
	}
	if !o.Get("kind").Is(document.String) || !o.Get("apiVersion").Is(document.String) {
		return nil
	}
	return []Object{{Value: o, Partial: true}}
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
