package gate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/internal/reuse"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

// pipeline is the one way from releases to a verdict. Every entry point starts one, loads and compares through it as
// often as it needs, and finishes it with the document to report.
type pipeline struct {
	policy   *policy.Policy
	ledger   *policy.Ledger
	includes *policy.Includes
	// acceptReason is [Options.Accept].
	acceptReason string
	// code returns the user's code, which is read once. The code is nil if there is none to judge against.
	code    func() (*usage.Code, error)
	loading loader.Options
	// remedy, if set, takes up a result that was held against code, and returns the one to report.
	remedy func(context.Context, fix.Job, *diff.Result) (*diff.Result, error)
}

// start checks everything that can be checked before the releases, which may be slow to come, are loaded.
func start(ctx context.Context, opts Options, locators ...string) (*pipeline, error) {
	pol, err := opts.Policy.effective()
	if err != nil {
		return nil, err
	}
	inputs := slices.Concat(locators, pol.Uses)
	if first := slices.Index(inputs, "-"); first >= 0 && slices.Contains(inputs[first+1:], "-") {
		return nil, usageError(`standard input can be read only once, and "-" is given twice`)
	}
	if opts.Loader.Stdin == nil {
		opts.Loader.Stdin = os.Stdin
	}
	return &pipeline{
		policy:       pol,
		ledger:       policy.NewLedger(pol.Path, pol.Accept, time.Now()),
		includes:     policy.NewIncludes(pol.Include, nil),
		acceptReason: strings.TrimSpace(opts.Accept),
		code: sync.OnceValues(func() (*usage.Code, error) {
			if len(pol.Uses) == 0 {
				return nil, nil
			}
			return usage.Options{Stdin: opts.Loader.Stdin, Exclude: pol.UsesExclude, PolicyDir: filepath.Dir(pol.Path)}.Read(ctx, pol.Uses)
		}),
		loading: opts.Loader,
	}, nil
}

// readCodeAhead begins to read the user's code, so that it is at hand when the releases are.
func (p *pipeline) readCodeAhead() {
	go p.code() //nolint:errcheck // compare asks again, and gets the same answer.
}

func (p *pipeline) load(ctx context.Context, r Release) (*model.API, error) {
	opts := p.loading
	opts.Version = r.Version
	return loader.Load(ctx, r.Locator, opts)
}

// noAPIError says that neither of two releases holds an API model.
type noAPIError struct{ error }

func (e noAPIError) Unwrap() error { return e.error }

// loadPair loads two releases, and the user's code, at once. Which error it returns never depends on timing: the old
// release's comes first, unless it is merely that there is no API model.
func (p *pipeline) loadPair(ctx context.Context, before, after Release) (apis [2]*model.API, err error) {
	p.readCodeAhead()
	ctx, cancel := context.WithCancel(reuse.Between(ctx))
	defer cancel()
	var wg sync.WaitGroup
	var errAfter error
	wg.Go(func() { apis[1], errAfter = p.load(ctx, after) })
	apis[0], err = p.load(ctx, before)
	lacksAPI := errors.Is(err, loader.ErrNoAPI)
	if err != nil && !lacksAPI {
		cancel()
	}
	wg.Wait()
	switch {
	case lacksAPI && errors.Is(errAfter, loader.ErrNoAPI):
		return apis, noAPIError{err}
	case err == nil, lacksAPI && errAfter != nil:
		return apis, errAfter
	}
	return apis, err
}

// compare examines two releases, works out the remedies if the run has a use for them, and gives the verdict. The result
// does not keep the two models alive.
func (p *pipeline) compare(ctx context.Context, before, after *model.API) (*diff.Result, error) {
	code, err := p.code()
	if err != nil {
		return nil, err
	}
	return p.compareFor(ctx, before, after, code)
}

// compareFor is [pipeline.compare] for other code than all of the user's. It may be nil.
func (p *pipeline) compareFor(ctx context.Context, before, after *model.API, code *usage.Code) (*diff.Result, error) {
	var result *diff.Result
	for _, pair := range diff.Families(before, after) {
		if code != nil {
			code = code.For(pair[0], pair[1])
		}
		part, err := p.examine(ctx, pair[0], pair[1], code)
		if err == nil && code != nil && part.Usage != nil && p.remedy != nil {
			part, err = p.remedy(ctx, fix.Job{Before: pair[0], After: pair[1], Code: code}, part)
		}
		if err != nil {
			return nil, err
		}
		p.includes.Observe(after.Name, part, pair[0], pair[1])
		if result == nil {
			result = part
		} else {
			result.Add(part)
		}
	}
	result.Detach()
	return result, p.judge(result)
}

// examine finds the changes, selects them and sets their levels, holds them against the user's code, which may be nil,
// and marks those that are accepted.
func (p *pipeline) examine(ctx context.Context, before, after *model.API, code *usage.Code) (*diff.Result, error) {
	result, err := diff.Compare(before, after, diff.Options{KubeVersion: string(p.policy.KubeVersion)})
	if err != nil {
		return nil, err
	}
	p.ledger.Observe(result)
	p.policy.Select(result)
	if code != nil {
		if err := code.Judge(result, before, after); err != nil {
			return nil, err
		}
		p.policy.KeepLevels(result)
		if unserved := code.Unserved(before, after); len(unserved) > 0 {
			p.addObserved(result, unserved)
		}
	}
	if err := p.judgeChart(ctx, result, before, after, code); err != nil {
		return nil, err
	}
	if code != nil {
		code.ApplyIgnores(result)
	}
	p.ledger.Accept(result)
	return result, nil
}

// addObserved adds changes that only the user's files bring out. The policy has a say in them, as in any other.
func (p *pipeline) addObserved(result *diff.Result, observed []diff.Change) {
	found := &diff.Result{Old: result.Old, New: result.New, Changes: observed}
	p.ledger.Observe(found)
	p.policy.Select(found)
	result.SetChanges(append(result.Changes, found.Changes...))
	if result.Usage != nil && len(observed) > 0 {
		result.Usage.Found = true
	}
}

func (p *pipeline) judge(result *diff.Result) error {
	gate := diff.Gate{FailOn: p.policy.FailOn, MinStability: p.policy.MinStability}
	if diff.Impact(p.policy.MinImpact) == diff.Used {
		gate.MinImpact = diff.Used
	}
	return result.Judge(gate)
}

// finish accepts what fails if the caller asked for that, and adds the notes about the policy.
func (p *pipeline) finish(ctx context.Context, doc *report.Document) (*Outcome, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := p.includes.Err(); err != nil {
		return nil, usageError(err.Error())
	}
	doc.Strict = p.policy.Strict
	outcome := &Outcome{Document: doc}
	if p.acceptReason != "" {
		var err error
		if outcome.Accepted, err = p.acceptFailing(doc.Comparisons); err != nil {
			return nil, err
		}
	}
	doc.Notes = slices.Concat(doc.Notes, p.includes.Notes(), p.ledger.Notes())
	if slices.ContainsFunc(doc.Comparisons, func(r *diff.Result) bool { return r.Usage != nil }) {
		code, err := p.code()
		if err != nil {
			return nil, err
		}
		doc.Notes = append(doc.Notes, code.Notes()...)
	}
	return outcome, nil
}

// acceptFailing adds what fails to the policy file, and judges again as the next run will. It returns the number of
// entries that it added.
func (p *pipeline) acceptFailing(results []*diff.Result) (int, error) {
	entries := policy.Failing(results, p.acceptReason)
	if len(entries) == 0 {
		return 0, nil
	}
	if err := policy.Append(p.policy.Path, entries); err != nil {
		return 0, err
	}
	ledger := policy.NewLedger(p.policy.Path, entries, time.Now())
	for _, result := range results {
		ledger.Accept(result)
		if err := p.judge(result); err != nil {
			return 0, err
		}
	}
	return len(entries), nil
}
