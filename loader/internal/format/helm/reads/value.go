package reads

import (
	"maps"
	"slices"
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
	switch {
	case a == b:
		return a
	case a == nil:
		return b.inexact()
	case b == nil:
		return a.inexact()
	}
	v := &value{
		keys: united(a.keys, b.keys), dicts: united(a.dicts, b.dicts), items: united(a.items, b.items),
		texts: united(a.texts, b.texts), exact: a.exact && b.exact, files: united(a.files, b.files),
		encoded: either(a.encoded, b.encoded), trace: join(a.trace, b.trace),
	}
	if len(v.texts) > mostTexts {
		v.texts, v.exact = nil, false
	}
	return v
}

// anyOf returns a value that may be any of several.
func anyOf(values []*value) *value {
	if len(values) == 0 {
		return nil
	}
	v := values[0]
	for _, other := range values[1:] {
		v = either(v, other)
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

func united[T comparable](a, b []T) []T {
	if len(a) == 0 {
		return b
	}
	all := slices.Clip(a)
	for _, x := range b {
		if !slices.Contains(all, x) {
			all = append(all, x)
		}
	}
	return all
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
			return []*Key{k.global, k.member(name)}
		}
		return []*Key{k.member(name)}
	}, func(d *dict) []*value {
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
	if v == nil {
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
	return anyOf(found).after(v.trace)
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
	if v == nil {
		return
	}
	dicts := slices.Clip(v.dicts)
	for _, k := range v.keys {
		if k.assigned == nil {
			k.assigned = &dict{entries: map[string]*value{}}
		}
		dicts = append(dicts, k.assigned)
	}
	for _, d := range dicts {
		edit(d)
		d.version++
		r.oldestChanged = min(r.oldestChanged, d.born)
	}
}
