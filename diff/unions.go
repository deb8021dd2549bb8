package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// compareAlternatives compares two types as sets of alternatives. A type that is no union is a set of one.
func (w *walker) compareAlternatives(at site, before, after *model.Type) variance {
	oneUnion := (before.Shape == model.Union) != (after.Shape == model.Union)
	if oneUnion && at.in.side == model.Output && w.blind.Has(model.OutputUnions) {
		return unchanged
	}
	if w.blind.Has(model.InputUnions) && w.mayBeOneUnion(before, after) {
		return unchanged
	}
	w.compareConstraints(at, unionOrNone(before), unionOrNone(after))
	if at.in.side == model.Input && !at.in.stored && decide.IsExclusive(after) {
		w.prover.choices = append(w.prover.choices, choice{at, before, after})
	}

	// Members of one name pair before nested unions are dissolved, so that a named union's change is reported once.
	olds, news := members(before), members(after)
	v, earlier := unchanged, len(w.findings)
	compare := func(a, b *model.Type) { v |= w.compareTypes(at, a, b) }
	name := memberName
	if before.Shape != model.Union && after.Shape != model.Union {
		// Pairing them by name would only lead back here.
		name = func(*model.Type) (model.Name, bool) { return model.Name{}, false }
	}
	olds, news = matchBy(olds, news, compare, name)
	// So does an IntOrString with another, since its constraints would not survive being dissolved.
	olds, news = matchBy(olds, news, compare, func(t *model.Type) (model.Shape, bool) { return t.Shape, t.Shape == model.IntOrString })
	olds, news = matchBy(w.flatten(olds), w.flatten(news), compare, name)
	allOld, allNew := w.flatten(members(before)), w.flatten(members(after))
	olds, news = w.matchByShape(olds, news, compare, len(allOld) <= 2 && len(allNew) <= 2)

	w.clearCovered(w.findings[earlier:], at, after)

	oldCover, newCover := w.coverOf(allOld), w.coverOf(allNew)
	for _, t := range olds {
		enumGone := len(t.Enum) > 0 && w.namesAreCode() && !t.Name.IsZero() && !w.new.names[t.Name]
		if enumGone || !w.covers(newCover, t) {
			v |= lossOf(t)
		}
	}
	for _, t := range news {
		if !w.covers(oldCover, t) {
			v |= gainOf(t)
		}
	}
	return v
}

// mayBeOneUnion reports whether two types may be the same union, of which one format shows only a stand-in. Go writes
// "a string or a Role" as any, where the schema has the union and Python a string.
func (w *walker) mayBeOneUnion(a, b *model.Type) bool {
	standsIn := func(t, other *model.Type) bool {
		return other.Shape == model.Union && t.Shape.IsLeaf() ||
			other.Shape == model.String && t.Shape == model.Any && w.blind.Has(model.ResourcesAsStrings)
	}
	return standsIn(a, b) || standsIn(b, a)
}

// lossOf returns what it does to a union to lose a member.
func lossOf(member *model.Type) variance {
	if member.Shape == model.Null {
		return nullLost
	}
	return narrowed
}

// gainOf returns what it does to a union to gain a member.
func gainOf(member *model.Type) variance {
	if member.Shape == model.Null {
		return nullGained
	}
	return widened
}

func unionOrNone(t *model.Type) *model.Type {
	if t.Shape == model.Union {
		return t
	}
	return anyType
}

func members(t *model.Type) []*model.Type {
	if t.Shape == model.Union {
		return t.Members
	}
	return []*model.Type{t}
}

func memberName(t *model.Type) (model.Name, bool) { return t.Name, !t.Name.IsZero() }

var integerType, numberType, stringType = &model.Type{Shape: model.Integer}, &model.Type{Shape: model.Number}, &model.Type{Shape: model.String}

// flatten dissolves nested unions and the built-in scalars that are unions, and drops what is not seen.
func (w *walker) flatten(types []*model.Type) []*model.Type {
	var flat []*model.Type
	var seen map[*model.Type]bool
	for queue := slices.Clip(types); len(queue) > 0; queue = queue[1:] {
		switch t := queue[0]; t.Shape {
		case model.Union:
			if seen == nil {
				seen = map[*model.Type]bool{}
			}
			if !seen[t] {
				seen[t] = true
				queue = append(queue, t.Members...)
			}
		case model.IntOrString:
			queue = append(queue, partOf(t, integerType), partOf(t, stringType))
		case model.Quantity:
			queue = append(queue, partOf(t, numberType), partOf(t, stringType))
		case model.Never:
		default:
			if t.Shape != model.Null || !w.blind.Has(model.Constraints) {
				flat = append(flat, t)
			}
		}
	}
	if w.blind.Has(model.ResourcesAsStrings) && slices.ContainsFunc(flat, func(t *model.Type) bool { return t.Shape == model.String }) {
		flat = slices.DeleteFunc(flat, func(t *model.Type) bool { return t.Shape == model.Reference })
	}
	return flat
}

// partOf returns the numbers or the strings of a scalar that may be either, with what it asks of those. A string that
// becomes an int-or-string with a pattern has gained that pattern.
func partOf(scalar, plain *model.Type) *model.Type {
	keywords := []string{"minimum", "maximum", "multipleOf", celrule.Keyword}
	if plain.Shape == model.String {
		keywords = []string{"minLength", "maxLength", "pattern", celrule.Keyword}
	}
	part := &model.Type{Shape: plain.Shape}
	for _, k := range scalar.Constraints {
		if slices.Contains(keywords, k.Keyword) {
			part.Constraints = append(part.Constraints, k)
		}
	}
	for _, e := range scalar.Enum {
		if instance.AdmitsShape(plain, instance.Parse(e.Value).Shape) {
			part.Enum = append(part.Enum, e)
		}
	}
	if len(scalar.Enum) > 0 && len(part.Enum) == 0 {
		return neverType
	}
	return part
}

// cover sums up which types a set of alternatives admits whole.
type cover struct {
	// open holds the shapes of which every value is admitted.
	open []model.Shape
	// prints holds the fingerprints of the other alternatives.
	prints map[uint64]bool
}

func (w *walker) coverOf(types []*model.Type) cover {
	c := cover{prints: make(map[uint64]bool, len(types))}
	for _, t := range types {
		if len(t.Enum) == 0 && len(t.Constraints) == 0 && len(t.Fields) == 0 && orAny(t.Elem).Shape == model.Any && !t.Shape.IsOpaque() {
			c.open = append(c.open, t.Shape)
		} else if len(types) > 1 {
			c.prints[w.fingerprint(t, printDepth)] = true
		}
	}
	return c
}

func (w *walker) covers(c cover, t *model.Type) bool {
	wider := []model.Shape{model.Any, t.Shape}
	switch {
	case t.Shape == model.Integer, t.Shape == model.Number && w.blind.Has(model.Integers):
		wider = append(wider, model.Number, model.Integer)
	case w.classOf(t) == model.Object && !w.Generated:
		wider = append(wider, model.Object, model.Map)
	}
	isOpen := func(s model.Shape) bool { return slices.Contains(c.open, s) }
	return slices.ContainsFunc(wider, isOpen) || len(c.prints) > 0 && c.prints[w.fingerprint(t, printDepth)]
}
