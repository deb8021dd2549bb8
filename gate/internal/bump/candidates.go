package bump

import (
	"errors"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
)

// ecosystem is what bump must know of one name space of packages.
type ecosystem struct {
	// isCandidate reports whether a package's name suggests that it holds an API model.
	isCandidate func(name string) bool
	// locators returns the ways to fetch a pinned package, the best first. The loader refuses a name or a version that
	// could be taken for anything else.
	locators func(lockfile.Package) ([]string, error)
	ranges   semver.System
	// unreadLanguage is [Move.UnreadLanguage].
	unreadLanguage string
}

var ecosystems = map[lockfile.Ecosystem]ecosystem{
	lockfile.PyPI:   {isCandidate: startsWith("pulumi-", "pulumiverse-"), locators: fromRegistry, ranges: semver.PyPI},
	lockfile.NPM:    {isCandidate: startsWith("@pulumi/", "@pulumiverse/"), locators: fromRegistry, ranges: semver.NPM},
	lockfile.Go:     {isCandidate: isGoCandidate, locators: goLocators, ranges: semver.NPM},
	lockfile.Helm:   {isCandidate: startsWith(""), locators: chartLocators, ranges: semver.NPM},
	lockfile.Pulumi: {isCandidate: startsWith(""), locators: inOtherFormats, ranges: semver.NPM},
	lockfile.NuGet:  {isCandidate: namesProvider, locators: inOtherFormats, ranges: semver.NuGet, unreadLanguage: ".NET"},
	lockfile.Maven:  {isCandidate: namesProvider, locators: inOtherFormats, ranges: semver.Maven, unreadLanguage: "Java"},
}

func startsWith(prefixes ...string) func(string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
}

// mayBeSDK reports whether a package is worth a look although it has no provider's usual name, as those of third parties
// do not: @acme/pulumi-cloud, or acme-cloud. A folder in the repository needs no guess.
func mayBeSDK(pkg lockfile.Package) bool {
	if pkg.Ecosystem == lockfile.Go {
		return pkg.MayBeSDK && pkg.Form == lockfile.Pinned && hasGo()
	}
	return pkg.Form != lockfile.Local && (pkg.MayBeSDK || mentionsPulumi(pkg.Name))
}

// wants reports whether a package is a candidate, given whether it would be without a policy.
func (c *change) wants(name string, usual bool) bool {
	return usual || policy.MatchPackage(c.policy.Packages, name)
}

// errSkipped is the reason of a move that the policy leaves out.
const errSkipped = NothingToCompare("`bump.skip` lists it")

// skipsPackage reports whether the policy leaves a package out. Its moves are still named.
func (c *change) skipsPackage(name string) bool { return policy.MatchPackage(c.policy.Skip, name) }

// withSkipped takes the check out of the moves that the policy skips. One that names no two releases, as when a range
// changed or the package was added, is dropped.
func (c *change) withSkipped(moves []Move) []Move {
	var kept []Move
	for _, m := range moves {
		isRepeat := func(k Move) bool { return k.Name == m.Name && alike(k.Old, m.Old) && alike(k.New, m.New) }
		switch {
		case m.Name == m.Origin.File, !m.skipped && !c.skipsPackage(m.Name):
			kept = append(kept, m)
		case !m.Speculative && (m.Err == nil || is[NotExamined](m.Err)) && !slices.ContainsFunc(kept, isRepeat):
			kept = append(kept, Move{Name: m.Name, Old: m.Old, New: m.New, Origin: m.Origin, Err: errSkipped})
		}
	}
	return kept
}

// nameOf returns the name under which a package is reported.
func nameOf(pkg lockfile.Package) string {
	if pkg.Ecosystem == lockfile.Go {
		return goName(pkg.Name)
	}
	return pkg.Name
}

// locators returns the ways to load a Pinned or a Local package.
func (t *tree) locators(m mention) ([]string, error) {
	switch {
	case m.Form == lockfile.Local && t.holds(m.Spec):
		return []string{t.locator(m.Spec)}, nil
	case m.Form == lockfile.Local:
		return nil, errElsewhere
	case strings.Contains(m.Spec, "..") || strings.Contains(m.Spec, "@") || m.Spec == "latest":
		return nil, errors.New("its version is not that of one release")
	}
	return ecosystems[m.Ecosystem].locators(m.Package)
}

func fromRegistry(pkg lockfile.Package) ([]string, error) {
	return []string{string(pkg.Ecosystem) + ":" + pkg.Name + "@" + pkg.Spec}, nil
}

func chartLocators(pkg lockfile.Package) ([]string, error) {
	repository := strings.TrimPrefix(strings.TrimPrefix(pkg.Repository, "@"), "alias:")
	return []string{"helm:" + repository + "/" + pkg.Name + "@" + pkg.Spec}, nil
}
