package pysdk

import (
	"hash/maphash"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// store allocates the parts of a model in slabs. A large SDK has a million fields, which live and die together.
type store struct {
	fieldSlab slab[model.Field]
	listSlab  slab[*model.Field]
	typeSlab  slab[model.Type]
	textSlab  strings.Builder

	// texts and docs let repeated strings share their memory: an SDK says most things four times or more.
	texts, docs memo[struct{}]
}

// copy joins a prefix and some text in a slab.
func (s *store) copy(prefix string, text []byte) string {
	const slabSize = 64 << 10
	size := len(prefix) + len(text)
	if size > slabSize/8 {
		return prefix + string(text)
	}
	if s.textSlab.Len()+size > s.textSlab.Cap() {
		s.textSlab.Reset()
		s.textSlab.Grow(slabSize)
	}
	start := s.textSlab.Len()
	s.textSlab.WriteString(prefix)
	s.textSlab.Write(text)
	return s.textSlab.String()[start:]
}

// slab hands out zeroed values from larger allocations.
type slab[T any] []T

func (s *slab[T]) take(n int) []T {
	const slabLen = 256
	if n > slabLen/4 {
		return make([]T, n)
	}
	if n > len(*s) {
		*s = make([]T, slabLen)
	}
	part := (*s)[:n:n]
	*s = (*s)[n:]
	return part
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

// memo remembers recent texts and what was made of them. Unlike a map it never grows, and so never hashes a long
// docstring twice: a text takes the place of any other with the same slot.
type memo[V any] [1 << 13]memoSlot[V]

type memoSlot[V any] struct {
	value V
	text  string
}

var memoSeed = maphash.MakeSeed()

// slot returns the place for a text, and whether it holds that text already.
func (m *memo[V]) slot(text []byte) (slot *memoSlot[V], found bool) {
	slot = &m[maphash.Bytes(memoSeed, text)%uint64(len(m))]
	return slot, slot.text == string(text)
}
