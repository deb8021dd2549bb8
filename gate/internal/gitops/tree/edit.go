package tree

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Named returns the value under another key.
func (v *Value) Named(key string) *Value {
	if v.Key == key {
		return v
	}
	named := *v
	named.Key, named.Place.Key = key, textenc.Span{}
	return &named
}

// WithChildren returns the object or list with other members or items.
func (v *Value) WithChildren(children []*Value) *Value {
	edited := *v
	edited.Children = children
	return &edited
}

// WithText returns a string that stands in the place of the value.
func (v *Value) WithText(text string) *Value {
	edited := *v
	edited.Kind, edited.Text, edited.Children, edited.bare = document.String, text, nil, false
	if text != v.Text {
		edited.Place.Value = textenc.Span{}
	}
	return &edited
}

// FilledWith returns another value in the place of this one, as when a variable is filled in.
func (v *Value) FilledWith(other *Value) *Value {
	filled, origin := *other, other.Origin()
	filled.Key, filled.At, filled.filledFrom = v.Key, v.At, &origin
	filled.Place = document.Place{Key: v.Place.Key, KeyStyle: v.Place.KeyStyle, Anchored: v.Place.Anchored}
	filled.Secret, filled.Conditional = v.Secret || other.Secret, v.Conditional
	return &filled
}

// AsUnknown returns the string, marked as standing for something else.
func (v *Value) AsUnknown() *Value {
	edited := *v
	edited.Unknown = true
	return &edited
}

// AsSecret returns the value with every part of it marked as secret.
func (v *Value) AsSecret() *Value {
	return v.Map(func(part *Value) *Value {
		edited := *part
		edited.Secret = true
		return &edited
	})
}

// With returns the object with one member added or replaced. Any other value counts as an empty object.
func (v *Value) With(key string, member *Value) *Value {
	if !v.Is(document.Object) {
		return NewObject(member.At, member.Named(key))
	}
	members := slices.Clone(v.Children)
	if i := v.indexOf(key); i >= 0 {
		members[i] = member.Named(key)
	} else {
		members = append(members, member.Named(key))
	}
	return v.WithChildren(members)
}

// WithAt is [Value.With] at the end of a path of keys. It makes the objects on the way.
func (v *Value) WithAt(keys []string, member *Value) *Value {
	if len(keys) == 0 {
		return member
	}
	return v.With(keys[0], v.Get(keys[0]).WithAt(keys[1:], member))
}

// Without returns the object without one member.
func (v *Value) Without(key string) *Value {
	i := v.indexOf(key)
	if i < 0 {
		return v
	}
	return v.WithChildren(slices.Delete(slices.Clone(v.Children), i, i+1))
}

// Map returns the value with each part replaced by what edit returns for it, the innermost first. What edit leaves
// alone is shared, not copied.
func (v *Value) Map(edit func(*Value) *Value) *Value {
	if v == nil {
		return nil
	}
	var children []*Value
	for i, child := range v.Children {
		if edited := child.Map(edit); edited != child {
			if children == nil {
				children = slices.Clone(v.Children)
			}
			children[i] = edited.Named(child.Key)
		}
	}
	if children != nil {
		v = v.WithChildren(children)
	}
	return edit(v)
}

// Merge lays one set of values over another, as helm does with two files: objects merge, and anything else replaces. A
// null stays, since it has yet to delete the chart's default. Either value may be nil.
func Merge(under, over *Value) *Value {
	if over == nil {
		return under
	}
	if !under.Is(document.Object) || !over.Is(document.Object) {
		return over
	}
	members := slices.Clone(under.Children)
	positions := make(map[string]int, len(members))
	for i, member := range members {
		positions[member.Key] = i
	}
	for _, member := range over.Children {
		if i, ok := positions[member.Key]; ok {
			members[i] = Merge(members[i], member)
		} else {
			members = append(members, member)
		}
	}
	merged := over.WithChildren(members)
	merged.Open, merged.Conditional = under.Open || over.Open, under.Conditional && over.Conditional
	return merged
}
