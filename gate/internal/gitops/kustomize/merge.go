package kustomize

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// mergeKeys names the lists of Kubernetes' own kinds whose items a patch merges, and the keys that tell items apart.
// kustomize has no schema for a custom resource, so there a patch replaces every list.
var mergeKeys = map[string][]string{
	"containers":                {"name"},
	"initContainers":            {"name"},
	"ephemeralContainers":       {"name"},
	"env":                       {"name"},
	"volumes":                   {"name"},
	"imagePullSecrets":          {"name"},
	"secrets":                   {"name"},
	"webhooks":                  {"name"},
	"resourceClaims":            {"name"},
	"schedulingGates":           {"name"},
	"volumeMounts":              {"mountPath"},
	"volumeDevices":             {"devicePath"},
	"ports":                     {"containerPort", "port"},
	"hostAliases":               {"ip"},
	"topologySpreadConstraints": {"topologyKey"},
	"ownerReferences":           {"uid"},
}

// merged returns the object after a strategic merge patch, or nil if the patch deletes it. What the object is and is
// called stays, whatever the patch calls it.
func (o Object) merged(patch *tree.Value) *tree.Value {
	patch = patch.Without("apiVersion").Without("kind")
	if metadata := patch.Get("metadata"); metadata != nil {
		patch = patch.With("metadata", metadata.Without("name").Without("namespace"))
	}
	group, _ := o.GroupVersion()
	builtIn := !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")
	result := strategicMerge(o.Value, patch, builtIn)
	if result == nil {
		return nil
	}
	return result.With("apiVersion", o.Get("apiVersion")).With("kind", o.Get("kind"))
}

// strategicMerge returns nil for a value that the patch deletes.
func strategicMerge(base, patch *tree.Value, builtIn bool) *tree.Value {
	switch directive := patch.TextAt("$patch"); {
	case patch.Is(document.Null), directive == "delete":
		return nil
	case patch.Is(document.Array):
		return mergeList(base, patch, builtIn)
	case !patch.Is(document.Object):
		return patch
	case directive == "replace" || !base.Is(document.Object):
		base = patch.WithChildren(nil)
	}
	for _, member := range patch.Members() {
		if member.Key == "$patch" || member.Key == "$retainKeys" || strings.HasPrefix(member.Key, "$setElementOrder/") {
			continue
		}
		if result := strategicMerge(base.Get(member.Key), member, builtIn); result != nil {
			base = base.With(member.Key, result)
		} else {
			base = base.Without(member.Key)
		}
	}
	return base
}

func mergeList(base, patch *tree.Value, builtIn bool) *tree.Value {
	isReplace := func(item *tree.Value) bool { return len(item.Members()) == 1 && item.TextAt("$patch") == "replace" }
	keys := mergeKeys[patch.Key]
	if !builtIn || keys == nil || slices.ContainsFunc(patch.Items(), isReplace) {
		return patch.WithChildren(slices.DeleteFunc(slices.Clone(patch.Items()), isReplace))
	}
	items := slices.Clone(base.Items())
	for _, item := range patch.Items() {
		i := slices.IndexFunc(items, func(other *tree.Value) bool {
			return slices.ContainsFunc(keys, func(key string) bool { return item.TextAt(key) != "" && item.TextAt(key) == other.TextAt(key) })
		})
		if i < 0 {
			i, items = len(items), append(items, nil)
		}
		if items[i] = strategicMerge(items[i], item, builtIn); items[i] == nil {
			items = slices.Delete(items, i, i+1)
		}
	}
	return patch.WithChildren(items)
}
