package gitops

import (
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

// noteApplied records an Application as the applier of the files in the folder of one of its sources. Plain manifests,
// a chart's templates and the folders of an ApplicationSet are read where they lie, so nothing else says who installs them.
func (r *reader) noteApplied(source *tree.Value, applier route) {
	given := path.Clean("/" + source.KnownAt("path"))
	if given == "/" {
		return
	}
	dir, recurse := r.fromRoot(source, given), source.Get("directory", "recurse").IsTrue()
	if r.files.Exists(path.Join(dir, "Chart.yaml")) {
		dir, recurse = path.Join(dir, "templates"), true
	}
	names := slices.DeleteFunc(slices.Clone(r.files.Below(dir)), func(name string) bool {
		return !recurse && path.Dir(name) != dir || !files.IsYAML(name) && !strings.HasSuffix(name, ".json")
	})
	if i := slices.IndexFunc(names, kustomize.IsKustomization); i >= 0 && !recurse {
		names = names[i : i+1]
	}
	for _, name := range names {
		if name != applier.root && !slices.Contains(r.appliers[name], applier) {
			r.appliers[name], r.takenIn[name] = append(r.appliers[name], applier), true
		}
	}
}

// mostCircles bounds the routes that end at a file which was passed already. Applications may all apply each other.
const mostCircles = 20

// routesTo extends a route upwards, to each Application that applies its root, and to those that apply them.
func (r *Repository) routesTo(start route) []route {
	var routes []route
	seen := map[string]bool{}
	var climb func(route)
	climb = func(from route) {
		switch {
		case len(r.appliers[from.root]) == 0:
			routes = append(routes, from)
		case !seen[from.root]:
			seen[from.root] = true
			for _, above := range r.appliers[from.root] {
				climb(route{above.root, above.appliers + from.appliers})
			}
		case len(routes) < mostCircles:
			routes = append(routes, from)
		}
	}
	climb(start)
	return routes
}

// routed returns the releases and the remotes, once for each route to them. It marks the releases that are spare,
// given the other state of the repository.
func (r *Repository) routed(other *Repository) (releases []*Release, remotes []Remote) {
	declared := map[[2]string]bool{}
	for _, release := range other.Releases {
		declared[[2]string{release.At.File, release.Chart.Name}] = true
	}
	for _, release := range r.Releases {
		for _, route := range r.routesTo(release.context.route) {
			routed := *release
			routed.context.route = route
			isUnused := other.takenIn[route.root] && !r.takenIn[route.root] || release.Tool == ParentChart && !release.installed
			routed.spare = isUnused && declared[[2]string{release.At.File, release.Chart.Name}]
			releases = append(releases, &routed)
		}
	}
	for _, remote := range r.Remotes {
		for _, route := range r.routesTo(remote.route) {
			remote.route = route
			remotes = append(remotes, remote)
		}
	}
	return releases, remotes
}
