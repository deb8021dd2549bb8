package gitops

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// withNested returns the objects, followed by those that lie inside them.
func withNested(objects []kustomize.Object) []kustomize.Object {
	all := slices.Clone(objects)
	for _, o := range objects {
		// The patches of these are applied to their objects, and a schema's examples are not deployed.
		if o.TextAt("kind") != "Kustomization" && o.TextAt("kind") != "CustomResourceDefinition" {
			all = append(all, nestedIn(o.Without("status").Without("metadata"))...)
		}
	}
	return all
}

// nestedIn finds the objects inside a value, written as YAML or as text: a chart's extraObjects, the manifest that an
// operator is to apply. What only names an object, as scaleTargetRef does, is not one.
func nestedIn(v *tree.Value) []kustomize.Object {
	var found []kustomize.Object
	var search func(v *tree.Value, inPatch bool, texts int)
	search = func(v *tree.Value, inPatch bool, texts int) {
		inPatch = inPatch || strings.Contains(strings.ToLower(v.Key), "patch")
		if v.Get("apiVersion").Is(document.String) && v.Get("kind").Is(document.String) && (v.Get("metadata") != nil || v.Get("spec") != nil) {
			// One without a name is completed by whatever holds it.
			found = append(found, kustomize.Object{Value: v, Partial: inPatch || v.Get("metadata", "name") == nil})
			return
		}
		for _, child := range v.Children {
			search(child, inPatch, texts)
		}
		const deepestText = 3
		if texts < deepestText && strings.Contains(v.Text, "apiVersion:") && kindLine.MatchString(v.Text) {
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

var kindLine = regexp.MustCompile(`(?m)^(?:- |  )?kind: `)
