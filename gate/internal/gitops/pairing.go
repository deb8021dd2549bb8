package gitops

import (
	"path"
	"slices"
	"strings"
)

// identities are the ways to know a release again, from the strictest to the loosest. Files are renamed and releases
// move between namespaces in the same commit that moves their charts.
var identities = []func(*Release) [5]string{
	func(r *Release) [5]string {
		return [5]string{r.Chart.Name, r.Name, r.Namespace, r.At.File, r.context.String()}
	},
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.Namespace, r.context.String()} },
	func(r *Release) [5]string {
		return [5]string{r.Chart.Name, r.Name, r.Namespace, r.context.inAnyFolder().String()}
	},
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.Namespace, r.At.File} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.At.File} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.Namespace} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.At.File} },
	func(r *Release) [5]string { return [5]string{r.Name, r.Namespace, r.At.File, r.context.String()} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.context.inAnyFolder().String()} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name} },
}

// pairReleases returns the earlier state of each release that has one.
func pairReleases(before, after []*Release) (earlier map[*Release]*Release, paired map[*Release]bool) {
	earlier, paired = map[*Release]*Release{}, map[*Release]bool{}
	// What is installed is paired first. Otherwise a release that is now taken from v2/ in place of v1/ would be paired
	// with the spare that lay in v2/ all along. The chart's name alone is too little to go by for that.
	first := identities[:len(identities)-1]
	for i, identity := range slices.Concat(first, identities) {
		mayPair := func(old, r *Release) bool {
			return !old.spare && !r.spare || i >= len(first) && old.At.File == r.At.File
		}
		type key struct {
			identity [5]string
			// A chart's dependencies are reported from its own files, so they pair only with each other.
			isDependency bool
		}
		keyOf := func(r *Release) key { return key{identity(r), r.Tool == ParentChart} }
		waiting := map[key][]*Release{}
		for _, old := range before {
			if !paired[old] {
				waiting[keyOf(old)] = append(waiting[keyOf(old)], old)
			}
		}
		// Among releases that look alike, those that kept their version are paired first.
		for _, mustStay := range [...]bool{true, false} {
			for _, r := range after {
				if earlier[r] != nil {
					continue
				}
				candidates := waiting[keyOf(r)]
				if found := slices.IndexFunc(candidates, func(old *Release) bool {
					return !paired[old] && mayPair(old, r) && (!mustStay || sameChart(old.Chart, r.Chart))
				}); found >= 0 {
					earlier[r], paired[candidates[found]] = candidates[found], true
				}
			}
		}
	}
	return earlier, paired
}

// sameChart reports whether nothing moved. One version of a chart is the same in any repository.
func sameChart(a, b Chart) bool {
	if a.Digest != "" && b.Digest != "" {
		return a.Digest == b.Digest
	}
	return a.Name == b.Name && a.inputs == b.inputs && strings.TrimPrefix(a.Version, "v") == strings.TrimPrefix(b.Version, "v")
}

func moves(before, after []*Release) []Move {
	var all []Move
	positions := map[[2]Chart]int{}
	add := func(old, now *Chart, r *Release) {
		var key [2]Chart
		for i, c := range [...]*Chart{old, now} {
			if c != nil {
				key[i] = *c
				key[i].At.File, key[i].At.Line = "", 0
			}
		}
		if _, ok := positions[key]; !ok {
			positions[key], all = len(all), append(all, Move{Old: old, New: now})
		}
		if move := &all[positions[key]]; r != nil {
			move.Releases = append(move.Releases, r)
		}
	}
	holds := func(releases []*Release, c Chart) bool {
		return slices.ContainsFunc(releases, func(r *Release) bool { return sameChart(r.Chart, c) })
	}
	earlier, paired := pairReleases(before, after)
	for _, r := range after {
		switch old := earlier[r]; {
		case old == nil && !r.spare && !holds(before, r.Chart):
			add(nil, &r.Chart, r)
		case old != nil && !sameChart(old.Chart, r.Chart):
			if r.Before = old; old.Name != r.Name {
				// Under another name it is installed afresh, so the old values have no bearing on it.
				fresh := *r
				fresh.Chart, fresh.Before, r.Before = old.Chart, nil, &fresh
			}
			add(&old.Chart, &r.Chart, r)
		}
	}
	for _, old := range before {
		if !paired[old] && !old.spare && !holds(after, old.Chart) {
			add(&old.Chart, nil, old)
		}
	}
	for i := range all {
		all[i].Releases = Distinct(all[i].Releases)
	}
	return all
}

func remoteMoves(before, after []Remote) []RemoteMove {
	var all []RemoteMove
	for _, now := range after {
		same := slices.DeleteFunc(slices.Clone(before), func(old Remote) bool { return old.Address != now.Address })
		same = preferring(same, func(old Remote) bool { return old.route == now.route })
		same = preferring(same, func(old Remote) bool { return old.At.File == now.At.File })
		if len(same) == 0 {
			same = replaced(now, before, after)
		}
		stayed := func(old Remote) bool {
			return old.Version == now.Version && (now.Version != "" || old.Address == now.Address)
		}
		if len(same) == 0 || slices.ContainsFunc(same, stayed) {
			continue
		}
		move := RemoteMove{same[0], now}
		move.Old.route, move.New.route = route{}, route{} // One line is one move, however many clusters take it in.
		if !slices.Contains(all, move) {
			all = append(all, move)
		}
	}
	return all
}

// preferring returns the remotes that fit, or all of them if none does.
func preferring(remotes []Remote, fits func(Remote) bool) []Remote {
	if fitting := slices.DeleteFunc(slices.Clone(remotes), func(r Remote) bool { return !fits(r) }); len(fitting) > 0 {
		return fitting
	}
	return remotes
}

// replaced returns the remotes that left a file when one with the same last name came. A project moves to another owner,
// or an address goes from a branch to a tag.
func replaced(now Remote, before, after []Remote) []Remote {
	return slices.DeleteFunc(slices.Clone(before), func(old Remote) bool {
		return old.At.File != now.At.File || path.Base(old.Address) != path.Base(now.Address) ||
			slices.ContainsFunc(after, func(r Remote) bool { return r.Address == old.Address && r.At.File == old.At.File })
	})
}
