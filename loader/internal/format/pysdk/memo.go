package pysdk

import "hash/maphash"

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
