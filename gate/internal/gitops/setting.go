package gitops

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

// route says who installs something, whichever folder it is taken from.
type route struct {
	// root is a path, as in a deployment. It is spelled as the release's files are.
	root string
	// appliers names the Flux Kustomizations and the Applications on the way from the root.
	appliers string
}

func (r route) through(applier *tree.Value) route {
	r.appliers += " " + applier.TextAt("metadata", "namespace") + "/" + applier.TextAt("metadata", "name")
	return r
}

// setting is where a declaration is read: in a cluster, an overlay or an environment.
type setting struct {
	route
	// name is a path too: the folder or the file.
	name string
	// variant tells apart the releases of one setting, such as the applications of a set.
	variant string
}

func (s setting) with(variant string) setting {
	s.variant += " " + variant
	return s
}

func (s setting) String() string { return s.root + s.appliers + " " + s.name + s.variant }

// inAnyFolder returns what stays of a setting when its applier is pointed at another folder.
func (s setting) inAnyFolder() setting {
	if s.appliers != "" {
		s.name = ""
	}
	return s
}

// Among finds a release again in another reading of its files, whatever its values and wherever in its file it stands.
// It returns nil if there is no telling which it is.
func (r *Release) Among(releases []*Release) *Release {
	declared := slices.DeleteFunc(slices.Clone(releases), func(other *Release) bool {
		return r.Tool != other.Tool || r.Name != other.Name || r.Namespace != other.Namespace ||
			r.At.File != other.At.File || r.Chart.Name != other.Chart.Name || r.Chart.Version != other.Chart.Version
	})
	if len(declared) == 1 {
		return declared[0] // The other reading may have started from fewer files, and so from another root.
	}
	if i := slices.IndexFunc(declared, func(other *Release) bool { return other.context == r.context }); i >= 0 {
		return declared[i]
	}
	return nil
}
