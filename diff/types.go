package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// variance says how the set of values of a type changed, apart from what is reported at a place of its own.
type variance uint8

const (
	narrowed variance = 1 << iota
	widened
	// nullLost and nullGained stand apart, because they often merely restate that a field is required or optional.
	nullLost
	nullGained

	unchanged variance = 0
	unrelated          = narrowed | widened
)

var anyType = &model.Type{Shape: model.Any}

func orAny(t *model.Type) *model.Type {
	if t == nil {
		return anyType
	}
	return t
}

// compareTypes compares the types that stand at one site. Objects and named types are left to a pair of their own.
func (w *walker) compareTypes(at site, before, after *model.Type) variance {
	before, after = orAny(before), orAny(after)
	if before.Doc != after.Doc && before.Name.IsZero() && after.Name.IsZero() {
		w.compareDocs(at, documented{before.Doc, nil}, documented{after.Doc, nil}, false)
	}
	opaque := before.Shape.IsOpaque() || after.Shape.IsOpaque()
	switch {
	case opaque, before.Name.IsZero() && after.Name.IsZero() && !hasFields(before) && !hasFields(after):
		return w.compareContent(at, before, after)
	case !before.Name.IsZero() && before.Name == after.Name:
		if at.isWholePair() && at.in.new != nil && at.in.new.Name == after.Name &&
			w.classOf(before) != w.classOf(after) && before.Shape != model.Union && after.Shape != model.Union {
			// Pet lies inside "Pet | null", which has the same name, so its change is that union's change too.
			return w.compareContent(at, before, after)
		}
	case w.classOf(before) != w.classOf(after), w.Generated && (len(before.Enum) > 0) != (len(after.Enum) > 0):
		return w.compareContent(at, before, after)
	case !before.Name.IsZero() && !after.Name.IsZero() && before.Name.Name != after.Name.Name && shareNoField(before, after):
		return unrelated
	}
	w.enter(at, before, after)
	return unchanged
}

// classOf returns a shape that stands for all those that can be compared part by part.
func (w *walker) classOf(t *model.Type) model.Shape {
	switch {
	case t.Shape == model.Integer:
		return model.Number
	case t.Shape == model.Map && !w.Generated:
		return model.Object
	}
	return t.Shape
}

func shareNoField(a, b *model.Type) bool {
	if len(a.Fields) == 0 || len(b.Fields) == 0 {
		return false
	}
	index := fieldIndex{fields: b.Fields}
	for _, f := range a.Fields {
		if index.find(f) >= 0 {
			return false
		}
	}
	return true
}

// compareContent looks inside two types, whatever their names.
func (w *walker) compareContent(at site, before, after *model.Type) variance {
	switch {
	case before.Shape == model.Remote || after.Shape == model.Remote:
		if before.Shape != after.Shape || before.Name != after.Name {
			w.reportRetyped(at, before, after, typeUnknown)
		}
		return unchanged
	case before.Shape == model.Union || w.classOf(before) != w.classOf(after):
		return w.compareAlternatives(at, before, after)
	case before.Shape == model.Reference:
		if before.Name != after.Name {
			return unrelated
		}
		return unchanged
	}

	v := w.compareEnums(at, before, after)
	switch after.Shape {
	case model.Integer, model.Number:
		if before.Shape != after.Shape && !w.blind.Has(model.Integers) {
			switch {
			case w.ExactTypes:
				v |= unrelated
			case after.Shape == model.Number:
				v |= widened
			default:
				v |= narrowed
			}
		}
	case model.List:
		if w.comparesByPosition(before, after) {
			w.compareTuples(at, before, after)
		} else if v |= w.compareElems(at.into(model.List), before, after); v == unrelated {
			// It is another list altogether.
			return v
		}
	case model.Map, model.Object, model.Variants:
		if hasFields(before) || hasFields(after) {
			w.compareFields(at.in)
		}
		if before.Shape == model.Map && after.Shape == model.Map {
			v |= w.compareElems(at.into(model.Map), before, after)
		} else if before.Elem != nil || after.Elem != nil {
			w.compareOtherKeys(at, before, after)
		}
	}
	w.compareConstraints(at, before, after)
	return v
}

// compareRepeated compares a single value with a list that may be sent as one, if that is what a field went through.
func (w *walker) compareRepeated(at site) (v variance, applies bool) {
	isList := func(t *model.Type) bool { return t.Shape == model.List }
	olds, news := w.flatten(members(orAny(at.old.Type))), w.flatten(members(orAny(at.new.Type)))
	i := slices.IndexFunc(news, isList)
	if i < 0 || slices.ContainsFunc(olds, isList) {
		return unchanged, false
	}
	news[i] = orAny(news[i].Elem)
	return widened | w.compareTypes(at, at.old.Type, &model.Type{Shape: model.Union, Members: news}), true
}

func (w *walker) compareElems(at site, before, after *model.Type) variance {
	return w.compareTypes(at, before.Elem, after.Elem).plain()
}

// plain counts null as any other value.
func (v variance) plain() variance {
	if v&nullLost != 0 {
		v |= narrowed
	}
	if v&nullGained != 0 {
		v |= widened
	}
	return v & unrelated
}

func (w *walker) reportVariance(at site, before, after *model.Type, v variance) {
	if w.ExactTypes && at.in.side == model.Output && v.plain() == narrowed {
		// An enum where there was a string is fewer values, but in Go it is another type.
		v = unrelated
	}
	if v == unchanged {
		return
	}
	switch w.refineVariance(at, before, after, v.plain()) {
	case narrowed:
		w.reportRetyped(at, before, after, typeNarrowed)
	case widened:
		w.reportRetyped(at, before, after, typeWidened)
	case unrelated:
		w.reportRetyped(at, before, after, typeUnrelated)
	}
}

func (w *walker) reportRetyped(at site, before, after *model.Type, s *situation) {
	before, after = orAny(before), orAny(after)
	// A named type's own change is told by what it holds, not by its name.
	style := typeStyle{open: at.isWholePair()}
	from, to := style.describe(before), style.describe(after)
	style.unnamed = true
	plainFrom, plainTo := style.describe(before), style.describe(after)
	verb := typeChanges
	switch s {
	case typeNarrowed:
		verb = typeNarrows
	case typeWidened:
		verb = typeWidens
	}
	w.report(&finding{
		at: at, situation: s, old: from, new: to, oldType: before, newType: after,
		message: retypedMessage(verb, from, to), foldValue: plainFrom + "\x00" + plainTo,
		nameless: &wording{plainFrom, plainTo, retypedMessage(verb, plainFrom, plainTo)},
	})
}
