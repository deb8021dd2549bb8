package decide

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// tagIndex sorts the alternatives of a oneOf by the one tag that best tells them apart, such as a required "kind". Only
// those that share a value of it, or lack it, need to be held against each other.
type tagIndex struct {
	// all has the tags of each alternative, or nil for one that is left out.
	all []*tags
	by  tagName
	// byValue and untagged hold positions in all, in order.
	byValue  map[model.Value][]int
	untagged []int
}

// tagName names a required key of an object or, if it is zero, the value as a whole.
type tagName struct {
	isKey bool
	key   string
}

func newTagIndex(all []*tags) *tagIndex {
	x := &tagIndex{all: all, by: mostVaried(all), byValue: map[model.Value][]int{}}
	for i, t := range all {
		if t == nil {
			continue
		}
		values := t.certain(x.by)
		if values == nil {
			x.untagged = append(x.untagged, i)
		}
		for _, v := range values {
			x.byValue[v.Value] = append(x.byValue[v.Value], i)
		}
	}
	return x
}

// rivalsBefore returns, in order, the alternatives before the i-th that its tags do not exclude.
func (x *tagIndex) rivalsBefore(i int) (rivals []int) {
	own := x.all[i]
	if own == nil {
		return nil
	}
	before := func(list []int) []int {
		n, _ := slices.BinarySearch(list, i)
		return list[:n]
	}
	if values := own.certain(x.by); values == nil {
		for j := range i {
			rivals = append(rivals, j)
		}
	} else {
		rivals = append(rivals, before(x.untagged)...)
		for _, v := range values {
			rivals = append(rivals, before(x.byValue[v.Value])...)
		}
		slices.Sort(rivals)
	}
	return slices.DeleteFunc(slices.Compact(rivals), func(j int) bool { return x.all[j] == nil || own.exclude(x.all[j]) })
}

// certain returns the values of which a tag must have one, or nil if it may be absent or have any.
func (t *tags) certain(name tagName) []model.EnumValue {
	if !name.isKey {
		return t.values
	}
	if i := slices.IndexFunc(t.keys, func(k keyTag) bool { return k.key == name.key }); i >= 0 && slices.Contains(t.required, name.key) {
		return t.keys[i].values
	}
	return nil
}

// mostVaried returns the tag that has the most different values among some alternatives.
func mostVaried(all []*tags) (best tagName) {
	seen := map[tagName]map[model.Value]bool{}
	count := func(t *tags, name tagName) {
		for _, v := range t.certain(name) {
			if seen[name] == nil {
				seen[name] = map[model.Value]bool{}
			}
			if seen[name][v.Value] = true; len(seen[name]) > len(seen[best]) {
				best = name
			}
		}
	}
	for _, t := range all {
		if t == nil {
			continue
		}
		count(t, tagName{})
		for _, k := range t.keys {
			count(t, tagName{true, k.key})
		}
	}
	return best
}
