package data

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Releases returns those whose values are for the chart, or the schema, that is compared. A release says which chart it
// installs. Only where nothing does is the answer guessed from the keys.
func (d *Deployed) Releases(before, after *model.API) []*gitops.Release {
	keys, takesValues := topKeys(before, after)
	if !takesValues {
		return nil
	}
	found := slices.Clone(d.moved)
	if d.moved == nil {
		for _, r := range d.releases {
			// A schema on its own does not say which chart it is for.
			unsure := r.Chart.Guessed || !isChart(before) && !isChart(after)
			if r.Chart.Name == before.Name || r.Chart.Name == after.Name || unsure && mostlyAmong(r.Values, keys) {
				found = append(found, r)
			}
		}
	} else if !slices.ContainsFunc(d.moved, func(r *gitops.Release) bool { return r.Tool == gitops.ParentChart }) {
		// The other tools name all their values, where a parent chart may be installed by a script with any file.
		return found
	}
	// Where a tool installs the chart, another file that happens to have its keys is somebody's configuration.
	guess := !slices.ContainsFunc(found, func(r *gitops.Release) bool { return r.Tool != gitops.ValuesFile })
	parentKeys := keysInParent(after.Name, found)
	for _, loose := range d.loose {
		count := len(found)
		for _, key := range parentKeys {
			// The chart may have a key of that name itself. Then what lies under it tells which of the two is meant.
			nested := loose.Values.Get(key)
			if nested.Is(document.Object) && (!keys[key] || d.moved != nil && !loose.named && mostlyAmong(nested, keys)) {
				r := *loose.Release
				r.Values = gitops.Under(r.Values, key, nested.At)
				found = append(found, &r)
			}
		}
		if len(found) == count && (loose.named || d.moved == nil && (loose.likely || guess && mostlyAmong(loose.Values, keys))) {
			found = append(found, loose.Release)
		}
	}
	return found
}

// keysInParent returns the keys under which a parent chart may have a chart's values: its name, and its releases' aliases.
func keysInParent(name string, releases []*gitops.Release) []string {
	keys := []string{name}
	for _, r := range releases {
		if r.Tool == gitops.ParentChart && !slices.Contains(keys, r.Values.Key) {
			keys = append(keys, r.Values.Key)
		}
	}
	return keys
}

func isChart(api *model.API) bool { return api.Chart != nil }

// topKeys returns the keys that either release takes at the top of its values, and whether it takes values at all.
func topKeys(apis ...*model.API) (keys map[string]bool, takesValues bool) {
	keys = map[string]bool{}
	var queue []*model.Type
	for _, api := range apis {
		if isChart(api) {
			for _, key := range api.Chart.Values.Keys {
				keys[key.Name] = true
			}
		}
		for _, k := range api.Kinds {
			if k.Name.IsZero() && k.Input != nil {
				takesValues, queue = true, append(queue, k.Input)
			}
		}
	}
	for seen := map[*model.Type]bool{}; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; !seen[t] {
			seen[t], queue = true, append(queue, t.Members...)
			for _, f := range t.Fields {
				keys[f.Name] = true
			}
		}
	}
	return keys, takesValues
}

// mostlyAmong reports whether at least half of an object's keys, and at least one, are among the given ones.
func mostlyAmong(values *tree.Value, keys map[string]bool) bool {
	known := 0
	for _, member := range values.Members() {
		if keys[member.Key] {
			known++
		}
	}
	return known > 0 && 2*known >= len(values.Members())
}

// LinesServingOthers returns the lines that give a value to a release that is not among [Deployed.Releases]: one of
// another chart, or one that did not move.
func (d *Deployed) LinesServingOthers(before, after *model.API) map[model.Location]bool {
	type identity struct {
		at      model.Location
		version string
	}
	own, ofDependency := map[identity]bool{}, map[model.Location]bool{}
	for _, r := range d.Releases(before, after) {
		own[identity{r.At, r.Chart.Version}] = true
		if r.Tool == gitops.ParentChart {
			eachLine(r.Values, func(line model.Location) { ofDependency[line] = true })
		}
	}
	lines := map[model.Location]bool{}
	for _, r := range d.releases {
		if own[identity{r.At, r.Chart.Version}] {
			continue
		}
		eachLine(r.Values, func(line model.Location) {
			// A parent chart holds the values of its dependency only to hand them on.
			if !ofDependency[line] || r.Chart.Form != gitops.Local {
				lines[line] = true
			}
		})
	}
	return lines
}

// eachLine visits the place of every value below this one.
func eachLine(values *tree.Value, visit func(model.Location)) {
	for _, child := range values.Children {
		visit(child.At)
		eachLine(child, visit)
	}
}
