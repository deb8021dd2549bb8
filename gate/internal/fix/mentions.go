package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/english"
)

// Some places name a field in a string, where the gate does not see it. An edit that left them behind would pass its
// check, and change what is deployed.

var (
	errInOption = errors.New("a resource option such as `ignoreChanges` names the field, and has to change with it")

	pathOption = regexp.MustCompile(`(?i)ignore_?changes|replace_?on_?changes|additional_?secret_?outputs`)
)

// checkOptions refuses to edit a field that Pulumi's resource options may name: ignore_changes=["role.arn"]. If the
// field keeps its name, only a path that leads into it counts.
func (f *file) checkOptions(field string, keepsName bool) error {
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
			return errInOption
		}
	}
	return nil
}

// checkTemplates refuses to move a chart's value that a template of the user's reads: one among the same values, which
// the chart gives to tpl, or one of a parent chart.
func (r *round) checkTemplates(f *file, move *layout.Move) error {
	root := f.Nodes[move.Root]
	reading := func(keys ...string) *regexp.Regexp {
		return regexp.MustCompile(`\.Values\.` + regexp.QuoteMeta(strings.Join(keys, ".")) + `\b`)
	}
	readBy := func(name string) error {
		return fmt.Errorf("a template in %s reads the value at its old place", english.Code(name))
	}
	if reading(move.From...).MatchString(f.Text[root.Start:root.End]) {
		return readBy(f.name)
	}
	if f.program != nil || !root.IsMember() || root.Parent.Parent != nil {
		return nil
	}
	folder, inParent := path.Join(path.Dir(f.name), "templates"), reading(slices.Concat([]string{root.Key}, move.From)...)
	// Without such a folder the file belongs to no chart.
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
		name = path.Join(folder, name)
		if template, err := r.Files.Open(name); err == nil && inParent.MatchString(template.Text) {
			return readBy(name)
		}
		return nil
	})
}
