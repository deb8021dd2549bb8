package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
)

// choose keeps all of the round's proposals that hold together, and returns the code with them, or nil if none does.
func (r *round) choose(ctx context.Context) (best *edited) {
	for rest := r.proposals; len(rest) > 0; {
		var fitting []*proposal
		fitting, rest = r.fit(rest)
		all := len(r.kept) + len(fitting)
		if best = cmp.Or(r.keep(ctx, fitting), best); len(r.kept) == all {
			break // Otherwise what was in the way of the rest may be gone.
		}
	}
	return best
}

// fit sets apart the proposals that cannot be written beside the others, as when two edit one place. It looks at one
// file at a time, and so spares the trials that would find the same: each of those judges all of the code.
func (r *round) fit(proposals []*proposal) (fitting, rest []*proposal) {
	kept, proposed := partsByFile(r.kept), partsByFile(proposals)
	unfit := map[*proposal]bool{}
	for _, name := range slices.Sorted(maps.Keys(proposed)) {
		made := kept[name]
		var add func(parts []part)
		add = func(parts []part) {
			if parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return unfit[p.of] }); len(parts) == 0 {
				return
			}
			together := slices.Concat(made, parts)
			_, obstacle := r.editedText(r.files[name], together)
			// The parts of one proposal stand side by side, and stay together.
			middle := slices.IndexFunc(parts, func(p part) bool { return p.of == parts[len(parts)/2].of })
			if middle == 0 {
				middle = slices.IndexFunc(parts, func(p part) bool { return p.of != parts[0].of })
			}
			switch {
			case obstacle == nil:
				made = together
			case middle < 0:
				unfit[parts[0].of] = true
				decline(obstacle, parts[0].of.mends...)
			default:
				add(parts[:middle])
				add(parts[middle:])
			}
		}
		add(proposed[name])
	}
	return partition(proposals, func(p *proposal) bool { return unfit[p] })
}

// partition returns the proposals that fail a test, and those that pass it.
func partition(proposals []*proposal, test func(*proposal) bool) (no, yes []*proposal) {
	for _, p := range proposals {
		if test(p) {
			yes = append(yes, p)
		} else {
			no = append(no, p)
		}
	}
	return no, yes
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
	return r.keepSome(ctx, proposals, obstacle)
}

// keepSome is [round.keep] for proposals that are known to meet an obstacle if they are all made.
func (r *round) keepSome(ctx context.Context, proposals []*proposal, obstacle error) *edited {
	if len(proposals) == 1 || errors.Is(obstacle, errTooMany) {
		for _, p := range proposals {
			decline(obstacle, p.mends...)
		}
		return nil
	}
	first, second := divide(proposals, obstacle)
	all := len(r.kept) + len(first)
	e := r.keep(ctx, first)
	if len(r.kept) == all {
		return cmp.Or(r.keepSome(ctx, second, obstacle), e) // With the rest it would be the same trial again.
	}
	return cmp.Or(r.keep(ctx, second), e)
}

// divide sets apart the proposals for the line on which a check failed, or those that edit its file, or else halves them.
func divide(proposals []*proposal, obstacle error) (first, second []*proposal) {
	if failed, ok := errors.AsType[failedCheck](obstacle); ok {
		isForLine := func(p *proposal) bool {
			return slices.ContainsFunc(p.mends, func(f *finding) bool { return f.use.File == failed.at.File && f.use.Line == failed.at.Line })
		}
		editsFile := func(p *proposal) bool {
			return slices.ContainsFunc(p.parts, func(p part) bool { return p.file.name == failed.at.File })
		}
		for _, isSuspect := range [...]func(*proposal) bool{isForLine, editsFile} {
			if first, second = partition(proposals, isSuspect); len(first) > 0 && len(second) > 0 {
				return first, second
			}
		}
	}
	return proposals[:len(proposals)/2], proposals[len(proposals)/2:]
}

// failedCheck is the obstacle of a finding that some proposals left or brought.
type failedCheck struct {
	at  *diff.Use
	why string
}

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
		for _, link := range r.namesOf(name) {
			contents[link] = f.Data
		}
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
	// Where a doubt shows depends on how far each value was followed, so any edit may shift one that it has no part in.
	doubted := map[changeKey]bool{}
	for _, f := range r.findings {
		doubted[f.changeKey()] = doubted[f.changeKey()] || f.use.Impact == diff.Maybe
	}
	for _, p := range proposals {
		for _, f := range p.mends {
			delete(doubted, f.changeKey())
		}
	}
	for _, f := range after {
		switch c := f.cause(); {
		case f.use.Impact == diff.Maybe && doubted[f.changeKey()]:
		case c.rule == diff.Deprecated && slices.ContainsFunc(proposals, func(p *proposal) bool { return p.deprecatedBefore[f.New.Field] }):
		case now[c] > r.baseline[c]:
			return failedCheck{f.use, fmt.Sprintf("would meet another change, to %s (%s)", english.Code(f.Subject), position(f.line()))}
		case now[c] > allowed[c]:
			return failedCheck{f.use, fmt.Sprintf("did not clear the finding (%s)", position(f.line()))}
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
