package diff

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Subjects yields every subject that a change to a release could have: its kinds, its named types, and what lies within
// them. One may come more than once.
func Subjects(api *model.API) iter.Seq[string] {
	return func(yield func(string) bool) {
		v := inventory{api: api, yield: yield, kinds: map[model.Name]bool{}, named: map[*model.Type]bool{}, open: map[*model.Type]bool{}, left: mostSubjects}
		for _, k := range api.Kinds {
			v.kinds[k.Name] = true
		}
		for _, k := range api.Kinds {
			at, separator := Place{Owner: k.Name}, "."
			if k.Category == model.Operation {
				separator = " "
			}
			v.add(at, separator)
			for _, t := range [...]*model.Type{k.Input, k.Output} {
				if t != nil && t.Name == k.Name {
					v.within(t, at, separator)
				} else {
					v.enter(t, at, separator)
				}
			}
		}
		for _, t := range api.Types {
			v.enter(t, Place{}, ".")
		}
		if api.Chart != nil {
			v.settings(api.Chart.Values, nil)
			v.definitions(api.Chart.Definitions)
		}
	}
}

// mostSubjects bounds the walk where anonymous types are shared within shared types.
const mostSubjects = 5_000_000

type inventory struct {
	api   *model.API
	yield func(string) bool
	kinds map[model.Name]bool
	// named holds the named types that were listed, and open the anonymous ones on the way to the current place.
	named, open map[*model.Type]bool
	// left is the number of subjects that may still be yielded.
	left int
}

func (v *inventory) add(at Place, separator string) {
	if v.left--; v.left >= 0 && !v.yield(at.subject(separator)) {
		v.left = 0
	}
}

// enter lists what lies in a type: under its own name if it has one, and else at the place that uses it.
func (v *inventory) enter(t *model.Type, at Place, separator string) {
	switch {
	case t == nil || v.left <= 0 || v.named[t] || v.open[t]:
	case t.Name.IsZero():
		v.open[t] = true
		v.within(t, at, separator)
		delete(v.open, t)
	default:
		v.named[t] = true
		own := Place{Owner: t.Name, Namesake: v.kinds[t.Name] && !v.api.Conventions.KindsAreTypes}
		v.add(own, ".")
		v.within(t, own, ".")
	}
}

func (v *inventory) within(t *model.Type, at Place, separator string) {
	into := func(step Step, part *model.Type) {
		next := at
		next.Steps = append(at.Steps, step) //nolint:gocritic // Each place is done with before the next is made.
		v.add(next, separator)
		v.enter(part, next, separator)
	}
	for _, f := range t.Fields {
		step := stepTo(f)
		step.Quoted = isAmbiguous(f.Name, t)
		into(step, f.Type)
	}
	if t.Shape == model.List && t.Elem != nil {
		into(Step{In: model.List}, t.Elem)
	} else if t.Elem != nil {
		into(Step{In: model.Map}, t.Elem)
	}
	for _, member := range t.Members {
		v.enter(member, at, separator)
	}
}

// definitions lists the aliases of a chart's values, in the order of their names.
func (v *inventory) definitions(names map[*model.Type]model.Name) {
	byName := func(a, b *model.Type) int { return strings.Compare(names[a].Name, names[b].Name) }
	for _, t := range slices.SortedFunc(maps.Keys(names), byName) {
		own := Place{Owner: names[t]}
		v.add(own, ".")
		v.enter(t, own, ".")
	}
}

func (v *inventory) settings(s *model.Setting, steps []Step) {
	if s == nil {
		return
	}
	v.add(Place{Steps: steps}, ".")
	for _, key := range s.Keys {
		v.settings(key, append(steps, Step{In: model.Object, Name: key.Name}))
	}
	if s.Shape == model.List {
		v.settings(s.Each, append(steps, Step{In: model.List}))
	} else {
		v.settings(s.Each, append(steps, Step{In: model.Map}))
	}
}
