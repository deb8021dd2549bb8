// Package bump finds the API dependencies whose versions moved between two states of a repository.
package bump

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/internal/gitrepo"
	"github.com/schemadiff/schemadiff/model"
)

// Move is a dependency that went from one release to another.
type Move struct {
	// Name is the package's, or the file's if that could not be read.
	Name string
	// Old and New are versions, or the ranges that stand in for them. Either may be empty if Err is set.
	Old, New string
	// Origin is the line that names the new release.
	Origin model.Location
	// OldLocator and NewLocator fetch the two releases.
	OldLocator, NewLocator string
	// Err says why the two cannot be compared. Unless it is a [NothingToCompare], it fails the run.
	Err error
}

// NothingToCompare is the reason why a move passes unchecked.
type NothingToCompare string

func (n NothingToCompare) Error() string { return string(n) }

// Find returns, in order of name, what moved in the repository around a folder between the merge base of
// base and head, and head. An empty head is the work tree.
func Find(ctx context.Context, folder, base, head string, p *policy.Policy) ([]Move, error) {
	repo, err := gitrepo.Open(ctx, folder)
	if err != nil {
		return nil, err
	}
	from, err := repo.MergeBase(ctx, base, cmp.Or(head, "HEAD"))
	if err != nil {
		return nil, err
	}
	to := gitrepo.WorkTree
	if head != "" {
		if to, err = repo.Resolve(ctx, head); err != nil {
			return nil, err
		}
	}
	changed, err := repo.Changed(ctx, from, to)
	if err != nil {
		return nil, err
	}
	before, after := openTree(ctx, repo, from), openTree(ctx, repo, to)
	defer before.close()
	defer after.close()
	return between(before, after, changed, p)
}

func between(before, after *tree, changed []string, p *policy.Policy) ([]Move, error) {
	skipFiles := policy.NewGlobs(p.SkipFiles...)
	changed = slices.DeleteFunc(changed, func(path string) bool {
		return skipFiles.Match(path) || strings.Contains("/"+path, "/node_modules/")
	})
	included, err := includedRequirements(changed, before, after)
	if err != nil {
		return nil, err
	}
	var moves []Move
	pairs := pairing{before: before, after: after, policy: p}
	for _, path := range changed {
		kind := lockfile.KindOf(path)
		if included[path] {
			kind = lockfile.Requirements
		}
		if kind == nil {
			continue
		}
		if err := pairs.addFile(path, kind); err != nil {
			moves = append(moves, Move{Name: path, Origin: model.Location{File: path}, Err: err})
		}
	}
	moves = append(moves, pairs.moves()...)
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(a.Name, b.Name) })
	return moves, nil
}

// includedRequirements finds the files that are requirements files only because another one includes them. It searches
// the repository only if a changed file could be one.
func includedRequirements(changed []string, trees ...*tree) (map[string]bool, error) {
	if !slices.ContainsFunc(changed, func(path string) bool {
		return lockfile.KindOf(path) == nil && slices.Contains([]string{".txt", ".in", ".pip", ".lock"}, filepath.Ext(path))
	}) {
		return nil, nil
	}
	included := map[string]bool{}
	for _, t := range trees {
		paths, err := t.list()
		if err != nil {
			return nil, err
		}
		paths = slices.DeleteFunc(paths, func(path string) bool { return lockfile.KindOf(path) != lockfile.Requirements })
		for _, path := range t.withIncludes(paths) {
			included[path] = included[path] || lockfile.KindOf(path) == nil
		}
	}
	return included, nil
}
