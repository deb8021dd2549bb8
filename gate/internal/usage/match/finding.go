package match

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// question is one member of a change, held against the code.
type question struct {
	*judge
	*diff.Finding
	change *diff.Change
	uses   []diff.Use
	// maybes counts those that no comment accepts, and ignored those that one does.
	maybes, ignored int
}

// uses returns the places that a member of a change touches. It raises the member's level if one of them proves a break.
func (j *judge) uses(c *diff.Change, f *diff.Finding) []diff.Use {
	q := question{judge: j, Finding: f, change: c}
	raised := f.Level < diff.Breaking && slices.ContainsFunc(j.harms[f], func(h harm) bool { return h.proven })
	if raised {
		f.Level = diff.Breaking
	}
	for _, h := range j.harms[f] {
		q.add(h.site, h.act)
	}
	if j.withoutObjects != j && (raised || suspect{f, c}.limitsValues()) {
		q.judge = j.withoutObjects
	}
	switch hasField := f.Old.Field != nil || f.New.Field != nil; {
	case c.Rule == diff.TypeRenamed || c.Rule == diff.TypeRemoved || c.Rule == diff.TypeAdded:
		q.className()
	case c.Statement.Situation == diff.Installation:
		q.uses = []diff.Use{{File: f.Location.File, Line: f.Location.Line, Impact: diff.Used, Advice: "This concerns whoever installs the CRD, whatever their manifests use."}}
	case f.Side == 0:
		q.kind()
	case f.Old.Type != nil && len(f.Old.Type.Enum) > 0 && len(c.Values) > 0 && c.Keyword == "":
		q.enumMembers()
	case f.Side == model.Output:
		q.output()
	case c.Rule == diff.FieldRetyped || c.Rule == diff.ConstraintTightened || c.Rule == diff.ConstraintChanged:
		q.validity()
	case hasField:
		q.inputField()
	default:
		q.inputType()
	}
	if c.Rule == diff.FieldRemoved || c.Rule == diff.FieldRetyped {
		q.addAll(q.lostTypes[f.Old.Type], namesLost)
	}
	return q.uses
}

func (q *question) add(at site, a act) {
	u := diff.Use{File: at.at.File, Line: at.at.Line, Impact: diff.Used, Omitted: a.verb == omitting || a.verb == defaulting}
	if at.doubt != sure {
		// A compatible change can do no harm out of sight, and a test deploys nothing.
		if q.Level == diff.Compatible || q.new.set.Tests[at.entryFile()] {
			return
		}
		count := &q.maybes
		if q.new.ignores.covering(at) != nil {
			count = &q.ignored
		}
		// Leave onePerLine a few to choose from, without wording advice for thousands.
		if *count++; *count > 5*mostDoubts {
			return
		}
		u.Impact = diff.Maybe
	}
	u.Advice, u.Symbol, u.Cause, u.Route = q.advice(at, a), q.spelled(at.dialect), reportedCause(at), q.new.route(at)
	q.uses = append(q.uses, u)
}

func (q *question) addAll(sites []site, a act) {
	for _, at := range sites {
		q.add(at, a)
	}
}

// onlyAdds reports whether the change only adds something, so that code out of sight cannot be touched by it.
func (q *question) onlyAdds() bool {
	rule := q.change.Rule
	return q.Level < diff.Warning && (rule == diff.KindAdded || rule == diff.FieldAdded || rule == diff.TypeAdded || rule == diff.EnumValueAdded)
}

// both calls a function for each release, with the finding's anchor in it.
func (q *question) both(do func(r *release, a diff.Anchor)) {
	do(q.old, q.Old)
	do(q.new, q.New)
}

// possibleUses adds the places that may build or read a type out of sight.
func (q *question) possibleUses(r *release, t *model.Type) {
	if !q.onlyAdds() {
		q.addAll(r.doubtsAbout(t, q.Side, q.field()), unfollowed)
	}
}

func (q *question) kind() {
	q.both(func(r *release, a diff.Anchor) {
		for _, at := range r.kinds[a.Kind] {
			if q.namesOnlyResult(at) {
				continue
			}
			if q.change.Rule == diff.AttributeChanged && !q.changesIdentity() {
				at = at.withDoubt(undecided)
			}
			q.add(at, names)
		}
		if !q.onlyAdds() {
			q.addAll(r.doubtedKinds[a.Kind], unfollowed)
		}
	})
	if k := q.Old.Kind; q.change.Rule == diff.KindRemoved {
		q.addAll(q.lostKinds[k], names)
		if len(q.uses) == 0 {
			q.addAll(slices.Concat(q.lostTypes[k.Input], q.lostTypes[k.Output]), namesLost)
		}
	}
}

func (q *question) changesIdentity() bool {
	return slices.ContainsFunc(q.Old.Kind.Attributes, func(a model.Attribute) bool {
		return a.Keyword == q.change.Keyword && a.Class == model.Identity
	})
}

// className judges a change to the name of a type, which matters only where the code spells that name.
func (q *question) className() {
	t := q.Old.Type
	switch {
	case t == nil:
		q.addAll(q.new.classes[q.New.Type], names)
		return
	case q.Old.Field == nil:
		named := slices.DeleteFunc(slices.Clone(q.old.classes[t]), q.meansResourceInGo(t))
		q.addAll(named, names)
		q.addAll(q.old.doubtedClasses[t], unfollowed)
		q.givenInGo(t, named)
		return
	}
	// One field has gone over to another type, and the old one lives on elsewhere.
	for _, g := range q.old.values[slot{q.Old.Field, t}] {
		if q.old.meaning(g.value).typ == t {
			g.at, g.spelling = g.value.At, g.value.Of.Text
			q.add(g.site, names)
		} else if len(q.old.classes[t]) > 0 && g.value.Kind == use.Unknown {
			q.add(g.withDoubt(unknownValue), unfollowed)
		}
	}
	if len(q.old.classes[t])+len(q.old.doubtedClasses[t]) > 0 {
		q.possibleUses(q.old, q.Old.Owner)
		for _, r := range q.old.reads[fieldOf{q.Old.Owner, q.Old.Field, q.Side}] {
			q.add(r.withDoubt(undecided), reads)
		}
	}
}

func (q *question) output() {
	q.both(func(r *release, a diff.Anchor) {
		if a.Owner != nil {
			q.reads(r, a)
			q.possibleUses(r, a.Owner)
		} else if t := q.typeOf(r, a); t != nil {
			q.addAll(r.received[t], reads)
			q.addAll(r.classes[t], names)
			q.possibleUses(r, t)
		}
		if a.Kind == nil && len(q.ReachedFrom) == 0 && !q.onlyAdds() {
			q.addAll(r.untyped[q.Owner.Group], unfollowed)
		}
	})
}

func (q *question) reads(r *release, a diff.Anchor) {
	for _, read := range r.reads[fieldOf{a.Owner, a.Field, q.Side}] {
		if q.change.Rule != diff.FieldRemoved || q.new.meaning(read.term).field == nil {
			q.add(read.site, reads)
		}
	}
}

// typeOf returns the type that a finding without a field is about.
func (q *question) typeOf(r *release, a diff.Anchor) *model.Type {
	if a.Type != nil || !r.found() {
		return a.Type
	}
	return r.typeNamed(q.Place.Owner, q.Side)
}
