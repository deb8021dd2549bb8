package gitops

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

// Difference is what moved between two states of a repository.
type Difference struct {
	Moves   []Move
	Remotes []RemoteMove
	// Broken are the changed files that seem to declare releases, and do not parse.
	Broken []BrokenFile
	// Before and After are all the releases of the two states.
	Before, After []*Release
}

// Move is a chart that some releases changed for another version, or for another chart. Old is nil if the releases are
// new, and New if they are gone.
type Move struct {
	Old, New *Chart
	// Releases are as they are after the change, each with its Before.
	Releases []*Release
}

// RemoteMove is a remote set of manifests that changed its version.
type RemoteMove struct{ Old, New Remote }

// BrokenFile is a file that does not parse.
type BrokenFile struct {
	Name string
	Err  error
	// Mended says that the file was broken only before the change.
	Mended bool
}

var (
	// declares finds the files that may name a chart or a source of one.
	declares = regexp.MustCompile(`toolkit\.fluxcd\.io/|argoproj\.io/v1|helm\.cattle\.io/|(?m)^(?:releases|helmCharts):`)
	// supports finds those that such a file may lean on. Most of a repository's YAML is neither, and is not parsed.
	supports = regexp.MustCompile(`kind"?: *["']?(?:ConfigMap|Secret)\b|(?m)^(?:repositories|helmfiles|bases):`)
)

// Compare finds the releases whose charts differ between two states of a repository. changed are the files that do.
func Compare(ctx context.Context, before, after files.Source, changed []string) (*Difference, error) {
	d := &Difference{}
	if !slices.ContainsFunc(changed, mayBearOnReleases) {
		return d, nil
	}
	keep := func(data []byte) bool { return declares.Match(data) || supports.Match(data) }
	newSet := &files.Set{Source: after, Keep: keep}
	oldSet := &files.Set{Source: before, Keep: keep, Other: newSet}
	var states [2]*Repository
	for i, set := range [...]*files.Set{newSet, oldSet} {
		names := slices.DeleteFunc(slices.Clone(set.Below(".")), func(name string) bool { return !files.IsYAML(name) })
		var err error
		if states[i], err = Read(ctx, set, names); err != nil {
			return nil, err
		}
	}
	d.After, d.Before = states[0].Releases, states[1].Releases
	d.Moves, d.Remotes = moves(d.Before, d.After), remoteMoves(states[1].Remotes, states[0].Remotes)
	for _, name := range changed {
		if broken := brokenFile(newSet, name); broken != nil {
			d.Broken = append(d.Broken, *broken)
		} else if broken := brokenFile(oldSet, name); broken != nil && newSet.Exists(name) {
			d.Broken = append(d.Broken, BrokenFile{name, broken.Err, true})
		}
	}
	return d, nil
}

func mayBearOnReleases(name string) bool {
	return files.IsYAML(name) || slices.Contains([]string{".lock", ".json", ".env", ".properties"}, path.Ext(name))
}

func brokenFile(set *files.Set, name string) *BrokenFile {
	data, err := set.Bytes(name)
	if err != nil || !files.IsYAML(name) || !declares.Match(data) && !kustomize.IsKustomization(name) {
		return nil
	}
	// A template need not be YAML before it has run.
	if _, err := set.Docs(name); err != nil && !tree.HasActions(string(data)) {
		return &BrokenFile{Name: name, Err: err}
	}
	return nil
}

// identities are the ways to know a release again, from the strictest to the loosest. Files are renamed and releases
// move between namespaces in the same commit that moves their charts.
var identities = []func(*Release) [5]string{
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.Namespace, r.At.File, r.context} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.Namespace, r.context} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.Namespace, r.At.File} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name, r.Namespace} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.Name} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name, r.At.File} },
	func(r *Release) [5]string { return [5]string{r.Name, r.Namespace, r.At.File, r.context} },
	func(r *Release) [5]string { return [5]string{r.Chart.Name} },
}

// pairReleases returns the earlier state of each release that has one.
func pairReleases(before, after []*Release) (earlier map[*Release]*Release, paired map[*Release]bool) {
	earlier, paired = map[*Release]*Release{}, map[*Release]bool{}
	for _, identity := range identities {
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
				candidates := waiting[keyOf(r)]
				i := slices.IndexFunc(candidates, func(old *Release) bool { return !paired[old] && (!mustStay || sameChart(old.Chart, r.Chart)) })
				if i >= 0 && earlier[r] == nil {
					earlier[r], paired[candidates[i]] = candidates[i], true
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
	return a.Name == b.Name && strings.TrimPrefix(a.Version, "v") == strings.TrimPrefix(b.Version, "v")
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
		case old == nil && !holds(before, r.Chart):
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
		if !paired[old] && !holds(after, old.Chart) {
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
		if inFile := slices.DeleteFunc(slices.Clone(same), func(old Remote) bool { return old.At.File != now.At.File }); len(inFile) > 0 {
			same = inFile
		}
		if len(same) == 0 || slices.ContainsFunc(same, func(old Remote) bool { return old.Version == now.Version }) {
			continue
		}
		if move := (RemoteMove{same[0], now}); !slices.Contains(all, move) {
			all = append(all, move)
		}
	}
	return all
}
