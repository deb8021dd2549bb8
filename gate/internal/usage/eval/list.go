package eval

import (
	"math"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

func (e *evaluator) newList(n *syntax.Node, items ...value) *list {
	return &list{origin: e.at(n), storage: e.newStorage(), items: items}
}

// varyingList returns a list of any number of some items.
func (e *evaluator) varyingList(n *syntax.Node, items ...value) *list {
	l := e.newList(n, items...)
	l.varying = true
	return l
}

func (e *evaluator) listLiteral(n *syntax.Node, parts []*syntax.Node) *list {
	l := e.newList(n)
	for _, part := range parts {
		e.addItem(l, part)
	}
	return l
}

func (e *evaluator) addItem(l *list, part *syntax.Node) {
	if part.Op == syntax.Spread {
		e.extend(part, l, e.eval(part.Kids[0]))
	} else {
		l.items = append(l.items, e.eval(part))
	}
}

// itemsOf returns the items of a list, allowing for changes out of sight. The caller must not change the slice.
func (e *evaluator) itemsOf(l *list) []value {
	e.watch(&l.readers, &l.storage)
	if l.escaped == nil {
		return l.items
	}
	return append(slices.Clip(l.items), &unknown{origin: l.origin, cause: l.escaped})
}

// append adds items to a list. Its order and length stay known only if they surely come at the end, and just once.
func (e *evaluator) append(l *list, anywhere bool, items ...value) {
	if l.born < e.frozenBefore {
		return
	}
	l.fixed = l.known()
	if anywhere {
		l.fixed = 0
	}
	l.varying = l.varying || anywhere || l.born < e.branchStart || e.keepsOldContent(&l.storage)
	for _, item := range items {
		e.adopt(&l.storage, item)
		latest := l.items[max(len(l.items)-mostAlternatives, 0):]
		if len(l.readers) > 0 && !slices.ContainsFunc(latest, func(known value) bool { return !isNews(item, known) }) {
			e.touch(&l.readers, &l.storage)
		}
	}
	l.items = append(l.items, items...)
}

// extend copies the items of a value into a list.
func (e *evaluator) extend(n *syntax.Node, l *list, from value) {
	items := e.parts(n, from, elements)
	known := l.known()
	e.append(l, items.varying, items.items...)
	l.fixed = known
}

// part says what a loop takes from a container.
type part uint8

const (
	// elements are the items of a list, and of a map whatever a loop yields in the language.
	elements part = iota
	keys
	values
	pairs
)

// parts returns a new list of the parts of a value.
func (e *evaluator) parts(n *syntax.Node, of value, which part) *list {
	out := e.newList(n)
	out.varying = count(of) > 1
	add := func(key, v value) {
		switch which {
		case keys:
			v = key
		case pairs:
			v = e.newList(n, key, v)
		}
		out.items = append(out.items, v)
	}
	for alt := range alternatives(of) {
		first := len(out.items)
		e.follow(alt, func(v value) value {
			out.varying = e.eachPart(n, v, which, add) || out.varying
			return never
		})
		for i := first; alt.doubtful && i < len(out.items); i++ {
			out.items[i], out.varying = doubted(out.items[i]), true
		}
	}
	return out
}

// eachPart visits the keys and values of something, and reports whether their number or order may vary.
func (e *evaluator) eachPart(n *syntax.Node, of value, which part, visit func(key, v value)) (varying bool) {
	anyKey := &scalar{origin: e.at(n)}
	switch v := of.(type) {
	case *list:
		if !e.spendOnCopy(len(v.items)) {
			visit(anyKey, e.giveAway(n, e.cause(n, use.Bounded, ""), v))
			return true
		}
		for _, item := range e.itemsOf(v) {
			visit(anyKey, item)
		}
		return v.varying || v.escaped != nil
	case *object:
		if v.class == nil || which != elements {
			return e.eachEntry(n, v, which, visit)
		}
	case *class:
		if v.enum {
			return e.eachEntry(n, v.members, values, func(key, member value) {
				if !has[*function](member) {
					visit(key, member)
				}
			})
		}
	case *term:
		if v.inputs() != nil {
			return e.eachEntry(n, v.inputs(), which, visit)
		}
		if !v.isSymbol() {
			visit(anyKey, e.term(use.Item, n, v, ""))
			return true
		}
	case *scalar:
		if v.shape != model.Null {
			anyKey.cause = e.causeOf(n, v)
			visit(anyKey, &unknown{origin: v.origin, cause: anyKey.cause, present: true})
		}
		return v.shape != model.Null
	case *unknown:
		if anyKey.cause = v.why(); which == elements {
			visit(anyKey, v.part())
			return true
		}
	}
	visit(anyKey, e.reflect(n, of))
	return true
}

func (e *evaluator) eachEntry(n *syntax.Node, o *object, which part, visit func(key, v value)) (varying bool) {
	if which == elements {
		element := visit
		visit = func(key, v value) {
			if e.language().IteratesKeys {
				element(key, key)
			} else {
				element(key, e.newList(n, key, v))
			}
		}
	}
	if !e.spendOnCopy(len(o.entries)) {
		visit(e.some(n, model.String), e.giveAway(n, e.cause(n, use.Bounded, ""), o))
		return true
	}
	for _, x := range e.entriesOf(o) {
		visit(&scalar{origin: x.at, shape: model.String, exact: true, isKey: true, text: x.key}, e.valueOf(o, x))
		varying = varying || x.optional
	}
	others, cause := othersOf(o)
	if others != nil {
		visit(&scalar{origin: e.at(n), shape: model.String, cause: cause}, others)
	}
	return varying || others != nil
}

// anyOf returns one of some values, of which it is not known which.
func (e *evaluator) anyOf(items []value) value {
	if len(items) > 1 {
		return doubted(e.join(items...))
	}
	return e.join(items...)
}

// position returns an item of a value by its number, which counts from the end if it is negative.
func (e *evaluator) position(n *syntax.Node, of value, i int) value {
	return e.index(n, of, e.literal(n, model.Integer, strconv.Itoa(i)))
}

func (e *evaluator) item(n *syntax.Node, l *list, key *scalar) value {
	items := e.itemsOf(l)
	i, err := strconv.Atoi(key.text)
	if i < 0 {
		i += len(items)
	}
	switch {
	case err != nil || !key.exact || l.varying || l.escaped != nil:
		// Each item is compared with the alternatives so far.
		if !e.spendOnCopy(len(items) * min(len(items), mostAlternatives) / 8) {
			return e.giveAway(n, e.cause(n, use.Bounded, ""), l)
		}
		return e.anyOf(items)
	case i < 0 || i >= len(items):
		return e.missing(n)
	}
	return items[i]
}

// slice returns some of the items of a list, or a part of a string.
func (e *evaluator) slice(n *syntax.Node, of value) value {
	return e.across(of, func(v value) value {
		switch v := v.(type) {
		case *scalar:
			if v.shape == model.Null {
				return never
			}
			return &scalar{origin: e.at(n), shape: v.shape, cause: v.cause}
		case *unknown:
			return v.part()
		}
		return e.varyingList(n, e.parts(n, v, elements).items...)
	})
}

// zip returns lists of the items of some values, side by side.
func (e *evaluator) zip(n *syntax.Node, columns []value) value {
	out, lists := e.newList(n), make([]*list, len(columns))
	rows := math.MaxInt
	for i, column := range columns {
		lists[i] = e.parts(n, column, elements)
		out.varying, rows = out.varying || lists[i].varying, min(rows, len(lists[i].items))
	}
	if out.varying || len(columns) == 0 {
		rows = min(rows, len(columns), 1)
	}
	for i := range rows {
		row := e.newList(n)
		for _, l := range lists {
			if out.varying {
				row.items = append(row.items, e.join(l.items...))
			} else {
				row.items = append(row.items, l.items[i])
			}
		}
		out.items = append(out.items, row)
	}
	return out
}

// storeItem assigns to a position of a list. Within a branch what was there stays possible, as lists have no journal.
func (e *evaluator) storeItem(l *list, key, v value) {
	s, ok := key.(*scalar)
	if !ok || !s.exact || l.born < e.frozenBefore {
		e.append(l, true, v)
		return
	}
	i, err := strconv.Atoi(s.text)
	if err != nil || i < 0 || i >= l.known() {
		e.append(l, true, v)
		return
	}
	if e.adopt(&l.storage, v); isNews(v, l.items[i]) {
		e.touch(&l.readers, &l.storage)
	}
	if l.born < e.branchStart || e.keepsOldContent(&l.storage) {
		v = e.join(l.items[i], v)
	}
	l.items[i] = v
}
