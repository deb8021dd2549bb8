package diff

import (
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// tupleOf returns a list with the types of its first items as its members, and whether it has any. A list that merges
// several tuples is compared as a whole instead.
func tupleOf(t *model.Type) (tuple *model.Type, is, plain bool) {
	tuple, plain = t, true
	for _, k := range t.Constraints {
		if k.Keyword == "prefixItems" {
			plain = !is && k.Of != nil && t.Elem == nil
			tuple, is = k.Of, true
		}
	}
	return tuple, is, plain
}

// comparesByPosition reports whether one of two lists is a tuple, and both are plain enough for [walker.compareTuples].
func (w *walker) comparesByPosition(before, after *model.Type) bool {
	if before.Shape != model.List || after.Shape != model.List || w.blind.Has(model.Constraints) {
		return false
	}
	_, was, plainBefore := tupleOf(before)
	_, is, plainAfter := tupleOf(after)
	return (was || is) && plainBefore && plainAfter
}

// compareTuples compares the items of two lists position by position, and then those that follow.
func (w *walker) compareTuples(at site, before, after *model.Type) {
	// A tuple may hold itself, with no name or object on the way at which the walk would stop.
	key := pairKey{before, after, at.in.side}
	if w.openTuples[key] {
		return
	}
	w.openTuples[key] = true
	defer delete(w.openTuples, key)

	olds, _, _ := tupleOf(before)
	news, _, _ := tupleOf(after)
	compare := func(at site, a, b *model.Type) { w.reportVariance(at, orAny(a), orAny(b), w.compareTypes(at, a, b)) }
	for i := range max(len(olds.Members), len(news.Members)) {
		compare(at.intoItem(i), instance.TypeOfItem(olds, i), instance.TypeOfItem(news, i))
	}
	compare(at.into(model.List), olds.Elem, news.Elem)
}
