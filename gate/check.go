package gate

import (
	"context"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report"
)

// Check compares two releases and judges the changes. A gate that fails is an [Outcome], not an error.
func Check(ctx context.Context, before, after Release, opts Options) (*Outcome, error) {
	p, err := start(ctx, opts, before.Locator, after.Locator)
	if err != nil {
		return nil, err
	}
	p.remedy = p.surveyFixes
	return p.check(ctx, before, after)
}

func (p *pipeline) check(ctx context.Context, before, after Release) (*Outcome, error) {
	apis, err := p.loadPair(ctx, before, after)
	if err != nil {
		return nil, err
	}
	result, err := p.compare(ctx, apis[0], apis[1])
	if err != nil {
		return nil, err
	}
	return p.finish(ctx, &report.Document{Comparisons: []*diff.Result{result}})
}
