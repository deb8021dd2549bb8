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

// nameLimit is how many places a change names in full. One that may need an edit names more.
func nameLimit(e *view.Entry) int {
	switch {
	case e.Category == view.Breaking || e.Fails:
		return 30
	case e.Category <= view.Deprecation:
		return 12
	default:
		return FewNames + 1
	}
}

// OtherPlaces says where else a change shows. A CRD repeats its fields in each version, so a fold is often a few fields
// times a few versions.
type OtherPlaces struct {
	// Versions are the other versions that have the change in all the same fields.
	Versions []string
	fields   phrase.Phrase
}

// OtherPlacesOf returns the places of a change other than its own.
func OtherPlacesOf(e *view.Entry) (s OtherPlaces) {
	if len(e.Also) == 0 {
		return s
	}
	fields := lists.GroupBy(e.Places(), func(p view.Place) view.Place {
		p.Owner, _ = p.Owner.SplitVersion()
		return p
	})
	versionsOf := func(places []view.Place) []string {
		return lists.Map(places, func(p view.Place) string { return ShortGroup(e.Owner.Group, p.Owner.Group) })
	}
	own := versionsOf(fields[0])
	regular := !slices.ContainsFunc(fields, func(f []view.Place) bool { return !slices.Equal(versionsOf(f), own) })
	if regular {
		s.Versions = own[1:]
	}
	rest := fields[1:]
	if !regular && len(own) > 1 {
		rest = append([][]view.Place{fields[0][1:]}, rest...)
	}
	shown := rest[:min(len(rest), nameLimit(e), 12)]
	parts := lists.Map(lists.GroupBy(shown, func(f []view.Place) string { return f[0].Path }), func(same [][]view.Place) phrase.Phrase {
		owners := phrase.List(lists.Map(same, func(f []view.Place) phrase.Phrase {
			who, related := relativeOwner(e, f[0].Owner)
			if versions := versionsOf(f); !regular && (related || len(f) > 1) && !slices.Equal(versions, own[:1]) {
				return phrase.WithRemark(who, phrase.Join(", ", lists.Map(versions, phrase.Subject)...))
			}
			return who
		}))
		return phrase.Sentences(owners, relativePath(e.Path, same[0][0].Path))
	})
	if more := len(rest) - len(shown); more > 0 {
		parts = append(parts, phrase.Words(english.Count(more, "other place")))
	}
	s.fields = phrase.Join("; in ", parts...)
	return s
}

// relativeOwner names an owner without the group that it shares with e, whatever the version, and reports whether it does.
func relativeOwner(e *view.Entry, owner model.Name) (text phrase.Phrase, related bool) {
	switch {
	case owner.IsZero():
		return phrase.Words("the schema"), false
	case owner.Group == "", owner.Group != e.Owner.Group && ShortGroup(e.Owner.Group, owner.Group) == owner.Group:
		return phrase.Subject(owner.String()), false
	default:
		return phrase.Name(owner.Name), true
	}
}

// relativePath names a path by the part in which it differs from one that the reader has just seen.
func relativePath(seen, path string) phrase.Phrase {
	if path == seen || path == "" {
		return nil
	}
	a, b := strings.Split(seen, "."), strings.Split(path, ".")
	common := 0
	for common < len(a) && common < len(b)-1 && a[len(a)-1-common] == b[len(b)-1-common] {
		common++
	}
	if common < 2 {
		return phrase.Format("at %s", phrase.Subject(path))
	}
	return phrase.Format("under %s", phrase.Subject(strings.Join(b[:len(b)-common], ".")))
}

// Sentence names the other places of a fold.
func (s OtherPlaces) Sentence() phrase.Phrase {
	versions := phrase.List(lists.Map(s.Versions, phrase.Subject))
	switch {
	case len(s.fields) == 0 && len(versions) == 0:
		return nil
	case len(s.fields) == 0:
		return phrase.Format("Likewise in %s.", versions)
	case len(versions) == 0:
		return phrase.Format("Likewise in %s.", s.fields)
	default:
		return phrase.Format("Likewise in %s. All this also holds in %s.", s.fields, versions)
	}
}

// ShortGroup shortens a version of the same group to the version alone.
func ShortGroup(group, other string) string {
	a, _ := model.Name{Group: group}.SplitVersion()
	if b, version := (model.Name{Group: other}).SplitVersion(); a == b && version != "" {
		return version
	}
	return other
}
