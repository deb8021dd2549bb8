package bump

import (
	"cmp"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/model"
)

// compareMentions orders the mentions of one package. Two spellings of one version are equal, and so is one version of
// a chart in two repositories.
func compareMentions(a, b mention) int {
	if order := cmp.Compare(a.Form, b.Form); order != 0 || a.Form != lockfile.Pinned {
		return cmp.Or(order, slices.Compare(clauses(a), clauses(b)))
	}
	scheme := model.SemVer
	if a.Ecosystem == lockfile.PyPI {
		scheme = model.PEP440
	}
	versionA, errA := scheme.Parse(a.Spec)
	versionB, errB := scheme.Parse(b.Spec)
	switch {
	case errA != nil && errB != nil:
		return cmp.Compare(a.Spec, b.Spec)
	case errA != nil:
		return 1
	case errB != nil:
		return -1
	}
	// Build metadata has no order, but tells two releases apart.
	_, buildA, _ := strings.Cut(a.Spec, "+")
	_, buildB, _ := strings.Cut(b.Spec, "+")
	order := cmp.Or(versionA.Compare(versionB), cmp.Compare(buildA, buildB))
	if a.Ecosystem == lockfile.Go {
		// A fork is another release, even under the same version.
		return cmp.Or(order, cmp.Compare(a.Repository, b.Repository))
	}
	return order
}

func sameRelease(a, b mention) bool { return compareMentions(a, b) == 0 }

// clauses returns the parts of a range in order, since tools write "<7,>=6" for ">=6,<7". Anything else is one part.
func clauses(m mention) []string {
	if m.Form != lockfile.Ranged || m.Ecosystem != lockfile.PyPI || strings.Contains(m.Spec, "|") {
		return []string{m.Spec}
	}
	return slices.Sorted(strings.SplitSeq(m.Spec, ","))
}

// settle replaces a range with the newest release within it that the nearest lock holds. If locks name the package and
// none has such a release, it returns the range as it is, and the path of the nearest. The spare files serve as the last locks.
func (t *tree) settle(m mention, spare ...string) (settled mention, staleLock string) {
	if m.Form != lockfile.Ranged {
		return m, ""
	}
	for _, path := range slices.Concat(m.root.kind.Locks(m.root.path), []string{m.root.path}, spare) {
		// A lock that cannot be read settles nothing, and is reported if it changed.
		var fitting []mention
		for _, locked := range t.locked(path)[m.key()] {
			if staleLock = cmp.Or(staleLock, locked.path); locked.Form != lockfile.Pinned || admits(m.Package, locked.Spec) {
				fitting = append(fitting, locked)
			}
		}
		if fitting != nil {
			return slices.MaxFunc(fitting, compareMentions), ""
		}
	}
	return m, staleLock
}

// admits reports whether a version lies in a range. For a range that it cannot read, such as a tag, it trusts the lock.
func admits(ranged lockfile.Package, version string) bool {
	system := ecosystems[ranged.Ecosystem].ranges
	if strings.HasPrefix(ranged.Spec, "^") {
		system = semver.NPM // Poetry has that from npm.
	}
	constraint, errRange := system.ParseConstraint(ranged.Spec)
	parsed, errVersion := system.Parse(strings.TrimPrefix(version, "v"))
	return errRange != nil || errVersion != nil || constraint.MatchVersionPrerelease(parsed)
}
