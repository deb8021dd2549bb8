// Package usage judges the changes between two releases against a user's own code.
//
// Readers turn files into uses, and one matcher judges those:
//
//	Python, TypeScript, Go, Pulumi YAML -> syntax -> eval -> use -> match
//	manifests, values, stack exports ----> data ----------> use -> match
package usage

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/data"
	"github.com/schemadiff/schemadiff/gate/internal/usage/eval"
	"github.com/schemadiff/schemadiff/gate/internal/usage/match"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// Code is what was read of a user's code. It does not depend on any release, so one serves every comparison of a run,
// from any number of goroutines.
type Code struct {
	files    int
	program  *eval.Program
	deployed *data.Deployed
	reading  reading
	// uses is set by [Code.For].
	uses func() use.Set
}

// Options say how code is read.
type Options struct {
	// Stdin serves the path "-".
	Stdin io.Reader
	// Exclude are patterns for files to leave out, as in .gitignore. Each may start from the working folder, from
	// PolicyDir, or from one of the paths.
	Exclude   []string
	PolicyDir string
}

// Read reads the files and folders at paths, and the source files that those import.
func (opts Options) Read(ctx context.Context, paths []string) (*Code, error) {
	excluded := newExclusions(opts.Exclude, opts.PolicyDir)
	var sources []source
	// A file may lie below several paths.
	positions := map[string]int{}
	below := make([][]int, len(paths))
	for i, path := range paths {
		found := []source{{name: "standard input", named: true}}
		if path != "-" {
			var err error
			if found, err = find(ctx, path); err != nil {
				return nil, fmt.Errorf("cannot read the code at %s: %w", path, err)
			}
		}
		root := absolute(path)
		for _, s := range found {
			if excluded.has(s.path, root) {
				continue
			}
			if _, known := positions[s.path]; !known {
				positions[s.path], sources = len(sources), append(sources, s)
			}
			position := positions[s.path]
			sources[position].named = sources[position].named || s.named
			below[i] = append(below[i], position)
		}
	}

	contents, err := readEach(ctx, sources, opts.Stdin)
	if err == nil {
		err = readNeighbors(sources, contents)
	}
	if err != nil {
		return nil, err
	}
	for i, path := range paths {
		if !slices.ContainsFunc(below[i], func(position int) bool { return contents[position].counts }) {
			if path == "-" {
				path = "standard input"
			}
			return nil, fmt.Errorf("%s holds no program, manifest, values file or stack export", path)
		}
	}
	r := reading{paths: paths, sources: sources, contents: contents, exclusions: excluded}
	if err := r.followImports(ctx); err != nil {
		return nil, err
	}
	return r.code(ctx)
}

// readEach reads files in parallel, and returns the error of the first that has one.
func readEach(ctx context.Context, sources []source, stdin io.Reader) ([]content, error) {
	contents, errs := make([]content, len(sources)), make([]error, len(sources))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range sources {
		group.Go(func() error {
			if ctx.Err() == nil {
				contents[i], errs[i] = s.read(stdin)
			}
			return ctx.Err()
		})
	}
	return contents, cmp.Or(group.Wait(), cmp.Or(errs...))
}

func newCode(sources []source, contents []content, aliases syntax.Aliases) (*Code, error) {
	c, layout := &Code{}, eval.Layout{Aliases: aliases}
	var files []*syntax.File
	written := map[*syntax.Language]bool{}
	for _, content := range contents {
		if content.counts {
			c.files++
		}
		if content.program != nil {
			files, written[content.program.Language] = append(files, content.program), true
		}
	}
	for i, content := range contents {
		if dir := path.Dir(sources[i].name); content.runtime != "" && !slices.Contains(layout.Projects, dir) {
			layout.Projects = append(layout.Projects, dir)
		}
		language := languageOfRuntime(content.runtime)
		switch {
		case content.runtime == "" || content.runtime == "yaml":
		case language == nil:
			return nil, unreadLanguage(sources[i].name, content.runtime)
		case !written[language]:
			return nil, fmt.Errorf("%s: found none of this project's %s sources; pass the folder that holds them", sources[i].name, content.runtime)
		}
	}
	c.program = eval.New(files, layout)
	return c, nil
}

// For returns the code for judging one pair of releases, or parts of them, many times. Its programs are evaluated once.
func (c *Code) For(before, after *model.API) *Code {
	bound := *c
	bound.uses = sync.OnceValue(func() use.Set {
		target := TargetOf(before, after)
		target.Resource = match.ResourceNamer(before, after)
		set := c.program.Uses(target)
		set.Ignores = c.ignores()
		for _, text := range set.Texts {
			set.Documents = append(set.Documents, data.Embedded(text)...)
		}
		return *set
	})
	return &bound
}

// Judge sets r.Usage, and the impact and uses of every change. It splits a fold of which the code touches only some
// members. The result must come from comparing before with after, and must not have been detached.
//
// No reader knows the clients of an HTTP API, so its changes are left as they are, with a note.
func (c *Code) Judge(r *diff.Result, before, after *model.API) error {
	if slices.ContainsFunc(before.Kinds, func(k *model.Kind) bool { return k.Category == model.Operation }) {
		r.Notes = append(r.Notes, "Calls to an HTTP API are not read, so no change was held against your code.")
		return nil
	}
	for i := range r.Changes {
		change := &r.Changes[i]
		if len(change.Findings) == 0 {
			return fmt.Errorf("cannot hold the change to %s against code: it has no place in the two releases", change.Subject)
		}
	}
	target := TargetOf(before, after)
	if c.uses == nil {
		c = c.For(before, after)
	}
	set := c.uses()
	if len(target.Products) > 0 {
		r.Unexamined = append(r.Unexamined, c.reading.unexamined...)
	}
	set.Documents = slices.Concat(set.Documents, c.deployed.Documents(before, after))
	changes, found := match.Judge(r.Changes, before, after, target, &set)
	r.SetChanges(changes)
	r.Unexamined = append(r.Unexamined, c.deployed.Unread(before, after)...)
	r.Usage = &diff.Usage{Files: c.files, Found: found}
	return nil
}

// TargetOf returns the names by which programs know the package of some releases.
func TargetOf(releases ...*model.API) pulumi.Target {
	var target pulumi.Target
	for _, api := range releases {
		switch {
		case api.Conventions.Generated:
			target.Products = append(target.Products, api.Product)
			target.Imports = append(target.Imports, api.Import)
		case api.Conventions.KindsAreTypes && slices.ContainsFunc(api.Kinds, func(k *model.Kind) bool { return k.Category == model.Resource }):
			// Kubernetes' own kinds are those of its provider.
			target.Products = append(target.Products, "kubernetes")
		}
	}
	return target
}
