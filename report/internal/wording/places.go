package wording

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// NameLimit is how many places of a change a sentence names before it counts the rest. A change that may need an edit
// names more.
func NameLimit(e *view.Entry) int {
	switch {
	case e.Category == view.Breaking || e.Fails:
		return 30
	case e.Category <= view.Deprecation:
		return 12
	default:
		return FewNames + 1
	}
}

// MayNeedEdit reports whether a reader may have to look for each place of the change in their own files.
func MayNeedEdit(e *view.Entry) bool { return e.Category <= view.Deprecation || e.Fails }

// AllPaths returns the paths of some sites, each once.
func AllPaths(sites []view.Site) (paths []string) {
	for _, s := range sites {
		paths = append(paths, s.Paths...)
	}
	return lists.Map(lists.GroupBy(paths, view.PathKey), func(same []string) string { return same[0] })
}

// AllOwners returns the owners of some sites: the change's own, and then the rest in order.
func AllOwners(sites []view.Site) (owners []view.Place) {
	for _, s := range sites {
		owners = append(owners, s.Owners...)
	}
	slices.SortStableFunc(owners[1:], view.CompareOwners)
	return owners
}

// SplitEnding splits paths into the fields in which they all end and what is left of each: "a.tls.key" and "b.tls.key"
// give "tls.key", under "a" and "b". The ending is empty if there is none, or only one path.
func SplitEnding(paths []string) (ending string, under []string) {
	steps := lists.Map(paths, func(path string) []string { return strings.Split(path, ".") })
	fromEnd := func(s []string, n int) string { return strings.TrimSuffix(s[len(s)-1-n], "[]") }
	n := 0
	for len(paths) > 1 && !slices.ContainsFunc(steps, func(s []string) bool {
		return n >= len(s)-1 || fromEnd(s, n) != fromEnd(steps[0], n)
	}) {
		n++
	}
	if n == 0 {
		return "", paths
	}
	return strings.Join(steps[0][len(steps[0])-n:], "."), lists.Map(steps, func(s []string) string { return strings.Join(s[:len(s)-n], ".") })
}

// Paths lists paths, and counts those past the limit.
func Paths(paths []string, limit int) phrase.Phrase {
	return phrase.ListSome(paths, limit, phrase.Subject, "place")
}

// Within names the paths of one site, as "under `a` and `b`" if the reader has been given their ending, and otherwise
// as "at `a.key`". It is empty for a change to the owners themselves.
func Within(paths []string, ending string, limit int) phrase.Phrase {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" })
	switch {
	case len(paths) == 0:
		return nil
	case ending == "":
		return phrase.Format("at %s", Paths(paths, limit))
	}
	n := strings.Count(ending, ".") + 1
	return phrase.Format("under %s", Paths(lists.Map(paths, func(path string) string {
		steps := strings.Split(path, ".")
		return strings.Join(steps[:len(steps)-n], ".")
	}), limit))
}

// OtherPlaces follows a sentence about the change's own subject with where else it is: "Also under `spec.b`, and in
// `v1beta1` Route."
func OtherPlaces(e *view.Entry) phrase.Phrase {
	if len(e.Findings) == 1 {
		return nil
	}
	sites, limit := e.Sites(), NameLimit(e)
	first := sites[0]
	if len(sites) > 1 && !MayNeedEdit(e) {
		return phrase.Format("Also at %s, in %s.", phrase.Words(english.Count(CountPlaces(sites)-1, "other place")),
			Owners(AllOwners(sites), e.Owner.Group, FewNames, nil))
	}
	ending, _ := SplitEnding(AllPaths(sites))
	if !strings.Contains(ending, ".") && MayNeedEdit(e) {
		// A whole path is hardly longer, and a search finds it.
		ending = ""
	}
	own := Within(first.Paths[1:], ending, limit)
	if len(first.Owners) > 1 {
		own = phrase.Join(", and ", own, phrase.Format("in %s", Owners(first.Owners[1:], e.Owner.Group, limit, nil)))
	}
	parts := []phrase.Phrase{own}
	for i, s := range sites[1:] {
		if i == limit {
			parts = append(parts, phrase.Words("and in "+english.Count(CountPlaces(sites[1+i:]), "other place")))
			break
		}
		parts = append(parts, phrase.Sentences(phrase.Format("in %s", Owners(s.Owners, e.Owner.Group, limit, nil)), Within(s.Paths, ending, limit)))
	}
	if all := phrase.Join("; ", parts...); len(all) > 0 {
		return phrase.Format("Also %s.", all)
	}
	return nil
}

// CountPlaces returns how many places some sites hold.
func CountPlaces(sites []view.Site) (n int) {
	for _, s := range sites {
		n += len(s.Owners) * len(s.Paths)
	}
	return n
}
