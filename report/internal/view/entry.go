package view

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

// An Entry is a change with what every format asks about it. Its change always has findings. If it stands for
// several changes, it has the findings of all and the other fields of the first.
type Entry struct {
	*diff.Change
	// Place is where the change's own subject is.
	Place
	Category Category
	// Fails says that the change fails the gate.
	Fails bool
	// Limits is set if the entry is several edits to the limits of one field, such as its minimum and its maximum.
	Limits []*Entry
	// Remarks are edits to the docstring of the same field that say something about the API.
	Remarks []*Entry
	// parts is set if the entry stands for several changes.
	parts []*Entry
}

// NewEntry returns the entry of a change, which may have been decoded from JSON.
func NewEntry(c *diff.Change) *Entry {
	if len(c.Findings) == 0 {
		c = withFindings(c)
	}
	return &Entry{Change: c, Place: placeOf(&c.Findings[0]), Category: Categorize(c)}
}

// IsKind reports whether a kind was added or removed.
func (e *Entry) IsKind() bool { return e.Rule == diff.KindAdded || e.Rule == diff.KindRemoved }

// Parts returns the changes that the entry stands for, each as an entry of its own.
func (e *Entry) Parts() []*Entry {
	if e.parts == nil {
		return []*Entry{e}
	}
	return e.parts
}

// Subjects returns every subject of the change, sorted.
func (e *Entry) Subjects() []string {
	subjects := lists.Map(e.Findings, func(f diff.Finding) string { return f.Subject })
	slices.Sort(subjects)
	return slices.Compact(subjects)
}

// also returns the places of the change other than its own, in the order of their subjects. Twins, such as the Patch
// and List variants of a kind, only repeat another place and are returned apart.
func (e *Entry) also() (twins, others []Place) {
	var findings []*diff.Finding
	for i := range e.Findings {
		if e.Findings[i].Subject != e.Subject {
			findings = append(findings, &e.Findings[i])
		}
	}
	slices.SortStableFunc(findings, func(a, b *diff.Finding) int { return strings.Compare(a.Subject, b.Subject) })
	for _, f := range slices.CompactFunc(findings, func(a, b *diff.Finding) bool { return a.Subject == b.Subject }) {
		// If the change's own subject is a twin, there is no original for the others to repeat.
		if e.IsKind() && f.Owner.Group == e.Owner.Group || f.Twin && !e.Findings[0].Twin {
			twins = append(twins, placeOf(f))
		} else {
			others = append(others, placeOf(f))
		}
	}
	return twins, others
}

// Places returns the place of e and then the others that have the same change, twins aside.
func (e *Entry) Places() []Place {
	_, others := e.also()
	return append([]Place{e.Place}, others...)
}

// TwinNames returns the twins that share the change, if it is to a kind or the reader may have to edit uses of them.
func (e *Entry) TwinNames() (names []string) {
	if !e.IsKind() && e.Category != Breaking {
		return nil
	}
	twins, _ := e.also()
	for _, twin := range twins {
		if twin.Owner.Group == e.Owner.Group && !slices.Contains(names, twin.Owner.Name) {
			names = append(names, twin.Owner.Name)
		}
	}
	return names
}

// Owners returns the kinds and types in which the change is, each once.
func (e *Entry) Owners() []model.Name {
	return lists.Distinct(lists.Map(e.Findings, func(f diff.Finding) model.Name { return f.Owner }))
}

// ReachingKinds returns the kinds that reach the change through a shared type, each once.
func (e *Entry) ReachingKinds() (kinds []model.Name) {
	// Findings share their lists, and a sweep may have the same long one thousands of times.
	taken := map[*model.Name]bool{}
	for i := range e.Findings {
		if list := e.Findings[i].ReachingKinds; len(list) > 0 && !taken[&list[0]] {
			taken[&list[0]] = true
			kinds = append(kinds, list...)
		}
	}
	return lists.Distinct(kinds)
}

// ReachedByMore reports whether [Entry.ReachingKinds] leaves some out.
func (e *Entry) ReachedByMore() bool {
	return slices.ContainsFunc(e.Parts(), func(part *Entry) bool { return part.ReachedFromCut })
}

// Groups returns the groups in which the change is, and those of the kinds that reach it, sorted.
func (e *Entry) Groups() []string {
	groups := lists.Map(append(e.Owners(), e.ReachingKinds()...), func(owner model.Name) string { return owner.Group })
	slices.Sort(groups)
	return slices.Compact(groups)
}

// SuccessorPath returns the path of the field that takes this one's place in the same owner, or "" if none does.
func (e *Entry) SuccessorPath() string {
	next := e.Findings[0].SuccessorPlace
	if e.Path == "" || len(next.Steps) == 0 {
		return ""
	}
	var path strings.Builder
	for _, step := range next.Steps {
		switch step.In {
		case model.Object:
			path.WriteString("." + step.Name)
		case model.List:
			path.WriteString("[]")
		case model.Map:
			path.WriteString("{}")
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// Counterpart returns the kind that succeeds a removed one, or that an added one is promoted from. It may be zero.
func (e *Entry) Counterpart() model.Name {
	switch {
	case e.PromotedFrom != "":
		return e.Findings[0].PromotedFrom
	case e.Successor != "":
		return e.Findings[0].SuccessorPlace.Owner
	default:
		return model.Name{}
	}
}

// KeepsName reports whether the counterpart of a kind is known to be a kind of the same name in another group.
func (e *Entry) KeepsName() bool {
	other := e.Counterpart()
	return other.Group != "" && other.Name == e.Owner.Name && !e.Guessed
}

// Destination is equal for the kinds that go to, or come from, the same place. It is the other group for a kind that
// keeps its name, and empty for one with no counterpart.
func (e *Entry) Destination() string {
	switch {
	case e.KeepsName():
		return e.Counterpart().Group
	case e.Counterpart().IsZero():
		return ""
	default:
		return e.Subject
	}
}
