// Package fix makes the edits to a user's files that two releases prove.
//
// It starts from a result that was held against the user's code. Each sure use of a change gets a proposal, or a reason
// why it needs a person. The proposals are then tried in memory: one stays only if the gate, run again on the edited
// files, no longer sees its findings and sees no new one.
package fix

import (
	"context"
	"errors"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/model"
)

// Job is one pair of releases, and the code that is to go from the first to the second.
type Job struct {
	Before, After *model.API
	Code          *usage.Code
	// Files holds the edits. Code must have been read with those that it has so far.
	Files *edit.Workspace
	// Judge compares the two releases and holds the changes against some code, as the gate does.
	Judge func(*usage.Code) (*diff.Result, error)
	// Approximate says that Judge sees less than went into the result, so that its verdicts compare only with its own.
	Approximate bool
}

// How often the code may be judged again. One trial is enough unless a proposal fails, and each that does costs a few. A
// survey is part of every run of the gate, and had better count too few than be slow.
const trialsInRound, trialsInSurvey = 100, 5

// Survey gives each use in a result the edits that mend it, if there are any. It changes no file, and returns the
// number of those uses.
func (j Job) Survey(ctx context.Context, result *diff.Result) (fixable int, err error) {
	r := newRound(j, result, trialsInSurvey)
	if err := r.propose(); err != nil {
		return 0, err
	}
	r.proposals = withinFewRoots(r.proposals)
	edited, err := r.run(ctx)
	if err != nil || edited == nil {
		return 0, err
	}
	fixes := r.describe(edited)
	for _, p := range r.kept {
		for _, f := range p.mends {
			f.use.Fix = fixes[p]
		}
		fixable += len(p.mends)
	}
	return fixable, nil
}

// rootsInSurvey bounds the sets of a chart's values in one file whose moves a survey tries. The file is parsed again for each.
const rootsInSurvey = 20

// withinFewRoots leaves out the proposals that are past [rootsInSurvey].
func withinFewRoots(proposals []*proposal) []*proposal {
	roots := map[*file][]int{}
	return slices.DeleteFunc(proposals, func(p *proposal) bool {
		for _, part := range p.parts {
			if part.move == nil || slices.Contains(roots[part.file], part.move.Root) {
				continue
			}
			if len(roots[part.file]) == rootsInSurvey {
				return true
			}
			roots[part.file] = append(roots[part.file], part.move.Root)
		}
		return false
	})
}

// Mended is what came of [Job.Mend].
type Mended struct {
	// Code is the edited code, and Result what the gate says of it. The advice for each use there ends with the reason why
	// it was not edited.
	Code   *usage.Code
	Result *diff.Result
	// Places counts the uses that are gone.
	Places int
}

// mostRounds bounds [Job.Mend]. One edit can make way for another, as when a kind is renamed and then a field of it.
const mostRounds = 8

// Mend puts into the job's files all the edits that hold.
func (j Job) Mend(ctx context.Context, result *diff.Result) (*Mended, error) {
	places := 0
	for range mostRounds {
		r := newRound(j, result, trialsInRound)
		r.proposeImports()
		if err := r.propose(); err != nil {
			return nil, err
		}
		edited, err := r.run(ctx)
		if err != nil {
			return nil, err
		}
		if edited == nil {
			r.explain()
			return &Mended{Code: j.Code, Result: result, Places: places}, nil
		}
		for name, f := range edited.files {
			j.Files.Set(name, f)
		}
		for _, p := range r.kept {
			places += len(p.mends)
		}
		j.Code, result = edited.code, edited.result
	}
	return nil, errors.New("the edits do not come to an end")
}
