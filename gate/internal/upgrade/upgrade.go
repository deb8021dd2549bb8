// Package upgrade judges a chart's bump by the values of the user's releases.
//
// It goes from the cheap to the costly. The changes that the two charts show are looked up in the values. The values are
// held against the new schema. Then helm renders both charts, and renders them again without the values whose fate is
// still in doubt.
package upgrade

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/render"
	"github.com/schemadiff/schemadiff/model"
)

// Options say how far to go.
type Options struct {
	// Render asks for helm, and Insist makes it an error if there is none.
	Render, Insist bool
	// KubeVersion is that of the user's cluster, if it is known.
	KubeVersion string
}

// Judge sets the impact and the uses of the changes to a chart's values, and returns the changes that show only with the
// user's values. The result must come from comparing before with after, and must not have been detached.
//
// Where a successor could be tried out, [diff.Change.Guessed] says afterwards whether it rendered as the old key did.
func Judge(ctx context.Context, r *diff.Result, before, after *model.API, releases []*gitops.Release, opts Options) ([]diff.Change, error) {
	j := &judge{result: r, before: before, after: after, opts: opts}
	for _, release := range releases {
		j.trials = append(j.trials, j.newTrial(release))
	}
	j.checkSchemas()
	if err := j.render(ctx); err != nil {
		return nil, err
	}
	for _, t := range j.trials {
		if t.gap != "" {
			r.Unexamined = append(r.Unexamined, model.Unexamined{What: "the rendered upgrade of " + after.Name, File: t.At.File, Line: t.At.Line, Why: t.gap})
		}
	}
	r.SetChanges(j.judgeChanges())
	return j.observed(), nil
}

type judge struct {
	result        *diff.Result
	before, after *model.API
	opts          Options
	trials        []*trial
	// slots bounds the runs of helm at one time.
	slots chan struct{}
}

// trial is the upgrade of one release.
type trial struct {
	*gitops.Release
	// oldValues are those with which the old chart is installed.
	oldValues *tree.Value
	secrets   secrets
	// touches are the values that the changes bear on.
	touches []*touch
	// refusals are what the new schema refuses. validated says that the list is whole.
	refusals  []refusal
	validated bool
	// rendered says that both charts rendered.
	rendered bool
	// gap says why the upgrade was not rendered, or not all of it.
	gap string
	// found are the changes that only this release's values brought out.
	found []diff.Change
}

func (j *judge) newTrial(release *gitops.Release) *trial {
	t := &trial{Release: release, oldValues: release.Values}
	if release.Before != nil {
		t.oldValues = release.Before.Values
	}
	t.secrets = secretsIn([]*model.Chart{j.before.Chart, j.after.Chart}, t.Values, t.oldValues)
	for i := range j.result.Changes {
		if c := &j.result.Changes[i]; isAboutKeys(c) && t.At.File != "" {
			for k := range c.Findings {
				t.touches = append(t.touches, j.touchesOf(t, c, &c.Findings[k])...)
			}
		}
	}
	return t
}

func (j *judge) render(ctx context.Context) error {
	switch {
	case !j.opts.Render || len(j.trials) == 0:
		return nil
	case !render.Installed() && j.opts.Insist:
		return errors.New("--render always needs helm, which is not on the PATH")
	case !render.Installed():
		j.trials[0].gap = "There is no `helm` on the PATH, so the values were only held against what the templates name."
		return nil
	}
	before, err := render.Unpack(j.before.Chart)
	if err != nil {
		return err
	}
	defer before.Remove()
	after, err := render.Unpack(j.after.Chart)
	if err != nil {
		return err
	}
	defer after.Remove()
	j.slots = make(chan struct{}, runtime.GOMAXPROCS(0))
	var group errgroup.Group
	group.SetLimit(cap(j.slots))
	for _, t := range j.trials {
		group.Go(func() error {
			j.newRehearsal(ctx, t, before, after).run()
			return ctx.Err()
		})
	}
	return group.Wait()
}

// find records a change that this release shows, with the line to blame.
func (t *trial) find(c diff.Change, at model.Location, impact diff.Impact, advice string) {
	if at.File != "" {
		c.Impact, c.Uses = impact, []diff.Use{{File: at.File, Line: at.Line, Impact: impact, Advice: advice}}
	}
	t.found = append(t.found, c)
}

// observed returns what the releases showed, with one change for what several did.
func (j *judge) observed() (all []diff.Change) {
	for _, t := range j.trials {
		for _, c := range t.found {
			if i := slices.IndexFunc(all, func(known diff.Change) bool { return known.ID == c.ID }); i >= 0 {
				addUses(&all[i], c.Uses...)
			} else {
				all = append(all, c)
			}
		}
	}
	return all
}

func addUses(c *diff.Change, uses ...diff.Use) {
	for _, u := range uses {
		if u.File != "" && !slices.ContainsFunc(c.Uses, func(known diff.Use) bool { return known.File == u.File && known.Line == u.Line }) {
			c.Uses = append(c.Uses, u)
		}
		if c.Impact != diff.Used {
			c.Impact = u.Impact
		}
	}
}
