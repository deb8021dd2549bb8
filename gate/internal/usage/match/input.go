package match

import (
	"cmp"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// possibleInputs adds the places that may give a value for the anchor's field or type out of sight.
func (q *question) possibleInputs(r *release, a diff.Anchor) {
	if a.Owner == nil {
		q.possibleUses(r, a.Type)
		return
	}
	q.possibleUses(r, a.Owner)
	for _, b := range r.builds[a.Owner] {
		if b.open != sure && a.Field != nil && entryFor(b.settings, a.Field) == nil && !q.onlyAdds() {
			q.add(b.lostAt(b.openedBy, b.open), unfollowed)
		}
	}
}

func (q *question) inputType() {
	q.both(func(r *release, a diff.Anchor) {
		t := q.typeOf(r, a)
		for _, g := range r.values[slot{nil, t}] {
			if g.value.Kind == use.Unknown {
				g.site = g.lostAt(g.value.Cause, unknownValue)
			}
			q.add(g.site, sets)
		}
		q.possibleUses(r, t)
	})
}

// validity judges a change after which some values are no longer valid, by the values that the code gives.
func (q *question) validity() {
	t := q.New.Type
	var check func(*use.Value) verdict
	switch {
	case q.change.Keyword == "constant":
		q.inputField()
		q.leftOut()
		return
	case q.change.Keyword == "plain":
		t, check = q.New.Field.Type, func(v *use.Value) verdict {
			if !q.New.Field.Is(model.Plain) || v.Kind == use.Literal || v.Kind == use.List || q.new.objectOf(v) != nil {
				return valid
			}
			return max(unknown, validIf(q.new.meaning(v).side != model.Output))
		}
	case q.change.Rule == diff.FieldRetyped:
		check = func(v *use.Value) verdict { return max(q.new.fits(v, t), validIf(!q.stopsCompiling(v))) }
		q.reads(q.old, q.Old)
	default:
		check = q.meetsChange
	}
	for _, g := range q.new.values[slot{q.New.Field, t}] {
		switch v := check(g.value); {
		case v == invalid:
			if q.Level == diff.Warning && q.change.Rule == diff.ConstraintChanged && g.doubt == sure && !g.lenient && q.wasValid(g.value) {
				q.Level = diff.Breaking // The value proves what the declarations left open.
			}
			q.add(g.site, gives(g.value))
		case v == unknown && (g.value.Kind == use.Unknown || g.value.Kind == use.Some || g.value.IsTerm()):
			q.add(g.lostAt(g.value.Cause, unknownValue), unfollowed)
		case v == unknown:
			q.add(g.withDoubt(undecided), gives(g.value))
		}
	}
	q.both(q.possibleInputs)
}

func (q *question) inputField() {
	q.pointersGiven()
	rule, after := q.change.Rule, q.New.Field
	switch {
	case rule == diff.FieldRequired, rule == diff.DefaultChanged,
		rule == diff.FieldAdded && after.Is(model.Required) && after.Extras().Const == "" && (after.Extras().Default == "" || q.Level >= diff.Warning):
		q.leftOut()
		return
	case rule == diff.FieldAdded && after.Extras().Default != "" && after.Extras().Const == "" && q.new.api.Conventions.Generated:
		q.newDefault()
		return
	case q.change.Tag == diff.TagDefault:
		q.leftOut()
	}
	q.both(func(r *release, a diff.Anchor) {
		if a.Field == nil {
			return
		}
		for _, b := range r.builds[a.Owner] {
			// A key that the new release takes wherever it is given has only changed its spelling or its owner.
			if entry := entryFor(b.settings, a.Field); entry != nil && !q.sparesBuild(b) && (rule != diff.FieldRemoved || !q.new.accepted[entry]) {
				q.add(site{at: entry.At, dialect: b.dialect, spelling: entry.Key, doubt: b.doubt, within: b.within, sink: b.sink, span: entry.KeySpan}, sets)
			}
		}
		q.reads(r, a)
		q.possibleInputs(r, a)
	})
}

// leftOut adds the places that build the owner of a field without it.
func (q *question) leftOut() {
	required := q.change.Rule == diff.FieldRequired || q.change.Rule == diff.FieldAdded
	for _, b := range q.new.builds[q.New.Owner] {
		at, entry := b.site, entryFor(b.settings, q.New.Field)
		switch {
		case b.implied && required, entry == nil && b.patch:
		case entry == nil && b.partial:
			q.add(at.withDoubt(cmp.Or(b.open, undecided)), omits)
		case entry == nil:
			q.add(at.lostAt(b.openedBy, b.open), omits)
		case entry.Optional:
			q.add(at.withDoubt(conditional), omits)
		default:
			at.at, at.spelling = entry.At, entry.Key
			switch q.new.isPresent(entry.Value) {
			case invalid:
				if entry.Value.Dialect != use.Data || q.new.fits(entry.Value, q.New.Field.Type) == invalid {
					q.add(at, omits)
				}
			case unknown:
				q.add(at.lostAt(causeOf(entry.Value), conditional), omits)
			}
		}
	}
	q.both(func(r *release, a diff.Anchor) { q.possibleUses(r, a.Owner) })
}

// newDefault adds the resources that leave out a new input. Their SDK now sends its default, so the next preview shows a
// difference. If that replaces them, the change is a warning.
func (q *question) newDefault() {
	if k := q.New.Kind; k != nil && (k.Category == model.Function || k.Category == model.Method) {
		return
	}
	for _, b := range q.new.builds[q.New.Owner] {
		if b.implied || b.partial || entryFor(b.settings, q.New.Field) != nil {
			continue
		}
		if q.New.Field.Is(model.Replaces | model.WillReplace) {
			q.Level = max(q.Level, diff.Warning)
		}
		q.add(b.lostAt(b.openedBy, b.open), getsDefault)
	}
}
