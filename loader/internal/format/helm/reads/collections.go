package reads

import (
	"slices"
	"strconv"
	"strings"
)

// listFunction reads the functions that keep the items of lists as they are.
func (r *reader) listFunction(name string, arguments []*value) (*value, bool) {
	itemsOf := func(lists ...*value) *value {
		v := &value{ordered: true}
		for _, list := range lists {
			if list != nil && list.ordered {
				v.items, v.trace = append(v.items, list.items...), join(v.trace, list.trace)
			} else {
				v = either(v, list)
			}
		}
		return v
	}
	switch name {
	case "list", "tuple":
		return &value{items: arguments, ordered: true}, true
	case "concat":
		return itemsOf(arguments...), true
	case "append", "push":
		return itemsOf(arguments[0], &value{items: arguments[1:], ordered: true}), true
	case "prepend":
		return itemsOf(&value{items: arguments[1:], ordered: true}, arguments[0]), true
	case "compact", "uniq", "sortAlpha", "reverse", "rest", "initial", "without", "slice":
		return arguments[0].loosely().after(r.useAll(arguments[1:], printed)), true
	case "first":
		return r.index(arguments[0], literal("0")), true
	case "last":
		if list := arguments[0]; list != nil && list.ordered && len(list.items) > 0 {
			return list.items[len(list.items)-1], true
		}
		return r.element(arguments[0], (*Key).each), true
	case "splitList":
		separator, ok := arguments[0].constant()
		if text, known := arguments[len(arguments)-1].constant(); ok && known {
			v := &value{ordered: true}
			for part := range strings.SplitSeq(text, separator) {
				v.items = append(v.items, literal(part))
			}
			return v, true
		}
	}
	return nil, false
}

// index reads one step of index, get or dig.
func (r *reader) index(v, key *value) *value {
	if v == nil {
		return computed(r.use(key, printed))
	}
	if key == nil || !key.exact {
		return r.element(v, (*Key).picked).after(r.use(key, printed))
	}
	var found []*value
	for _, name := range key.texts {
		i, err := strconv.Atoi(name)
		switch {
		case err == nil && v.ordered && i >= 0 && i < len(v.items):
			found = append(found, v.items[i].after(v.trace))
		case err == nil:
			found = append(found, r.element(v, (*Key).each))
		default:
			found = append(found, r.member(v, name))
		}
	}
	return anyOf(found).after(key.trace)
}

// mapFunction reads the functions that build maps and take them apart.
func (r *reader) mapFunction(f *frame, name string, arguments []*value) (v *value, ok bool) {
	switch name {
	case "dict":
		d := r.newDict()
		for pair := range slices.Chunk(arguments, 2) {
			r.set(d, pair[0], pair[len(pair)-1])
		}
		return dictValue(d), true
	case "index", "get":
		v = arguments[0]
		for _, key := range arguments[1:] {
			v = r.index(v, key)
		}
		return v, true
	case "dig":
		v = arguments[len(arguments)-1]
		for _, key := range arguments[:max(0, len(arguments)-2)] {
			v = r.index(v, key)
		}
		return either(v, arguments[max(0, len(arguments)-2)]), true
	case "hasKey":
		return computed(r.use(r.index(arguments[0], arguments[len(arguments)-1]), tested)), true
	case "pluck":
		v = &value{}
		for _, from := range arguments[1:] {
			v.items = append(v.items, r.index(from, arguments[0]))
		}
		return v, true
	case "pick":
		d := r.newDict()
		for _, key := range arguments[1:] {
			r.set(d, key, r.index(arguments[0], key))
		}
		return dictValue(d), true
	case "keys":
		return &value{items: []*value{r.keysOf(anyOf(arguments))}}, true
	case "values":
		return &value{items: []*value{r.element(arguments[0], (*Key).each)}}, true
	case "omit", "deepCopy":
		d := r.newDict()
		d.merged = arguments[0]
		if v = dictValue(d); name == "deepCopy" && arguments[0] != nil {
			// It may be a list or a scalar as well.
			v.items, v.texts = arguments[0].items, arguments[0].texts
		}
		for _, key := range arguments[1:] {
			if omitted, ok := key.constant(); ok {
				d.omitted = append(d.omitted, omitted)
			}
		}
		return v, true
	case "unset":
		return arguments[0], true
	case "set":
		if len(arguments) == 3 {
			r.change(arguments[0], func(d *dict) { r.set(d, arguments[1], arguments[2].after(f.conditions)) })
		}
		return arguments[0], true
	case "merge", "mergeOverwrite":
		sources := anyOf(arguments[1:]).after(f.conditions)
		r.change(arguments[0], func(d *dict) {
			if len(d.omitted) > 0 {
				// What is merged in brings the omitted keys back, but only its own.
				d.merged, d.omitted = dictValue(&dict{merged: d.merged, omitted: d.omitted, born: d.born}), nil
			}
			d.merged = either(d.merged, sources)
		})
		if arguments[0] == nil || len(arguments[0].keys)+len(arguments[0].dicts) == 0 {
			return either(arguments[0], sources), true
		}
		return arguments[0], true
	}
	return nil, false
}

// set adds to what a dict may hold under a key.
func (r *reader) set(d *dict, key, v *value) {
	if key == nil || !key.exact {
		d.rest = either(d.rest, v.after(r.use(key, printed)))
		return
	}
	for _, name := range key.texts {
		if old, ok := d.entries[name]; ok {
			d.entries[name] = either(old, v)
		} else {
			d.entries[name] = v
		}
	}
}
