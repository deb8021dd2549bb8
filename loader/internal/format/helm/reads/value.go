package reads

import (
	"maps"
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// value is all that an expression may be, whatever the user's values are. A nil value is one of which nothing is known,
// and that depends on no key. Values are never changed, but the dicts in them are.
type value struct {
	// keys are the places in the values that it may be, as they stand.
	keys  []*Key
	dicts []*dict
	// items are those of the lists that it may be, and ordered says that there is just one list, with just these.
	items   []*value
	ordered bool
	// texts are the literals that it may be, and exact says that it is one of them.
	texts []string
	exact bool
	// encoded is what the value is the YAML or JSON of.
	encoded *value
	// files are the patterns of the chart's files whose text it may be.
	files []string
	// trace is what else it was computed from.
	trace *trace
}

// dict is a map that a template made, or the context that Helm hands to templates.
type dict struct {
	entries map[string]*value
	// rest is what was set under keys that are not known, and merged the values that were merged in.
	rest, merged *value
	// omitted lists the keys that omit left out of merged.
	omitted []string
	// born orders dicts by age, and version counts the changes to this one.
	born, version int
	// chart is set in a chart's context, and in its .Files.
	chart *Chart
	// traces are those of using it.
	traces map[dictUsage]*trace
	// decoded is 1 for what fromYaml gives, and one more for each step into that. It is taken to have a map under any
	// key, so that set and merge have something to change.
	decoded int
	// isFiles marks .Files.
	isFiles bool
}

func literal(text string) *value { return &value{texts: []string{text}, exact: true} }

func keyValue(k *Key) *value { return &value{keys: []*Key{k}} }

func dictValue(d *dict) *value { return &value{dicts: []*dict{d}} }

// computed returns a value of which only the origin is known.
func computed(t *trace) *value {
	if t == nil {
		return nil
	}
	return &value{trace: t}
}

// mostTexts bounds the literals that one value may be. Past it, the value is any text.
const mostTexts = 64

// either returns a value that may be a or b.
func either(a, b *value) *value {
	if a == b {
		return a
	}
	return anyOf([]*value{a, b})
}

// anyOf returns a value that may be any of several.
func anyOf(values []*value) *value {
	known := slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v == nil })
	switch {
	case len(known) == 0:
		return nil
	case len(values) == 1:
		return known[0]
	case len(known) == 1:
		return known[0].inexact()
	}
	v := &value{exact: len(known) == len(values)}
	var encoded []*value
	traces := make([]*trace, len(known))
	for i, other := range known {
		v.keys, v.dicts, v.items = append(v.keys, other.keys...), append(v.dicts, other.dicts...), append(v.items, other.items...)
		v.texts, v.files = append(v.texts, other.texts...), append(v.files, other.files...)
		if v.exact, traces[i] = v.exact && other.exact, other.trace; other.encoded != nil {
			encoded = append(encoded, other.encoded)
		}
	}
	v.keys, v.dicts, v.items, v.texts, v.files = distinct(v.keys), distinct(v.dicts), distinct(v.items), distinct(v.texts), distinct(v.files)
	v.encoded, v.trace = anyOf(distinct(encoded)), join(traces...)
	if len(v.texts) > mostTexts {
		v.texts, v.exact = nil, false
	}
	return v
}

func (v *value) inexact() *value {
	if !v.exact && !v.ordered {
		return v
	}
	c := *v
	c.exact, c.ordered = false, false
	return &c
}

// after returns the value with one more thing that it depends on.
func (v *value) after(t *trace) *value {
	if t == nil {
		return v
	}
	if v == nil {
		return computed(t)
	}
	c := *v
	c.trace = join(v.trace, t)
	return &c
}

// distinct drops what a list repeats, in place.
func distinct[T comparable](list []T) []T {
	if len(list) < 2 {
		return list
	}
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(x T) bool {
		repeats := seen[x]
		seen[x] = true
		return repeats
	})
}

// constant returns the one literal that the value is.
func (v *value) constant() (string, bool) {
	if v == nil || !v.exact || len(v.texts) != 1 {
		return "", false
	}
	return v.texts[0], true
}

// member returns what .name gives.
func (r *reader) member(v *value, name string) *value {
	return r.lookUp(v, name, map[*dict]bool{}, func(k *Key) []*Key {
		if name == "global" && k.global != nil {
			// The user may give it under the subchart's key too, but its changes are told once, at the top.
			k.member(name).record(lost, model.Spot{})
			return []*Key{k.global}
		}
		return []*Key{k.member(name)}
	}, func(d *dict) []*value {
		if _, ok := d.entries[name]; !ok && d.decoded > 0 && d.decoded < deepest/3 {
			d.entries[name] = dictValue(&dict{entries: map[string]*value{}, born: d.born, decoded: d.decoded + 1})
			d.version++
		}
		if entry, ok := d.entries[name]; ok {
			return []*value{entry}
		}
		return nil
	})
}

// element returns any item or member of a value. step is [Key.each] or [Key.picked].
func (r *reader) element(v *value, step func(*Key) *Key) *value {
	if v == nil {
		return nil
	}
	found := r.lookUp(v, "", map[*dict]bool{}, func(k *Key) []*Key { return []*Key{step(k)} }, (*dict).values)
	if len(v.files) > 0 {
		found = either(found, &value{files: v.files})
	}
	if len(v.items) == 0 {
		return found
	}
	if found == nil {
		return anyOf(v.items)
	}
	return either(found, anyOf(v.items))
}

// lookUp takes one step into everything that a value may be. name is that of the member, if it is known.
func (r *reader) lookUp(v *value, name string, seen map[*dict]bool, inKey func(*Key) []*Key, inDict func(*dict) []*value) *value {
	if v == nil || r.steps >= mostSteps {
		return nil
	}
	var found []*value
	dicts := slices.Clip(v.dicts)
	for _, k := range v.keys {
		r.steps++
		if k.depth >= deepest {
			found = append(found, computed(&trace{key: k, how: lost}))
			continue
		}
		below := inKey(k)
		for _, b := range below {
			if b.At.File == "" {
				b.At = r.location()
			}
		}
		found = append(found, &value{keys: below})
		if k.assigned != nil {
			dicts = append(dicts, k.assigned)
		}
	}
	for _, d := range dicts {
		if seen[d] {
			continue
		}
		r.steps++
		seen[d] = true
		found = append(found, inDict(d)...)
		if d.rest != nil {
			found = append(found, d.rest.inexact())
		}
		if d.merged != nil && !slices.Contains(d.omitted, name) {
			found = append(found, r.lookUp(d.merged, name, seen, inKey, inDict))
		}
	}
	result := anyOf(found).after(v.trace)
	if result != nil {
		r.steps += len(result.keys) + len(result.dicts) + len(result.items)
	}
	return result
}

func (d *dict) names() []string { return slices.Sorted(maps.Keys(d.entries)) }

func (d *dict) values() []*value {
	values := make([]*value, 0, len(d.entries))
	for _, name := range d.names() {
		values = append(values, d.entries[name])
	}
	return values
}

func (r *reader) newDict() *dict {
	r.dictsMade++
	return &dict{entries: map[string]*value{}, born: r.dictsMade}
}

// change calls edit for each map that a value may be, so that all who hold the map see the change.
func (r *reader) change(v *value, edit func(*dict)) {
	if v == nil || len(v.keys)+len(v.dicts) == 0 {
		// Who holds this map is not known, so what goes into it may come out anywhere.
		v = dictValue(r.stray)
	}
	dicts := slices.Clip(v.dicts)
	for _, k := range v.keys {
		if k.assigned == nil {
			k.assigned = &dict{entries: map[string]*value{}}
			for above := k.parent; above != nil; above = above.parent {
				above.assignedBelow = append(above.assignedBelow, k.assigned)
			}
		}
		dicts = append(dicts, k.assigned)
	}
	for _, d := range dicts {
		edit(d)
		d.version++
		r.oldestChanged = min(r.oldestChanged, d.born)
	}
}
