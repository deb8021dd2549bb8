package modeltest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Edit is one change made to a release.
type Edit struct {
	// Rule and Subject are those that a comparison must report. The subject of a type has no "(type)" mark.
	Rule, Subject string
	// Undo takes the change back.
	Undo func()
}

// RandomEdit changes one field that some kind reaches, in a way that the release's format shows.
func RandomEdit(r *rand.Rand, api *model.API) Edit {
	for {
		k := pick(r, api.Kinds)
		side := pick(r, []model.Side{model.Input, model.Output})
		if owner, i, subject := descend(r, k, side); owner != nil && !k.Unserved && !k.Handwritten && k.Category != model.Provider {
			if edit, ok := editField(r, api.Blind, owner, i, subject); ok {
				return edit
			}
		}
	}
}

// descend walks at random from a kind to a field, and returns its owner, its position and its subject.
func descend(r *rand.Rand, k *model.Kind, side model.Side) (owner *model.Type, index int, subject string) {
	t, hidden := k.Input, model.ReadOnly
	if side == model.Output {
		t, hidden = k.Output, model.WriteOnly
	}
	path, separator := k.Name.String(), "."
	if k.Category == model.Operation {
		separator = " "
	}
	for steps := 1 + r.IntN(12); t != nil && !t.Shape.IsOpaque() && steps > 0; steps-- {
		if !t.Name.IsZero() {
			path, separator = t.Name.String(), "."
		}
		switch {
		case len(t.Fields) > 0:
			i := r.IntN(len(t.Fields))
			f := t.Fields[i]
			if f.Is(hidden) {
				return owner, index, subject
			}
			if f.Role != model.MediaType {
				path, separator = strings.TrimPrefix(path+separator+f.Name, "."), "."
				owner, index, subject = t, i, path
			}
			t = f.Type
		case len(t.Members) > 0:
			t = pick(r, t.Members)
		case t.Shape == model.List:
			t, path = t.Elem, path+"[]"
		default:
			t, path = t.Elem, path+"{}"
		}
	}
	return owner, index, subject
}

// editField replaces the owner's list of fields, since a field or its type may be shared.
func editField(r *rand.Rand, blind model.Facets, owner *model.Type, i int, subject string) (Edit, bool) {
	original := owner.Fields
	f := *original[i]
	fields := slices.Clone(original)
	fields[i] = &f
	edit := Edit{Subject: subject, Undo: func() { owner.Fields = original }}
	scalar := f.Type != nil && f.Type.Name.IsZero() && (f.Type.Shape == model.String || f.Type.Shape == model.Integer)
	switch choice := r.IntN(7); {
	case choice == 0:
		edit.Rule, fields = "field-removed", slices.Delete(fields, i, i+1)
	case choice == 1:
		added := &model.Field{Name: fmt.Sprint("added", r.Uint32()), Type: &model.Type{Shape: model.String}, Flags: model.Required}
		edit.Rule, edit.Subject, fields = "field-added", strings.TrimSuffix(subject, f.Name)+added.Name, append(fields, added)
	case choice == 2 && f.Extras().Const == "" && !blind.Has(model.ArgumentRequiredness|model.ArgumentTypeRequiredness|model.OutputRequiredness):
		edit.Rule, f.Flags = "field-optional", f.Flags^model.Required
		if f.Is(model.Required) {
			edit.Rule = "field-required"
		}
	case choice == 3 && scalar:
		edit.Rule, f.Type = "field-retyped", &model.Type{Shape: model.Boolean}
	case choice == 4 && scalar && !blind.Has(model.Constraints):
		bounded := *f.Type
		bounded.Constraints = append(slices.Clip(bounded.Constraints), model.Constraint{Class: model.Predicate, Keyword: "rule", Value: `"x"`})
		edit.Rule, f.Type = "constraint-tightened", &bounded
	case choice == 5:
		edit.Rule, f.Doc = "doc-changed", f.Doc+"\n\nSee also the manual."
	case choice == 6 && f.Deprecated == nil && !blind.Has(model.ArgumentDeprecation|model.OutputDeprecation):
		edit.Rule, f.Deprecated = "deprecated", &model.Deprecation{}
	default:
		return Edit{}, false
	}
	owner.Fields = fields
	return edit, true
}
