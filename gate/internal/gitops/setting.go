package gitops

import "slices"

// setting is where a declaration is read: in a cluster, an overlay or an environment.
type setting struct {
	// root and name are paths, as in a deployment. They are spelled as the release's files are.
	root, name string
	// variant tells apart the releases of one setting, such as the applications of a set.
	variant string
}

func (s setting) with(variant string) setting {
	s.variant += " " + variant
	return s
}

func (s setting) String() string { return s.root + " " + s.name + s.variant }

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
