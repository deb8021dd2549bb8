// Package tree holds YAML values that are put together from several files, as a chart's values and a patched manifest
// are. Every part remembers where it was written.
//
// Values are never changed once made, so they share their parts freely. Each edit returns a new value.
package tree

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Value is a scalar, a list or an object. A nil Value is an absent one, and every method that reads accepts it.
type Value struct {
	Kind document.Kind
	// Key is the key under which the value stands in an object.
	Key string
	// Text is the characters of a string, a number as it is written, "true" or "false".
	Text string
	// At is where the value is written. For a member of an object it is the line of the key.
	At model.Location
	// Place holds the bytes of At.File in which the key and the value are written. Either span is zero if those bytes do
	// not spell it, as for a value that a variable filled in, or a key that is part of a --set path.
	Place document.Place
	// Children are the members of an object, or the items of a list.
	Children []*Value

	// Unknown marks a string that stands for a value which is filled in later, such as ${DOMAIN} or {{ .port }}, or
	// which is encrypted. It may turn out to be of any kind.
	Unknown bool
	// Open marks an object or a list to which a template may add more.
	Open bool
	// Conditional marks a value that a template writes only on some runs.
	Conditional bool
	// Secret marks a value that came from a Secret. It must never be printed.
	Secret bool

	// number is a Number in canonical form: 0x10 is 16.
	number model.Value
	// bare marks a string without quotes.
	bare bool
	// filledFrom is where the text was written, if that is not At.
	filledFrom *model.Location
	// parameters are those with which an unknown string could not be worked out.
	parameters *Value
	// block is set for a string whose lines are lines of a file.
	block *block
}

// NewObject returns an object with the members, which have their keys already.
func NewObject(at model.Location, members ...*Value) *Value {
	return &Value{Kind: document.Object, At: at, Children: members}
}

// NewString returns a string.
func NewString(at model.Location, text string) *Value {
	return &Value{Kind: document.String, At: at, Text: text}
}

// NewLiteral returns a scalar, given its canonical JSON.
func NewLiteral(at model.Location, json model.Value) *Value {
	switch {
	case json == "null":
		return &Value{Kind: document.Null, At: at}
	case json == "true" || json == "false":
		return &Value{Kind: document.Bool, At: at, Text: string(json)}
	case json.Number() != nil:
		return &Value{Kind: document.Number, At: at, Text: string(json), number: json}
	default:
		return NewString(at, json.Text())
	}
}

// NewUnknown returns a value of which nothing is known.
func NewUnknown(at model.Location) *Value {
	return &Value{Kind: document.String, At: at, Unknown: true}
}

// Is reports whether the value is present and of the kind.
func (v *Value) Is(kind document.Kind) bool { return v != nil && v.Kind == kind }

// Get returns the value at the end of a path of keys, or nil.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		i := v.indexOf(key)
		if i < 0 {
			return nil
		}
		v = v.Children[i]
	}
	return v
}

func (v *Value) indexOf(key string) int {
	return slices.IndexFunc(v.Members(), func(member *Value) bool { return member.Key == key })
}

// TextAt returns the text of the scalar at the end of a path of keys, or "" if there is none.
func (v *Value) TextAt(keys ...string) string {
	if v = v.Get(keys...); v == nil {
		return ""
	}
	return v.Text
}

// KnownAt is [Value.TextAt], but returns "" for a value that is unknown.
func (v *Value) KnownAt(keys ...string) string {
	if v = v.Get(keys...); v == nil || v.Unknown {
		return ""
	}
	return v.Text
}

// Origin returns the line to edit in order to change the value: that of the variable which filled it in, or else At.
func (v *Value) Origin() model.Location {
	if v.filledFrom != nil {
		return *v.filledFrom
	}
	return v.At
}

// IsTrue reports whether the value is true, or the string "true".
func (v *Value) IsTrue() bool { return v.TextAt() == "true" }

// IsSet reports whether the value is present and not null.
func (v *Value) IsSet() bool { return v != nil && v.Kind != document.Null }

// Members returns those of an object, and nothing for any other value.
func (v *Value) Members() []*Value {
	if !v.Is(document.Object) {
		return nil
	}
	return v.Children
}

// Items returns those of a list, and nothing for any other value.
func (v *Value) Items() []*Value {
	if !v.Is(document.Array) {
		return nil
	}
	return v.Children
}

// Literal returns a scalar in canonical form.
func (v *Value) Literal() model.Value {
	switch v.Kind {
	case document.Null:
		return "null"
	case document.Bool:
		return model.Value(v.Text)
	case document.Number:
		return v.number
	default:
		return model.StringValue(v.Text)
	}
}

// JSON returns the value as a JSON document. An unknown value is the string that stands for it.
func (v *Value) JSON() []byte { return v.appendJSON(nil) }

func (v *Value) appendJSON(b []byte) []byte {
	if v == nil {
		return append(b, "null"...)
	}
	if v.Kind != document.Object && v.Kind != document.Array {
		return append(b, v.Literal()...)
	}
	brackets := "[]"
	if v.Kind == document.Object {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i, child := range v.Children {
		if i > 0 {
			b = append(b, ',')
		}
		if v.Kind == document.Object {
			b = append(append(b, model.StringValue(child.Key)...), ':')
		}
		b = child.appendJSON(b)
	}
	return append(b, brackets[1])
}
