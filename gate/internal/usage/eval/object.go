package eval

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

func (e *evaluator) newObject(n *syntax.Node) *object {
	return &object{origin: e.at(n), storage: e.newStorage(), caller: e.caller()}
}

func (e *evaluator) objectLiteral(n *syntax.Node) *object {
	o := e.newObject(n)
	for _, part := range n.Kids {
		e.addPart(o, part, true)
	}
	return o
}

// addPart adds a Pair or a Merge to a new object. Named arguments never override each other.
func (e *evaluator) addPart(o *object, part *syntax.Node, overrides bool) {
	switch {
	case part.Op == syntax.Merge:
		e.merge(part, o, e.eval(part.Kids[0]), overrides)
	case part.Op != syntax.Pair:
		cause := e.cause(part, use.NotFollowed, "")
		e.open(o, e.giveAway(part, cause, e.eval(part)), cause, overrides)
	case len(part.Kids) == 1:
		e.put(o, part.Text, content{value: e.eval(part.Kids[0]), at: e.at(part)})
	default:
		key := e.eval(part.Kids[1])
		e.setKey(part, o, key, e.eval(part.Kids[0]))
	}
}

// slot returns the entry for a key, which may hold nothing, or nil.
func (o *object) slot(key string) *entry {
	if o.index != nil {
		return o.index[key]
	}
	for _, x := range o.entries {
		if x.key == key {
			return x
		}
	}
	return nil
}

// lookup returns the entry that holds a key's value, or nil.
func (e *evaluator) lookup(o *object, key string) *entry {
	x := o.slot(key)
	if x == nil && e.transforming {
		// Pulumi hands a transformation the inputs in either spelling.
		if i := slices.IndexFunc(o.entries, func(x *entry) bool { return use.Fold(x.key) == use.Fold(key) }); i >= 0 {
			x = o.entries[i]
		}
	}
	if x == nil || e.read(&x.cell) == nil {
		e.watch(&o.readers, &o.storage)
		return nil
	}
	return x
}

// entriesOf returns the entries of an object that hold a value.
func (e *evaluator) entriesOf(o *object) []*entry {
	e.watch(&o.readers, &o.storage)
	held := make([]*entry, 0, len(o.entries))
	for _, x := range o.entries {
		if e.read(&x.cell) != nil {
			held = append(held, x)
		}
	}
	return held
}

// othersOf returns the value of an object's unknown keys and why it has any, or nil.
func othersOf(o *object) (value, *use.Cause) {
	switch {
	case o.escaped == nil:
		return o.others, o.openedBy
	case o.others == nil:
		return &unknown{origin: o.origin, cause: o.escaped}, o.escaped
	}
	// What it held has escaped with it.
	return &unknown{origin: o.origin, cause: o.escaped}, o.openedBy
}

// valueOf returns what an entry of an object holds, allowing for changes out of sight.
func (e *evaluator) valueOf(o *object, x *entry) value {
	if o.escaped == nil || has[*function](x.value) {
		return x.value
	}
	return e.join(x.value, &unknown{origin: o.origin, cause: o.escaped})
}

// put sets a key. Optional content leaves the earlier value possible.
func (e *evaluator) put(o *object, key string, c content) {
	const large = 16
	x := o.slot(key)
	if x == nil {
		x = &entry{key: key, cell: cell{owner: &o.storage}}
		if o.entries = append(o.entries, x); o.index == nil && len(o.entries) > large {
			o.index = map[string]*entry{}
			for _, x := range o.entries {
				o.index[x.key] = x
			}
		} else if o.index != nil {
			o.index[key] = x
		}
	}
	if c.optional && x.value != nil {
		c.value, c.optional = e.join(x.value, c.value), x.optional
	}
	e.write(&x.cell, c)
}

// open notes that an object gets a value under a key that is not known.
func (e *evaluator) open(o *object, v value, cause *use.Cause, overrides bool) {
	if o.born < e.frozenBefore {
		return
	}
	if overrides && !e.spendOnCopy(len(o.entries)) {
		e.escape(cause, o)
	} else if overrides {
		e.override(o, v, cause)
	}
	if e.adopt(&o.storage, v); isNews(v, o.others) {
		e.touch(&o.readers, &o.storage)
	}
	o.others, o.openedBy = e.join(o.others, v), cmp.Or(o.openedBy, cause)
}

// override lets each key of an object hold a value that is assigned to one of them. Where that would make for many
// alternatives, as when large objects are merged key by key, the value escapes and the key is unknown.
func (e *evaluator) override(o *object, v value, cause *use.Cause) {
	const few = 6
	possible, escaped := doubted(v), false
	for _, x := range o.entries {
		if x.value == nil {
			continue
		}
		added := possible
		if count(x.value)+count(v) > few {
			if !escaped {
				escaped = true
				e.escape(cmp.Or(cause, &use.Cause{At: o.location(), Why: use.Bounded}), v)
			}
			if added = doubted(&unknown{origin: o.origin, cause: cause}); has[*unknown](x.value) {
				continue
			}
		}
		e.write(&x.cell, content{value: e.join(x.value, added), optional: x.optional, at: x.at})
	}
}

// setKey assigns to a key that is a value.
func (e *evaluator) setKey(n *syntax.Node, o *object, key, v value) {
	for alt := range alternatives(key) {
		s, ok := alt.value.(*scalar)
		if !ok || !s.exact {
			e.open(o, v, e.causeOf(n, alt.value), true)
			continue
		}
		c := content{value: v, optional: count(key) > 1, at: e.at(n)}
		if s.isKey {
			c.at = s.origin
		}
		if alt.doubtful {
			c.value = doubted(v)
		}
		e.put(o, s.text, c)
	}
}

// merge copies the keys of a value into an object. A key that only some of its alternatives have is optional.
func (e *evaluator) merge(n *syntax.Node, into *object, from value, overrides bool) {
	e.acrossBranches(from, func(v value) value {
		if t, ok := v.(*term); ok && t.inputs() != nil {
			v = t.inputs()
		}
		switch v := v.(type) {
		case *object:
			e.mergeObject(n, into, v, overrides)
		case *list:
			e.iterate(e.parts(n, v, elements), func(pair value) {
				e.setKey(n, into, e.position(n, pair, 0), e.position(n, pair, 1))
			})
		case *scalar:
			if v.shape == model.Any {
				e.open(into, e.unknown(n, e.causeOf(n, v)), e.causeOf(n, v), overrides)
			}
		default:
			rest := e.reflect(n, v)
			e.open(into, rest, rest.cause, overrides)
		}
		return never
	})
}

func (e *evaluator) mergeObject(n *syntax.Node, into, from *object, overrides bool) {
	if !e.spendOnCopy(len(from.entries)) {
		cause := e.cause(n, use.Bounded, "")
		e.open(into, e.giveAway(n, cause, from), cause, overrides)
		return
	}
	from.copied = true
	if others, cause := othersOf(from); others != nil {
		e.open(into, others, cause, overrides)
	}
	for _, x := range e.entriesOf(from) {
		c := content{value: e.valueOf(from, x), optional: x.optional || from.escaped != nil, at: x.at}
		if e.doubtful {
			c.value = doubted(c.value)
		}
		e.put(into, x.key, c)
	}
}

// rest returns a copy of a value without some keys or leading positions.
func (e *evaluator) rest(n *syntax.Node, of value, taken []value) value {
	return e.across(of, func(v value) value {
		if l, ok := v.(*list); ok {
			rest := e.parts(n, l, elements)
			if !rest.varying {
				rest.items = rest.items[min(len(taken), len(rest.items)):]
			}
			return rest
		}
		if u, ok := v.(*unknown); ok {
			return u.part()
		}
		o := e.newObject(n)
		e.merge(n, o, v, false)
		for _, key := range taken {
			e.remove(n, o, key)
		}
		return o
	})
}
