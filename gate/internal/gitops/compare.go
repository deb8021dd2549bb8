package gitops

import (
	"bytes"
	"context"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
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

// declares reports whether a file may name a chart or a source of one.
func declares(data []byte) bool {
	return holdsAny(data, "toolkit.fluxcd.io/", "argoproj.io/v1", "helm.cattle.io/") || hasTopKey(data, "releases:", "helmCharts:")
}

// isWorthParsing also takes in the files that those may lean on. Most of a repository's YAML is neither.
func isWorthParsing(data []byte) bool {
	return declares(data) || hasTopKey(data, "repositories:", "helmfiles:", "bases:") ||
		holdsAny(data, "ConfigMap", "Secret") && valuesKind().Match(data)
}

var valuesKind = lazyregexp.New(`kind"?: *["']?(?:ConfigMap|Secret)\b`)

func holdsAny(data []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(data, []byte(word)) })
}

func hasTopKey(data []byte, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return bytes.HasPrefix(data, []byte(key)) || holdsAny(data, "\n"+key) })
}

// Compare finds the releases whose charts differ between two states of a repository. changed are the files that do.
func Compare(ctx context.Context, before, after files.Source, changed []string) (*Difference, error) {
	d := &Difference{}
	if !slices.ContainsFunc(changed, mayBearOnReleases) {
		return d, nil
	}
	newSet := &files.Set{Source: after, Keep: isWorthParsing}
	oldSet := &files.Set{Source: before, Keep: isWorthParsing, Other: newSet}
	var states [2]*Repository
	for i, set := range [...]*files.Set{newSet, oldSet} {
		names := slices.DeleteFunc(slices.Clone(set.Below(".")), func(name string) bool {
			// A repository's JSON is large and is seldom a manifest, so it is opened only if it changed.
			return !files.IsYAML(name) && (path.Ext(name) != ".json" || !slices.Contains(changed, name))
		})
		var err error
		if states[i], err = Read(ctx, set, names); err != nil {
			return nil, err
		}
	}
	d.After, d.Before = states[0].Releases, states[1].Releases
	newReleases, newRemotes := states[0].routed(states[1])
	oldReleases, oldRemotes := states[1].routed(states[0])
	d.Moves, d.Remotes = moves(oldReleases, newReleases), remoteMoves(oldRemotes, newRemotes)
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
	data, err := set.Text(name)
	if err != nil || !files.IsYAML(name) || !declares(data) && !kustomize.IsKustomization(name) {
		return nil
	}
	// A template need not be YAML before it has run.
	if _, err := set.Docs(name); err != nil && !tree.HasActions(string(data)) {
		return &BrokenFile{Name: name, Err: err}
	}
	return nil
}
