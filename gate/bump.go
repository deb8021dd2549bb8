package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/bump"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

// Bump checks every API dependency that moved in a git repository, from the merge base of base and head to head. An
// empty head is the work tree. A package that cannot be fetched or read makes the outcome [Incomplete], and the others
// are still compared.
func Bump(ctx context.Context, base, head string, opts Options) (*Outcome, error) {
	p, err := start(ctx, opts)
	if err != nil {
		return nil, err
	}
	p.remedy = p.surveyFixes
	return p.bump(ctx, base, head)
}

func (p *pipeline) bump(ctx context.Context, base, head string) (*Outcome, error) {
	moves, err := bump.Find(ctx, p.loading.Repository, base, head, p.policy)
	if err != nil {
		return nil, err
	}
	p.includes.ByPackage = true
	doc := &report.Document{Bump: &report.Bump{}}
	// One pair at a time bounds the memory by that of the largest.
	for _, move := range moves {
		result, err := p.compareMove(ctx, move)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if move.Err == nil {
			// Code that cannot be read is no fault of this package.
			if _, err := p.code(); err != nil {
				return nil, err
			}
		}
		if !isRepeat(doc, result) {
			record(doc, move, result, err)
		}
	}
	if len(doc.Bump.Failed) > 0 {
		doc.Notes = append(doc.Notes, "To go without a check, list the package under `bump.skip`, or its file under "+
			"`bump.skip-files`, in `"+PolicyFile+"`.")
	}
	return p.finish(ctx, doc)
}

// isRepeat reports whether the document has this very comparison already. The modules of a split Go SDK move together,
// and where go cannot fetch them, one schema stands in for them all.
func isRepeat(doc *report.Document, result *diff.Result) bool {
	return result != nil && slices.ContainsFunc(doc.Comparisons, func(other *diff.Result) bool {
		sameID := func(a, b diff.Change) bool { return a.ID == b.ID }
		return other.Origin.File == result.Origin.File && other.New.Name == result.New.Name && other.New.Kinds == result.New.Kinds &&
			other.Old.Version == result.Old.Version && other.New.Version == result.New.Version &&
			slices.EqualFunc(other.Changes, result.Changes, sameID)
	})
}

// record puts what became of a move into its list of the document.
func record(doc *report.Document, move bump.Move, result *diff.Result, err error) {
	if err == nil {
		doc.Comparisons = append(doc.Comparisons, result)
		return
	}
	_, isNamed := errors.AsType[bump.NotExamined](err)
	if _, hasNoAPI := errors.AsType[bump.NothingToCompare](err); move.Speculative && hasNoAPI {
		return
	} else if move.Speculative && !isNamed {
		err = bump.NotExamined("It could not be read, to see whether it is a Pulumi SDK: " + english.CodeUpTo(err.Error(), 400) +
			". If it is none, list it under `bump.skip`.")
	}
	entry := report.Package{Name: move.Name, Old: move.Old, New: move.New, Origin: move.Origin, Reason: err.Error()}
	if _, ok := errors.AsType[bump.NotExamined](err); ok {
		unexamined := model.Unexamined{What: move.Name, File: move.Origin.File, Line: move.Origin.Line, Why: err.Error()}
		doc.Bump.Unexamined = append(doc.Bump.Unexamined, unexamined)
	} else if _, ok := errors.AsType[bump.NothingToCompare](err); ok {
		doc.Bump.NotChecked = append(doc.Bump.NotChecked, entry)
	} else {
		doc.Bump.Failed = append(doc.Bump.Failed, entry)
	}
}

func (p *pipeline) compareMove(ctx context.Context, move bump.Move) (*diff.Result, error) {
	if move.Err != nil {
		return nil, move.Err
	}
	apis, err := p.loadMove(ctx, move)
	// A tool that works with Pulumi may hold an API of another sort, such as the schema of its own settings.
	isSDK := func(api *model.API) bool { return api != nil && api.Family == "pulumi" }
	isOther := move.Speculative && (err == nil || errors.Is(err, loader.ErrNoAPI)) && !slices.ContainsFunc(apis[:], isSDK)
	if _, ok := errors.AsType[noAPIError](err); ok || isOther {
		return nil, bump.ErrNoModel
	} else if errors.Is(err, loader.ErrNoAPI) {
		return nil, fmt.Errorf("only one of the two releases has an API model (%w)", err)
	} else if err != nil {
		return nil, err
	}
	// Reports and accept entries know a package by the name in its lockfile.
	before, after := *apis[0], *apis[1]
	before.Name, after.Name = move.Name, move.Name
	code, err := p.code()
	switch {
	case err != nil:
		return nil, err
	case move.UnreadLanguage != "":
		// That the code which can be read has no use for a change says nothing of the code that depends on this package.
		code = nil
	case code != nil && move.Releases != nil:
		code = code.WithMoved(move.Releases)
	}
	result, err := p.compareFor(ctx, &before, &after, code)
	if err != nil {
		return nil, err
	}
	if move.UnreadLanguage != "" && len(p.policy.Uses) > 0 {
		result.Notes = append(result.Notes, move.UnreadLanguage+" code is not read, so no change was held against your code.")
	}
	result.Origin = move.Origin
	return result, nil
}

// loadMove loads the two releases of a move from the first place that has both.
func (p *pipeline) loadMove(ctx context.Context, move bump.Move) ([2]*model.API, error) {
	apis, first := p.loadPair(ctx, Release{move.OldLocator, move.Old}, Release{move.NewLocator, move.New})
	if _, hasNoAPI := errors.AsType[noAPIError](first); first == nil || hasNoAPI || len(move.Otherwise) == 0 {
		return apis, first
	}
	var last error
	for _, locators := range move.Otherwise {
		apis, last = p.loadPair(ctx, Release{locators[0], move.Old}, Release{locators[1], move.New})
		if _, hasNoAPI := errors.AsType[noAPIError](last); last == nil || hasNoAPI || ctx.Err() != nil {
			return apis, last
		}
	}
	return apis, fmt.Errorf("no published format has both releases: %s; %s", first.Error(), last.Error())
}
