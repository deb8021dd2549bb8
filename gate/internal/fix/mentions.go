package fix

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// Some places name a field in a string, where the gate does not see it. An edit that left them behind would pass its
// check, and change what is deployed.

var pathOption = lazyregexp.New(`(?i)ignore_?changes|replace_?on_?changes|additional_?secret_?outputs`)

// checkOptions refuses to edit a field that Pulumi's resource options may name: ignore_changes=["role.arn"]. If the
// field keeps its name, only a path that leads into it counts. A program may take its options from another file.
func (r *round) checkOptions(f *file, field string, keepsName bool) error {
	files := []*file{f}
	if f.program != nil {
		files = append(files, r.programsWithOptions()...)
	}
	for _, other := range files {
		if n := other.optionNaming(field, keepsName); n != nil && r.mayShareValues(f, other) {
			return fmt.Errorf("a resource option such as `ignoreChanges` names the field, and has to change with it (%s)", position(other.location(n)))
		}
	}
	return nil
}

func (r *round) programsWithOptions() []*file {
	if r.withOptions == nil {
		r.withOptions = []*file{}
		for _, f := range r.mentioning("Changes", "_changes", "SecretOutputs", "secret_outputs") {
			if f.program != nil && f.hasPathOptions {
				r.withOptions = append(r.withOptions, f)
			}
		}
	}
	return r.withOptions
}

// optionNaming returns an item of a list that may be a resource option's path through a field, or nil.
func (f *file) optionNaming(field string, keepsName bool) *layout.Node {
	if !f.hasPathOptions {
		return nil
	}
	for _, n := range f.Nodes {
		steps := strings.FieldsFunc(n.Text(), func(r rune) bool { return r == '.' || r == '[' })
		if n.Parent == nil || n.Parent.Kind != layout.List || len(steps) == 0 {
			continue
		}
		if keepsName {
			steps = steps[:len(steps)-1]
		}
		if slices.ContainsFunc(steps, func(step string) bool { return use.Fold(step) == use.Fold(field) }) {
			return n
		}
	}
	return nil
}

// checkTemplates refuses to move a chart's value that a template of the user's reads: one among the values of the same
// release, which the chart gives to tpl, or one of a parent chart.
func (r *round) checkTemplates(f *file, move *layout.Move) error {
	root := f.Nodes[move.Root]
	readBy := func(name string) error {
		return fmt.Errorf("a template in %s reads the value at its old place", english.Code(name))
	}
	// The file's own text also has the templates that are no literals, or that another layer overrides.
	if regexp.MustCompile(`\.Values\.` + regexp.QuoteMeta(strings.Join(move.From, ".")) + `\b`).MatchString(f.Text[root.Start:root.End]) {
		return readBy(f.name)
	}
	for _, template := range r.templatesBeside(f.name) {
		if readsValue(template.Text, move.From) {
			return readBy(template.At.File)
		}
	}
	if f.program != nil || !root.IsMember() || root.Parent.Parent != nil {
		return nil
	}
	folder, inParent := path.Join(path.Dir(f.name), "templates"), slices.Concat([]string{root.Key}, move.From)
	// Without such a folder the file belongs to no chart.
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
		name = path.Join(folder, name)
		if template, err := r.Files.Open(name); err == nil && readsValue(template.Text, inParent) {
			return readBy(name)
		}
		return nil
	})
}

var valuesPath = lazyregexp.New(`\.Values((?:\.\w+)*)`)

// readsValue reports whether a template may read a path of values. It may start from a parent and take the other keys
// by `with`, `index` or `dig`.
func readsValue(template string, keys []string) bool {
	isMissing := func(key string) bool {
		return !regexp.MustCompile(`[."]` + regexp.QuoteMeta(key) + `\b`).MatchString(template)
	}
	return slices.ContainsFunc(valuesPath().FindAllStringSubmatch(template, -1), func(m []string) bool {
		read := strings.Split(m[1], ".")[1:]
		return layout.IsPrefix(keys, read) || layout.IsPrefix(read, keys) && !slices.ContainsFunc(keys[len(read):], isMissing)
	})
}

// templatesBeside returns the strings that read values, in the releases that take any value from a file.
func (r *round) templatesBeside(name string) []*tree.Value {
	if r.templates != nil {
		return r.templates[name]
	}
	r.templates = map[string][]*tree.Value{}
	for _, release := range r.Code.Releases(r.Before, r.After) {
		var templates []*tree.Value
		layers := map[string]bool{}
		var visit func(v *tree.Value)
		visit = func(v *tree.Value) {
			if layers[v.At.File] = true; strings.Contains(v.Text, ".Values") {
				templates = append(templates, v)
			}
			for _, child := range v.Children {
				visit(child)
			}
		}
		visit(release.Values)
		for layer := range layers {
			r.templates[layer] = append(r.templates[layer], templates...)
		}
	}
	return r.templates[name]
}
