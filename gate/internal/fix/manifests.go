package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/fix/source"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// manifest is a Kubernetes object that states its own apiVersion, and the finding about that.
type manifest struct {
	*finding
	file       *file
	apiVersion *layout.Node
}

func apiVersionOf(k *model.Kind) string { return strings.TrimPrefix(k.Name.Group, "core/") }

// manifestAt finds the object of a kind whose apiVersion a finding points at.
func (r *round) manifestAt(f *finding, k *model.Kind) (manifest, bool) {
	file, err := r.open(f.use.File)
	if err != nil {
		f.obstacle = err
		return manifest{}, false
	}
	for _, n := range file.Nodes {
		if use.Fold(n.Key) != "apiversion" || n.Parent.Get("kind").Text() != k.Name.Name {
			continue
		}
		m := manifest{f, file, n}
		if m.literal().Text() == apiVersionOf(k) && (file.location(n).Line == f.use.Line || file.Line(n.Parent.Start) == f.use.Line) {
			return m, file.program == nil || !r.isResource(m)
		}
	}
	return manifest{}, false
}

// isInString reports whether a finding is about a manifest that a YAML file keeps in a quoted string.
func (r *round) isInString(f *finding, k *model.Kind) bool {
	file := r.files[f.use.File]
	return file.program == nil && slices.ContainsFunc(file.Nodes, func(n *layout.Node) bool {
		return file.location(n).Line == f.use.Line && strings.Contains(n.Text(), "apiVersion") && strings.Contains(n.Text(), apiVersionOf(k))
	})
}

// literal returns the string that the apiVersion is, or that a variable in its place holds.
func (m manifest) literal() *layout.Node {
	if m.file.program != nil {
		return m.file.program.Literal(m.apiVersion)
	}
	return m.apiVersion
}

var customResource = lazyregexp.New(`\b(New)?CustomResource(Patch)?\(`)

// isResource reports whether an object in a program holds the arguments of a Pulumi resource, whose type it is part of.
// One that gets out of sight may, if it can reach a file that has such a resource.
func (r *round) isResource(m manifest) bool {
	sinks, complete := m.file.program.Sinks(m.apiVersion, r.isExported)
	if !complete && slices.ContainsFunc(r.mentioning("CustomResource"), func(f *file) bool {
		return f.program != nil && customResource().MatchString(f.Text) && r.mayShareValues(m.file, f)
	}) {
		return true
	}
	return slices.ContainsFunc(sinks, func(s source.Sink) bool { return len(s.Keys) == 1 && strings.Contains(s.Callee[0], "pulumi") })
}

// holds reports whether a use lies within the object.
func (m manifest) holds(u *diff.Use) bool {
	object := m.apiVersion.Parent
	return u.File == m.file.name && m.file.Line(object.Start) <= u.Line && u.Line <= m.file.Line(object.End)
}

// name is shared by an object and its patches, which have to keep the same apiVersion.
func (m manifest) name() string { return m.apiVersion.Parent.Get("metadata").Get("name").Text() }

// proposeAPIVersions moves each object to the successor of its kind, if it is valid there as it stands.
// stuck is nil, or the finding about an object whose file cannot be edited.
func (r *round) proposeAPIVersions(old, successor *model.Kind, manifests []manifest, differences []*finding, stuck *finding) {
	if old.Name.Name != successor.Name.Name || len(manifests) == 0 {
		return
	}
	// A difference that lies in no object, as in a JSON patch, may belong to any. So may a patch that selects by version.
	selectors := r.selectors(old, successor)
	together := len(selectors) > 0 || slices.ContainsFunc(differences, func(d *finding) bool {
		return !slices.ContainsFunc(manifests, func(m manifest) bool { return m.holds(d.use) })
	})
	var names []string
	groups, orphans := map[string][]manifest{}, map[*finding]bool{}
	objects := slices.DeleteFunc(slices.Clone(manifests), r.findsByVersion)
	for _, m := range manifests {
		name := m.name()
		if r.findsByVersion(m) {
			name = patchedName(m, objects)
			orphans[m.finding] = name == "" && !r.hasObject(successor, m.name())
			name = cmp.Or(name, m.name())
		}
		if together {
			name = ""
		}
		if groups[name] == nil {
			names = append(names, name)
		}
		groups[name] = append(groups[name], m)
	}
	for _, name := range names {
		var mends []*finding
		var obstacle error
		parts := slices.Clone(selectors)
		for _, m := range groups[name] {
			e, err := r.editAPIVersion(m, successor)
			if i := slices.IndexFunc(differences, func(d *finding) bool { return together || m.holds(d.use) }); i >= 0 {
				err = differs(successor, differences[i])
			}
			if unsure := cmp.Or(r.checkLoaders(old, m), r.checkTargets(old, m.name())); unsure != nil {
				err = unsure
			}
			if orphans[m.finding] {
				err = fmt.Errorf("the patch at %s has to keep the version of its object, which is not among those that can be edited", position(m.line()))
			}
			if stuck != nil && len(selectors) > 0 {
				err = fmt.Errorf("a patch picks it by its version together with %s, which cannot be edited", position(stuck.line()))
			}
			if mends, parts = append(mends, m.finding), append(parts, part{file: m.file, edits: []edit.Edit{e}}); err != nil {
				obstacle = err
			}
		}
		if decline(obstacle, mends...); obstacle == nil {
			r.add(mends, append(parts, r.references(old, successor, groups[name])...)...)
		}
	}
}

// patchedName returns the name of the object that a patch is for, or "". The patch may know it with a namePrefix or a
// nameSuffix.
func patchedName(patch manifest, objects []manifest) (name string) {
	for _, m := range objects {
		if len(m.name()) > len(name) && strings.Contains(patch.name(), m.name()) {
			name = m.name()
		}
	}
	return name
}

// hasObject reports whether the user's files have an object of a kind with some name.
func (r *round) hasObject(k *model.Kind, name string) bool {
	return slices.ContainsFunc(r.mentioning(name), func(f *file) bool {
		return slices.ContainsFunc(f.Nodes, func(n *layout.Node) bool {
			return n.Get("apiVersion").Text() == apiVersionOf(k) && n.Get("kind").Text() == k.Name.Name && n.Get("metadata").Get("name").Text() == name
		})
	})
}

// references edits the apiVersion where another object refers to one of these by name, as Flux's health checks and an
// autoscaler's target do.
func (r *round) references(old, successor *model.Kind, manifests []manifest) (parts []part) {
	for _, m := range manifests {
		for _, reference := range r.referencesTo(old)[m.name()] {
			if e, err := r.editAPIVersion(reference, successor); err == nil {
				parts = append(parts, part{file: reference.file, edits: []edit.Edit{e}})
			}
		}
	}
	return parts
}

// referencesTo returns the references to the objects of a kind, by the names of those.
func (r *round) referencesTo(k *model.Kind) map[string][]manifest {
	if r.referred[k] == nil {
		r.referred[k] = map[string][]manifest{}
		for _, f := range r.mentioning(apiVersionOf(k)) {
			for _, n := range f.Nodes {
				if n.Key == "apiVersion" && n.Text() == apiVersionOf(k) && n.Parent.Get("kind").Text() == k.Name.Name && n.Parent.Get("name") != nil {
					name := n.Parent.Get("name").Text()
					r.referred[k][name] = append(r.referred[k][name], manifest{file: f, apiVersion: n})
				}
			}
		}
	}
	return r.referred[k]
}

func (r *round) editAPIVersion(m manifest, successor *model.Kind) (edit.Edit, error) {
	if m.literal() != m.apiVersion || m.apiVersion.Shared && !m.apiVersion.Parent.Shared {
		// A constant or an anchor may serve kinds that stay.
		return edit.Edit{}, layout.ErrShared
	}
	return m.file.replaceString(m.apiVersion, apiVersionOf(successor))
}
