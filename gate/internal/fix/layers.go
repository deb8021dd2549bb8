package fix

import (
	"context"
	"maps"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/model"
)

// uncover goes on with the edits that a trial has brought to light. A release may get one value from several layers, as
// from a base and an overlay, and the gate names one of them. Once that has moved, it names the next. Either all layers
// move, or the check of the trial fails.
func (r *round) uncover(ctx context.Context, proposals []*proposal, e *edited) *edited {
	if r.After.Chart == nil {
		return e
	}
	job := r.Job
	job.Code = e.code
	next := newRound(job, e.result, r.mostTrials)
	next.trials, next.baseline, next.pending = r.trials, countCauses(next.findings), merged(r.pending, e.files)

	allowed, meant := r.leftBy(proposals), map[changeKey]*finding{}
	for _, p := range proposals {
		for _, f := range p.mends {
			meant[f.changeKey()] = f
		}
	}
	for _, f := range next.findings {
		// A value that moves below itself would be found there again and again.
		isValue := f.use.Impact == diff.Used && f.Side == model.Input && f.Old.Field != nil && !movesInward(f)
		if first := meant[f.changeKey()]; isValue && first != nil && next.baseline[f.cause()] > allowed[f.cause()] {
			if f.Successor == first.Successor {
				// The successor was proven with all layers. What is left of them need not render as they did.
				f.change = first.change
			}
			f.obstacle = next.proposeForField(f)
		}
	}
	further := next.choose(ctx)
	if r.trials = next.trials; further == nil {
		return e
	}
	further.files = merged(e.files, further.files)
	if further.layers == nil {
		further.layers = map[changeKey][]string{}
	}
	for _, p := range next.kept {
		key := p.mends[0].changeKey()
		further.layers[key] = append(further.layers[key], p.parts[0].file.name)
	}
	return further
}

func movesInward(f *finding) bool {
	return layout.IsPrefix(f.Place.Steps, f.SuccessorPlace.Steps)
}

func merged(earlier, later map[string]*edit.File) map[string]*edit.File {
	files := map[string]*edit.File{}
	maps.Copy(files, earlier)
	maps.Copy(files, later)
	return files
}
