package decide

import (
	"iter"
	"slices"

	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// A oneOf refuses a value that fits two of its alternatives, so each must be held against every other. But most large
// ones tell their alternatives apart by a tag, as in {kind: {const: Cat}}, and then there is nothing to hold.

// IsExclusive reports whether a type is a oneOf.
func IsExclusive(t *model.Type) bool {
	return slices.ContainsFunc(t.Constraints, func(k model.Constraint) bool { return k.Keyword == "combinator" && k.Value == `"oneOf"` })
}

// Rivals yields the pairs of alternatives that one value might fit, for all that their shapes and tags say.
func (s *Solver) Rivals(members []*model.Type) iter.Seq2[*model.Type, *model.Type] {
	return func(yield func(a, b *model.Type) bool) {
		var indexes []*tagIndex
		for _, shape := range shapes {
			all := make([]*tags, len(members))
			for i, m := range members {
				if instance.AdmitsShape(m, shape) {
					all[i] = s.tagsOf(m, shape)
				}
			}
			indexes = append(indexes, newTagIndex(all))
		}
		for i, a := range members {
			var earlier []int
			for _, index := range indexes {
				earlier = append(earlier, index.rivalsBefore(i)...)
			}
			slices.Sort(earlier)
			for _, j := range slices.Compact(earlier) {
				if !yield(a, members[j]) {
					return
				}
			}
		}
	}
}

// rivalsOfShape is [Solver.Rivals] for the values of one shape. It reports false if there are more than mostRivals.
func (s *Solver) rivalsOfShape(members []*model.Type, shape model.Shape) (rivals [][2]*model.Type, ok bool) {
	all := make([]*tags, len(members))
	for i, m := range members {
		all[i] = s.tagsOf(m, shape)
	}
	index := newTagIndex(all)
	for i, a := range members {
		for _, j := range index.rivalsBefore(i) {
			rivals = append(rivals, [2]*model.Type{a, members[j]})
		}
		if len(rivals) > mostRivals {
			return nil, false
		}
	}
	return rivals, true
}

// mostRivals bounds the pairs in the formula of one oneOf. Sixty alternatives without tags stay within it.
const mostRivals = 1800

// tags holds what a type plainly says of its values of one shape.
type tags struct {
	// values lists all that it admits, unless it is nil.
	values []model.EnumValue
	// keys holds the same for the members of an object, and required the keys that it must have.
	keys     []keyTag
	required []string
}

type keyTag struct {
	key    string
	values []model.EnumValue
}

// exclude reports whether no value can have both sets of tags.
func (t *tags) exclude(other *tags) bool {
	if t.values != nil && other.values != nil && disjoint(t.values, other.values) {
		return true
	}
	for _, a := range t.keys {
		for _, b := range other.keys {
			if a.key == b.key && disjoint(a.values, b.values) && (slices.Contains(t.required, a.key) || slices.Contains(other.required, a.key)) {
				return true
			}
		}
	}
	return false
}

func disjoint(a, b []model.EnumValue) bool {
	return !slices.ContainsFunc(a, func(x model.EnumValue) bool {
		return slices.ContainsFunc(b, func(y model.EnumValue) bool { return x.Value == y.Value })
	})
}

type tagsKey struct {
	t     *model.Type
	shape model.Shape
}

func (s *Solver) tagsOf(t *model.Type, shape model.Shape) *tags {
	if known := s.tags[tagsKey{t, shape}]; known != nil {
		return known
	}
	found := &tags{}
	s.tags[tagsKey{t, shape}] = found
	if s.Server {
		return found // The server fills in defaults and drops nulls before it looks.
	}
	found.values = listedValues(t)
	for _, part := range conjuncts(t, shape) {
		if shape != model.Object || part.Shape != model.Object {
			continue
		}
		for _, f := range part.Fields {
			if f.Role != model.Property || f.Is(model.ReadOnly) {
				continue
			}
			if f.Is(model.Required) {
				found.required = append(found.required, f.Name)
			}
			if values := listedValues(f.Type); values != nil {
				found.keys = append(found.keys, keyTag{f.Name, values})
			}
		}
	}
	return found
}

// listedValues returns an enum that every value of a type is in, or nil.
func listedValues(t *model.Type) []model.EnumValue {
	for _, part := range conjuncts(t, model.Any) {
		if len(part.Enum) > 0 {
			return part.Enum
		}
	}
	return nil
}

// conjuncts returns a type, and some others that its values of one shape must have too: what its allOf and $ref name,
// and the one member of a union that has the shape. For [model.Any] unions are left whole.
func conjuncts(t *model.Type, shape model.Shape) []*model.Type {
	const most = 16
	if t == nil {
		return nil
	}
	found := []*model.Type{t}
	for i := 0; i < len(found) && i < most; i++ {
		for _, k := range found[i].Constraints {
			if k.Keyword == "allOf" && k.Of != nil {
				found = append(found, k.Of)
			}
		}
		if found[i].Shape == model.Union && shape != model.Any {
			if fitting := slices.DeleteFunc(slices.Clone(found[i].Members), func(m *model.Type) bool { return !instance.AdmitsShape(m, shape) }); len(fitting) == 1 {
				found = append(found, fitting[0])
			}
		}
	}
	return found
}
