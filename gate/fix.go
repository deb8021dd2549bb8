package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/internal/english"
)

// Fixes are the edits to a project's files that its releases prove. They are in memory until [Fixes.Write].
type Fixes struct {
	// Outcome is that of the gate on the edited files. The advice for each use in it ends with why it was not edited.
	*Outcome
	// Places counts the uses that the edits mend.
	Places int

	files *edit.Workspace
}

// Fix works out the edits that take the code of [Policy.Uses] from one release to another. It edits nothing outside
// those paths, and only what the gate then no longer finds.
func Fix(ctx context.Context, before, after Release, opts Options) (*Fixes, error) {
	if len(opts.Policy.Uses) == 0 {
		return nil, usageError("there is no code to fix: name it with --uses")
	}
	return runFix(ctx, opts, []string{before.Locator, after.Locator}, func(p *pipeline) (*Outcome, error) {
		return p.check(ctx, before, after)
	})
}

// FixBump is [Fix] for every API dependency that moved from the merge base with base to the work tree, as for [Bump].
// Without [Policy.Uses], the code is all that lies in the working folder.
func FixBump(ctx context.Context, base string, opts Options) (*Fixes, error) {
	if len(opts.Policy.Uses) == 0 {
		opts.Policy.Uses = []string{cmp.Or(opts.Loader.Repository, ".")}
	}
	// A bump names the files of a release from the working folder, and an edit has to know them by the same names.
	opts.Policy.Uses = slices.Clone(opts.Policy.Uses)
	for i, path := range opts.Policy.Uses {
		opts.Policy.Uses[i] = fromWorkingFolder(path)
	}
	return runFix(ctx, opts, nil, func(p *pipeline) (*Outcome, error) { return p.bump(ctx, base, "") })
}

// fromWorkingFolder makes an absolute path relative, if there is a way from the working folder to it.
func fromWorkingFolder(path string) string {
	here, _ := os.Getwd()
	here, errHere := filepath.EvalSymlinks(here)
	there, errThere := filepath.EvalSymlinks(path)
	if relative, err := filepath.Rel(here, there); filepath.IsAbs(path) && errors.Join(errHere, errThere, err) == nil {
		return relative
	}
	return path
}

func runFix(ctx context.Context, opts Options, locators []string, run func(*pipeline) (*Outcome, error)) (*Fixes, error) {
	if slices.Contains(opts.Policy.Uses, "-") {
		return nil, usageError("standard input cannot be edited: name files with --uses")
	}
	p, err := start(ctx, opts, locators...)
	if err != nil {
		return nil, err
	}
	fixes := &Fixes{files: edit.NewWorkspace(opts.Policy.Uses)}
	p.remedy = func(ctx context.Context, job fix.Job, result *diff.Result) (*diff.Result, error) {
		return fixes.mend(ctx, p, job, result)
	}
	if fixes.Outcome, err = run(p); err != nil {
		return nil, err
	}
	return fixes, nil
}

// Files returns the names of the files that are edited, as reports show them.
func (f *Fixes) Files() []string { return f.files.Edited() }

// Patch returns the edits as a unified patch, and the folder in which git applies it. That is "." unless a file lies
// outside the working folder.
func (f *Fixes) Patch() (patch, folder string) { return f.files.Patch() }

// Write puts the edits on disk. Each file is replaced whole and keeps its mode. None is written if one has changed
// since it was read.
func (f *Fixes) Write(ctx context.Context) error { return f.files.Write(ctx) }

// mend makes the edits for one comparison, and returns the result that is left. Later comparisons see the edited code.
func (f *Fixes) mend(ctx context.Context, p *pipeline, job fix.Job, result *diff.Result) (*diff.Result, error) {
	job.Files = f.files
	job.Judge = func(code *usage.Code) (*diff.Result, error) { return p.examine(ctx, job.Before, job.After, code) }
	mended, err := job.Mend(ctx, result)
	if err != nil {
		return nil, err
	}
	f.Places += mended.Places
	p.code = func() (*usage.Code, error) { return mended.Code.WithMoved(nil), nil }
	return mended.Result, nil
}

// surveyFixes finds out which uses in a result [Fix] can mend, and says how many. To keep the gate quick it renders no
// chart again.
func (p *pipeline) surveyFixes(ctx context.Context, job fix.Job, result *diff.Result) (*diff.Result, error) {
	quick, static := *p, *p.policy
	quick.policy, static.Render = &static, policy.RenderNever
	job.Files, job.Approximate = edit.NewWorkspace(p.policy.Uses), job.After.Chart != nil
	job.Judge = func(code *usage.Code) (*diff.Result, error) { return quick.examine(ctx, job.Before, job.After, code) }
	fixable, err := job.Survey(ctx, result)
	if result.Usage.Fixable = fixable; fixable > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("`schemadiff fix` can mend %s.", english.Count(fixable, "finding")))
	}
	return result, err
}
