package diff

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// placed is a finding at one subject.
type placed struct {
	Finding
	*finding
	// root is the owner, or the one that it is a twin of.
	root model.Name
	// owner is the pair of the kind or named type that the subject starts with.
	owner *pair
}

// resolve gives each finding its subjects.
func (w *walker) resolve() []*placed {
	w.readEdits()
	r, routes := resolver{walker: w}, w.newRouter()
	w.shortenedRoutes = routes.shortOnly
	all := make([]*placed, 0, len(w.findings))
	for _, f := range w.findings {
		for _, p := range routes.to(f.at.in) {
			all = append(all, r.place(f, p))
		}
	}
	return all
}

type resolver struct {
	*walker
	// remainingDocs holds the answers of [resolver.docRemains], once it has been asked.
	remainingDocs map[string]bool
}

func (r *resolver) place(f *finding, where route) *placed {
	// The nearest field may lie outside the finding's own pair.
	nearest, legs := f.at, [][]Step{f.at.steps()}
	for p := &where; p.outer != nil; p = p.outer {
		legs = append(legs, p.via.steps())
		if nearest.field() == nil {
			nearest = p.via
		}
	}
	slices.Reverse(legs)

	out := &placed{finding: f, owner: where.owner}
	separator := "."
	var twinOf Place
	if k := where.owner.kind; k != nil {
		out.Place.Owner, twinOf.Owner = k.latest().Name, k.latest().TwinOf
		out.Old.Kind, out.New.Kind = k.old, k.new
		if k.latest().Category == model.Operation {
			separator = " "
		}
	} else {
		out.Place, twinOf = r.placeOfType(where.owner.named.Name), r.placeOfType(where.owner.named.TwinOf)
	}
	out.Place.Steps = slices.Concat(legs...)
	out.Subject, out.Owner, out.Path = out.Place.subject(separator), out.Place.subjectOwner(), pathOf(out.Place.Steps, wireName)
	out.Twin, out.root = !twinOf.Owner.IsZero(), cmp.Or(twinOf.subjectOwner(), out.Owner)
	out.PromotedFrom = f.promotedFrom
	out.Successor, out.SuccessorPlace.Owner = f.successor.String(), f.successor
	if f.movedTo != nil {
		out.SuccessorPlace.Steps = f.movedTo
		out.Successor = out.SuccessorPlace.subject(separator)
	} else if f.successorField != nil {
		out.SuccessorPlace = out.Place
		out.SuccessorPlace.Steps = slices.Clone(out.Place.Steps)
		out.SuccessorPlace.Steps[len(out.Place.Steps)-1] = stepTo(f.successorField)
		out.Successor = out.SuccessorPlace.subject(separator)
	}

	out.Side, out.Level, out.Stability = f.at.in.side, f.level(), out.Place.Owner.Stability()
	out.Old.Field, out.New.Field, out.Old.Type, out.New.Type = nearest.old, nearest.new, f.oldType, f.newType
	if field := nearest.field(); field != nil {
		out.Old.Owner, out.New.Owner, out.Symbol = nearest.in.old, nearest.in.new, field.Symbol
	}
	out.Location = locate(f, nearest, &where)
	out.Upstream = r.upstreamName(f, &where)
	return out
}

// placeOfType returns the place of a named type itself.
func (c *comparison) placeOfType(name model.Name) Place {
	isKind := c.old.kinds[name] != nil || c.new.kinds[name] != nil
	return Place{Owner: name, Namesake: isKind && !name.IsZero() && !c.KindsAreTypes}
}

// locate returns the most exact location that the input gives for a finding.
func locate(f *finding, nearest site, where *route) model.Location {
	gone := f.at.old != nil && f.at.new == nil || f.rule == TypeRemoved
	// What is gone is found in the old release, and all else in the new.
	holder := func(p *pair) *model.Type {
		if gone {
			return p.old
		}
		return p.new
	}
	var location model.Location
	if t := holder(nearest.in); t != nil {
		location = t.Location
	}
	for p := where; location.File == "" && p.outer != nil; p = p.outer {
		location = holder(p.via.in).Location
	}
	if k := where.owner.kind; location.File == "" && k != nil {
		location = k.latest().Location
		if gone {
			location = k.old.Location
		}
	}
	if field := nearest.field(); field != nil && field.Line > 0 {
		location.Line = int(field.Line)
		if file := field.Extras().File; file != "" {
			location.File = file
		}
	}
	if location.File == "" {
		return model.Location{}
	}
	return location
}
