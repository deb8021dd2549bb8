package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// Alias is another name for a finding's subject. Reports never show it, but a policy may hold it: earlier releases of
// schemadiff wrote "resources.cpu", after a definition in a chart's schema, where this one writes "server.resources.cpu".
type Alias struct {
	Subject string
	// Owner is the definition that Subject starts with, if there is one.
	Owner model.Name
}

// addAliases gives the findings their other names.
func (c *comparison) addAliases(all []*placed) []*placed {
	for _, p := range all {
		p.Aliases = append(p.Aliases, c.byDefinition(p)...)
		if !slices.ContainsFunc(p.Place.Steps, func(s Step) bool { return s.Quoted }) {
			continue
		}
		separator := "."
		if k := p.New.Kind; k != nil && k.Category == model.Operation {
			separator = " "
		}
		// If the nested field has changed too, a.b is its name alone, so that each of the two can be accepted.
		plain := p.Place.unquoted().subject(separator)
		if !slices.ContainsFunc(all, func(other *placed) bool { return other.rule == p.rule && other.Subject == plain }) {
			p.Aliases = append(p.Aliases, Alias{Subject: plain})
		}
	}
	return all
}

func (p Place) unquoted() Place {
	p.Steps = slices.Clone(p.Steps)
	for i := range p.Steps {
		p.Steps[i].Quoted = false
	}
	return p
}

// byDefinition names a finding in a chart's values after the nearest definition of the schema that holds it.
func (c *comparison) byDefinition(p *placed) (aliases []Alias) {
	before, after := c.old.kinds[model.Name{}], c.new.kinds[model.Name{}]
	if c.old.Chart == nil || c.new.Chart == nil || before == nil || after == nil || !p.Owner.IsZero() {
		return nil
	}
	add := func(types []*model.Type, steps []Step) {
		for _, name := range definitionsOf(c.new.Chart, types) {
			aliases = append(aliases, Alias{Place{Owner: name, Steps: steps}.unquoted().subject("."), name})
		}
	}
	was, is := []*model.Type{before.Input}, []*model.Type{after.Input}
	for i, step := range p.Place.Steps {
		if names := definitionsOf(c.new.Chart, is); len(names) > 0 && len(names) == len(is) && slices.Equal(names, definitionsOf(c.old.Chart, was)) {
			// Whatever changes from here on is this definition's, and no longer that of one around it.
			aliases = nil
		}
		add(withAlternatives(is), p.Place.Steps[i:])
		was, is = partsAt(was, step), partsAt(is, step)
	}
	if p.oldType == nil || p.newType == nil {
		// It is the field that changed, and not its type.
		return aliases
	}
	add(withAlternatives(is), nil)
	if p.rule == FieldRetyped {
		// A list whose items have another type is reported as a whole.
		add(withAlternatives(slices.Concat(partsAt(is, Step{In: model.List}), partsAt(is, Step{In: model.Map}))), nil)
	}
	return aliases
}

func definitionsOf(chart *model.Chart, types []*model.Type) (names []model.Name) {
	for _, t := range types {
		if name, ok := chart.Definitions[t]; ok {
			names = append(names, name)
		}
	}
	return names
}

// withAlternatives returns some types, and the members of those that are unions.
func withAlternatives(types []*model.Type) []*model.Type {
	all := slices.Clone(types)
	for i := 0; i < len(all); i++ {
		for _, member := range all[i].Members {
			if !slices.Contains(all, member) {
				all = append(all, member)
			}
		}
	}
	return all
}

// partsAt returns the types that a step leads to from any of some types.
func partsAt(types []*model.Type, step Step) (parts []*model.Type) {
	for _, t := range withAlternatives(types) {
		if step.In != model.Object && t.Elem != nil && (step.In == model.List) == (t.Shape == model.List) {
			parts = append(parts, t.Elem)
		}
		for _, f := range t.Fields {
			if step.In == model.Object && f.Name == step.Name && f.Type != nil {
				parts = append(parts, f.Type)
			}
		}
	}
	return parts
}
