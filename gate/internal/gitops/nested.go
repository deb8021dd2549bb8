package gitops

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// withNested returns the objects, followed by those that lie inside them.
func withNested(objects []kustomize.Object) []kustomize.Object {
	all := slices.Clone(objects)
	for _, o := range objects {
		switch o.TextAt("kind") {
		case "CustomResourceDefinition": // A schema's examples and defaults are not deployed.
		case "Kustomization": // Its patches are applied to their objects.
			all = append(all, nestedIn(o.Get("spec").Without("patches").Without("patchesStrategicMerge").Without("patchesJson6902"))...)
		default:
			all = append(all, nestedIn(o.Without("status").Without("metadata"))...)
		}
	}
	return all
}

// nestedIn finds the objects inside a value, written as YAML or as text: a chart's extraObjects, the manifest that an
// operator is to apply. What only names an object, as a health check does, comes back as a reference.
func nestedIn(v *tree.Value) []kustomize.Object {
	if v == nil {
		return nil
	}
	var found []kustomize.Object
	var search func(v *tree.Value, inPatch bool, texts int)
	search = func(v *tree.Value, inPatch bool, texts int) {
		inPatch = inPatch || strings.Contains(strings.ToLower(v.Key), "patch")
		if v.Get("apiVersion").Is(document.String) && v.Get("kind").Is(document.String) {
			if v.Get("metadata") == nil && v.Get("spec") == nil {
				found = append(found, kustomize.Reference(v))
				return
			}
			// One without a name is completed by whatever holds it.
			found = append(found, kustomize.Object{Value: v, Partial: inPatch || v.Get("metadata", "name") == nil})
			return
		}
		for _, child := range v.Children {
			search(child, inPatch, texts)
		}
		const deepestText = 3
		if texts < deepestText && strings.Contains(v.Text, "apiVersion:") && kindLine().MatchString(v.Text) {
			// A text that does not parse is a script or prose.
			docs, _ := v.Embedded()
			for _, doc := range docs {
				search(doc, inPatch, texts+1)
			}
		}
	}
	for _, child := range v.Children {
		search(child, false, 0)
	}
	return found
}

var kindLine = lazyregexp.New(`(?m)^(?:- |  )?kind: `)
