package gate

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/history"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// History compares two or more releases, given oldest first, step by step. A locator may be a range, as for
// [loader.Versions]. It tells the life of each subject of [Policy.Include], and how far the code of [Policy.Uses] can go.
func History(ctx context.Context, releases []string, opts Options) (*Outcome, error) {
	p, err := start(ctx, opts, releases...)
	if err != nil {
		return nil, err
	}
	p.readCodeAhead()
	var locators, names []string
	for _, release := range releases {
		expanded, err := loader.Versions(ctx, release, p.loading)
		if err != nil {
			return nil, err
		}
		for _, locator := range expanded {
			locators, names = append(locators, locator), append(names, filepath.ToSlash(loader.Redact(locator)))
		}
	}
	if len(locators) < 2 {
		return nil, usageError(fmt.Sprintf("expected two or more releases, but got %d", len(locators)))
	}

	run := history.Run{
		Names: names,
		Load: func(ctx context.Context, i int) (*model.API, error) {
			return p.load(ctx, Release{Locator: locators[i]})
		},
		Compare:  func(before, after *model.API) (*diff.Result, error) { return p.compare(ctx, before, after) },
		Subjects: p.policy.Include,
		Gate:     diff.Gate{FailOn: diff.FailOnBreaking, MinStability: p.policy.MinStability},
	}
	if p.policy.FailOn == diff.FailOnWarning {
		run.Gate.FailOn = diff.FailOnWarning
	}
	p.includes = policy.NewIncludes(p.policy.Include, history.Widen)
	p.policy.Include = history.Widen(p.policy.Include...)
	result, err := run.Do(ctx)
	if err != nil {
		return nil, err
	}
	return p.finish(ctx, historyDocument(result))
}
