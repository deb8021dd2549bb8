package helm

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

const (
	chartFile    = "Chart.yaml"
	schemaFile   = "values.schema.json"
	defaultsFile = "values.yaml"
)

// chart is a chart or a subchart.
type chart struct {
	name, version string
	library       bool
	location      model.Location
	// values is the type of the values. It is nil if neither the chart nor a subchart has a schema.
	values *model.Type
}

// readChart reads the chart in a folder of an input, and adds its CRDs to the bundle.
func (r *reader) readChart(ctx context.Context, in *input.Input, folder string, depth int) (*chart, error) {
	f := in.Lookup(path.Join(folder, chartFile))
	if err := limit.Nesting.Check(int64(depth)); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Display, err)
	}
	manifest, err := firstDocument(in, f.Path)
	if err != nil {
		return nil, err
	}
	c := &chart{
		name: manifest.Get("name").Text(), version: manifest.Get("version").Text(),
		library: manifest.Get("type").Text() == "library", location: model.Location{File: f.Display},
	}
	if c.name == "" {
		return nil, document.Errorf(f.Display, nil, "the chart has no name")
	}
	// Charts of apiVersion v1 list their dependencies in a file of their own.
	requirements, err := firstDocument(in, path.Join(folder, "requirements.yaml"))
	if err != nil {
		return nil, err
	}

	contents := sortFiles(in, folder)
	for _, place := range []crd.Place{crd.Installed, crd.Rendered, crd.Stray} {
		if err := r.crds.Add(ctx, in, contents.byPlace[place], place); err != nil {
			return nil, err
		}
	}
	var subcharts []*chart
	for _, f := range contents.subcharts {
		sub, err := r.readSubchart(ctx, in, f, depth+1)
		if err != nil {
			return nil, err
		}
		subcharts = append(subcharts, sub)
	}
	mounts := r.mount(subcharts, cmp.Or(manifest.Get("dependencies"), requirements.Get("dependencies")))
	c.values, err = readValues(ctx, in, folder, mounts)
	return c, err
}

// readSubchart reads a subchart, given its Chart.yaml or its archive.
func (r *reader) readSubchart(ctx context.Context, in *input.Input, f *files.File, depth int) (*chart, error) {
	if path.Base(f.Path) == chartFile {
		return r.readChart(ctx, in, path.Dir(f.Path), depth)
	}
	set, err := in.Unpack(ctx, f)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	packed := input.New(set)
	packed.Remote = in.Remote
	folder, ok := findChart(packed)
	if !ok {
		return nil, fmt.Errorf("%s: the archive holds no %s", f.Display, chartFile)
	}
	return r.readChart(ctx, packed, folder, depth)
}

// contents is the files of one chart.
type contents struct {
	byPlace map[crd.Place][]*files.File
	// subcharts holds the Chart.yaml or the archive of each subchart.
	subcharts []*files.File
}

func sortFiles(in *input.Input, folder string) contents {
	c := contents{byPlace: map[crd.Place][]*files.File{}}
	for _, f := range in.Under(folder) {
		top, rest, _ := strings.Cut(strings.TrimPrefix(f.Path, folder+"/"), "/")
		switch {
		case top == "charts":
			name, inner, _ := strings.Cut(rest, "/")
			// Helm ignores what starts with a dot or an underscore.
			if (inner == chartFile || inner == "" && path.Ext(name) == ".tgz") && strings.TrimLeft(name, "._") == name {
				c.subcharts = append(c.subcharts, f)
			}
		case top == "crds":
			c.byPlace[crd.Installed] = append(c.byPlace[crd.Installed], f)
		case top == "templates" && rest != "NOTES.txt":
			c.byPlace[crd.Rendered] = append(c.byPlace[crd.Rendered], f)
		case rest != "" && top != "templates":
			c.byPlace[crd.Stray] = append(c.byPlace[crd.Stray], f)
		}
	}
	return c
}

// mount returns the subcharts by the key under which each takes its values: its aliases, or else its name.
func (r *reader) mount(subcharts []*chart, dependencies *document.Node) map[string]*chart {
	present := map[string]*chart{}
	for _, sub := range subcharts {
		present[sub.name] = sub
	}
	mounts, declared := map[string]*chart{}, map[string]bool{}
	for _, dependency := range dependencies.Items() {
		name := dependency.Get("name").Text()
		if sub := present[name]; sub != nil {
			mounts[cmp.Or(dependency.Get("alias").Text(), name)] = sub
		} else if !declared[name] {
			r.missing = append(r.missing, name)
		}
		declared[name] = true
	}
	for name, sub := range present {
		if !declared[name] {
			mounts[name] = sub
		}
	}
	return mounts
}

// firstDocument returns nil for a file that is absent or empty.
func firstDocument(in *input.Input, path string) (*document.Node, error) {
	f := in.Lookup(path)
	if f == nil {
		return nil, nil
	}
	docs, err := in.Documents(f)
	if len(docs) == 0 {
		return nil, err
	}
	return docs[0], nil
}
