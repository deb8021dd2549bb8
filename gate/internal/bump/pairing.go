package bump

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/model"
)

// mention is a candidate as one file names it.
type mention struct {
	lockfile.Package
	path string
	kind *lockfile.Kind
}

// pair is what one mention became. The zero mention stands for none.
type pair struct{ before, after mention }

// pairing matches the mentions of each package before a change with those after it.
type pairing struct {
	before, after *tree
	policy        *policy.Policy

	pairs []pair
	// left and came hold the packages that a file lost or gained altogether. They pair across files, as when a lockfile
	// is renamed or a project changes its package manager.
	left, came []mention
}

func (p *pairing) addFile(path string, kind *lockfile.Kind) error {
	after, err := p.mentions(p.after, path, kind)
	if err != nil {
		return err
	}
	before, err := p.mentions(p.before, path, kind)
	if err != nil {
		return fmt.Errorf("at the merge base, %w", err)
	}
	left, came := p.match(before, after)
	p.left, p.came = append(p.left, left...), append(p.came, came...)
	return nil
}

func (p *pairing) mentions(t *tree, path string, kind *lockfile.Kind) ([]mention, error) {
	file := t.file(path, kind)
	var mentions []mention
	for _, pkg := range file.Packages {
		if isCandidate(pkg, p.policy) {
			mentions = append(mentions, mention{pkg, path, kind})
		}
	}
	return mentions, file.err
}

// match pairs the mentions of the packages that are on both sides, and returns the others.
func (p *pairing) match(before, after []mention) (left, came []mention) {
	byPackage := map[string]*[2][]mention{}
	for side, mentions := range [2][]mention{before, after} {
		for _, m := range mentions {
			key := string(m.Ecosystem) + ":" + m.Name
			if byPackage[key] == nil {
				byPackage[key] = new([2][]mention)
			}
			byPackage[key][side] = append(byPackage[key][side], m)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byPackage)) {
		switch sides := byPackage[key]; {
		case sides[0] == nil:
			came = append(came, sides[1]...)
		case sides[1] == nil:
			left = append(left, sides[0]...)
		default:
			p.pairs = append(p.pairs, pairVersions(sides[0], sides[1])...)
		}
	}
	return left, came
}

// pairVersions pairs two sets of releases of one package. Whoever had a release that is gone now has another, and
// whoever has a new one may have had any of the old: each such release pairs with the nearest on the other side.
func pairVersions(before, after []mention) []pair {
	slices.SortStableFunc(before, compareMentions)
	slices.SortStableFunc(after, compareMentions)
	gone, added := without(before, after), without(after, before)
	sources, targets := gone, added
	if len(gone) == 0 {
		sources = before
	}
	if len(added) == 0 {
		targets = after
	}
	var pairs []pair
	paired := map[int]bool{}
	for _, m := range added {
		i, _ := slices.BinarySearchFunc(sources, m, compareMentions)
		i = max(i-1, 0)
		paired[i], pairs = true, append(pairs, pair{sources[i], m})
	}
	for i, m := range gone {
		if !paired[i] {
			j, _ := slices.BinarySearchFunc(targets, m, compareMentions)
			pairs = append(pairs, pair{m, targets[min(j, len(targets)-1)]})
		}
	}
	return pairs
}

// without returns the releases in a that are not in b, each once. Both are sorted.
func without(a, b []mention) []mention {
	var rest []mention
	for _, m := range a {
		if _, found := slices.BinarySearchFunc(b, m, compareMentions); !found {
			rest = append(rest, m)
		}
	}
	return slices.CompactFunc(rest, func(a, b mention) bool { return compareMentions(a, b) == 0 })
}

// moves judges every pair, and gives each move once however many files show it.
func (p *pairing) moves() []Move {
	left, came := p.match(p.left, p.came)
	for _, m := range left {
		p.pairs = append(p.pairs, pair{before: m})
	}
	for _, m := range came {
		p.pairs = append(p.pairs, pair{after: m})
	}
	// A lockfile's line is the better origin, so it comes first.
	rank := func(pr pair) int {
		if cmp.Or(pr.after.kind, pr.before.kind).IsManifest() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(p.pairs, func(a, b pair) int { return rank(a) - rank(b) })

	var moves []Move
	seen, moved := map[string]bool{}, map[string]bool{}
	for _, pr := range p.pairs {
		move, ok := p.judge(pr)
		key := fmt.Sprintf("%q", []string{move.Name, move.Old, move.New, move.OldLocator, move.NewLocator, fmt.Sprint(move.Err)})
		if ok && !seen[key] {
			seen[key], moves = true, append(moves, move)
			moved[move.Name] = moved[move.Name] || !move.passesUnchecked()
		}
	}
	// That one file gained a package says nothing beside the move that another shows.
	return slices.DeleteFunc(moves, func(m Move) bool { return m.passesUnchecked() && moved[m.Name] })
}

func (m Move) passesUnchecked() bool {
	_, ok := errors.AsType[NothingToCompare](m.Err)
	return ok
}

// judge turns a pair into a move, or returns false if it comes to no change.
func (p *pairing) judge(pr pair) (Move, bool) {
	before, _ := p.before.settle(pr.before)
	after, staleLock := p.after.settle(pr.after)
	named := cmp.Or(pr.after, pr.before)
	move := Move{Name: nameOf(named.Package), Old: before.shown(), New: after.shown(), Origin: model.Location{File: named.path, Line: pr.after.Line}}
	switch {
	case pr.before.kind == nil:
		move.Err = NothingToCompare("it was added")
		return move, after.Form != lockfile.Elsewhere
	case pr.after.kind == nil:
		move.Err = NothingToCompare("it was removed")
		return move, before.Form != lockfile.Elsewhere
	case compareMentions(before, after) == 0:
		return move, false
	case before.Form == lockfile.Elsewhere || after.Form == lockfile.Elsewhere:
		move.Err = errors.New(`it comes from a commit, a path or an address, not from a registry: compare the two copies with "schemadiff check"`)
	case staleLock != "":
		move.Err = fmt.Errorf("its range changed, and %s holds no version within it: update the lock", staleLock)
	case after.Form == lockfile.Ranged:
		move.Err = errors.New("its range changed, and no lock gives its version: pin it or commit a lockfile")
	case before.Form == lockfile.Ranged:
		move.Err = errors.New(`it had a range, and no lock gave its version: compare the release that you run now with "schemadiff check"`)
	default:
		if move.OldLocator, move.Err = locatorOf(before.Package); move.Err == nil {
			move.NewLocator, move.Err = locatorOf(after.Package)
		}
	}
	return move, true
}

// shown returns the version or range. A source is never shown, as it may hold a credential.
func (m mention) shown() string {
	if m.Form == lockfile.Elsewhere {
		return ""
	}
	return m.Spec
}
