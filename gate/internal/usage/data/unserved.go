package data

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// Unserved is a version of a kind that manifests state and that neither release serves. No change touches such
// manifests, and yet no cluster takes them.
type Unserved struct {
	Kind model.Name
	// Instead are the versions in which the new release serves the kind, as apiVersion spells them.
	Instead []string
	// Places are the lines of apiVersion.
	Places []model.Location
}

// Unserved returns the versions that manifests state in vain, for the kinds that two releases of an API speak for.
func (d *Deployed) Unserved(before, after *model.API) []Unserved {
	if before.Conventions.Generated || after.Conventions.Generated {
		return nil
	}
	served, groups, byName := map[model.Name]bool{}, map[string]bool{}, map[string][]*model.Kind{}
	for _, k := range slices.Concat(before.Kinds, after.Kinds) {
		served[k.Name], groups[groupOf(k.Name)] = served[k.Name] || !k.Unserved, true
		byName[k.Name.Name] = append(byName[k.Name.Name], k)
	}
	var all []Unserved
	for _, doc := range d.documents {
		if doc.Role != use.Inputs && doc.Role != use.Reference || doc.Product != "" || doc.Kind.Group == "" || served[doc.Kind] {
			continue
		}
		// Only Kubernetes has groups without a dot. Its kinds have moved between those, and some are gone altogether.
		group := groupOf(doc.Kind)
		isBuiltIn := groups["core"] && !strings.Contains(group, ".")
		isKin := func(k *model.Kind) bool { return isBuiltIn || groupOf(k.Name) == group }
		if !slices.ContainsFunc(byName[doc.Kind.Name], isKin) && (!isBuiltIn || !groups[group]) {
			continue
		}
		i := slices.IndexFunc(all, func(u Unserved) bool { return u.Kind == doc.Kind })
		if i < 0 {
			i, all = len(all), append(all, Unserved{Kind: doc.Kind})
			for _, k := range after.Kinds {
				if k.Name.Name == doc.Kind.Name && !k.Unserved && isKin(k) {
					all[i].Instead = append(all[i].Instead, strings.TrimPrefix(k.Name.Group, "core/"))
				}
			}
		}
		if !slices.Contains(all[i].Places, doc.At) {
			all[i].Places = append(all[i].Places, doc.At)
		}
	}
	return all
}

// groupOf returns the API group of a kind, without its version.
func groupOf(kind model.Name) string {
	group, _, _ := strings.Cut(kind.Group, "/")
	return group
}
