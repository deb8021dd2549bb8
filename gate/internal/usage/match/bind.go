package match

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// position is where in an input a value is given.
type position struct {
	site
	field *model.Field
	depth int64
	// root marks a kind's own input, which is built even if nothing is given for it.
	root    bool
	lenient bool
	partial bool
	// overlay says that what the value leaves out is filled in at every depth, as a chart fills in its values.
	overlay bool
	// template says that only copies of the value are sent, so that what it leaves out says nothing.
	template bool
}

// binding is a value that has been held against a type.
type binding struct {
	value *use.Value
	slot
	doubtful, template bool
	// entry is the file whose top level leads to the resource. Each may be another project's.
	entry string
}

// bind holds a value against an input type, and records what it touches.
func (r *release) bind(v *use.Value, t *model.Type, at position) {
	if t == nil {
		return
	}
	if at.depth++; limit.Nesting.Check(at.depth) != nil {
		r.doubtType(t, model.Input, at.withDoubt(unknownValue))
		return
	}
	if v.Kind == use.Choice {
		if v.Is(use.Doubtful) {
			at.site = at.withDoubt(reassigned)
		}
		if !r.repeats(v, t, at) {
			for _, item := range v.Items {
				r.bind(item, t, at)
			}
		}
		return
	}
	if v.IsNull() && v.Dialect != use.Data {
		if at.root {
			r.bindObject(&use.Value{Kind: use.Object, At: at.at, Dialect: v.Dialect}, t, at)
		}
		return
	}

	r.record(v, t, at)
	if !t.Name.IsZero() && at.field != nil {
		at.field = nil
		r.record(v, t, at)
	}
	switch object := r.objectOf(v); {
	case t.Shape == model.Any:
		r.escape(v, at.site)
	case t.Shape.IsLeaf():
	case (v.Kind > use.Literal || t.Shape != model.Object && !t.Name.IsZero()) && r.repeats(v, t, at):
	case t.Shape == model.Union:
		r.bindUnion(v, t, at)
	case object != nil:
		if v.Kind == use.Call {
			r.bindConstructor(v, t, &at)
			r.given[binding{value: v, slot: slot{typ: t}, doubtful: at.doubt != sure}] = true
		}
		r.bindObject(object, t, at)
	case v.Kind == use.List:
		r.bindList(v, t, at)
	case v.Kind != use.Literal:
		r.bindUnknown(v, t, at)
	}
}

func (r *release) record(v *use.Value, t *model.Type, at position) {
	if key := (slot{at.field, t}); r.watched.has(key) {
		r.values[key] = append(r.values[key], given{at.site, v, at.lenient})
	}
}

// repeats reports whether a value was held against a type before. That ends cycles, and the cost of sharing.
func (r *release) repeats(v *use.Value, t *model.Type, at position) bool {
	key := binding{v, slot{at.field, t}, at.doubt != sure, at.template, at.entryFile()}
	if r.bound[key] {
		return true
	}
	r.bound[key] = true
	return false
}

// objectOf returns the keys of an object, or of a call that makes one, and otherwise nil. A class that this release
// lacks is taken for one that makes an object.
func (r *release) objectOf(v *use.Value) *use.Value {
	switch {
	case v.Kind == use.Object:
		return v
	case v.Kind != use.Call || !v.Of.Is(use.Symbol):
		return nil
	}
	class := r.meaning(v.Of)
	if class.sort == aClass && class.side == model.Input && len(orAny(class.typ).Enum) == 0 ||
		class.sort == nothing && (v.Is(use.Composite) || strings.HasSuffix(v.Of.Text, "Args") || strings.HasSuffix(v.Of.Text, "Dict")) {
		_, named := v.Arguments()
		return named
	}
	return nil
}

func (r *release) bindConstructor(call *use.Value, t *model.Type, at *position) {
	if positional, _ := call.Arguments(); len(positional.Items) > 0 {
		r.doubtType(t, model.Input, siteOf(call).lostAt(causeOf(positional), spread))
		at.partial = true
	}
}

func (r *release) bindList(list *use.Value, t *model.Type, at position) {
	if t.Shape != model.List {
		return
	}
	at.root, at.overlay = false, false
	if list.Is(use.Loose) {
		r.bind(&use.Value{At: list.At, Cause: list.Cause}, t.Elem, at.moved(list, changed))
	}
	for i, item := range list.Items {
		inner := at
		if item.Kind == use.Literal {
			inner.at = item.At
		}
		r.bind(item, t.Elem, inner)
		for _, k := range t.Constraints {
			if k.Keyword == "prefixItems" && k.Of != nil {
				r.bind(item, instance.TypeOfItem(k.Of, i), inner)
			}
		}
	}
}

func (at position) moved(to *use.Value, why doubt) position {
	at.at, at.doubt, at.cause = to.At, why, to.Cause
	return at
}

// bindUnknown takes a value of which the reader sees no parts. If it is an output, all of it is read here.
func (r *release) bindUnknown(v *use.Value, t *model.Type, at position) {
	if v.Kind == use.Some && v.Shape != model.Any || t.Shape == model.Reference {
		return
	}
	if v.IsTerm() {
		r.escape(v, at.site)
	}
	at.site, at.root = at.lostAt(v.Cause, unknownValue), false
	if t.Shape == model.Object {
		r.doubtType(t, model.Input, at.site)
	} else {
		r.bind(&use.Value{At: v.At, Cause: v.Cause}, t.Elem, at)
	}
}

func (r *release) bindObject(object *use.Value, t *model.Type, at position) {
	if t.Shape != model.Object && t.Shape != model.Map {
		return
	}
	b := build{site: at.site, partial: at.partial}
	settings := make([]setting, 0, 16)
	b.at, b.dialect, b.spelling, b.within, b.openedBy = object.At, object.Dialect, "", object.Caller, object.Cause
	b.span, r.files[object.At.File] = object.Span, true
	inner := position{depth: at.depth, overlay: at.overlay, template: at.template}
	for i := range object.Entries {
		entry := &object.Entries[i]
		inner.site = site{at: entry.At, dialect: object.Dialect, spelling: entry.Key, doubt: at.doubt, within: object.Caller, sink: at.sink, span: entry.KeySpan}
		known := false
		if len(t.Fields) > 0 {
			for _, f := range r.fieldsNamed(t, entry.Key, object.Dialect) {
				if exists(f, model.Input) {
					known, inner.field, settings = true, f, append(settings, setting{f, entry})
					r.bind(entry.Value, orAny(f.Type), inner)
				}
			}
			r.accept(entry, known)
		}
		if inner.field = at.field; !known {
			r.bind(entry.Value, t.Elem, inner)
		}
	}
	switch {
	case object.Is(use.Loose):
		b.open = changed
	case object.Is(use.Open):
		b.open = spread
	}
	if t.Shape == model.Object && r.watched.owners[t] {
		// Keeping a copy lets the many that are not kept stay on the stack.
		kept := &build{site: b.site, settings: append([]setting(nil), settings...), open: b.open, openedBy: b.openedBy, partial: b.partial, patch: object.Is(use.Partial) || at.template}
		r.builds[t] = append(r.builds[t], kept)
	}
	r.bindRest(object, t, &b, settings, at)
}

// accept records whether one more type that a key is given to has such a field. Only a removal asks.
func (r *release) accept(entry *use.Entry, known bool) {
	if !r.watched.removals {
		return
	}
	if always, seen := r.accepted[entry]; always || !seen {
		r.accepted[entry] = known
	}
}

// bindRest covers the fields that an object does not visibly set.
func (r *release) bindRest(object *use.Value, t *model.Type, b *build, settings []setting, at position) {
	for _, v := range object.Items {
		// The keys of a map need not be known for its values to be.
		r.bind(v, t.Elem, position{site: b.site, field: at.field, depth: at.depth})
	}
	if b.open != sure {
		at = at.moved(object, b.open)
		if at.root, at.spelling = false, ""; b.open == changed || len(object.Items) == 0 {
			r.bind(&use.Value{At: object.At, Cause: object.Cause}, t.Elem, at)
		}
	}
	if b.open == changed {
		r.doubtType(t, model.Input, at.site)
		return
	}
	for _, f := range t.Fields {
		switch filled := at.overlay || f.Extra != nil && strings.HasPrefix(string(f.Extra.Default), "{"); {
		case b.open == sure && (!filled || object.Is(use.Partial)), !exists(f, model.Input), entryFor(settings, f) != nil:
		case b.open != sure:
			r.doubtType(f.Type, model.Input, at.site)
		default:
			r.bindImplied(f.Type, b.site, at.overlay)
		}
	}
}

// bindImplied records an object that the code leaves out, and that comes into being with its defaults all the same.
func (r *release) bindImplied(t *model.Type, at site, overlay bool) {
	for queue := []*model.Type{t}; len(queue) > 0; queue = queue[1:] {
		for _, t := range alternatives(queue[0]) {
			builds := r.builds[t]
			if t.Shape != model.Object || len(builds) >= mostDoubts || slices.ContainsFunc(builds, func(b *build) bool { return b.implied && b.at == at.at }) {
				continue
			}
			r.builds[t] = append(builds, &build{site: at, implied: true})
			for _, f := range t.Fields {
				if overlay || strings.HasPrefix(string(f.Extras().Default), "{") {
					queue = append(queue, f.Type)
				}
			}
		}
	}
}

func entryFor(settings []setting, f *model.Field) *use.Entry {
	for _, s := range settings {
		if s.field == f {
			return s.entry
		}
	}
	return nil
}

// causeOf returns why a value, or the first of its items that has a reason, is not known. It may be nil.
func causeOf(v *use.Value) *use.Cause {
	for range limit.Nesting.Max {
		i := slices.IndexFunc(v.Items, func(item *use.Value) bool { return item.Cause != nil || item.Kind == use.Choice })
		if v.Cause != nil || i < 0 || v.IsTerm() {
			break
		}
		v = v.Items[i]
	}
	return v.Cause
}
