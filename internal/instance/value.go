// Package instance holds JSON values against the types of a model: [Check] as a JSON Schema validator would, and
// [Admit] as the Kubernetes API server does with a custom resource.
//
// Every answer has three values. What a value hides, and what a type says in words that we do not evaluate, makes the
// answer [Unknown] and never a guess.
package instance

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Value is a JSON value, of which parts may be unknown. Values are shared, so nothing changes one once it is built.
type Value struct {
	// Shape is Null, Boolean, Integer, Number, String, List or Object. It is Any for a value that is not known, such
	// as one that a template fills in.
	Shape model.Shape
	// Text is the characters of a string, or the canonical JSON of another scalar.
	Text    string
	Items   []*Value
	Members []Member
}

// Member is one key of an object.
type Member struct {
	Key   string
	Value *Value
}

// String returns the value of a string.
func String(text string) *Value { return &Value{Shape: model.String, Text: text} }

// Parse returns the value that a model writes as JSON, such as a default. It is unknown if v is empty.
func Parse(v model.Value) *Value {
	switch {
	case v == "":
		return &Value{}
	case v[0] == '"':
		return String(v.Text())
	case v[0] != '[' && v[0] != '{':
		return scalar(string(v))
	}
	docs, err := document.Parse("value.json", []byte(v))
	if err != nil || len(docs) != 1 {
		return &Value{}
	}
	return FromNode(docs[0])
}

// FromNode returns the value of a part of a document.
func FromNode(n *document.Node) *Value {
	switch n.Kind {
	case document.String:
		return String(n.Text())
	case document.Array:
		list := &Value{Shape: model.List}
		for _, item := range n.Items() {
			list.Items = append(list.Items, FromNode(item))
		}
		return list
	case document.Object:
		object := &Value{Shape: model.Object}
		for key, member := range n.Pairs() {
			object.Members = append(object.Members, Member{key, FromNode(member)})
		}
		return object
	}
	return scalar(n.JSON())
}

func scalar(json string) *Value {
	v := &Value{Shape: model.Number, Text: json}
	if json == "null" {
		v.Shape = model.Null
	} else if json == "true" || json == "false" {
		v.Shape = model.Boolean
	} else if n := model.Value(json).Number(); n == nil {
		v.Shape = model.Any
	} else if n.IsInt() {
		v.Shape = model.Integer
	}
	return v
}

// Get returns the value of an object's key, or nil. It accepts a nil v.
func (v *Value) Get(key string) *Value {
	if v == nil {
		return nil
	}
	for _, m := range v.Members {
		if m.Key == key {
			return m.Value
		}
	}
	return nil
}

// With returns a copy of an object in which a key has another value. A nil value takes the key out.
func (v *Value) With(key string, value *Value) *Value {
	members := slices.DeleteFunc(slices.Clone(v.Members), func(m Member) bool { return m.Key == key })
	if value != nil {
		members = append(members, Member{key, value})
	}
	return &Value{Shape: model.Object, Members: members}
}

// Known reports whether no part of the value is unknown.
func (v *Value) Known() bool {
	return v.Shape != model.Any &&
		!slices.ContainsFunc(v.Items, func(item *Value) bool { return !item.Known() }) &&
		!slices.ContainsFunc(v.Members, func(m Member) bool { return !m.Value.Known() })
}

// JSON returns the canonical form of a value, which is empty unless all of it is known.
func (v *Value) JSON() model.Value {
	if !v.Known() {
		return ""
	}
	var b strings.Builder
	v.write(&b)
	return model.Value(b.String())
}

func (v *Value) write(b *strings.Builder) {
	switch v.Shape {
	case model.String:
		b.WriteString(string(model.StringValue(v.Text)))
	case model.List:
		b.WriteByte('[')
		for i, item := range v.Items {
			if i > 0 {
				b.WriteByte(',')
			}
			item.write(b)
		}
		b.WriteByte(']')
	case model.Object:
		b.WriteByte('{')
		for i, m := range slices.SortedFunc(slices.Values(v.Members), func(a, b Member) int { return strings.Compare(a.Key, b.Key) }) {
			if i > 0 {
				b.WriteByte(',')
			}
			b.WriteString(string(model.StringValue(m.Key)) + ":")
			m.Value.write(b)
		}
		b.WriteByte('}')
	default:
		b.WriteString(v.Text)
	}
}
