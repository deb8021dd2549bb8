package match

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// enumMembers judges members that were added, removed or deprecated.
func (q *question) enumMembers() {
	r, a := q.old, q.Old
	if q.change.Rule == diff.EnumValueAdded {
		r, a = q.new, q.New
	}
	removed := q.change.Rule == diff.EnumValueRemoved
	labels := map[string]bool{}
	for _, label := range q.change.Values {
		labels[label] = true
	}
	// A member may go and leave its value to another.
	members, values := map[*model.EnumValue]bool{}, map[model.Value]bool{}
	for i := range a.Type.Enum {
		if e := &a.Type.Enum[i]; labels[e.Name] || labels[e.Value.Text()] && (e.Name == "" || !q.keepsName(e)) {
			members[e] = true
			if !removed || !enumHas(q.New.Type, e.Value) {
				values[e.Value] = true
			}
		}
	}
	for _, m := range r.members[a.Type] {
		if members[m.EnumValue] && (!removed || !q.stillNames(m.term)) {
			q.add(m.site, names)
		}
	}
	if !q.onlyAdds() {
		q.addAll(r.doubtedClasses[a.Type], unfollowed)
	}
	switch {
	case len(values) == 0:
	case q.Side == model.Output && removed:
		// An output that takes fewer values breaks only the code that names a member.
	case q.Side == model.Output:
		before := len(q.uses)
		q.output()
		for i := range q.uses[before:] {
			// Whether the code depends on the members is not followed.
			q.uses[before+i].Impact = diff.Maybe
		}
	default:
		q.enumValues(r, a, values)
	}
}

// keepsName reports whether the change is about names, and this member's is not among them.
func (q *question) keepsName(e *model.EnumValue) bool {
	return q.change.Rule == diff.EnumValueRemoved && slices.ContainsFunc(q.New.Type.Enum, func(other model.EnumValue) bool {
		return other.Name == e.Name && other.Value == e.Value
	})
}

// stillNames reports whether a term is the same member in both releases, as it is if only its case changed.
func (q *question) stillNames(term *use.Value) bool {
	was, is := q.old.meaning(term).member, q.new.meaning(term).member
	return is != nil && is.Name == term.Text && is.Value == was.Value
}

func (q *question) enumValues(r *release, a diff.Anchor, values map[model.Value]bool) {
	for _, g := range r.values[slot{a.Field, a.Type}] {
		switch {
		case g.value.Kind == use.Literal && values[g.value.JSON()] && g.lenient && q.change.Rule == diff.EnumValueRemoved:
			q.add(g.withDoubt(undecided), gives(g.value))
		case g.value.Kind == use.Literal && values[g.value.JSON()]:
			q.add(g.site, gives(g.value))
		case r.constant(g.value) == "" && q.new.constant(g.value) == "" && !g.lenient && !q.onlyAdds():
			q.add(g.withDoubt(unknownValue), unfollowed)
		}
	}
	q.possibleInputs(r, a)
}
