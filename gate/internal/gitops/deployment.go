package gitops

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
)

const fluxKustomizeGroup = "kustomize.toolkit.fluxcd.io"

// deployment is a set of objects that are applied together: a kustomization, the folder of a Flux Kustomization or of
// an Application, or a file that none of them takes in.
type deployment struct {
	// The root of the route is the file from which the deployment is reached. It is the nearest thing to a cluster that
	// we can see.
	route
	// name is the folder or the file.
	name    string
	build   *kustomize.Result
	objects []kustomize.Object
	// parent.objects[owner] is the object that applies the deployment, if parent is set.
	parent *deployment
	owner  int
}

func (d *deployment) context() setting { return setting{route: d.route, name: d.name} }

// deployments finds the files that no other takes in, and returns all that they deploy. A base is thus seen only
// through its overlays, and a patch only on its base.
func (r *reader) deployments(ctx context.Context, names []string) ([]*deployment, error) {
	reached, reach := map[string][]*deployment{}, map[string]map[string]bool{}
	var total int64
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		reached[name], reach[name] = r.deployedFrom(name), map[string]bool{}
		for _, d := range reached[name] {
			maps.Copy(reach[name], d.build.Files)
			total += int64(len(d.build.Objects))
		}
		if err := limit.Values.Check(total); err != nil {
			return nil, fmt.Errorf("%s: the kustomizations stand for too many objects: %w", name, err)
		}
	}
	taken := map[string]bool{}
	for name, files := range reach {
		for file := range files {
			// Flux takes in the very file that sets it up. Any file of such a circle can stand for the rest.
			taken[file] = taken[file] || !reach[file][name]
		}
	}
	var all []*deployment
	for _, name := range names {
		if taken[name] {
			continue
		}
		all = append(all, reached[name]...)
		for file := range reach[name] {
			taken[file] = true
			r.takenIn[file] = r.takenIn[file] || file != name
			r.claimed[file] = r.claimed[file] || file != name || kustomize.IsKustomization(name)
		}
	}
	for _, d := range all {
		d.objects = withNested(d.build.Objects)
	}
	return all, nil
}

// deployedFrom returns what a file deploys, with what the objects in that apply in turn, parents first.
func (r *reader) deployedFrom(name string) []*deployment {
	first := &deployment{route: route{root: name}, name: name}
	if kustomize.IsKustomization(name) && r.files.First(name).Get("spec") == nil {
		first.build = r.builder.Build(path.Dir(name))
	} else {
		first.build = &kustomize.Result{Files: map[string]bool{name: true}}
		docs, _ := r.files.Objects(name)
		for _, doc := range docs {
			objects := kustomize.Objects(doc)
			if len(objects) == 0 {
				objects = nestedIn(doc)
			}
			first.build.Objects = append(first.build.Objects, objects...)
		}
	}
	all, seen := []*deployment{first}, map[[3]string]bool{}
	for i := 0; i < len(all); i++ {
		for owner, o := range all[i].build.Objects {
			for _, folder := range r.appliedBy(o) {
				if key := [...]string{o.Namespace(), o.Name(), folder.dir}; !seen[key] {
					seen[key] = true
					build := r.builder.BuildWith(folder.dir, folder.overlay)
					all = append(all, &deployment{route: all[i].through(o.Value), name: folder.dir, build: build, parent: all[i], owner: owner})
				}
			}
		}
	}
	return all
}

// appliedFolder is a folder of this repository that an object applies, with what it adds to the kustomization there.
type appliedFolder struct {
	dir     string
	overlay *tree.Value
}

// appliedBy returns the folders that a Flux Kustomization or an Application applies.
func (r *reader) appliedBy(o kustomize.Object) []appliedFolder {
	if dir, ok := r.fluxFolder(o); ok {
		return []appliedFolder{{dir, asKustomization(o.Get("spec"), "targetNamespace")}}
	}
	if !o.IsKind("argoproj.io", "Application") || o.Partial {
		return nil
	}
	var folders []appliedFolder
	for _, source := range argoSources(o.Value) {
		given := path.Clean("/" + source.KnownAt("path"))
		dir := r.fromRoot(o.Value, given)
		isBuilt := func(name string) bool { return kustomize.IsKustomization(name) && path.Dir(name) == dir }
		// Plain manifests are read where they lie.
		if given != "/" && slices.ContainsFunc(r.files.Below(dir), isBuilt) {
			folders = append(folders, appliedFolder{dir, asKustomization(cmp.Or(source.Get("kustomize"), tree.NewObject(source.At)), "namespace")})
		}
	}
	return folders
}

// fluxFolder returns the folder that an object applies, if it is a Flux Kustomization and the folder is ours. We cannot
// see which address is this repository's, so a path is taken for ours if it is there. The top folder always is, and
// counts only for the source that flux bootstrap makes.
func (r *reader) fluxFolder(o kustomize.Object) (string, bool) {
	if !o.IsKind(fluxKustomizeGroup, "Kustomization") || o.Partial {
		return "", false
	}
	given := path.Clean("/" + o.TextAt("spec", "path"))
	if given == "/" && o.TextAt("spec", "sourceRef", "name") != "flux-system" {
		return "", false
	}
	dir := r.fromRoot(o.Value, given)
	return dir, len(r.files.Below(dir)) > 0
}

// asKustomization returns what the spec of a Flux Kustomization, or Argo CD's kustomize block, adds to the kustomization
// in its folder. They differ in the key for the namespace.
func asKustomization(spec *tree.Value, namespaceKey string) *tree.Value {
	k := tree.NewObject(spec.At)
	for _, key := range [...]string{"components", "patches", "patchesStrategicMerge", "patchesJson6902", "namePrefix", "nameSuffix"} {
		if member := spec.Get(key); member != nil {
			k = k.With(key, member)
		}
	}
	if namespace := spec.Get(namespaceKey); namespace != nil {
		k = k.With("namespace", namespace)
	}
	return k
}

// substitute fills in the variables of each Flux Kustomization's postBuild. Parents come first, since they may fill in
// their children's.
func (r *reader) substitute(deployments []*deployment) {
	r.index(deployments)
	for _, d := range deployments {
		if d.parent == nil {
			continue
		}
		owner := placed{d.parent.objects[d.owner], d.parent}
		if !owner.Get("spec", "postBuild").Is(document.Object) {
			continue
		}
		variables := r.variablesOf(owner)
		for i, o := range d.objects {
			const optOut = fluxKustomizeGroup + "/substitute"
			if cmp.Or(o.TextAt("metadata", "labels", optOut), o.TextAt("metadata", "annotations", optOut)) != "disabled" {
				d.objects[i].Value = variables.Fill(o.Value)
			}
		}
	}
	r.index(deployments)
}

func (r *reader) variablesOf(owner placed) tree.Variables {
	variables := tree.Variables{Values: map[string]*tree.Value{}, Complete: true}
	var layers []*tree.Value
	for _, reference := range owner.Get("spec", "postBuild", "substituteFrom").Items() {
		found, ok := r.find(owner, "", reference.TextAt("kind"), reference.TextAt("name"), owner.Namespace())
		if ok {
			layers = append(layers, dataOf(found.Object))
		} else if !reference.Get("optional").IsTrue() {
			variables.Complete = false
		}
	}
	for _, layer := range append(layers, owner.Get("spec", "postBuild", "substitute")) {
		for _, variable := range layer.Members() {
			variables.Values[variable.Key] = variable
		}
	}
	return variables
}
