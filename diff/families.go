package diff

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// Families splits two releases into a pair for each family of formats that they hold, for a caller who has more to do
// with each than [Compare] does. As a rule that is one pair: the two releases. The first pair bears their names and
// versions. A family that only one release has is paired with an empty API.
func Families(before, after *model.API) [][2]*model.API {
	if len(before.Others)+len(after.Others) == 0 {
		return [][2]*model.API{{before, after}}
	}
	olds, news := append([]*model.API{before}, before.Others...), append([]*model.API{after}, after.Others...)
	var shared, lone [][2]*model.API
	seen := map[string]bool{}
	for _, api := range slices.Concat(olds, news) {
		if seen[api.Family] {
			continue
		}
		seen[api.Family] = true
		was, is := ofFamily(olds, api.Family), ofFamily(news, api.Family)
		empty := &model.API{Format: api.Format, Family: api.Family, Conventions: api.Conventions}
		pair := [2]*model.API{alone(cmp.Or(was, empty), after), alone(cmp.Or(is, empty), before)}
		switch {
		case was != nil && len(was.Kinds) == 0, is != nil && len(is.Kinds) == 0:
			// It could not be read, and is listed as unexamined.
		case was != nil && is != nil:
			shared = append(shared, pair)
		default:
			lone = append(lone, pair)
		}
	}
	if shared == nil {
		return [][2]*model.API{{alone(before, after), alone(after, before)}}
	}
	for i, whole := range []*model.API{before, after} {
		first := shared[0][i]
		first.Name, first.Version, first.Scheme, first.Unexamined = whole.Name, whole.Version, whole.Scheme, whole.Unexamined
	}
	return append(shared, lone...)
}

func ofFamily(apis []*model.API, family string) *model.API {
	if i := slices.IndexFunc(apis, func(api *model.API) bool { return api.Family == family }); i >= 0 {
		return apis[i]
	}
	return nil
}

// alone returns one family of a release by itself. A schema that the other release reads as a part of something else has
// neither come nor gone.
func alone(api, other *model.API) *model.API {
	one := *api
	one.Others, one.Unexamined = nil, nil
	one.Kinds = slices.DeleteFunc(slices.Clone(api.Kinds), func(k *model.Kind) bool {
		return k.Category == model.Document && slices.Contains(other.Parts, cmp.Or(k.Key, k.Name.Group))
	})
	return &one
}

// Add takes in the result for another pair of [Families]. It clears the verdict.
func (r *Result) Add(other *Result) {
	r.Old.Kinds += other.Old.Kinds
	r.New.Kinds += other.New.Kinds
	r.Filtered += other.Filtered
	r.Notes = append(r.Notes, other.Notes...)
	r.Unexamined = append(r.Unexamined, other.Unexamined...)
	if r.Usage == nil {
		r.Usage = other.Usage
	} else if other.Usage != nil {
		r.Usage.Found = r.Usage.Found || other.Usage.Found
		r.Usage.Fixable += other.Usage.Fixable
	}
	r.SetChanges(append(r.Changes, other.Changes...))
}

func compareFamilies(before, after *model.API, opts Options) (all *Result, err error) {
	for _, pair := range Families(before, after) {
		r, err := Compare(pair[0], pair[1], opts)
		if err != nil {
			return nil, err
		}
		if all == nil {
			all = r
		} else {
			all.Add(r)
		}
	}
	return all, nil
}
