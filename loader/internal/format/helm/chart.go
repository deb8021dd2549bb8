package helm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/format/helm/reads"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

const (
	chartFile    = "Chart.yaml"
	schemaFile   = "values.schema.json"
	defaultsFile = "values.yaml"
	// requirementsFile is where a chart of apiVersion v1 lists its dependencies.
	requirementsFile = "requirements.yaml"
)

// chart is a chart or a subchart.
type chart struct {
	reads.Chart
	version, kubeVersion string
	// location is that of kubeVersion, or else of Chart.yaml.
	location model.Location
	// files are all that Helm would load, by their path in the chart.
	files    map[string][]byte
	defaults *defaults
	// values is the type of the values. It is nil if neither the chart nor a subchart has a schema.
	values *model.Type
	// literal is what helm holds the values against once they are merged with the defaults. It is nil if values is.
	literal *model.Type

	// mounts are the subcharts by the key of their values, and missing names the dependencies that are not present.
	mounts  map[string]*chart
	missing []string
	// within is a subchart's folder in its parent. It is empty for one that is packed.
	within string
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
	c := &chart{version: manifest.Get("version").Text(), location: model.Location{File: f.Display}}
	if c.Name, c.Library = manifest.Get("name").Text(), manifest.Get("type").Text() == "library"; c.Name == "" {
		return nil, document.Errorf(f.Display, nil, "the chart has no name")
	}
	if n := manifest.Get("kubeVersion"); n != nil {
		c.kubeVersion, c.location.Line = strings.TrimSpace(n.Text()), int(n.Line)
	}

	contents, err := c.readFiles(ctx, in, folder)
	if err != nil {
		return nil, err
	}
	if c.Defaults, err = firstDocument(in, path.Join(folder, defaultsFile)); err != nil {
		return nil, err
	}
	c.defaults = newDefaults(c.Defaults, strings.TrimSuffix(f.Display, chartFile)+defaultsFile, string(c.files[defaultsFile]))
	for _, place := range []crd.Place{crd.Installed, crd.Rendered, crd.Stray} {
		if err := r.crds.AddChart(ctx, in, contents.byPlace[place], place, c.Defaults); err != nil {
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
	if other := in.Lookup(path.Join(folder, requirementsFile)); other != nil && manifest.Get("dependencies") == nil {
		if manifest, err = firstDocument(in, other.Path); err != nil {
			return nil, err
		}
		f = other
	}
	r.mount(c, subcharts, manifest.Get("dependencies"), f.Display)
	return c, r.readSchema(ctx, in, folder, c)
}

// readSubchart reads a subchart, given its Chart.yaml or its archive.
func (r *reader) readSubchart(ctx context.Context, in *input.Input, f *files.File, depth int) (*chart, error) {
	if path.Base(f.Path) == chartFile {
		sub, err := r.readChart(ctx, in, path.Dir(f.Path), depth)
		if err == nil {
			sub.within = "charts/" + path.Base(path.Dir(f.Path))
		}
		return sub, err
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

// readFiles reads the files that Helm would load, parses the templates, and sorts the rest.
func (c *chart) readFiles(ctx context.Context, in *input.Input, folder string) (contents, error) {
	sorted := contents{byPlace: map[crd.Place][]*files.File{}}
	var ignore []byte
	if f := in.Lookup(path.Join(folder, ".helmignore")); f != nil && folder == "." {
		// An archive has been through it already.
		ignore, _ = f.Read(nil) // It is read again below.
	}
	rules := parseIgnore(string(kube.Text(ignore)))
	c.files, c.Files = map[string][]byte{}, map[string][]byte{}
	for _, f := range in.Under(folder) {
		name := strings.TrimPrefix(f.Path, folder+"/")
		if rules.ignores(name) && !slices.Contains([]string{chartFile, defaultsFile}, name) {
			continue
		}
		data, err := f.Read(nil)
		if top, _, _ := strings.Cut(name, "/"); err != nil && top != "templates" && top != "charts" {
			// It is often a link to the repository's LICENSE. Whatever needs the file reads it again, and fails then.
			sorted.add(f, name)
			continue
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return sorted, err
		}
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
		c.files[name] = data
		sorted.add(f, name)
		switch top, _, _ := strings.Cut(name, "/"); {
		case top == "templates":
			template, err := reads.Parse(name, f.Display, string(data))
			if err != nil {
				return sorted, err
			}
			c.Templates = append(c.Templates, template)
		case top != "charts" && name != defaultsFile && name != schemaFile && !strings.HasPrefix(name, "README"):
			c.Files[name] = data
		}
	}
	delete(c.files, ".helmignore")
	return sorted, nil
}

func (c *contents) add(f *files.File, name string) {
	switch top, rest, _ := strings.Cut(name, "/"); {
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

// showsNoReads reports whether a chart has no template to tell which values it reads, as a library has none of its own.
func (c *chart) showsNoReads() bool {
	return c.Library || len(c.Templates) == 0 && len(c.Subcharts) == 0
}

// firstDocument returns nil for a file that is absent or empty.
func firstDocument(in *input.Input, path string) (*document.Node, error) {
	f := in.Lookup(path)
	if f == nil {
		return nil, nil
	}
	data, err := f.Read(nil)
	if err != nil {
		return nil, err
	}
	docs, err := document.ParseAsHelm(f.Display, data)
	if len(docs) == 0 {
		return nil, err
	}
	return docs[0], nil
}
