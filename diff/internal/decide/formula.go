package decide

import (
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// A formula says, of the values of one shape, which meet a condition. It is one fact, or all or some of its parts.
type formula struct {
	fact  *fact
	some  bool
	parts []*formula
	// of is set if the formula is that of a whole type, or of its opposite.
	of *Condition
}

// A fact is a condition that cannot be taken further apart without looking inside a value.
type fact struct {
	kind factKind
	// The condition is that of a constraint, or of a part. For the other kinds only its type and its sign count.
	Condition
}

type factKind uint8

const (
	// plainFact is a constraint or a part, as the condition says.
	plainFact factKind = iota
	// enumFact says that the value is one that the type lists.
	enumFact
	// keysFact and itemsFact say that each member or item has the type that the object or list gives it.
	keysFact
	itemsFact
	// opaqueFact says that the value is of a type which we cannot look into.
	opaqueFact
)

var always, never = &formula{}, &formula{some: true}

func all(parts ...*formula) *formula { return join(false, parts) }

// join leaves out the parts that are true or false whatever the value is.
func join(isSome bool, parts []*formula) *formula {
	idle, decisive := always, never
	if isSome {
		idle, decisive = never, always
	}
	if slices.Contains(parts, decisive) {
		return decisive
	}
	switch parts = slices.DeleteFunc(parts, func(f *formula) bool { return f == idle }); len(parts) {
	case 0:
		return idle
	case 1:
		return parts[0]
	}
	return &formula{some: isSome, parts: parts}
}

// sign says whether a formula is to state a condition or its opposite. Its methods turn with it, so that the code
// below reads as if it only ever stated conditions.
type sign struct{ not bool }

func (n sign) all(parts ...*formula) *formula  { return join(n.not, parts) }
func (n sign) some(parts ...*formula) *formula { return join(!n.not, parts) }
func (n sign) opposite() sign                  { return sign{!n.not} }

func (n sign) constant(holds bool) *formula {
	if holds != n.not {
		return always
	}
	return never
}

func (n sign) fact(kind factKind, t *model.Type) *formula {
	return &formula{fact: &fact{kind, Condition{t: t, not: n.not}}}
}

func (n sign) constraint(t *model.Type, k model.Constraint) *formula {
	return &formula{fact: &fact{plainFact, Condition{kind: meetsConstraint, t: t, constraint: k, not: n.not}}}
}

type formulaKey struct {
	t     *model.Type
	shape model.Shape
	sign  sign
}

func (s *Solver) formulaOf(c Condition, shape model.Shape) *formula {
	switch c.kind {
	case meetsConstraint:
		return s.constraintFormula(c.t, c.constraint, shape, sign{c.not})
	case hasPart:
		if isItem := c.part.In == model.List; isItem && shape != model.List || !isItem && shape != model.Object {
			return never
		}
		return &formula{fact: &fact{plainFact, c}}
	}
	return s.typeFormula(c.t, shape, sign{c.not})
}

func (s *Solver) typeFormula(t *model.Type, shape model.Shape, n sign) *formula {
	key := formulaKey{t, shape, n}
	if f := s.formulas[key]; f != nil {
		return f
	}
	// This stands in if the type turns out to be defined by itself, as {allOf: [{$ref: "#"}]} is.
	s.formulas[key] = n.fact(opaqueFact, t)
	f := s.newTypeFormula(t, shape, n)
	if f != always && f != never {
		f = &formula{parts: []*formula{f}, of: &Condition{t: t, not: n.not}}
	}
	s.formulas[key] = f
	return f
}

func (s *Solver) newTypeFormula(t *model.Type, shape model.Shape, n sign) *formula {
	s.spend(1 + len(t.Members) + len(t.Constraints))
	switch {
	case t.Shape.IsOpaque(), t.Shape == model.Variants, t.Shape == model.Asset, t.Shape == model.Archive:
		return n.fact(opaqueFact, t)
	case !instance.AdmitsShape(t, shape):
		return n.constant(false)
	case s.Server && shape == model.Null:
		// The server has rules of its own for null, and there is only the one value to try.
		return n.fact(opaqueFact, t)
	}
	var parts []*formula
	switch t.Shape {
	case model.Union:
		parts = append(parts, s.unionFormula(t, shape, n))
	case model.List:
		parts = append(parts, n.fact(itemsFact, t))
	case model.Object, model.Map:
		parts = append(parts, n.fact(keysFact, t))
		for _, f := range t.Fields {
			if f.Is(model.Required) && !f.Is(model.ReadOnly) && (!s.Server || f.Extras().Default == "") {
				parts = append(parts, n.constraint(anything, requiredKey(f.Name)))
			}
		}
	}
	if len(t.Enum) > 0 {
		parts = append(parts, n.fact(enumFact, s.types.enumOf(t)))
	}
	for _, k := range t.Constraints {
		parts = append(parts, s.constraintFormula(t, k, shape, n))
	}
	return n.all(parts...)
}

func (s *Solver) unionFormula(t *model.Type, shape model.Shape, n sign) *formula {
	var members []*model.Type
	var matches []*formula
	for _, m := range t.Members {
		if f := s.typeFormula(m, shape, n); f != n.constant(false) {
			members, matches = append(members, m), append(matches, f)
		}
	}
	parts := []*formula{n.some(matches...)}
	if !IsExclusive(t) {
		return parts[0]
	}
	rivals, ok := s.rivalsOfShape(members, shape)
	if !ok {
		return n.all(parts[0], n.fact(opaqueFact, t))
	}
	// Of any two alternatives, one must not match.
	for _, pair := range rivals {
		parts = append(parts, n.some(s.typeFormula(pair[0], shape, n.opposite()), s.typeFormula(pair[1], shape, n.opposite())))
	}
	return n.all(parts...)
}

// constraintFormula takes apart the constraints that are made of others, and leaves out those for other shapes.
func (s *Solver) constraintFormula(t *model.Type, k model.Constraint, shape model.Shape, n sign) *formula {
	switch {
	case k.Of != nil && k.Keyword == "not":
		return s.typeFormula(k.Of, shape, n.opposite())
	case k.Of != nil && k.Keyword != "propertyNames":
		return s.typeFormula(k.Of, shape, n)
	case k.Of == nil && k.Class == model.Uninterpreted:
		return n.constraint(t, k)
	case !s.applies(k, shape):
		return n.constant(true)
	}
	switch k.Keyword {
	case "additionalProperties":
		if t.Elem != nil {
			return n.constant(true)
		}
		return n.fact(keysFact, s.types.declaredOnly(t))
	case "dependentRequired":
		dependent := instance.Parse(k.Value).Members[0]
		return n.some(n.opposite().constraint(anything, requiredKey(dependent.Key)), n.constraint(anything, requiredKey(dependent.Value.Items[0].Text)))
	case "format":
		return formatFormula(t, k, n)
	}
	return n.constraint(t, k)
}

func formatFormula(t *model.Type, k model.Constraint, n sign) *formula {
	if least, greatest, ok := instance.FormatRange(k.Value.Text()); ok {
		bound := func(class model.ConstraintClass, keyword string, at int64) *formula {
			return n.constraint(t, model.Constraint{Class: class, Keyword: keyword, Value: model.Value(strconv.FormatInt(at, 10))})
		}
		return n.all(bound(model.LowerBound, "minimum", least), bound(model.UpperBound, "maximum", greatest))
	}
	return n.constraint(t, k)
}

// applies reports whether a constraint says anything about the values of a shape.
func (s *Solver) applies(k model.Constraint, shape model.Shape) bool {
	isNumber := shape == model.Integer || shape == model.Number
	switch k.Keyword {
	case "minimum", "maximum", "multipleOf":
		return isNumber
	case "format":
		if _, _, ok := instance.FormatRange(k.Value.Text()); ok || k.Value == `"float"` {
			return isNumber
		}
		return shape == model.String
	case "minLength", "maxLength", "pattern":
		return shape == model.String
	case "minItems", "maxItems", "uniqueItems":
		return shape == model.List
	case listType:
		return shape == model.List && s.Server && k.Value != `"atomic"`
	case "minProperties", "maxProperties", "required", "dependentRequired", "additionalProperties", "propertyNames":
		return shape == model.Object
	}
	return k.Class != model.Merging && k.Class != model.Permission
}
