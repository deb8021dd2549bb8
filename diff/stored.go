package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// judgeAsStored corrects a finding in a custom resource for what the API server does, beyond what any validator would.
// It reports false if there is then no change at all.
func (w *walker) judgeAsStored(f *finding) bool {
	if w.isLostInV2(f) {
		return false
	}
	switch at := f.at; {
	case f.keyword == celrule.Keyword && f.new != "":
		w.judgeRule(f)
	case f.keyword == "x-kubernetes-list-map-keys":
		// Items that differed only in a key that is gone are now duplicates.
		if len(list.Missing(instance.MapKeys(f.oldType), instance.MapKeys(f.newType))) > 0 {
			f.situation = tightenedStored
		}
	case f.keyword == "format" && (f.new == "int32" || f.new == "float") && f.situation != tightenedHarmless:
		f.situation = undecided // The server of 1.34 ignores these.
	case f.situation == defaultChanged && f.new == "" && at.new != nil && at.new.Is(model.Required):
		f.situation, f.message = requiredDefaultDropped, f.message.and("It is required, so it must now be given.")
	case f.situation == defaultChanged && f.old == "" && w.defaultIsRefused(at):
		f.situation, f.message = defaultRefused, f.message.and("With it, an object that left the field out can be refused.")
	case f.situation == fieldRemoved && at.new == nil && at.in.new != nil && instance.KeepsUnknown(at.in.new):
		f.situation, f.message = undeclared, isNoLonger.with(" declared, though any value is still kept.")
	case f.situation == optionalAdded && hasDefault(at.new) && slices.ContainsFunc(at.in.new.Constraints, limitsKeys):
		f.situation, f.message = defaultCounted, isAdded.with(" with a default, which counts toward `maxProperties`.")
	case f.situation == defaultedAdded && instance.KeepsUnknown(at.in.old) && !keepsAnything(at.new.Type):
		f.situation, f.message = declaredAdded, isAdded.with(" with a type, where any value was kept.")
	case f.situation == declaredAdded && keepsAnything(at.new.Type):
		f.situation, f.message = optionalAdded, isAdded.with(".")
	}
	return true
}

// defaultIsRefused reports whether a field's new default makes an object invalid that was valid without the field. The
// server fills in defaults before it validates, so a rule that a and b exclude each other comes to refuse every a once b
// has a default. It tries the smallest object, and the smallest with each other field.
func (w *walker) defaultIsRefused(at site) bool {
	solver, before, after := w.solverAt(at), at.in.old, at.in.new
	relatesFields := func(k model.Constraint) bool { return k.Keyword == celrule.Keyword || k.Of != nil || limitsKeys(k) }
	if solver == nil || at.new == nil || !slices.ContainsFunc(after.Constraints, relatesFields) {
		return false
	}
	name, value := at.new.Name, instance.Parse(at.new.Extras().Default)
	isRefused := func(conditions ...decide.Condition) bool {
		v, answer := solver.Find(append(conditions, decide.Is(before), decide.Lacks(name))...)
		return answer == decide.Found && instance.AdmitPart(after, v).Verdict() == instance.Invalid &&
			instance.AdmitPart(before, v.With(name, value)).Verdict() == instance.Invalid
	}
	return isRefused() || slices.ContainsFunc(before.Fields, func(other *model.Field) bool {
		return other.Name != name && isRefused(decide.Has(decide.Step{In: model.Object, Key: other.Name}))
	})
}

// judgeRule clears a new or edited CEL rule that no old value can break.
func (w *walker) judgeRule(f *finding) {
	if !w.prover.ruleEdit(f).isKept() {
		return
	}
	f.situation, f.message = ruleMet, f.message.and("All that was valid meets it.")
	if f.old != "" {
		f.situation = loosened
	}
}

func limitsKeys(k model.Constraint) bool { return k.Keyword == "maxProperties" }

// keepsAnything reports whether a type does no more than to keep whatever it is given.
func keepsAnything(t *model.Type) bool {
	return t.Shape == model.Any && !slices.ContainsFunc(t.Constraints, func(k model.Constraint) bool { return k.Class != model.Permission })
}

// isLostInV2 reports whether a finding only shows what a cluster leaves out of its OpenAPI v2. Of a value that is
// nullable or keeps unknown fields, that has neither the type nor the fields, and it requires nothing that is nullable.
func (w *walker) isLostInV2(f *finding) bool {
	if !w.blind.Has(model.Constraints) {
		return false
	}
	var isCut func(t *model.Type) bool
	isCut = func(t *model.Type) bool {
		return t != nil && (isNullable(t) || instance.KeepsUnknown(t) || isCut(t.Elem))
	}
	switch at := f.at; f.rule {
	case FieldRetyped:
		return isCut(f.oldType) || isCut(f.newType)
	case FieldRequired, FieldOptional:
		return isNullable(at.old.Type) || isNullable(at.new.Type)
	case FieldAdded, FieldRemoved:
		holders := []*model.Type{at.in.old, at.in.new}
		if k := at.in.kind; k != nil {
			holders = []*model.Type{k.old.Input, k.new.Input} // The status is cut with the rest.
		}
		return slices.ContainsFunc(holders, func(t *model.Type) bool { return t != nil && instance.KeepsUnknown(t) })
	}
	return false
}

func isNullable(t *model.Type) bool { return instance.IsNullable(orAny(t)) }
