package gate

import (
	"context"
	"errors"
	"fmt"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/bump"
	"github.com/schemadiff/schemadiff/loader"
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
	moves, err := bump.Find(ctx, p.loading.Repository, base, head, p.policy)
	if err != nil {
		return nil, err
	}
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
		if err == nil {
			doc.Comparisons = append(doc.Comparisons, result)
			continue
		}
		entry := report.Package{Name: move.Name, Old: move.Old, New: move.New, Origin: move.Origin, Reason: err.Error()}
		if _, passes := errors.AsType[bump.NothingToCompare](err); passes {
			doc.Bump.NotChecked = append(doc.Bump.NotChecked, entry)
		} else {
			doc.Bump.Failed = append(doc.Bump.Failed, entry)
		}
	}
	if len(doc.Bump.Failed) > 0 {
		doc.Notes = append(doc.Notes, "To go without a check, list the package under `bump.skip`, or its file under "+
			"`bump.skip-files`, in `"+PolicyFile+"`.")
	}
	return p.finish(ctx, doc)
}

func (p *pipeline) compareMove(ctx context.Context, move bump.Move) (*diff.Result, error) {
	if move.Err != nil {
		return nil, move.Err
	}
	apis, err := p.loadPair(ctx, Release{move.OldLocator, move.Old}, Release{move.NewLocator, move.New})
	if _, ok := errors.AsType[noAPIError](err); ok {
		return nil, bump.NothingToCompare("it has no API model")
	} else if errors.Is(err, loader.ErrNoAPI) {
		return nil, fmt.Errorf("only one of the two releases has an API model (%w)", err)
	} else if err != nil {
		return nil, err
	}
	// Reports and accept entries know a package by the name in its lockfile.
	before, after := *apis[0], *apis[1]
	before.Name, after.Name = move.Name, move.Name
	result, err := p.compare(&before, &after)
	if err != nil {
		return nil, err
	}
	result.Origin = move.Origin
	return result, nil
}
