package eval

import (
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// mostCopied bounds the entries or items that a spread copies, since copies of copies would grow without bound.
const mostCopied = 256

// container is what the evaluator tracks of a value that others are taken from.
type container struct {
	// derived are the values that were taken or copied from it. They are wrong if it changes.
	derived []*use.Value
	// keys indexes the entries of a large object.
	keys map[string]int
}

func (e *evaluator) container(v *use.Value) *container {
	c := e.containers[v]
	if c == nil {
		c = &container{}
		e.containers[v] = c
	}
	return c
}

func (e *evaluator) derive(from, to *use.Value) *use.Value {
	c := e.container(from)
	c.derived = append(c.derived, to)
	return to
}

// take returns one of some values that a container holds.
func (e *evaluator) take(n *syntax.Node, from *use.Value, flags use.Flags, items ...*use.Value) *use.Value {
	if len(items) > mostAlternatives {
		e.escape(n, from)
		items = nil
	}
	if len(items) == 0 {
		return e.derive(from, e.unknown(n))
	}
	return e.derive(from, e.wrap(n, flags, slices.Clone(items)))
}

// changing is called before a container is added to. What was taken from it lacks the addition.
func (e *evaluator) changing(n *syntax.Node, v *use.Value) {
	if c := e.containers[v]; c != nil && len(c.derived) > 0 {
		e.escape(n, v)
	}
}

func (e *evaluator) find(object *use.Value, key string) int {
	if len(object.Entries) < 32 {
		return slices.IndexFunc(object.Entries, func(entry use.Entry) bool { return entry.Key == key })
	}
	c := e.container(object)
	if c.keys == nil {
		c.keys = map[string]int{}
	}
	for i := len(c.keys); i < len(object.Entries); i++ {
		c.keys[object.Entries[i].Key] = i + 1
	}
	return c.keys[key] - 1
}

// put sets a key. An optional entry leaves the earlier value possible.
func (e *evaluator) put(n *syntax.Node, object *use.Value, entry use.Entry, flags use.Flags) {
	i := e.find(object, entry.Key)
	switch {
	case i < 0:
		object.Entries = append(object.Entries, entry)
	case entry.Optional:
		object.Entries[i].Value = e.choice(n, flags, object.Entries[i].Value, entry.Value)
	default:
		object.Entries[i] = entry
	}
}

func (e *evaluator) object(n *syntax.Node, parts []*syntax.Node) *use.Value {
	object := e.value(use.Object, n)
	for _, part := range parts {
		switch {
		case part.Op == syntax.Merge:
			e.merge(part, object, e.eval(part.Kids[0]), n.Op != syntax.Call)
		case part.Op != syntax.Pair:
			if n.Op != syntax.Call {
				e.escape(part, e.eval(part))
				object.Flags |= use.Open
			}
		case len(part.Kids) == 1:
			e.put(part, object, use.Entry{Key: part.Text, At: e.at(part), KeySpan: part.NameSpan, ValueSpan: part.Span, Value: e.eval(part.Kids[0])}, 0)
		default:
			// Even a key that is known now may be read from a container that changes.
			key, value := e.eval(part.Kids[1]), e.eval(part.Kids[0])
			if key.Kind == use.Literal {
				e.put(part, object, use.Entry{Key: key.Text, At: e.at(part), KeySpan: part.NameSpan, ValueSpan: part.Span, Value: value}, 0)
			} else {
				e.escape(part, key, value)
				e.open(part, object, true)
			}
		}
	}
	e.recognize(object)
	return object
}

// open notes that an object gets keys that are not known. Keyword arguments never override each other.
func (e *evaluator) open(n *syntax.Node, object *use.Value, overrides bool) {
	if overrides && len(object.Entries) > mostCopied {
		object.Flags |= use.Loose
	} else if overrides {
		for i := range object.Entries {
			object.Entries[i].Value = e.choice(n, 0, object.Entries[i].Value, e.unknown(n))
		}
	}
	object.Flags |= use.Open
}

// merge copies the keys of a value into an object.
func (e *evaluator) merge(n *syntax.Node, object, from *use.Value, overrides bool) {
	several := only(from).Kind == use.Choice
	e.derive(from, object)
	e.across(n, from, func(v *use.Value) *use.Value {
		switch {
		case v.Kind == use.Literal:
		case v.Kind != use.Object || len(v.Entries) > mostCopied:
			e.escape(n, v)
			e.open(n, object, overrides)
		default:
			if v.Is(use.Open | use.Loose) {
				e.open(n, object, overrides)
			}
			e.derive(v, object)
			for _, entry := range v.Entries {
				entry.Optional = entry.Optional || several
				entry.Value = e.choice(n, e.doubt, entry.Value)
				e.put(n, object, entry, 0)
			}
		}
		return nil
	})
}

func (e *evaluator) list(n *syntax.Node, parts []*syntax.Node) *use.Value {
	list := e.value(use.List, n)
	for _, part := range parts {
		switch part.Op {
		case syntax.Pair, syntax.Merge:
		case syntax.Spread:
			e.extend(part, list, e.eval(part.Kids[0]))
		default:
			list.Items = append(list.Items, e.eval(part))
		}
	}
	return list
}

// extend copies the items of a value into a list.
func (e *evaluator) extend(n *syntax.Node, list, from *use.Value) {
	if v := only(from); v.Kind == use.List && len(v.Items) <= mostCopied && !from.Is(use.Doubtful) {
		list.Items, list.Flags = append(list.Items, v.Items...), list.Flags|v.Flags
		e.derive(v, list)
		return
	}
	list.Items, list.Flags = append(list.Items, e.each(n, from)), list.Flags|use.Varying
}

func (e *evaluator) repeat(n *syntax.Node, item *use.Value) *use.Value {
	list := e.tuple(n, item)
	list.Flags = use.Varying
	return list
}

func (e *evaluator) tuple(n *syntax.Node, items ...*use.Value) *use.Value {
	list := e.value(use.List, n)
	list.Items = items
	return list
}

// join is + or |: it joins lists, merges dicts, or computes a scalar.
func (e *evaluator) join(n *syntax.Node, operands []*use.Value) *use.Value {
	has := func(test func(*use.Value) bool) bool {
		return slices.ContainsFunc(operands, func(v *use.Value) bool { return some(v, test) })
	}
	switch {
	case has(is(use.List)):
		list := e.value(use.List, n)
		for _, v := range operands {
			e.extend(n, list, v)
		}
		return list
	case has(is(use.Object)):
		object := e.value(use.Object, n)
		for _, v := range operands {
			e.merge(n, object, v, true)
		}
		return object
	}
	e.escape(n, operands...)
	if has(func(v *use.Value) bool { return v.Shape == model.String }) {
		return e.some(n, model.String)
	}
	return e.some(n, model.Any)
}

// attr returns a part of a value by its name.
func (e *evaluator) attr(n *syntax.Node, of *use.Value, name string) *use.Value {
	return e.across(n, of, func(v *use.Value) *use.Value {
		switch {
		case v.IsTerm():
			return e.term(use.Member, n, v, name)
		case v.IsNull():
			return nil
		case v.Kind == use.Object:
			i := e.find(v, name)
			if i < 0 {
				// It may be a method, which can give away or change the object.
				e.escape(n, v)
				return e.unknown(n)
			}
			if v.Entries[i].Optional {
				return e.take(n, v, 0, v.Entries[i].Value, e.unknown(n))
			}
			return e.take(n, v, 0, v.Entries[i].Value)
		case v.Kind == use.List && name == "length":
			return e.some(n, model.Integer)
		case v.Kind == use.List:
			e.escape(n, v)
		case v.Kind == use.Unknown:
			return e.foreignAttr(n, v, name)
		}
		return e.unknown(n)
	})
}

func (e *evaluator) index(n *syntax.Node, of *use.Value, keys []*use.Value) *use.Value {
	key := e.choice(n, 0, keys...)
	if key.IsString() {
		return e.attr(n, of, key.Text)
	}
	e.escape(n, key)
	return e.across(n, of, func(v *use.Value) *use.Value {
		if v.Kind != use.List {
			return e.each(n, v)
		}
		if i, err := strconv.Atoi(key.Text); err == nil && i >= 0 && i < len(v.Items) && !v.Is(use.Varying) {
			return e.take(n, v, 0, v.Items[i])
		}
		return e.take(n, v, use.Doubtful, v.Items...)
	})
}

// each returns any item of a value.
func (e *evaluator) each(n *syntax.Node, of *use.Value) *use.Value {
	return e.across(n, of, func(v *use.Value) *use.Value {
		switch {
		case v.IsNull():
			return nil
		case v.Kind == use.List:
			return e.take(n, v, 0, v.Items...)
		case v.Kind == use.Object && len(v.Entries) < mostAlternatives:
			// A loop over a dict yields its keys, and an index one of its values.
			items := []*use.Value{e.unknown(n)}
			for _, entry := range v.Entries {
				items = append(items, entry.Value)
			}
			return e.take(n, v, use.Doubtful, items...)
		case v.IsTerm() && !v.Is(use.Symbol):
			return e.term(use.Item, n, v, "")
		}
		e.escape(n, v)
		return e.unknown(n)
	})
}

// store assigns to a key of a value.
func (e *evaluator) store(n *syntax.Node, into, key, value *use.Value) {
	e.across(n, into, func(v *use.Value) *use.Value {
		if v.Kind == use.Call && key.IsString() {
			// The matcher tells an object of arguments from a resource, on which this sets no input.
			e.term(use.Member, n, v, key.Text)
		}
		if v.Kind == use.Object && key.IsString() {
			e.changing(n, v)
			e.put(n, v, use.Entry{Key: key.Text, At: e.at(n), KeySpan: key.Span, Value: value, Optional: true}, use.Doubtful)
		} else if !v.IsNull() {
			e.escape(n, v, key, value)
		}
		return nil
	})
}

// recognize notes an object that is a Kubernetes manifest or installs a chart, whatever it is passed to.
func (e *evaluator) recognize(object *use.Value) {
	if len(object.Entries) < 2 {
		return
	}
	if values := object.Get("values"); values != nil && object.Get("chart") != nil {
		e.set.Documents = append(e.set.Documents, use.Document{Role: use.PossibleValues, At: values.At, Value: values})
	}
	kind := only(object.Get("kind"))
	if kind == nil || !kind.IsString() || object.Get("metadata") == nil && object.Get("spec") == nil {
		return
	}
	for _, key := range [...]string{"apiVersion", "api_version"} {
		if version := only(object.Get(key)); version != nil {
			name := model.Name{Name: kind.Text}
			if version.IsString() {
				name = use.KubernetesKind(version.Text, kind.Text)
			}
			e.set.Documents = append(e.set.Documents, use.Document{Role: use.Inputs, Kind: name, At: object.At, Value: object})
		}
	}
}
