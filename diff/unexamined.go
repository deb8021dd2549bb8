package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// unexamined returns what was not read in either release and may differ between them. What both have is listed once, at
// its place in the new one.
func unexamined(before, after *model.API) []model.Unexamined {
	digests := func(api *model.API) map[string][]string {
		byWhat := map[string][]string{}
		for _, u := range api.Unexamined {
			byWhat[u.What] = append(byWhat[u.What], u.Digest)
		}
		return byWhat
	}
	inOld, inNew := digests(before), digests(after)
	var all []model.Unexamined
	for _, u := range after.Unexamined {
		if u.Digest == "" || !slices.Contains(inOld[u.What], u.Digest) {
			all = append(all, u)
		}
	}
	for _, u := range before.Unexamined {
		if inNew[u.What] == nil {
			u.Why = about("the old release", u.Why)
			all = append(all, u)
		}
	}
	return all
}
