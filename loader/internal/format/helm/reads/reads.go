// Package reads finds out which values a chart's templates read, without rendering them.
//
// It runs the templates on values that stand for "whatever the user gives at this key", and takes every branch. So it
// follows a value through with, range, variables, include, tpl, and the functions that build and take apart maps. Where
// it loses sight of a value, it says that anything below it may be read.
package reads

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Chart is what the reader needs of a chart or a subchart.
type Chart struct {
	Name      string
	Templates []*Template
	// Defaults is the content of values.yaml. It may be nil.
	Defaults *document.Node
	// Files are the files that a template can get from .Files, by path.
	Files map[string][]byte
	// Library says that the chart only lends its named templates.
	Library   bool
	Subcharts []Subchart
}

// Subchart is a chart as its parent holds it.
type Subchart struct {
	// Key is the one under which it takes its values.
	Key string
	// Chart is nil for a dependency that is declared and not present.
	*Chart
	// Switches are the paths in the parent's values that turn it on or off, and Exports those in its own that the
	// parent imports.
	Switches, Exports []string
}

// Template is a parsed file of the templates folder.
type Template struct {
	// path starts at the chart's folder, and display is the name for messages.
	path, display, text string
	body                *parse.Tree
	defined             map[string]*parse.Tree
	// lineEnds are the offsets of the line ends in text, once someone has asked for a line.
	lineEnds []int
}

// Parse parses a template. Its error names the file and the line.
func Parse(path, display, text string) (*Template, error) {
	t := &Template{path: path, display: display, text: text, defined: map[string]*parse.Tree{}}
	const name = "\x00"
	tree := parse.New(name)
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(text, "", "", t.defined); err != nil {
		line, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "template: "+name+":"), ": ")
		return nil, fmt.Errorf("%s:%s: the template does not parse: %s", display, line, strings.ReplaceAll(cause, name+":", "line "))
	}
	t.body = t.defined[name]
	delete(t.defined, name)
	return t, nil
}

// mostSteps bounds the work on one chart. Large ones take a tenth of it, but one that rewrites all its values in a
// recursion would never end.
const mostSteps = 2_000_000

// Result is what the templates of a chart and of its subcharts do.
type Result struct {
	Values *Key
	// APIVersions are those that they look for in the cluster, in order.
	APIVersions []string
	// GaveUp says that they were too much to follow, so that any value may be read.
	GaveUp bool
}

// Find reads the templates of a chart.
func Find(c *Chart) Result {
	r := &reader{named: map[string]definition{}, calls: map[call]result{}, inline: map[string]*Template{}, active: map[string]int{}, uses: map[usage]*trace{}}
	root := &Key{isRoot: true, Use: model.Read}
	r.stray = r.newDict()
	r.define(c, c.Name)
	r.mount(c, root, root, c.Name, nil)
	for _, m := range r.mounts {
		r.render(m)
	}
	if r.steps >= mostSteps {
		return Result{Values: &Key{Use: model.Read, Rest: model.MaybeRead}, GaveUp: true}
	}
	// Only now do the dicts hold all that any template puts into them.
	for _, out := range r.outputs {
		r.commit(out.trace, out.in, out.place)
	}
	r.commit(r.stray.trace(lost, nil), &Template{}, model.Spot{})
	slices.Sort(r.apiVersions)
	return Result{Values: root, APIVersions: r.apiVersions}
}

type reader struct {
	named   map[string]definition
	mounts  []mount
	outputs []rendered
	uses    map[usage]*trace
	// calls remembers the output of named templates, and active counts the calls of each that have not returned.
	calls  map[call]result
	active map[string]int
	// inline holds the texts that were given to tpl, parsed. It is nil for one that does not parse.
	inline map[string]*Template
	// stray takes what is set in a map of unknown origin.
	stray *dict
	// incomplete says that a dependency is missing, and with it the templates that it defines.
	incomplete bool
	// apiVersions are the literals that were given to .Capabilities.APIVersions.Has.
	apiVersions []string

	// in and at are the file and the node being read, and condition what the innermost if, with or range tests.
	in             *Template
	at             parse.Pos
	condition      *trace
	steps, commits int
	// dictsMade and oldestChanged tell whether a named template changed a dict that it did not make itself.
	dictsMade, oldestChanged int
}

// rendered is the output of a file of the templates folder.
type rendered struct {
	in    *Template
	trace *trace
	place model.Spot
}

// definition is a template that include can name.
type definition struct {
	tree *parse.Tree
	in   *Template
}

// mount is a chart at one place in the values.
type mount struct {
	*Chart
	values  *Key
	context *value
	// folder is what Helm calls the chart's folder: "shop/charts/db".
	folder string
	// switches is what decides whether the chart is rendered at all.
	switches *trace
}

// define gathers the named templates, which all charts share. A parent's replace those of its subcharts.
func (r *reader) define(c *Chart, folder string) {
	for _, sub := range c.Subcharts {
		if sub.Chart != nil {
			r.define(sub.Chart, folder+"/charts/"+sub.Key)
		}
	}
	for _, t := range slices.Backward(c.Templates) {
		r.named[folder+"/"+t.path] = definition{t.body, t}
		for name, tree := range t.defined {
			r.named[name] = definition{tree, t}
		}
	}
}

// mount gives a chart and its subcharts their contexts, and returns the chart's.
func (r *reader) mount(c *Chart, values, root *Key, folder string, switches *trace) *value {
	if values.isRoot = true; c.Defaults != nil {
		values.defaults = append(values.defaults, c.Defaults)
	}
	if values != root {
		values.global = root.member("global")
	}
	subcharts := r.newDict()
	for _, sub := range c.Subcharts {
		key, on := values.member(sub.Key), switches
		switch {
		case sub.Chart == nil:
			r.incomplete, key.Rest = true, model.MaybeRead
			root.member("global").Rest = model.MaybeRead
			key.mark(model.MaybeRead)
			root.member("global").mark(model.MaybeRead)
		case sub.Library:
			continue
		}
		for _, dotted := range sub.Switches {
			from := values
			if strings.HasPrefix(dotted, "tags.") || strings.HasPrefix(dotted, "global.") {
				from = root
			}
			k := from.descend(dotted)
			k.record(tested, model.Spot{Template: "Chart.yaml", Label: sub.Key})
			on = join(on, &trace{key: k})
		}
		if sub.Chart != nil {
			subcharts.entries[sub.Key] = r.mount(sub.Chart, key, root, folder+"/charts/"+sub.Key, on)
		}
		for _, dotted := range sub.Exports {
			key.descend(dotted).record(lost, model.Spot{})
		}
	}

	context, files, template, metadata := r.newDict(), r.newDict(), r.newDict(), r.newDict()
	context.chart, files.chart, files.isFiles = c, c, true
	template.entries["BasePath"], metadata.entries["Name"] = literal(folder+"/templates"), literal(path.Base(folder))
	maps.Copy(context.entries, map[string]*value{
		"Values": keyValue(values), "Files": dictValue(files), "Template": dictValue(template), "Chart": dictValue(metadata),
		"Subcharts": dictValue(subcharts),
	})
	r.mounts = append(r.mounts, mount{c, values, dictValue(context), folder, switches})
	return dictValue(context)
}

func (k *Key) descend(dotted string) *Key {
	for name := range strings.SplitSeq(dotted, ".") {
		k = k.member(name)
	}
	return k
}

// render reads the templates of one chart in Helm's order, in which the last name comes first.
func (r *reader) render(m mount) {
	_, subchart, _ := strings.Cut(m.folder+"/", "/")
	for _, t := range slices.Backward(m.Templates) {
		if strings.HasPrefix(path.Base(t.path), "_") {
			continue
		}
		out := r.run(definition{t.body, t}, m.context)
		if path.Base(t.path) != notesFile {
			r.outputs = append(r.outputs, rendered{t, r.flatten(out), model.Spot{Template: subchart + t.path, When: m.switches.keyDigest()}})
		}
	}
}

// notesFile is the template whose output goes to the terminal, and not to the cluster.
const notesFile = "NOTES.txt"

// location returns the place of the node being read. A text that was given to tpl has none.
func (r *reader) location() model.Location {
	t := r.in
	if t.display == "" {
		return model.Location{}
	}
	if t.lineEnds == nil {
		offset := 0
		for line := range strings.Lines(t.text) {
			offset += len(line)
			t.lineEnds = append(t.lineEnds, offset-1)
		}
	}
	line, _ := slices.BinarySearch(t.lineEnds, int(r.at))
	return model.Location{File: t.display, Line: line + 1}
}
