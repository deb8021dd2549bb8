package upgrade

import (
	"errors"
	"slices"
	"sync"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/render"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// mostProbes bounds the values of one release that are tried one by one, at up to three renders each. Many releases of one
// chart share three times as many.
func (j *judge) mostProbes() int { return max(8, min(40, 120/len(j.trials))) }

// probe renders the charts without the values whose fate is in doubt, to see what each of them does.
func (r *rehearsal) probe() {
	doubts := r.settle(r.doubts())
	if len(doubts) > 2 {
		doubts = r.settleByMarks(doubts)
	}
	if len(doubts) > 4 {
		doubts = r.withEffect(doubts)
	}
	most := r.mostProbes()
	if len(doubts) > most {
		r.gap = "Too many values are read in a new way. From " + doubts[most].path.code() + " on, " +
			english.Count(len(doubts)-most, "value") + " went untried."
		doubts = doubts[:most]
	}
	touches := slices.DeleteFunc(slices.Clone(r.touches), func(t *touch) bool { return !t.breaks() || t.path.inList() })

	ignored := make([]bool, len(doubts))
	var wg sync.WaitGroup
	for i, d := range doubts {
		wg.Go(func() { ignored[i] = r.isIgnored(d) })
	}
	// The verdict on the rest stands as the templates give it.
	for _, t := range touches[:min(len(touches), most)] {
		wg.Go(func() { r.try(t) })
	}
	wg.Wait()

	for i, d := range doubts {
		if !ignored[i] {
			continue
		}
		if len(d.leaves) > 1 && len(d.leaves) == len(d.given.leaves()) {
			d.leaves = []given{d.given}
		}
		for _, leaf := range d.leaves {
			r.reportIgnored(leaf)
		}
	}
	for _, t := range touches {
		if t.outcome == lost && t.finding.Level < diff.Breaking && r.rendered {
			r.reportIgnored(t.given)
		}
	}
}

func (r *rehearsal) reportIgnored(g given) {
	change := diff.Observed(diff.ValueIgnored, g.path.place(), "", "It had an effect on what the chart renders, and no longer has it.")
	r.find(change, r.lineOf(g), r.impactOf(g), "Sets "+g.path.code()+". It may have moved, or need another value beside it now.")
}

// withEffect drops the doubts that make no difference to the old chart, as far as a few renders of whole batches show. Most
// that are left by now belong to parts that are switched off.
func (r *rehearsal) withEffect(doubts []doubt) []doubt {
	var paths []path
	for _, d := range doubts {
		paths = append(paths, pathsOf(d.leaves)...)
	}
	switch {
	case r.old.isSameWith(without(r.old.values, paths...)):
		return nil
	case len(doubts) <= 4 || len(doubts) > 4*r.mostProbes():
		return doubts
	}
	return slices.Concat(r.withEffect(doubts[:len(doubts)/2]), r.withEffect(doubts[len(doubts)/2:]))
}

// isIgnored reports whether some values make a difference to the old chart, and none to the new one.
func (r *rehearsal) isIgnored(d doubt) bool {
	paths := pathsOf(d.leaves)
	if !r.new.isSameWith(without(r.new.values, paths...)) {
		return false
	}
	// If other values would make a difference, these may merely have become the default.
	isRead := !r.new.isSameWith(altered(r.new.values, d.leaves, "47111", true))
	if isRead && slices.ContainsFunc(d.leaves, func(leaf given) bool { return !leaf.differsFrom(leaf.path.setting(r.after.Chart.Values)) }) {
		return false
	}
	effect, err := r.old.effectOf(paths...)
	if isRead {
		// The default may also stand in a template. Or else the chart passes over this one value, as "default 1" does 0.
		return err == nil && effect.IsUndone(r.old.output, r.new.output)
	}
	return err == nil && len(effect) > 0 || isRefusal(err)
}

// try finds out what becomes of a value that a change seems to break, and whether its successor does what it did.
func (r *rehearsal) try(t *touch) {
	if r.old.values.Get(t.path...) == nil || t.path.setting(r.before.Chart.Values).Use == model.Unread || r.old.output.IsEmpty() {
		return
	}
	was, err := r.old.effectOf(t.path)
	if err != nil && !isRefusal(err) {
		return
	}
	// If the old chart fails without the value, it had an effect, though we cannot tell which.
	needed := err != nil
	// A value that helm or the schema refuses breaks the release, whatever it did before.
	accepted := r.rendered && !t.path.setting(r.after.Chart.Values).Refused &&
		!slices.ContainsFunc(r.refusals, func(refused refusal) bool { return refused.path.overlaps(t.path) })
	if !needed && len(was) == 0 && t.change.Rule == diff.FieldRemoved {
		if accepted {
			t.outcome = idle
		}
		return
	}

	rest := without(r.new.values, t.path)
	bare := r.new.output
	if r.new.values.Get(t.path...) != nil {
		if bare, err = r.new.render(rest); err != nil {
			return
		}
	}
	switch is := r.new.effectBetween(r.new.output, bare); {
	case !accepted:
	case len(is) == 0 && len(was) == 0 && !needed:
		t.outcome = idle
	case len(is) == 0:
		t.outcome = lost
	case is.Keeps(was), t.change.Rule == diff.FieldRemoved && t.finding.Level < diff.Breaking:
		// Any difference answers a doubt. To outweigh the templates it has to be the old one, and not a stray digest.
		t.outcome = kept
	}
	if t.successor != nil && !t.successor.inList() && t.outcome != kept && !needed {
		// The bump may have changed the value too, and only the old one can have the old effect.
		moved, err := r.new.render(rest.WithAt(t.successor, tree.Merge(rest.Get(t.successor...), r.old.values.Get(t.path...))))
		t.guessed = err != nil || !r.new.effectBetween(moved, bare).Keeps(was)
	}
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[*render.Refusal](err)
	return ok
}

// effectOf returns what some of a side's values do to its output.
func (s *side) effectOf(paths ...path) (render.Effect, error) {
	bare, err := s.render(without(s.values, paths...))
	if err != nil {
		return nil, err
	}
	return s.effectBetween(s.output, bare), nil
}

func (s *side) effectBetween(with, bare *render.Output) render.Effect {
	if effect := render.EffectOf(with, bare, nil); len(effect) == 0 {
		return effect
	}
	return render.EffectOf(with, bare, s.noise())
}

// isSameWith reports whether other values give the side's own output.
func (s *side) isSameWith(values *tree.Value) bool {
	other, err := s.render(values)
	return err == nil && len(s.effectBetween(s.output, other)) == 0
}
