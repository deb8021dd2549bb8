package fix

import (
	"errors"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// withoutNull returns a type as it is when its value is there.
func withoutNull(t *model.Type) *model.Type {
	if t != nil && t.Shape == model.Union {
		if members := slices.DeleteFunc(slices.Clone(t.Members), func(m *model.Type) bool { return m.Shape == model.Null }); len(members) == 1 {
			return members[0]
		}
	}
	return t
}

// isListOf reports whether one type is a list of another. Two objects must have the same name, so that what differs
// between them is a change of its own, or else the same fields.
func isListOf(list, item *model.Type) bool {
	if list, item = withoutNull(list), withoutNull(item); list == nil || item == nil || list.Shape != model.List {
		return false
	}
	return alike(list.Elem, item, map[*model.Type]bool{})
}

func alike(a, b *model.Type, seen map[*model.Type]bool) bool {
	if a, b = withoutNull(a), withoutNull(b); a == nil || b == nil || seen[a] || !a.Name.IsZero() && a.Name == b.Name {
		return (a == nil) == (b == nil)
	}
	seen[a] = true
	return a.Shape == b.Shape && len(a.Fields) == len(b.Fields) && alike(a.Elem, b.Elem, seen) &&
		!slices.ContainsFunc(a.Fields, func(f *model.Field) bool {
			other := fieldNamed(b, f.Name)
			return other == nil || f.Is(model.Required) != other.Is(model.Required) || !alike(f.Type, other.Type, seen)
		})
}

var (
	errMayBeAbsent = errors.New("the value may be absent, and a list must not hold that")
	errOtherClass  = errors.New("its class changes too")
)

func itemOf(t *model.Type) *model.Type {
	if t = withoutNull(t); t.Shape == model.List && t.Elem != nil {
		t = withoutNull(t.Elem)
	}
	return t
}

// keepsClass reports whether the class that makes a value, if any does, serves for its new type too.
func (r *round) keepsClass(f *file, value *layout.Node, before, after *model.Type) bool {
	maker, ok := f.program.MakerOf(value)
	if !ok || f.program.Dialect != use.Go {
		return !ok || before.Name == after.Name
	}
	name := goNameOfType(r.After, after)
	return before.Name == after.Name && (goNameOfType(r.Before, before) == name || strings.TrimSuffix(maker, "Args") == name)
}

// relist puts the value of a member into a list, or takes it out of one.
func (r *round) relist(f *file, member *layout.Node, before, after *model.Type) ([]edit.Edit, error) {
	if f.program != nil && !r.keepsClass(f, member, itemOf(before), itemOf(after)) {
		return nil, errOtherClass
	}
	if isListOf(before, after) {
		list := f.literal(member)
		if list == nil {
			return nil, errNotLiteral
		}
		if err := r.checkOwn(f, list); err != nil {
			return nil, err
		}
		return f.Unwrap(list)
	}
	if err := r.checkOwn(f, member); err != nil {
		return nil, err
	}
	if f.program == nil && member.Value != "null" {
		return f.Wrap(member, "", "")
	}
	var parts []*layout.Node
	present := false
	if f.program != nil {
		parts, present = f.program.Present(member, r.fromPackage)
	}
	if !present {
		return nil, errMayBeAbsent
	}
	var edits []edit.Edit
	for _, part := range parts {
		wrapped, err := f.program.List(part)
		if err != nil {
			return nil, err
		}
		edits = append(edits, wrapped...)
	}
	return edits, nil
}
