package diff

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// matchBy pairs the types that have the same key, in order, and returns those that are left.
func matchBy[K comparable](olds, news []*model.Type, paired func(a, b *model.Type), key func(*model.Type) (K, bool)) (restOld, restNew []*model.Type) {
	if len(olds) == 0 || len(news) == 0 {
		return olds, news
	}
	waiting := map[K][]int{}
	for i, t := range news {
		if k, ok := key(t); ok {
			waiting[k] = append(waiting[k], i)
		}
	}
	taken := make([]bool, len(news))
	for _, t := range olds {
		k, ok := key(t)
		if candidates := waiting[k]; ok && len(candidates) > 0 {
			waiting[k], taken[candidates[0]] = candidates[1:], true
			paired(t, news[candidates[0]])
		} else {
			restOld = append(restOld, t)
		}
	}
	return restOld, without(news, taken)
}

func without(types []*model.Type, taken []bool) (rest []*model.Type) {
	for i, t := range types {
		if !taken[i] {
			rest = append(rest, t)
		}
	}
	return rest
}

// matchByShape pairs the alternatives of two unions that names do not: first those that are the same, then those that
// are most alike, then the last of each class. Two objects with nothing in common pair only if lenient.
func (w *walker) matchByShape(olds, news []*model.Type, paired func(a, b *model.Type), lenient bool) (restOld, restNew []*model.Type) {
	if len(olds) > 1 || len(news) > 1 {
		olds, news = matchBy(olds, news, paired, func(t *model.Type) (uint64, bool) { return w.fingerprint(t, printDepth), true })
		olds, news = w.matchAlike(olds, news, paired)
	}
	oldCount, newCount := map[model.Shape]int{}, map[model.Shape]int{}
	for _, t := range olds {
		oldCount[w.classOf(t)]++
	}
	for _, t := range news {
		newCount[w.classOf(t)]++
	}
	var apartOld, apartNew []*model.Type
	olds, news = matchBy(olds, news, func(a, b *model.Type) {
		if !lenient && (shareNoField(a, b) || discriminated(a, b)) {
			apartOld, apartNew = append(apartOld, a), append(apartNew, b)
		} else {
			paired(a, b)
		}
	}, func(t *model.Type) (model.Shape, bool) {
		class := w.classOf(t)
		return class, oldCount[class] == 1 && newCount[class] == 1
	})
	return append(apartOld, olds...), append(apartNew, news...)
}

// trait is something that alike types have in common: a field, a field's constant, an enum value.
type trait struct {
	class model.Shape
	name  string
	value model.Value
}

func (w *walker) traits(t *model.Type) []trait {
	class := w.classOf(t)
	for depth := 0; t.Elem != nil && len(t.Fields) == 0 && depth < printDepth; depth++ {
		t = t.Elem
	}
	var traits []trait
	for _, f := range t.Fields {
		traits = append(traits, trait{class, f.Name, ""})
		if value := constant(f); value != "" {
			traits = append(traits, trait{class, f.Name, value})
		}
	}
	for _, e := range t.Enum {
		traits = append(traits, trait{class, "", e.Value})
	}
	if len(traits) == 0 {
		traits = append(traits, trait{class, w.classOf(t).String(), ""})
	}
	return traits
}

// commonTrait is how many alternatives may share a trait before it tells nothing. It keeps matching linear.
const commonTrait = 32

// matchAlike pairs types by the share of their traits that they have in common, the most alike first.
func (w *walker) matchAlike(olds, news []*model.Type, paired func(a, b *model.Type)) (restOld, restNew []*model.Type) {
	holders := map[trait][]int{}
	sizes := make([]int, len(news))
	for j, t := range news {
		for _, tr := range w.traits(t) {
			holders[tr] = append(holders[tr], j)
			sizes[j]++
		}
	}
	type candidate struct {
		i, j     int
		likeness float64
	}
	var candidates []candidate
	for i, t := range olds {
		traits := w.traits(t)
		shared := map[int]int{}
		for _, tr := range traits {
			if len(holders[tr]) <= commonTrait {
				for _, j := range holders[tr] {
					shared[j]++
				}
			}
		}
		for j, n := range shared {
			if !discriminated(t, news[j]) {
				candidates = append(candidates, candidate{i, j, float64(n) / float64(len(traits)+sizes[j]-n)})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.i, b.i), cmp.Compare(a.j, b.j))
	})
	takenOld, takenNew := make([]bool, len(olds)), make([]bool, len(news))
	for _, c := range candidates {
		if !takenOld[c.i] && !takenNew[c.j] {
			takenOld[c.i], takenNew[c.j] = true, true
			paired(olds[c.i], news[c.j])
		}
	}
	return without(olds, takenOld), without(news, takenNew)
}

// constant returns the only value that a field can have, if there is just one.
func constant(f *model.Field) model.Value {
	if f.Type != nil && len(f.Type.Enum) == 1 {
		return f.Type.Enum[0].Value
	}
	return f.Extras().Const
}

// discriminated reports whether a constant field tells two objects apart.
func discriminated(a, b *model.Type) bool {
	index := fieldIndex{fields: b.Fields}
	for _, f := range a.Fields {
		if value := constant(f); value != "" {
			if j := index.find(f); j >= 0 && constant(b.Fields[j]) != "" && constant(b.Fields[j]) != value {
				return true
			}
		}
	}
	return false
}

// printDepth is how far a fingerprint looks. Alternatives that differ only further down pair in order.
const printDepth = 6

type printKey struct {
	t     *model.Type
	depth int
}

// Fingerprints are only ever tested for equality, so the random seed does not show in a result.
var printSeed = maphash.MakeSeed()

// fingerprint hashes what a type admits, whatever its name, its docstrings and the order of its parts.
func (w *walker) fingerprint(t *model.Type, depth int) uint64 {
	if t == nil || depth == 0 {
		return 0
	}
	if known, ok := w.prints[printKey{t, depth}]; ok {
		return known
	}
	type part struct {
		role        byte
		name, value string
		// strict says that a field is required, or a bound exclusive.
		strict bool
		inner  uint64
	}
	hash := func(p part) uint64 { return maphash.Comparable(printSeed, p) }
	sum := hash(part{role: 't', name: t.Shape.String(), inner: w.fingerprint(t.Elem, depth-1)})
	if t.Shape.IsOpaque() {
		sum += hash(part{role: 'n', name: t.Name.String()})
	}
	for _, f := range t.Fields {
		sum += hash(part{'f', f.Name, string(f.Extras().Const), f.Is(model.Required), w.fingerprint(f.Type, depth-1)})
	}
	for _, m := range t.Members {
		sum += hash(part{role: 'm', inner: w.fingerprint(m, depth-1)})
	}
	for _, e := range t.Enum {
		sum += hash(part{role: 'e', value: string(e.Value)})
	}
	for _, c := range t.Constraints {
		sum += hash(part{role: 'c', name: c.Keyword, value: string(c.Value), strict: c.Exclusive})
	}
	w.prints[printKey{t, depth}] = sum
	return sum
}
