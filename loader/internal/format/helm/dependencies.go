package helm

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/helm/reads"
	"github.com/schemadiff/schemadiff/model"
)

// mount puts each subchart under the keys at which it takes its values: its aliases, or else its name. file is the one
// that lists the dependencies.
func (r *reader) mount(c *chart, subcharts []*chart, dependencies *document.Node, file string) {
	present := map[string]*chart{}
	for _, sub := range subcharts {
		present[sub.Name] = sub
	}
	c.mounts = map[string]*chart{}
	undeclared := maps.Clone(present)
	for _, dependency := range dependencies.Items() {
		name := dependency.Get("name").Text()
		mounted := reads.Subchart{Key: cmp.Or(dependency.Get("alias").Text(), name), Switches: switchesOf(dependency), Exports: exportsOf(dependency)}
		if sub := present[name]; sub != nil {
			c.mounts[mounted.Key], mounted.Chart = sub, &sub.Chart
		} else if !slices.Contains(c.missing, name) {
			c.missing = append(c.missing, name)
			r.unexamined = append(r.unexamined, model.Unexamined{
				What: "the dependency " + name, File: file, Line: int(dependency.Line),
				Why:    "It is not in the charts folder. `helm dependency build` fetches it.",
				Digest: dependency.Get("repository").Text() + "@" + dependency.Get("version").Text(),
			})
		}
		c.Subcharts = append(c.Subcharts, mounted)
		delete(undeclared, name)
	}
	for _, name := range slices.Sorted(maps.Keys(undeclared)) {
		c.mounts[name] = undeclared[name]
		c.Subcharts = append(c.Subcharts, reads.Subchart{Key: name, Chart: &undeclared[name].Chart})
	}
}

func switchesOf(dependency *document.Node) []string {
	paths := strings.FieldsFunc(dependency.Get("condition").Text(), func(r rune) bool { return r == ',' || r == ' ' })
	for _, tag := range dependency.Get("tags").Texts() {
		paths = append(paths, "tags."+tag)
	}
	return paths
}

func exportsOf(dependency *document.Node) (paths []string) {
	for _, imported := range dependency.Get("import-values").Items() {
		paths = append(paths, cmp.Or(imported.Get("child").Text(), "exports."+imported.Text()))
	}
	return paths
}

// renderable returns the chart's files, with an empty chart in the place of each missing dependency, without which
// helm would not render the rest.
func (c *chart) renderable() map[string][]byte {
	all := maps.Clone(c.files)
	var fill func(c *chart, folder string)
	fill = func(c *chart, folder string) {
		for i, name := range c.missing {
			all[fmt.Sprintf("%scharts/missing-%d/%s", folder, i, chartFile)] = fmt.Appendf(nil, "apiVersion: v2\nname: %s\nversion: 0.0.0\n", model.StringValue(name))
		}
		for _, sub := range c.mounts {
			if sub.within != "" {
				fill(sub, folder+sub.within+"/")
			}
		}
	}
	fill(c, "")
	return all
}
