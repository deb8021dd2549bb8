package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// The walk judges a difference by how it is spelled: a new maxLength tightens. The code here asks what it means, one
// place at a time: is there a value that the old type took there and that the new one refuses?

// A prover holds the solvers of one comparison, and what they have yet to be asked.
type prover struct {
	// validator judges values as JSON Schema does, client does too but only for the keys that an API declares, and
	// server as the Kubernetes API server does.
	validator, client, server *decide.Solver
	// searchable holds the copy of a custom resource's type that examples are searched in.
	searchable map[*model.Type]*model.Type
	// ruleEdits holds the new CEL rules that were met, by their text.
	ruleEdits map[string][]*ruleEdit
	// choices holds the oneOfs that the walk has met in inputs. Whether they overlap is asked when it is done.
	choices []choice
}

func newProver() prover {
	return prover{
		validator:  decide.New(decide.Options{}),
		client:     decide.New(decide.Options{DeclaredOnly: true}),
		server:     decide.New(decide.Options{Server: true}),
		searchable: map[*model.Type]*model.Type{},
		ruleEdits:  map[string][]*ruleEdit{},
	}
}

// solverAt returns the solver for the values at a site, or nil if the types do not say exactly what those are. In an SDK
// a type is more than its values: it is also code.
func (c *comparison) solverAt(at site) *decide.Solver {
	switch {
	case c.Generated, c.blind.Has(model.Constraints | model.Integers):
		return nil
	case at.in.stored:
		return c.prover.server
	default:
		return c.prover.validator
	}
}

// A refusal describes the values that a finding says are no longer accepted.
type refusal struct {
	conditions []decide.Condition
	// ofOwner says that they are values of the object that holds the finding's field, and not of the field.
	ofOwner bool
	// value is one of them that the old type accepts, if one was found.
	value *instance.Value
	// outOfReach says that a search found no way to them from a whole input, which is slow to find out again.
	outOfReach bool
}

func refusing(conditions ...decide.Condition) *refusal { return &refusal{conditions: conditions} }

// withoutUnknownKeywords returns a type without the keywords that no rule understands. Validators ignore most of them,
// and with them no value could ever be called valid.
func withoutUnknownKeywords(t *model.Type) *model.Type {
	isUnknown := func(k model.Constraint) bool { return !isUnderstood(k) }
	if t == nil || !slices.ContainsFunc(t.Constraints, isUnknown) {
		return t
	}
	known := *t
	known.Constraints = slices.DeleteFunc(slices.Clone(t.Constraints), isUnknown)
	return &known
}

func isUnderstood(k model.Constraint) bool { return k.Class != model.Uninterpreted || k.Of != nil }

// prove says which values a finding on an input refuses, and clears it if the old release took none of those.
func (w *walker) prove(f *finding) {
	solver := w.solverAt(f.at)
	if solver == nil || f.ofValues {
		return
	}
	switch f.situation {
	case fieldRemoved:
		w.proveRemovedField(solver, f)
	case optionalAdded, declaredAdded:
		w.proveAddedField(solver, f)
	case requiredAdded:
		withField := &model.Type{Shape: model.Object, Fields: []*model.Field{f.at.new}, Elem: anyType}
		f.refused = &refusal{conditions: []decide.Condition{decide.IsNot(withField)}, ofOwner: true}
	case madeRequired, requiredDefaultDropped:
		f.refused = &refusal{conditions: []decide.Condition{decide.Lacks(f.at.new.Name)}, ofOwner: true}
	case typeNarrowed, typeUnrelated:
		if f.newType != nil {
			f.refused = refusing(decide.IsNot(f.newType))
		}
	case valuesRemoved:
		w.proveEnum(solver, f)
	case tightened, undecided:
		switch f.keyword {
		case "enum":
			w.proveEnum(solver, f)
		case celrule.Keyword:
			w.proveRule(f)
		}
	}
}

func (w *walker) proveEnum(solver *decide.Solver, f *finding) {
	if len(f.newType.Enum) == 0 {
		return // The values are only listed in an extension.
	}
	f.refused = refusing(decide.IsNot(&model.Type{Enum: f.newType.Enum}))
	if f.oldType.Shape.IsLeaf() {
		// In a union, the values of other shapes are the business of the other members.
		f.refused.conditions = append(f.refused.conditions, decide.Is(&model.Type{Shape: f.oldType.Shape}))
	}
	if _, answer := solver.Find(append(slices.Clip(f.refused.conditions), decide.Is(f.oldType))...); answer != decide.None {
		return
	}
	// The API server finds null in no enum, not even in one that lists every other value.
	if before, after := f.at.types(); f.at.in.stored && len(f.oldType.Enum) == 0 && isNullable(before) && isNullable(after) {
		f.refused = refusing(decide.Is(&model.Type{Shape: model.Null}))
		f.message = f.message.and("`null` is now refused.")
		return
	}
	f.clear()
}

// harmless holds, for each rule that can break an input, the case in which it has been proved not to.
var harmless = map[RuleID]*situation{
	FieldAdded: addedHarmless, FieldRetyped: retypedHarmless, FieldRequired: requiredHarmless,
	EnumValueRemoved: removedHarmless, ConstraintTightened: tightenedHarmless, ConstraintChanged: restated,
}

// clear makes a finding compatible, since no value that was valid is refused on its account.
func (f *finding) clear() {
	if s := harmless[f.rule]; s != nil {
		f.situation, f.refused = s, nil
		f.message = f.message.and("This refuses nothing that was valid.")
	}
}

// refineVariance takes back the verdict that a type narrows or widens if it does so in name only, as when two ranges
// become one that covers both. Objects are left alone: a server that takes a Dog does not understand a Cat, although
// the Cat may be a valid Dog.
func (w *walker) refineVariance(at site, before, after *model.Type, v variance) variance {
	solver := w.solverAt(at)
	if solver == nil || w.blind.Has(model.Enums) {
		return v
	}
	includes := func(outer, inner *model.Type) bool {
		if holdsFields(inner, 0) {
			return false
		}
		_, answer := solver.Find(decide.Is(inner), decide.IsNot(outer))
		return answer == decide.None
	}
	if v&narrowed != 0 && includes(after, before) {
		v &^= narrowed
	}
	// The API server drops a null that is not allowed. One that is goes on to be validated, and an enum refuses it.
	keepsNull := at.in.stored && isNullable(after) && !isNullable(before)
	if v&widened != 0 && !keepsNull && includes(before, after) {
		v &^= widened
	}
	return v
}

// holdsFields reports whether a type is or contains an object with fields, or is too deep to tell.
func holdsFields(t *model.Type, depth int) bool {
	return t != nil && (len(t.Fields) > 0 || depth > 4 || holdsFields(t.Elem, depth+1) ||
		slices.ContainsFunc(t.Members, func(m *model.Type) bool { return holdsFields(m, depth+1) }))
}

// clearCovered clears the findings on the members of a union whose values another member of the new union takes over.
func (w *walker) clearCovered(findings []*finding, at site, after *model.Type) {
	solver := w.solverAt(at)
	for _, f := range findings {
		if at.in.stored && f.keyword == "enum" {
			continue // It holds for all the members.
		}
		if solver == nil || f.refused == nil || f.level() < Warning || !f.at.equals(at) || holdsFields(f.oldType, 0) {
			continue
		}
		if _, answer := solver.Find(append(slices.Clip(f.refused.conditions), decide.Is(f.oldType), decide.IsNot(after))...); answer == decide.None {
			f.clear()
		}
	}
}
