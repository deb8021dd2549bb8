package view

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

// A Site is some owners that have a change at all the same paths.
type Site struct {
	// Owners are places with no path.
	Owners []Place
	// Paths are in the reader's spelling. A change to the owners themselves has the one path "".
	Paths []string
}

// Sites sorts the places of a change by their paths, twins aside. The first owner and path are the change's own.
//
// Most changes have one site, even in a CRD: a few paths, in each of a few versions.
func (e *Entry) Sites() []Site {
	byOwner := lists.GroupBy(e.Places(), func(p Place) model.Name { return p.Owner })
	alike := lists.GroupBy(byOwner, func(places []Place) string {
		paths := lists.Map(places, func(p Place) string { return PathKey(p.Path) })
		slices.Sort(paths)
		return strings.Join(paths, "\x00")
	})
	return lists.Map(alike, func(owners [][]Place) Site {
		return Site{
			Owners: lists.Map(owners, func(places []Place) Place { return Place{Owner: places[0].Owner, Namesake: places[0].Namesake} }),
			Paths:  lists.Map(owners[0], Place.SpelledPath),
		}
	})
}

// PathKey is equal for paths that differ only in whether an object on the way is in a list. One version of a kind often
// has `disk[].size` where the next has `disk.size`.
func PathKey(path string) string { return strings.ReplaceAll(path, "[].", ".") }

func lastField(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// isNested reports whether the change is deep in a kind of an API version, as only a CRD's are. Other formats name
// their types, and a change is then to a field of a type.
func (e *Entry) isNested() bool {
	_, version := e.Owner.SplitVersion()
	return version != "" && strings.Contains(e.Path, ".")
}

// kindFamilies names the owners without their versions, and with only the first word of their groups. They are sorted.
func (e *Entry) kindFamilies() []string {
	families := lists.Map(e.Owners(), func(owner model.Name) string { return GroupFamily(owner.Group) + ":" + owner.Name })
	slices.Sort(families)
	return slices.Compact(families)
}

// GroupFamily returns the first word of a group, which its versions and its twin groups share.
func GroupFamily(group string) string {
	if i := strings.IndexAny(group, "./"); i >= 0 {
		return group[:i]
	}
	return group
}

// IsSweep reports whether the change is in too many unrelated owners to be listed under them. Ten paths in a few CRDs fold
// into a sweep as well, and there a reader wants the names of the kinds.
func (e *Entry) IsSweep() bool {
	const manyKinds = 25
	if e.isNested() {
		return e.Sweep && len(e.kindFamilies()) >= manyKinds
	}
	return e.Sweep
}

// IsAbsentStatus reports whether the change is that fields in the status of a CRD may now be absent.
func (e *Entry) IsAbsentStatus() bool {
	return e.Rule == diff.FieldOptional && e.isNested() &&
		!slices.ContainsFunc(e.Findings, func(f diff.Finding) bool { return !strings.HasPrefix(f.Path, "status.") })
}

// IsUpstream reports whether a changelog sets the change aside as Kubernetes' own. One that may break something, or
// that the gate or the user's code cares about, stays among the project's changes.
func (e *Entry) IsUpstream() bool {
	return e.Upstream != "" && e.Category >= Deprecation && !e.Fails && e.Accepted == nil && e.Impact == ""
}
