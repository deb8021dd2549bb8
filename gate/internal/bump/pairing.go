package bump

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
)

// pair is what one mention became. The zero mention stands for none.
type pair struct{ before, after mention }

// named returns the mention that gives the pair its name and its place.
func (pr pair) named() mention { return cmp.Or(pr.after, pr.before) }

// pairing matches the mentions of each package before a change with those after it.
type pairing struct {
	*change
	pairs []pair
	// left and came hold the packages that a file lost or gained altogether. They pair across files, as when a lockfile
	// is renamed or a project changes its package manager.
	left, came []mention
}

// addFile pairs what one file said with what it says now.
func (p *pairing) addFile(before, after []mention) {
	left, came := p.match(before, after)
	p.left, p.came = append(p.left, left...), append(p.came, came...)
}

// finish pairs what is left over, and returns all pairs. A lockfile's line is the better origin, so those come first.
func (p *pairing) finish() []pair {
	left, came := p.match(p.left, p.came)
	for _, m := range came {
		// A new lock beside an old one is as good as a change to it.
		if beside := p.before.beside(m); beside != nil {
			p.pairs = append(p.pairs, arrivals(beside, m)...)
		} else if p.changed[m.path] {
			p.pairs = append(p.pairs, pair{after: m})
		}
	}
	for _, m := range left {
		if beside := p.after.beside(m); beside != nil && !p.after.holds(m.root.path) {
			p.pairs = append(p.pairs, pairVersions(append(slices.Clone(beside), m), beside)...)
		} else if above := p.lockedAbove(m); beside == nil && above != nil {
			p.pairs = append(p.pairs, pairVersions(append(slices.Clone(above), m), above)...)
		} else if beside == nil && p.changed[m.path] {
			p.pairs = append(p.pairs, pair{before: m})
		}
	}
	rank := func(pr pair) int {
		if pr.named().root.kind.IsManifest() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(p.pairs, func(a, b pair) int { return rank(a) - rank(b) })
	return p.pairs
}

// arrivals pairs a new mention with the nearest of those that were there. A range is no news beside a pin.
func arrivals(before []mention, m mention) []pair {
	if m.Form == lockfile.Ranged {
		return nil
	}
	return pairVersions(before, append(slices.Clone(before), m))
}

// beside returns the releases of a mention's package that the other files in its folder lock.
func (t *tree) beside(m mention) []mention {
	var found []mention
	for _, other := range t.dependencyFiles() {
		if other != m.root.path && path.Dir(other) == path.Dir(m.root.path) {
			found = append(found, t.locked(other)[m.key()]...)
		}
	}
	return found
}

// lockedAbove returns the release that a manifest gets now that the lock beside it is gone, as when its project joins a
// workspace.
func (p *pairing) lockedAbove(m mention) []mention {
	if p.after.holds(m.root.path) {
		return nil
	}
	for _, asked := range p.after.mentions(path.Join(path.Dir(m.root.path), lockfile.ManifestNames[m.Ecosystem])) {
		if asked.key() != m.key() {
			continue
		}
		if settled, _ := p.after.settle(asked); settled.Form == lockfile.Pinned {
			return []mention{settled}
		}
	}
	return nil
}

// match pairs the mentions of the packages that are on both sides, and returns the others.
func (p *pairing) match(before, after []mention) (left, came []mention) {
	byPackage := map[string]*[2][]mention{}
	for side, mentions := range [2][]mention{before, after} {
		for _, m := range mentions {
			key := m.key() + " " + m.Scope
			if byPackage[key] == nil {
				byPackage[key] = new([2][]mention)
			}
			byPackage[key][side] = append(byPackage[key][side], m)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byPackage)) {
		switch sides := byPackage[key]; {
		case (sides[0] == nil || sides[1] == nil) && slices.Concat(sides[:]...)[0].Scope != "":
			// A dependant came or went. The file's plain list says whether a release did.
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
	return slices.CompactFunc(rest, sameRelease)
}
