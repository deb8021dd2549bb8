package gate

import (
	"context"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/gate/internal/upgrade"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/model"
)

// judgeChart holds a chart's bump against the values of the user's releases, and adds what rendering them shows. It does
// nothing for any other API. code may be nil.
func (p *pipeline) judgeChart(ctx context.Context, result *diff.Result, before, after *model.API, code *usage.Code) error {
	if before.Chart == nil || after.Chart == nil {
		return nil
	}
	opts := upgrade.Options{
		Render: p.policy.Render != policy.RenderNever, Insist: p.policy.Render == policy.RenderAlways, KubeVersion: string(p.policy.KubeVersion),
	}
	var releases []*gitops.Release
	if code != nil {
		releases = code.Releases(before, after)
		result.Usage.Found = result.Usage.Found || len(releases) > 0
	}
	if len(releases) == 0 && opts.Insist {
		// The charts' own defaults are all that there is to render with.
		releases = append(releases, &gitops.Release{Values: tree.NewObject(model.Location{})})
	}
	observed, err := upgrade.Judge(ctx, result, before, after, releases, opts)
	if err != nil {
		return err
	}
	p.policy.KeepLevels(result)
	p.addObserved(result, observed)
	return nil
}
