package gitops

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// localChart returns the chart in a folder of this repository, or false if there is none.
func (r *reader) localChart(dir string, reference *tree.Value) (Chart, bool) {
	metadata := r.files.First(path.Join(dir, "Chart.yaml"))
	name := metadata.TextAt("name")
	return Chart{Form: Local, Name: name, Path: dir, Version: metadata.TextAt("version"), At: reference.At}, name != ""
}

// readChart reads a chart that is kept in the repository: its own values, and each file of values beside them that no
// release is seen to use, such as values-prod.yaml.
func (r *reader) readChart(dir string, names []string) {
	metadata := r.files.First(path.Join(dir, "Chart.yaml"))
	if metadata == nil {
		return
	}
	chart, ok := r.localChart(dir, metadata)
	if !ok {
		return
	}
	r.claimed[metadata.At.File] = true
	defaults := path.Join(dir, "values.yaml")
	variants := []string{defaults}
	for _, name := range names {
		inner, inside := strings.CutPrefix(name, strings.TrimPrefix(dir+"/", "./"))
		folder, _, _ := strings.Cut(inner, "/")
		if inside && name != defaults && !r.claimed[name] && strings.Contains(strings.ToLower(inner), "values") &&
			folder != "templates" && folder != "charts" && !strings.Contains(inner, ".schema.") && !r.inOtherChart(dir, name) {
			variants = append(variants, name)
		}
	}
	// What lies under charts/ is a copy of a dependency, and its values are its author's.
	if above := path.Dir(dir); path.Base(above) == "charts" && r.files.Exists(path.Join(path.Dir(above), "Chart.yaml")) {
		for _, name := range variants {
			r.claimed[name] = true
		}
		return
	}
	for _, name := range variants {
		d := r.newDraft(ValuesFile, metadata.At, setting{name: name})
		d.Name, d.Chart = chart.Name, chart
		d.layerFile(tree.NewString(metadata.At, name), "", true, nil)
		d.Values = d.Values.AsHelmReads()
		if !r.addSubcharts(d.Release, false) {
			r.Releases = append(r.Releases, d.Release)
		}
	}
}

// withChartValues fills in an object from the values of the chart in whose templates it stands, if it does. A chart of
// Applications keeps their versions there.
func (r *reader) withChartValues(object *tree.Value) *tree.Value {
	end := strings.LastIndex("/"+object.At.File, "/templates/")
	if end < 0 {
		return object
	}
	dir := object.At.File[:end]
	values := r.files.First(path.Join(dir, "values.yaml"))
	if values == nil || !r.files.Exists(path.Join(dir, "Chart.yaml")) {
		return object
	}
	return tree.FillTemplate(object, tree.NewObject(values.At).With("Values", values))
}

// inOtherChart reports whether a file below a chart's folder belongs to a chart further down.
func (r *reader) inOtherChart(dir, name string) bool {
	for at := path.Dir(name); at != dir && at != path.Dir(at); at = path.Dir(at) {
		if r.files.Exists(path.Join(at, "Chart.yaml")) {
			return true
		}
	}
	return false
}

// addSubcharts adds a release for each dependency of a local chart. If the values are all that the chart is installed
// with, a dependency that they switch off is left out. It reports whether the chart only wraps one of its own name, in
// which case that name means the dependency. above are the folders of the charts that this one is a dependency of.
func (r *reader) addSubcharts(parent *Release, installed bool, above ...string) (wraps bool) {
	dir := parent.Chart.Path
	dependencies, lock := r.files.First(path.Join(dir, "Chart.yaml")).Get("dependencies"), "Chart.lock"
	if dependencies == nil {
		dependencies, lock = r.files.First(path.Join(dir, "requirements.yaml")).Get("dependencies"), "requirements.lock"
	}
	values := tree.Merge(r.files.First(path.Join(dir, "values.yaml")).AsHelmReads(), parent.Values)
	for _, dependency := range dependencies.Items() {
		address, name := dependency.TextAt("repository"), dependency.Get("name")
		key := cmp.Or(dependency.TextAt("alias"), name.TextAt())
		wraps = wraps || name.TextAt() == parent.Chart.Name
		if name == nil || installed && !isEnabled(dependency, values) {
			continue
		}
		chart := published(address, name, dependency.Get("version"))
		if chart.Form == Ranged {
			if locked := inLock(r.files.First(path.Join(dir, lock)), chart); locked != nil {
				chart = published(address, name, locked)
			}
		}
		release := &Release{
			Tool: ParentChart, Name: parent.Name, Namespace: parent.Namespace, At: dependency.At, Chart: chart,
			Values: Under(values, key, dependency.At), Unread: slices.Clone(parent.Unread),
			context: parent.context.with(key), installed: installed,
		}
		r.Releases = append(r.Releases, release)
		// A dependency that is kept in the repository hands the values on to its own.
		const deepest = 3
		if inner, ok := r.keptDependency(dir, dependency); ok && len(above) < deepest && inner.Path != dir && !slices.Contains(above, inner.Path) {
			kept := *release
			kept.Chart = inner
			r.addSubcharts(&kept, installed, append(slices.Clip(above), dir)...)
		}
	}
	return wraps
}

// keptDependency returns the chart that a dependency names by a path, or that lies unpacked under charts/.
func (r *reader) keptDependency(dir string, dependency *tree.Value) (Chart, bool) {
	address := dependency.TextAt("repository")
	if folder, ok := strings.CutPrefix(address, "file://"); ok {
		return r.localChart(path.Join(dir, folder), dependency)
	}
	chart, ok := r.localChart(path.Join(dir, "charts", dependency.TextAt("name")), dependency)
	return chart, ok && address == ""
}

// isEnabled follows a dependency's condition: the first of its paths that holds a boolean decides.
func isEnabled(dependency, values *tree.Value) bool {
	for condition := range strings.SplitSeq(dependency.TextAt("condition"), ",") {
		if value := values.Get(strings.Split(strings.TrimSpace(condition), ".")...); value.Is(document.Bool) {
			return value.IsTrue()
		}
	}
	return true
}
