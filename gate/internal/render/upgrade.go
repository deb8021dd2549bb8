package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
)

// Conflict is a field that the API server does not let change, and that differs between two renders of one object.
type Conflict struct {
	*Object
	// Field leads to it from the object: spec, selector.
	Field []string
	// Differences are the parts of it that differ, in order. They are left out for the data of a Secret or a ConfigMap.
	Differences []Difference
}

// Difference is one scalar that differs. Old or New is empty if only the other render has it.
type Difference struct{ Path, Old, New string }

// fixed is a field that cannot change once its object exists.
type fixed struct {
	path string
	// implied holds what the server fills in, by the end of a path within the field.
	implied map[string]string
	// applies says whether it is fixed in this pair of objects. If it is nil, it always is.
	applies func(before, after *document.Node) bool
}

func implying(value string) map[string]string { return map[string]string{"": value} }

var (
	selector = fixed{path: "spec.selector"}
	roleRef  = fixed{path: "roleRef", implied: map[string]string{"apiGroup": "rbac.authorization.k8s.io"}}
)

// fixedFields lists them by group and kind.
var fixedFields = map[string][]fixed{
	"apps/Deployment": {selector},
	"apps/DaemonSet":  {selector},
	"apps/ReplicaSet": {selector},
	"apps/StatefulSet": {
		selector,
		{path: "spec.serviceName"},
		{path: "spec.podManagementPolicy", implied: implying("OrderedReady")},
		{path: "spec.volumeClaimTemplates", implied: map[string]string{
			"apiVersion": "v1", "kind": "PersistentVolumeClaim", "volumeMode": "Filesystem", "phase": "Pending",
		}},
	},
	"batch/Job": {{path: "spec.template", applies: outlivesRun}, {path: "spec.selector", applies: outlivesRun}},
	"/Service": {{path: "spec.clusterIP", applies: func(before, after *document.Node) bool {
		// An address that the chart does not state stays as it is, unless the service is no longer to be headless.
		return at(after, "spec.clusterIP").Text() != "" || at(before, "spec.clusterIP").Text() == "None"
	}}},
	"/PersistentVolumeClaim": {
		selector,
		{path: "spec.accessModes"},
		{path: "spec.volumeMode", implied: implying("Filesystem")},
		{path: "spec.storageClassName", applies: func(before, _ *document.Node) bool { return at(before, "spec.storageClassName").Text() != "" }},
	},
	"/Secret":    {{path: "type", implied: implying("Opaque")}, {path: "data", applies: isSealed}, {path: "stringData", applies: isSealed}},
	"/ConfigMap": {{path: "data", applies: isSealed}, {path: "binaryData", applies: isSealed}},

	"rbac.authorization.k8s.io/RoleBinding":        {roleRef},
	"rbac.authorization.k8s.io/ClusterRoleBinding": {roleRef},
	"storage.k8s.io/StorageClass": {
		{path: "provisioner"},
		{path: "parameters"},
		{path: "reclaimPolicy", implied: implying("Delete")},
		{path: "volumeBindingMode", implied: implying("Immediate")},
	},
	"storage.k8s.io/CSIDriver": {
		{path: "spec.attachRequired", implied: implying("true")},
		{path: "spec.volumeLifecycleModes", implied: map[string]string{"]": "Persistent"}},
	},
	"networking.k8s.io/IngressClass":  {{path: "spec.controller"}},
	"scheduling.k8s.io/PriorityClass": {{path: "value"}, {path: "preemptionPolicy", implied: implying("PreemptLowerPriority")}},
	"node.k8s.io/RuntimeClass":        {{path: "handler"}},
}

func outlivesRun(before, _ *document.Node) bool {
	return at(before, "spec.ttlSecondsAfterFinished") == nil
}

func isSealed(before, _ *document.Node) bool { return before.Get("immutable").Bool() }

func at(n *document.Node, dotted string) *document.Node {
	for key := range strings.SplitSeq(dotted, ".") {
		n = n.Get(key)
	}
	return n
}

// identity is what makes two rendered objects the same one in a cluster.
type identity struct{ kind, namespace, name string }

func (o *Object) identity() identity {
	group, _, found := strings.Cut(o.APIVersion, "/")
	if !found {
		group = ""
	}
	id := identity{group + "/" + o.Kind, o.Namespace, o.Name}
	if o.Kind == crdKind || strings.HasPrefix(o.Kind, "Cluster") || strings.HasSuffix(o.Kind, "Class") || o.Kind == "CSIDriver" {
		id.namespace = ""
	}
	return id
}

func (o *Object) annotation(name string) string {
	return at(o.node, "metadata.annotations").Get(name).Text()
}

// isHook reports whether the object is made anew for each upgrade, and is no part of the release.
func (o *Object) isHook() bool {
	return o.annotation("helm.sh/hook") != "" || o.annotation("argocd.argoproj.io/hook") != ""
}

func (out *Output) byIdentity() map[identity]*Object {
	objects := map[identity]*Object{}
	for _, o := range out.objects {
		objects[o.identity()] = o
	}
	return objects
}

// Conflicts returns the fields for which the API server would refuse an upgrade from one output to the other.
func Conflicts(before, after *Output, noise Noise) (found []Conflict) {
	installed := before.byIdentity()
	for _, o := range after.objects {
		was := installed[o.identity()]
		if was == nil || was.isHook() || o.isHook() {
			continue
		}
		for _, f := range fixedFields[o.identity().kind] {
			if f.applies != nil && !f.applies(was.node, o.node) {
				continue
			}
			differences := f.differences(was.within(f.path, noise), o.within(f.path, noise))
			if len(differences) == 0 {
				continue
			}
			if strings.HasSuffix(strings.ToLower(f.path), "data") {
				differences = nil
			}
			found = append(found, Conflict{o, strings.Split(f.path, "."), differences})
		}
	}
	return found
}

// random stands for a scalar that differs from one render to the next.
const random = "\x00"

// within returns the scalars of a field of an object, by their paths from that field.
func (o *Object) within(field string, noise Noise) map[string]string {
	scalars := map[string]string{}
	own := &Output{lines: map[spot]string{}}
	own.add(o, "."+field, at(o.node, field))
	for at, line := range own.lines {
		if noise[at] {
			line = random
		}
		scalars[strings.Trim(strings.TrimSuffix(strings.TrimPrefix(at.path, "."+field), "#0"), ".")] = line
	}
	return scalars
}

func (f fixed) differences(before, after map[string]string) (found []Difference) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		implied := ""
		for ending, value := range f.implied {
			if strings.HasSuffix(path, ending) {
				implied = value
			}
		}
		if was, is := before[path], after[path]; cmp.Or(was, implied) != cmp.Or(is, implied) && was != random && is != random {
			found = append(found, Difference{path, was, is})
		}
	}
	return found
}

// Deleted returns the CRDs and the volume claims that an upgrade from one output to the other deletes.
func Deleted(before, after *Output) (found []*Object) {
	remaining := after.byIdentity()
	for _, o := range before.objects {
		holdsData := o.Kind == crdKind || o.identity().kind == "/PersistentVolumeClaim"
		kept := strings.EqualFold(strings.TrimSpace(o.annotation("helm.sh/resource-policy")), "keep") ||
			strings.Contains(o.annotation("argocd.argoproj.io/sync-options"), "Prune=false")
		if holdsData && !kept && !o.isHook() && remaining[o.identity()] == nil {
			found = append(found, o)
		}
	}
	return found
}

// IsCRD reports whether the object is a CustomResourceDefinition.
func (o *Object) IsCRD() bool { return o.Kind == crdKind }
