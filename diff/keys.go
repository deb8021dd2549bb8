package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// An object has the keys that it declares and the others, which it may take with any value, take with values of one
// type, or not take at all. A key can move between the two groups.

var neverType = &model.Type{Shape: model.Never}

// refusesOtherKeys reports whether an object refuses or drops every key that it does not declare.
func refusesOtherKeys(t *model.Type, stored bool) bool {
	if t.Elem != nil {
		return false
	}
	if stored {
		return !instance.KeepsUnknown(t)
	}
	return slices.ContainsFunc(t.Constraints, func(k model.Constraint) bool { return k.Keyword == "additionalProperties" && k.Of == nil })
}

// compareOtherKeys compares what two objects take under the keys that they do not declare. One of them gives those a type.
func (w *walker) compareOtherKeys(at site, before, after *model.Type) {
	// Without constraints we cannot see whether a stored object keeps unknown keys.
	stored := at.in.stored && w.solverAt(at) != nil
	wasClosed, isClosed := refusesOtherKeys(before, stored), refusesOtherKeys(after, stored)
	f := &finding{at: at, keyword: "additionalProperties", oldType: before, newType: after}
	switch {
	case !wasClosed && !isClosed:
		at = at.into(model.Map)
		w.reportVariance(at, orAny(before.Elem), orAny(after.Elem), w.compareTypes(at, before.Elem, after.Elem))
	case !stored:
		// The constraint that closes the object has a finding of its own.
	case wasClosed:
		f.situation, f.new = loosened, typeStyle{}.describe(after.Elem)
		f.message = nowAccepts.with(" any other key, with a value of type " + english.Code(f.new) + ".")
		w.report(f)
	default:
		f.situation, f.old = tightenedStored, typeStyle{}.describe(before.Elem)
		f.message = isNoLonger.with(" a map: the server drops the keys that are not declared.")
		f.refused = refusing(decide.Has(decide.Step{In: model.Map, Owner: after}))
		w.report(f)
	}
}

// typeOfOtherKey returns the type that an object gives to a key which it does not declare, or nil if it gives none.
func typeOfOtherKey(t *model.Type, key string) *model.Type {
	if t.Elem == nil || t.Elem.Shape == model.Any {
		return nil
	}
	if types := instance.TypesOfKey(t, key); len(types) == 1 && types[0] == t.Elem {
		return t.Elem
	}
	return nil
}

// proveRemovedField looks at what becomes of the values of a field that is no longer declared.
func (w *walker) proveRemovedField(solver *decide.Solver, f *finding) {
	field, owner := f.at.old, f.at.in.new
	if field.Role != model.Property {
		return
	}
	other := typeOfOtherKey(owner, field.Name)
	switch {
	case other != nil:
		f.refused = refusing(decide.IsNot(other))
	case refusesOtherKeys(owner, f.at.in.stored), slices.ContainsFunc(owner.Constraints, func(k model.Constraint) bool { return k.Keyword == "additionalProperties" }):
		f.refused = refusing(decide.IsNot(neverType))
	}
	if other == nil || f.successorField != nil || f.at.in.stored && hasDefault(field) {
		return
	}
	if _, answer := solver.Find(decide.Is(field.Type), decide.IsNot(other)); answer == decide.None {
		f.situation, f.refused = fieldUndeclared, nil
		f.message = isNoLonger.with(" declared, and still accepted as a key of the map.")
	}
}

// proveAddedField looks at the values that a key could have before it was declared.
func (w *walker) proveAddedField(solver *decide.Solver, f *finding) {
	field := f.at.new
	if field.Role != model.Property {
		return
	}
	other := typeOfOtherKey(f.at.in.old, field.Name)
	if other == nil {
		return
	}
	f.refused = refusing(decide.IsNot(field.Type))
	var answer decide.Answer
	switch f.refused.value, answer = solver.Find(decide.Is(withoutUnknownKeywords(other)), decide.IsNot(field.Type)); answer {
	case decide.None:
		f.refused = nil
		return
	case decide.Unknown:
		f.situation = declaredUndecided
	case decide.Found:
		f.situation = declaredNarrower
	}
	f.message = isAdded.with(" with a type of its own, where the map took any " + english.Code(typeStyle{}.describe(other)) + ".")
}
