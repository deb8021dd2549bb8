package diff

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// fieldIndex finds a field's counterpart. It builds a map only for long lists whose order differs.
type fieldIndex struct {
	fields []*model.Field
	next   int
	byKey  map[string]int
}

func fieldKey(f *model.Field) string {
	if f.Extra != nil && f.Extra.Key != "" {
		return f.Extra.Key
	}
	return f.Name
}

// find returns the position of the field that pairs with f, or -1.
func (x *fieldIndex) find(f *model.Field) int {
	key := fieldKey(f)
	i := x.next
	switch {
	case i < len(x.fields) && fieldKey(x.fields[i]) == key:
	case len(x.fields) <= 32:
		i = slices.IndexFunc(x.fields, func(g *model.Field) bool { return fieldKey(g) == key })
	default:
		if x.byKey == nil {
			x.byKey = make(map[string]int, len(x.fields))
			for j, g := range x.fields {
				x.byKey[fieldKey(g)] = j + 1
			}
		}
		i = x.byKey[key] - 1
	}
	if i >= 0 {
		x.next = i + 1
	}
	return i
}

// compareFields compares the fields of a pair of objects.
func (w *walker) compareFields(p *pair) {
	olds, news := fieldsAsSent(p)
	index := fieldIndex{fields: news}
	paired := make([]bool, len(news))
	var removed, added []*model.Field
	for _, before := range olds {
		if !w.sees(p, before) {
			continue
		}
		if i := index.find(before); i >= 0 && exists(news[i], p.side) {
			paired[i] = true
			w.compareField(site{in: p, old: before, new: news[i]})
		} else {
			removed = append(removed, before)
		}
	}
	for i, after := range news {
		if !paired[i] && w.sees(p, after) {
			added = append(added, after)
		}
	}
	if removed = w.compareCoveredMedia(p, removed, added); len(removed) > 0 {
		added = w.reportRemovedFields(p, removed, added)
	}
	for _, after := range added {
		w.reportAddedField(site{in: p, new: after})
	}
}

// sees reports whether a field takes part in the comparison of a pair.
func (w *walker) sees(p *pair, f *model.Field) bool {
	if w.blind.Has(model.ProviderOutputs) && p.side == model.Output && p.is(model.Provider) {
		return exists(f, p.side) && orAny(f.Type).Shape == model.String && len(f.Type.Enum) == 0
	}
	return exists(f, p.side)
}

// is reports whether the pair is the input or output of a kind of one of the categories.
func (p *pair) is(categories ...model.Category) bool {
	return p.kind != nil && slices.Contains(categories, p.kind.latest().Category)
}

func (p *pair) isArguments() bool {
	return p.side == model.Input && p.kind != nil && isCall(p.kind.latest())
}

// otherSide returns the new release's object that holds the pair's fields on the opposite side, or an empty one.
func (w *walker) otherSide(p *pair) *model.Type {
	switch {
	case p.kind == nil:
		return cmp.Or(w.new.otherSide(p.new, p.side), noFields)
	case p.side == model.Input:
		return cmp.Or(p.kind.new.Output, noFields)
	default:
		return cmp.Or(p.kind.new.Input, noFields)
	}
}

// holds reports whether an object has the counterpart of a field on a side.
func (x *fieldIndex) holds(f *model.Field, side model.Side) bool {
	i := x.find(f)
	return i >= 0 && exists(x.fields[i], side)
}

// reportRemovedFields reports the fields that are gone, and returns the added ones that do not simply replace them.
func (w *walker) reportRemovedFields(p *pair, removed, added []*model.Field) []*model.Field {
	successors := newFieldSuccessors(removed, added)
	own, outputs := fieldIndex{fields: p.new.Fields}, fieldIndex{fields: w.otherSide(p).Fields}
	for _, before := range removed {
		f := &finding{at: site{in: p, old: before}, situation: fieldRemoved, oldType: before.Type}
		f.old, f.sweepValue = typeStyle{}.describe(before.Type), typeStyle{unnamed: true}.describe(before.Type)
		f.message = isRemoved.with(".")
		switch successor, proven := successors.of(before, p.side); {
		case before.Role == model.Failure:
			f.situation = failureRemoved
		case before.Role == model.MediaType:
			f.keyword, f.message = before.Name, sentence("Media type "+english.Code(before.Name)+" removed.")
		case own.find(before) >= 0 && p.side == model.Input:
			f.message = isNow.with(" read-only.")
		case own.find(before) >= 0:
			f.message = isNow.with(" write-only.")
		case p.side == model.Input && outputs.holds(before, model.Output):
			f.message = isNow.with(" read-only.")
			if p.isArguments() {
				f.message = isNow.with(" read-only: part of the result, and no longer an argument.")
			}
		case successor != nil && proven:
			f.successorField, f.new = successor, typeStyle{}.describe(successor.Type)
			f.message = isReplaced.with(" by a single value.")
			if successor.Type.Shape == model.List {
				f.message = isReplaced.with(" by a list.")
			}
		case successor != nil:
			f.successorField, f.guessed = successor, true
		}
		w.report(f)
	}
	return slices.DeleteFunc(added, func(f *model.Field) bool { return successors.claimed[f] })
}

func (w *walker) reportAddedField(at site) {
	after, p := at.new, at.in
	f := &finding{at: at, situation: optionalAdded, newType: after.Type}
	f.new, f.sweepValue = typeStyle{}.describe(after.Type), typeStyle{unnamed: true}.describe(after.Type)
	f.message = isAdded.with(".")
	switch required := p.side == model.Input && after.Is(model.Required) && after.Extras().Const == ""; {
	case after.Role == model.MediaType:
		f.keyword, f.message = after.Name, sentence("Media type "+english.Code(after.Name)+" added.")
	case required && hasDefault(after):
		f.situation, f.message = defaultedAdded, isAdded.with(" as required, with a default.")
	case required, p.stored && after.Is(model.Required) && !hasDefault(after):
		f.situation, f.message = requiredAdded, isAdded.with(" as required.")
	case p.stored && slices.ContainsFunc(p.old.Constraints, func(c model.Constraint) bool { return c.Class == model.Permission }):
		f.situation, f.message = declaredAdded, isAdded.with(" with a type, where any value was kept.")
	}
	w.report(f)
}

func hasDefault(f *model.Field) bool {
	return f.Extras().Default != "" || len(f.Extras().DefaultEnv) > 0
}
