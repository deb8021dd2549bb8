package wording

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// Owners names kinds and types for a reader: "`apps/v1` and `v1beta1` Deployment, Service and Job (`batch/v1`)". The
// groups of the first stand in front, unless that is only the group that the reader has just seen. Those of any other
// follow it if they differ. Past the limit, the rest are counted.
//
// The remark, which may be nil, gives more words for the parentheses after a name.
func Owners(owners []view.Place, seenGroup string, limit int, remark func(view.Place) phrase.Phrase) phrase.Phrase {
	byName := lists.GroupBy(owners, func(p view.Place) string { return p.Owner.Name })
	groupsOf := func(same []view.Place) []string {
		return lists.Map(same, func(p view.Place) string { return p.Owner.Group })
	}
	leading := groupsOf(byName[0])
	names := phrase.ListSome(byName, limit, func(same []view.Place) phrase.Phrase {
		var remarks []phrase.Phrase
		if groups := groupsOf(same); !slices.Equal(groups, leading) {
			remarks = append(remarks, Groups(leading[0], groups))
		}
		if remark != nil {
			remarks = append(remarks, remark(same[0]))
		}
		return phrase.WithRemark(bareName(same[0]), phrase.Join(", ", remarks...))
	}, ownerNoun(owners))
	if slices.Equal(leading, []string{seenGroup}) {
		return names
	}
	return phrase.Sentences(Groups(seenGroup, leading), names)
}

// Groups lists groups, and shortens one to its version if it follows another version of the same group.
func Groups(seenGroup string, groups []string) phrase.Phrase {
	var names []phrase.Phrase
	for _, group := range groups {
		if group != "" {
			names = append(names, phrase.Subject(ShortGroup(seenGroup, group)))
		}
		seenGroup = group
	}
	return phrase.List(names)
}

// ShortGroup shortens another version of the group that the reader has just seen to the version alone.
func ShortGroup(seenGroup, group string) string {
	a, _ := model.Name{Group: seenGroup}.SplitVersion()
	if b, version := (model.Name{Group: group}).SplitVersion(); a == b && version != "" {
		return version
	}
	return group
}

// bareName names the owner of a place without its group.
func bareName(p view.Place) phrase.Phrase {
	switch {
	case p.Owner.IsZero():
		return phrase.Words("the schema")
	case p.Owner.Group == "":
		return phrase.Subject(p.Owner.Name)
	case p.Namesake != "":
		return phrase.Format("type %s", phrase.Name(p.Namesake))
	default:
		return phrase.Name(p.Owner.Name)
	}
}

func ownerNoun(owners []view.Place) string {
	switch {
	case owners[0].Owner.Group != "":
		return "kind"
	case slices.ContainsFunc(owners, func(p view.Place) bool { return !p.IsOperation() }):
		return "place"
	default:
		return "operation"
	}
}
