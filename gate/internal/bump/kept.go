package bump

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/internal/gitrepo"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// keptPackages holds the packages that lie in the repository, by path, as the two states mention them.
type keptPackages map[string]pair

// add records the mentions of one file. Of several, the first that states a version stays.
func (k keptPackages) add(before, after []mention) {
	better := func(old, m mention) mention {
		if old.root == nil || old.Version == "" && m.Version != "" {
			return m
		}
		return old
	}
	for _, m := range before {
		if m.Form == lockfile.Local {
			k[m.Spec] = pair{better(k[m.Spec].before, m), k[m.Spec].after}
		}
	}
	for _, m := range after {
		if m.Form == lockfile.Local {
			k[m.Spec] = pair{k[m.Spec].before, better(k[m.Spec].after, m)}
		}
	}
}

// keptMoves compares the packages that stay at one path with themselves in the other state.
func (c *change) keptMoves(kept keptPackages) []Move {
	var moves []Move
	for _, at := range slices.Sorted(maps.Keys(kept)) {
		before, after := kept[at].before, kept[at].after
		if before.root == nil || after.root == nil || c.isOwnCode(c.before, before) && c.isOwnCode(c.after, after) {
			continue
		}
		move := Move{Name: nameOf(after.Package), Old: before.Version, New: after.Version, Origin: model.Location{File: after.path, Line: after.Line}}
		move.skipped, move.isChart = c.skipsPackage(after.Name), after.Ecosystem == lockfile.Helm
		edited := c.changedWithin(at)
		restated := before.Version != after.Version && before.Version != "" && after.Version != ""
		if !restated {
			move.Old, move.New = "", "" // The package's own files know better than a lock that did not move.
		}
		switch {
		case c.movedSubmodule(at):
			move.Err = NotExamined("It lies in a submodule, which is at another commit. Compare the two commits there with `schemadiff check`.")
		case !c.before.holds(at) || !c.after.holds(at):
			if !restated {
				continue
			}
			move.Err = NotExamined("Its files are not in the repository. Commit them, or compare two copies with `schemadiff check`.")
		case len(edited) == 0, after.Ecosystem == lockfile.Helm && !restated:
			// A chart's own subcharts are edited along with it all the time. Only a new version makes one a bump.
			continue
		default:
			move.OldLocator, move.NewLocator = c.before.locator(at), c.after.locator(at)
			for _, path := range edited {
				c.claim(path)
			}
		}
		moves = append(moves, move)
	}
	return moves
}

// readLooseSDKs lists the generated SDKs that moved, and that no dependency file leads to. A Dockerfile may install one, or
// a program import it by its path.
func readLooseSDKs(_ context.Context, c *change) ([]Move, error) {
	var moves []Move
	seen := map[string]bool{}
	for _, changed := range c.paths {
		file := c.pluginFileOf(changed)
		if file == "" || seen[file] || c.claims[model.Location{File: changed}] || c.isVendored(changed) {
			continue
		}
		before, after := c.before.pluginAt(file), c.after.pluginAt(file)
		moved := before.Version != "" && after.Version != "" && before.Version != after.Version
		if file != changed {
			// With no version to go by, any change to its code may be a move.
			moved = before.Resource && after.Resource && (before.Version == "" || after.Version == "")
		}
		if moved {
			seen[file] = true
			why := NotExamined("It is an SDK that no dependency file names. Compare its two states with " +
				checkCommand(c.before.locator(path.Dir(file)), c.after.locator(path.Dir(file))) + ".")
			moves = append(moves, Move{Name: "pulumi-" + after.Name, Old: before.Version, New: after.Version, Origin: model.Location{File: file}, Err: why})
		}
	}
	return moves, nil
}

// pluginFileOf returns the file that may name the provider of a changed one: itself, or the package.json nearest to Node's
// code. It returns "" if there is none.
func (c *change) pluginFileOf(file string) string {
	if name := path.Base(file); name == "pulumi-plugin.json" || name == "package.json" {
		return file
	}
	if ext := path.Ext(file); ext != ".ts" && ext != ".js" {
		return ""
	}
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if manifest := path.Join(dir, "package.json"); c.after.holds(manifest) {
			return manifest
		}
	}
	return ""
}

// plugin is what a generated SDK says of its provider.
type plugin struct {
	Name, Version string
	Resource      bool
	// Parameterization is set if the provider is built from another, and Pulumi holds the rest in a package.json.
	Parameterization, Pulumi *plugin
}

// pluginAt returns the provider that a pulumi-plugin.json or a package.json names, or the zero value.
func (t *tree) pluginAt(file string) plugin {
	var p plugin
	if data, err := t.read(file); err != nil || json.Unmarshal(data, &p) != nil {
		return plugin{}
	}
	if path.Base(file) == "package.json" {
		own := p.Version
		p = *cmp.Or(p.Pulumi, &plugin{})
		// The generator leaves ${VERSION} for the build to fill in.
		if p.Resource && p.Version == "" && !strings.Contains(own, "$") {
			p.Version = own
		}
	}
	return *cmp.Or(p.Parameterization, &p)
}

// movedSubmodule reports whether a path lies in a submodule that changed. Git lists one as it does a file, and it cannot
// be read as one.
func (c *change) movedSubmodule(at string) bool {
	for ; at != "."; at = path.Dir(at) {
		if c.changed[at] && c.before.holds(at) && c.after.holds(at) {
			_, err := c.before.read(at)
			return errors.Is(err, gitrepo.ErrNotFile)
		}
	}
	return false
}

// mayBeInSDK reports whether a change to a file could be one to a package in the repository, and not only to a lock.
func mayBeInSDK(path string) bool { return lockfile.KindOf(path) == nil }

// isOwnCode reports whether a mention is of a folder that merely has a name like an SDK's, such as "pulumi-infra".
func (c *change) isOwnCode(t *tree, m mention) bool {
	if m.Form != lockfile.Local || m.Ecosystem == lockfile.Helm || policy.MatchPackage(c.policy.Packages, m.Name) {
		return false
	}
	files := within(t.files(), m.Spec)
	isFolder := len(files) > 0 && files[0] != m.Spec
	return isFolder && !t.holdsSDK(m)
}

// declaresResources matches the package.json of a generated SDK.
var declaresResources = lazyregexp.New(`"pulumi"\s*:\s*\{[^}]*"resource"\s*:\s*true`)

// holdsSDK reports whether the folder of a Local package has the files that Pulumi's generator leaves.
func (t *tree) holdsSDK(m mention) bool {
	for _, file := range within(t.files(), m.Spec) {
		// Further down lies another package's: infra/sdks/acme/pulumi_acme/pulumi-plugin.json is not that of infra.
		depth := strings.Count(file[len(m.Spec):], "/")
		switch name := path.Base(file); {
		case depth > 3:
		case name == "pulumi-plugin.json", name == "pulumiUtilities.go":
			return true
		case name == "_utilities.py", name == "utilities.js":
			if t.holds(path.Join(path.Dir(file), "provider"+path.Ext(name))) {
				return true
			}
		case name == "package.json" && depth == 1:
			if data, err := t.read(file); err == nil && declaresResources().Match(data) {
				return true
			}
		}
	}
	return false
}
