package diff

import (
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/model"
)

// site is a place within a pair: the pair itself, one of its fields, or the items of either.
type site struct {
	in       *pair
	old, new *model.Field
	// inner leads on from there, into items and the values of maps.
	inner []Step
}

// into returns the site of the items of a List, or of the values of a Map.
func (s site) into(container model.Shape) site {
	s.inner = append(slices.Clip(s.inner), Step{In: container})
	return s
}

// intoItem returns the site of one position of a tuple.
func (s site) intoItem(index int) site {
	s.inner = append(slices.Clip(s.inner), Step{In: model.List, Name: strconv.Itoa(index)})
	return s
}

func (s site) isWholePair() bool { return s.field() == nil && len(s.inner) == 0 }

func (s site) equals(other site) bool {
	return s.in == other.in && s.old == other.old && s.new == other.new && slices.Equal(s.inner, other.inner)
}

func (s site) field() *model.Field {
	if s.new != nil {
		return s.new
	}
	return s.old
}

// types returns the types at a site in a custom resource, with null if they admit it. One is nil if it is not there.
func (s site) types() (before, after *model.Type) {
	at := func(t *model.Type, f *model.Field) *model.Type {
		if f != nil {
			t = f.Type
		}
		for range s.inner {
			t = members(orAny(t))[0].Elem
		}
		return t
	}
	return at(s.in.old, s.old), at(s.in.new, s.new)
}

// steps returns the way from the pair to the site.
func (s site) steps() []Step {
	if f := s.field(); f != nil {
		step := stepTo(f)
		step.Quoted = isAmbiguous(f.Name, s.in.old, s.in.new)
		return append([]Step{step}, s.inner...)
	}
	return slices.Clip(s.inner)
}
