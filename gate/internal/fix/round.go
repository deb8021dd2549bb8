package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// round proposes edits for the findings of one result, and tries them.
type round struct {
	Job
	findings []*finding
	files    map[string]*file
	// pending holds the files as the trial that this round goes on from has edited them. See [round.uncover].
	pending map[string]*edit.File
	// exports holds the names that some file takes from a module which is not the package.
	exports map[string]bool
	// referred remembers [round.referencesTo].
	referred map[*model.Kind]map[string][]manifest
	// servingOthers remembers [usage.Code.LinesServingOthers].
	servingOthers map[model.Location]bool
	// loose remembers [round.looseTargets].
	loose map[*model.Kind][]looseTarget
	// declared remembers [round.declaredInGo], and typeStrings [round.stringsOfTypes].
	declared    map[string]map[string]bool
	typeStrings []typeString
	// objects remembers [round.objectsWith].
	objects   map[keyAt][]*use.Value
	proposals []*proposal

	// baseline counts the findings without any proposal.
	baseline map[cause]int
	// kept are the proposals that hold together, and trials counts the attempts to find them.
	kept               []*proposal
	trials, mostTrials int
}

func newRound(j Job, result *diff.Result, mostTrials int) *round {
	return &round{
		Job: j, mostTrials: mostTrials, findings: findingsOf(result),
		files: map[string]*file{}, exports: map[string]bool{}, referred: map[*model.Kind]map[string][]manifest{},
		loose: map[*model.Kind][]looseTarget{}, declared: map[string]map[string]bool{},
	}
}

// edited is the user's code with some proposals.
type edited struct {
	files  map[string]*edit.File
	code   *usage.Code
	result *diff.Result
}

// run returns the code with the proposals that hold, or nil if none does.
func (r *round) run(ctx context.Context) (*edited, error) {
	if err := r.propose(); err != nil {
		return nil, err
	}
	r.baseline = countCauses(r.findings)
	if r.Approximate && len(r.proposals) > 0 {
		unedited, err := r.Judge(r.Code)
		if err != nil {
			return nil, err
		}
		r.baseline = countCauses(findingsOf(unedited))
	}
	best := r.keep(ctx, r.proposals)
	return best, ctx.Err()
}

// propose sends each finding to the kind of edit that suits it.
func (r *round) propose() error {
	var kinds []*model.Kind
	byKind := map[*model.Kind][]*finding{}
	var names []*finding
	for _, f := range r.findings {
		switch rule := f.change.Rule; {
		case f.use.Impact != diff.Used:
			f.obstacle = errUnsure
		case f.Side == 0 && f.Old.Kind != nil && f.Old.Field == nil && (rule == diff.KindRemoved || rule == diff.Deprecated):
			if byKind[f.Old.Kind] == nil {
				kinds = append(kinds, f.Old.Kind)
			}
			byKind[f.Old.Kind] = append(byKind[f.Old.Kind], f)
		case rule == diff.TypeRenamed || rule == diff.EnumValueRemoved:
			names = append(names, f)
		case f.Side == model.Input && f.Old.Field != nil:
			f.obstacle = r.proposeForField(f)
		}
	}
	for _, k := range kinds {
		if err := r.proposeForKind(k, byKind[k]); err != nil {
			return err
		}
	}
	r.proposeForTypes(names)
	return nil
}

var errTooMany = errors.New("too many other edits failed their check; run `fix` again once those are done")

// keep adds to the kept proposals all of some others that hold, and returns the code with them, or nil if none does.
// It tries them all at once, and divides them to find those that fail.
func (r *round) keep(ctx context.Context, proposals []*proposal) *edited {
	if len(proposals) == 0 || ctx.Err() != nil {
		return nil
	}
	together := slices.Concat(r.kept, proposals)
	e, obstacle := r.try(ctx, together)
	if obstacle == nil {
		r.kept = together
		return e
	}
	if len(proposals) == 1 || errors.Is(obstacle, errTooMany) {
		for _, p := range proposals {
			decline(obstacle, p.mends...)
		}
		return nil
	}
	first, second := divide(proposals, obstacle)
	e = r.keep(ctx, first)
	return cmp.Or(r.keep(ctx, second), e)
}

// divide sets apart the proposals that edit the file in which a check failed, or else halves them.
func divide(proposals []*proposal, obstacle error) (first, second []*proposal) {
	if failed, ok := errors.AsType[failedCheck](obstacle); ok {
		for _, p := range proposals {
			if slices.ContainsFunc(p.parts, func(p part) bool { return p.file.name == failed.file }) {
				second = append(second, p)
			} else {
				first = append(first, p)
			}
		}
	}
	if len(first) == 0 || len(second) == 0 {
		return proposals[:len(proposals)/2], proposals[len(proposals)/2:]
	}
	return first, second
}

// failedCheck is the obstacle of a finding that some proposals left or brought.
type failedCheck struct{ file, why string }

func (f failedCheck) Error() string { return "the edit was tried, and " + f.why }

// try makes some proposals in memory, and judges the code again. Its error is the obstacle.
func (r *round) try(ctx context.Context, proposals []*proposal) (_ *edited, obstacle error) {
	e := &edited{}
	if e.files, obstacle = r.apply(proposals); obstacle != nil {
		return nil, obstacle
	}
	if r.trials++; r.trials > r.mostTrials {
		return nil, errTooMany
	}
	contents := map[string][]byte{}
	for name, f := range e.files {
		contents[name] = f.Data
	}
	var err error
	if e.code, err = r.Code.Edited(ctx, contents); err == nil {
		e.code = e.code.For(r.Before, r.After)
		e.result, err = r.Judge(e.code)
	}
	if err != nil {
		return nil, fmt.Errorf("the edit was tried, and the code could no longer be read (%s)", english.Code(err.Error()))
	}
	e = r.uncover(ctx, proposals, e)
	return e, r.check(proposals, findingsOf(e.result))
}

// check demands that the findings of some proposals are gone, and that no others have come.
func (r *round) check(proposals []*proposal, after []*finding) error {
	allowed, now := r.leftBy(proposals), countCauses(after)
	for _, f := range after {
		switch c := f.cause(); {
		case c.rule == diff.Deprecated && slices.ContainsFunc(proposals, func(p *proposal) bool { return p.deprecatedBefore[f.New.Field] }):
		case now[c] > r.baseline[c]:
			return failedCheck{c.file, fmt.Sprintf("would meet another change, to %s (%s)", english.Code(f.Subject), position(f.use))}
		case now[c] > allowed[c]:
			return failedCheck{c.file, fmt.Sprintf("did not clear the finding (%s)", position(f.use))}
		}
	}
	return nil
}

// leftBy counts the findings that some proposals are not meant to mend.
func (r *round) leftBy(proposals []*proposal) map[cause]int {
	left := maps.Clone(r.baseline)
	for _, p := range proposals {
		for _, f := range p.mends {
			left[f.cause()]--
		}
	}
	return left
}

func position(u *diff.Use) string { return english.Code(fmt.Sprintf("%s:%d", u.File, u.Line)) }

// explain adds to the advice for each finding why it was not edited. For a warning that no edit suits, the advice is
// reason enough.
func (r *round) explain() {
	for _, f := range r.findings {
		obstacle := cmp.Or(f.obstacle, errUnproven)
		if f.change.Level == diff.Breaking || !errors.Is(obstacle, errUnproven) && !errors.Is(obstacle, errUnsure) {
			f.use.Advice = strings.TrimSpace(f.use.Advice + " Not edited: " + obstacle.Error() + ".")
		}
	}
}
