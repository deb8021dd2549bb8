package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/kubeversion"
)

// judgeChanges returns the result's changes, with the impact that the trials give them.
func (j *judge) judgeChanges() (judged []diff.Change) {
	touches := map[*diff.Change][]*touch{}
	for _, t := range j.trials {
		for _, touch := range t.touches {
			touches[touch.change] = append(touches[touch.change], touch)
		}
	}
	all := func(holds func(*trial) bool) bool {
		return len(j.trials) > 0 && !slices.ContainsFunc(j.trials, func(t *trial) bool { return !holds(t) })
	}
	for i := range j.result.Changes {
		switch c := &j.result.Changes[i]; {
		case c.Rule == diff.ObjectDeleted && all(func(t *trial) bool { return t.rendered }):
			// What the releases render says whether they have the CRD, and whether they keep it.
			continue
		case c.Rule == diff.ObjectDeleted && c.Impact == diff.Unused:
			for _, t := range j.trials {
				addUses(c, diff.Use{File: t.At.File, Line: t.At.Line, Impact: diff.Maybe, Advice: "Installs the chart. Check whether this release has the CRD."})
			}
		case j.result.Usage == nil || !isAboutValues(c):
		case c.Keyword == diff.KeywordKubeVersion:
			j.judgeKubeVersion(c)
		case isAboutKeys(c):
			judged = append(judged, split(c, touches[c])...)
			continue
		case c.Level >= diff.Warning && all(func(t *trial) bool { return t.validated && (len(t.refusals) == 0 || c.Impact != diff.Used) }):
			// The validator has the last word on what a schema refuses.
			c.Impact, c.Uses = diff.Unused, nil
		}
		judged = append(judged, j.result.Changes[i])
	}
	return judged
}

func (j *judge) judgeKubeVersion(c *diff.Change) {
	c.Impact, c.Uses = diff.Unused, nil
	impact, advice := diff.Maybe, "Installs the chart. Check the cluster's version, or give it with `--kube-version`."
	if cluster := j.opts.KubeVersion; c.Level < diff.Warning || cluster != "" && kubeversion.Accepts(c.New, cluster) {
		return
	} else if cluster != "" {
		impact, advice = diff.Used, "Installs the chart. Upgrade the cluster first."
	}
	for _, t := range j.trials {
		addUses(c, diff.Use{File: t.At.File, Line: t.At.Line, Impact: impact, Advice: advice})
	}
	if len(j.trials) == 0 && impact == diff.Used {
		// It holds whatever the values are.
		c.Impact = ""
	}
}

// split returns the members of a change that the touches bear on, and the rest.
func split(c *diff.Change, touches []*touch) (parts []diff.Change) {
	touches = slices.DeleteFunc(touches, func(t *touch) bool { return t.outcome == kept })
	harmful := slices.DeleteFunc(slices.Clone(touches), func(t *touch) bool { return t.outcome == idle })
	if len(harmful) > 0 {
		touches = harmful
	}
	touched, rest := c.Split(func(f *diff.Finding) bool {
		return slices.ContainsFunc(touches, func(t *touch) bool { return t.finding == f })
	})
	if rest != nil {
		rest.Impact, rest.Uses = diff.Unused, nil
		parts = append(parts, *rest)
	}
	if touched == nil {
		return parts
	}
	touched.Impact, touched.Uses = diff.Maybe, nil
	touched.Guessed = slices.ContainsFunc(touches, func(t *touch) bool { return t.guessed })
	if t := touches[0]; t.successor != nil && len(touched.Findings) == 1 && slices.Equal(t.path.place().Steps, t.finding.Place.Steps) {
		f := &touched.Findings[0]
		touched.Successor, f.Successor, f.SuccessorPlace = t.successor.String(), t.successor.String(), t.successor.place()
	}
	for _, t := range touches {
		u := diff.Use{File: t.At.File, Line: t.At.Line, Impact: diff.Used, Advice: t.advice()}
		if t.Conditional || t.Unknown && c.Rule == diff.FieldRetyped {
			u.Impact = diff.Maybe
		}
		if t.finding.Subject != touched.Subject {
			u.Subject = t.finding.Subject
		}
		addUses(touched, u)
	}
	if len(harmful) == 0 {
		touched.SetLevel(min(touched.Level, diff.Warning))
	}
	return append(parts, *touched)
}

// mostNamed bounds the members of a map that one piece of advice names.
const mostNamed = 3

// advice says what a release does at a touch, and what to do about it. It never quotes the value.
func (t *touch) advice() string {
	c, keys, successors := t.change, t.path.code(), t.successor.code()
	if c.Rule == diff.FieldRemoved && len(t.parts) > 0 && len(t.parts) <= mostNamed {
		var own, moved []string
		for _, part := range t.parts {
			own, moved = append(own, part.path.code()), append(moved, slices.Concat(t.successor, part.path[len(t.path):]).code())
		}
		keys, successors = strings.Join(own, ", "), strings.Join(moved, ", ")
	}
	does := "Sets " + keys + ". "
	switch {
	case c.Rule == diff.DefaultChanged:
		return "Leaves out " + english.Code(t.finding.Subject) + ". Set it to " + english.LiteralUpTo(cmp.Or(c.Old, "null"), 80) + " to keep things as they are."
	case t.outcome == idle:
		return does + "It had no effect on what the old chart rendered either."
	case t.successor != nil && t.guessed:
		return does + "Perhaps use " + successors + "."
	case t.successor != nil:
		return does + "Use " + successors + " instead."
	case c.Rule == diff.FieldRetyped:
		return does + "Write it in the new form."
	case c.Rule == diff.FieldRemoved && t.finding.Level == diff.Breaking:
		return does + "The chart's upgrade notes may say what takes its place."
	case c.Rule == diff.FieldRemoved && t.finding.Level == diff.Warning:
		return does + "Check that it still has its effect."
	case c.Rule == diff.Deprecated:
		return does + "Plan to do without it."
	}
	return does[:len(does)-1]
}
