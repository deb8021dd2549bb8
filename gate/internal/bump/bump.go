// Package bump finds the API dependencies whose versions moved between two states of a repository.
package bump

import (
	"cmp"
	"context"
	"errors"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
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
	// Otherwise lists more pairs of locators for the same two releases, to try in turn if those cannot be loaded.
	Otherwise [][2]string
	// UnreadLanguage names the language of the code that depends on the package, if --uses cannot read it.
	UnreadLanguage string
	// Releases are those of a chart that made this move, if the repository declares them.
	Releases []*gitops.Release
	// Speculative says that the package only may be a provider's SDK. It is left out of the report if it is none.
	Speculative bool
	// Err says why the two cannot be compared. Unless it is a [NothingToCompare] or a [NotExamined], it fails the run.
	Err error

	// skipped says that the policy leaves the package out under the name in its file, which for a Go module is not Name.
	skipped bool
	// isChart tells a chart from a provider of the same name.
	isChart bool
}

// NothingToCompare is the reason why a move has no two APIs to compare.
type NothingToCompare string

func (n NothingToCompare) Error() string { return string(n) }

// ErrNoModel is for a package that holds no API in either release.
const ErrNoModel = NothingToCompare("it has no API model")

const (
	errAdded   = NothingToCompare("it was added")
	errRemoved = NothingToCompare("it was removed")
)

// NotExamined is the reason why a move may hide changes that nobody looked at. It has the form of
// [model.Unexamined.Why].
type NotExamined string

func (n NotExamined) Error() string { return string(n) }

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// Find returns, in order of name, what moved in the repository around a folder between the merge base of
// base and head, and head. An empty head is the work tree.
func Find(ctx context.Context, folder, base, head string, p *policy.Policy) ([]Move, error) {
	repo, err := gitrepo.Open(ctx, folder)
	if err != nil {
		return nil, err
	}
	if repo.Bare && head == "" {
		return nil, errors.New("a bare repository has no work tree: name the revision to check with --head")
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
	return between(ctx, before, after, changed, p)
}
