package history

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// climb finds how far the user's code can go. Each release is held against the first as well as against its
// neighbour: a field that is optional, then required with a default, and then required can pass both steps, and breaks
// the code that never set it.
type climb struct {
	run Run
	// first is let go once there is an answer, or no code to find one for.
	first *model.API
	// passed counts the releases after the first that do not break the code.
	passed int
}

// try holds the next release against the code. The step is the one that leads to it.
func (c *climb) try(release *model.API, step *diff.Result) error {
	if c.first == nil || step.Usage == nil {
		c.first = nil
		return nil
	}
	causes, err := failing(step, c.run.Gate)
	if err == nil && len(causes) == 0 && c.passed > 0 {
		if causes, err = c.sinceFirst(release); len(causes) > 0 {
			err = showIn(step, causes)
		}
	}
	if len(causes) > 0 {
		c.first = nil
	} else {
		c.passed++
	}
	return err
}

func (c *climb) sinceFirst(release *model.API) ([]diff.Change, error) {
	whole, err := c.run.Compare(c.first, release)
	if err != nil {
		return nil, err
	}
	return failing(whole, c.run.Gate)
}

// failing returns the changes that fail a gate. The result's own verdict stays as it is.
func failing(r *diff.Result, gate diff.Gate) ([]diff.Change, error) {
	trial := *r
	if err := trial.Judge(gate); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c diff.Change) bool { return !slices.Contains(trial.Gate.Failing, c.ID) }), nil
}

// showIn adds what breaks the code to a step that would otherwise show no cause. Its version number answers for its own
// changes only.
func showIn(step *diff.Result, causes []diff.Change) error {
	versioning, verdict := step.Versioning, step.Gate
	others := slices.DeleteFunc(step.Changes, func(c diff.Change) bool {
		return slices.ContainsFunc(causes, func(cause diff.Change) bool { return cause.ID == c.ID })
	})
	step.SetChanges(append(others, causes...))
	step.Versioning, step.Gate = versioning, verdict
	step.Notes = append(step.Notes, english.Count(len(causes), "change")+" here "+english.Plural(len(causes), "takes", "take")+
		" several releases to come about, and "+english.Plural(len(causes), "is", "are")+" measured from the first, which your code is written for.")
	if verdict == nil || verdict.FailOn == diff.FailOnSemver {
		return nil
	}
	return step.Judge(verdict.Gate)
}

// upgrade names the releases. It returns nil if there is no code.
func (c *climb) upgrade(releases []string, steps []Step) *Upgrade {
	if steps[0].Usage == nil {
		return nil
	}
	u := &Upgrade{Newest: releases[c.passed]}
	if c.passed+1 < len(releases) {
		u.FirstBreaking = releases[c.passed+1]
	}
	return u
}
