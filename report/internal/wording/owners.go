package wording

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// Owners names kinds and types for a reader, each after its groups: "`apps/v1` Deployment and Service, and `batch/v1`
// Job". The first go without, if they are only in the group that the reader has just seen. Past the limit, the rest are
// counted.
//
// The remark, which may be nil, gives words for parentheses after a name.
func Owners(owners []view.Place, seenGroup string, limit int, remark func(view.Place) phrase.Phrase) phrase.Phrase {
	byName := lists.GroupBy(owners, func(p view.Place) string { return p.Owner.Name })
	var others phrase.Phrase
	if len(byName) > limit+1 {
		byName, others = byName[:limit], phrase.Words(english.Count(len(byName)-limit, "other "+ownerNoun(owners)))
	}
	groupsOf := func(same []view.Place) []string {
		return lists.Map(same, func(p view.Place) string { return p.Owner.Group })
	}
	sets := lists.GroupBy(byName, func(same []view.Place) string { return strings.Join(groupsOf(same), " ") })
	var parts []phrase.Phrase
	// compound says that some part has an "and" of its own, so that the parts need a comma between them.
	compound := false
	for i, set := range sets {
		names := lists.Map(set, func(same []view.Place) phrase.Phrase {
			if remark == nil {
				return bareName(same[0])
			}
			return phrase.WithRemark(bareName(same[0]), remark(same[0]))
		})
		if len(sets) == 1 && others != nil {
			names, others = append(names, others), nil
		}
		groups := groupsOf(set[0])
		if i == 0 && slices.Equal(groups, []string{seenGroup}) {
			parts = append(parts, phrase.List(names))
		} else {
			parts = append(parts, phrase.Sentences(Groups(seenGroup, groups), phrase.List(names)))
		}
		seenGroup, compound = groups[len(groups)-1], compound || len(names) > 1 || len(groups) > 1
	}
	if others != nil {
		parts = append(parts, others)
	}
	if last := len(parts) - 1; compound {
		return phrase.Join(", and ", phrase.Join(", ", parts[:last]...), parts[last])
	}
	return phrase.List(parts)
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
