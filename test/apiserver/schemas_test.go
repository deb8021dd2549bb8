//go:build realdata

package apiserver

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
)

// schema is a structural schema.
type schema struct {
	Type     string `json:"type,omitempty"`
	Nullable bool   `json:"nullable,omitempty"`
	Default  any    `json:"default,omitempty"`
	Enum     []any  `json:"enum,omitempty"`

	Format    string `json:"format,omitempty"`
	Pattern   string `json:"pattern,omitempty"`
	MinLength int    `json:"minLength,omitempty"`
	MaxLength int    `json:"maxLength,omitempty"`

	Minimum          *int `json:"minimum,omitempty"`
	Maximum          *int `json:"maximum,omitempty"`
	ExclusiveMinimum bool `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum bool `json:"exclusiveMaximum,omitempty"`
	MultipleOf       int  `json:"multipleOf,omitempty"`

	Items    *schema  `json:"items,omitempty"`
	MinItems int      `json:"minItems,omitempty"`
	MaxItems int      `json:"maxItems,omitempty"`
	ListType string   `json:"x-kubernetes-list-type,omitempty"`
	MapKeys  []string `json:"x-kubernetes-list-map-keys,omitempty"`

	Properties    map[string]*schema `json:"properties,omitempty"`
	Required      []string           `json:"required,omitempty"`
	Values        *schema            `json:"additionalProperties,omitempty"`
	MinProperties int                `json:"minProperties,omitempty"`
	MaxProperties int                `json:"maxProperties,omitempty"`
	MapType       string             `json:"x-kubernetes-map-type,omitempty"`

	OneOf []*schema `json:"oneOf,omitempty"`
	AnyOf []*schema `json:"anyOf,omitempty"`
	AllOf []*schema `json:"allOf,omitempty"`
	Not   *schema   `json:"not,omitempty"`

	KeepsUnknown bool   `json:"x-kubernetes-preserve-unknown-fields,omitempty"`
	IntOrString  bool   `json:"x-kubernetes-int-or-string,omitempty"`
	Embedded     bool   `json:"x-kubernetes-embedded-resource,omitempty"`
	Rules        []rule `json:"x-kubernetes-validations,omitempty"`
}

type rule struct {
	Rule string `json:"rule"`
}

func clone[T any](v T) T {
	var copied T
	if err := json.Unmarshal(encode(v), &copied); err != nil {
		panic(err)
	}
	return copied
}

func (s *schema) names() []string { return slices.Sorted(maps.Keys(s.Properties)) }

// nodes lists a schema and all those below it.
func (s *schema) nodes() []*schema {
	if s == nil {
		return nil
	}
	all := slices.Concat([]*schema{s}, s.Items.nodes(), s.Values.nodes())
	for _, name := range s.names() {
		all = append(all, s.Properties[name].nodes()...)
	}
	return all
}

// dice makes schemas, edits and objects. They draw on the same few names and values, so that they often meet.
type dice struct{ *rand.Rand }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

var (
	fieldNames = []string{"fuel", "heat", "load", "max-age", "namespace"}
	words      = []any{"", "a", "ab", "oak", "Oak", "pine-7", "1.5h", "90m", "12"}
	formatted  = map[string][]any{
		"date": {"2020-02-29"}, "date-time": {"2020-02-29T10:00:00Z"}, "duration": {"90m", "1.5h"}, "ipv4": {"192.0.2.1"},
		"ipv6": {"2001:db8::1"}, "cidr": {"192.0.2.0/24"}, "uuid": {"0b7e4c1a-57d2-4f0e-9c3b-1a2b3c4d5e6f"}, "byte": {"b2Fr"},
		"email": {"kiln@example.com"}, "uri": {"https://example.com/a"}, "hostname": {"example.com", "oak"},
		"time": {"10:00:00Z", "oak"}, "colour": {"oak"},
	}
	formats = slices.Sorted(maps.Keys(formatted))
)

// schema returns a schema with some constraints already on it.
func (d dice) schema(depth int) *schema {
	s := &schema{Type: pick(d, "string", "string", "integer", "integer", "number", "boolean", "")}
	if depth > 0 && d.oneIn(2) {
		s.Type = pick(d, "object", "array", "map")
	}
	switch s.Type {
	case "":
		s.IntOrString = d.oneIn(2)
		s.KeepsUnknown = !s.IntOrString
	case "object":
		s = d.object(depth)
	case "map":
		s.Type, s.Values = "object", d.schema(depth-1)
	case "array":
		if s.Items = d.schema(depth - 1); d.oneIn(2) {
			s.Items = d.object(depth)
		}
	}
	for range d.IntN(4) {
		d.edit(s)
	}
	return s
}

func (d dice) object(depth int) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}}
	for range 2 + d.IntN(2) {
		s.Properties[pick(d, fieldNames...)] = d.schema(depth - 1)
	}
	return s
}

// value returns a value that has the shape which a schema asks for, and that may well meet the rest.
func (d dice) value(s *schema) any {
	switch {
	case s.Nullable && d.oneIn(4):
		return nil
	case len(s.Enum) > 0:
		return pick(d, s.Enum...)
	case s.IntOrString:
		return d.value(&schema{Type: pick(d, "string", "integer")})
	}
	switch s.Type {
	case "string":
		if s.Format == "" && !d.oneIn(5) {
			return pick(d, words...)
		}
		if values := formatted[s.Format]; values != nil {
			return pick(d, values...)
		}
		return pick(d, formatted[pick(d, formats...)]...)
	case "integer":
		return pick[any](d, -1, 0, 1, 2, 3, 4, 6, 10, 1<<40)
	case "number":
		return pick[any](d, -1, 0, 0.5, 2, 2.5, 4, 6, 10)
	case "boolean":
		return d.oneIn(2)
	case "array":
		items := []any{}
		for range d.IntN(4) {
			items = append(items, d.value(s.Items))
		}
		return items
	case "object":
		return d.members(s)
	}
	return pick[any](d, "oak", 3, true, object{"fuel": "oak", "heat": 3}, []any{1, 1})
}

func (d dice) members(s *schema) object {
	members := object{}
	for _, name := range fieldNames {
		switch declared := s.Properties[name]; {
		case declared != nil && (!d.oneIn(3) || slices.Contains(s.Required, name) && declared.Default == nil):
			members[name] = d.value(declared)
		case declared != nil && d.oneIn(8):
			members[name] = nil
		case s.Values != nil && d.oneIn(3):
			members[name] = d.value(s.Values)
		case declared == nil && s.KeepsUnknown && d.oneIn(2):
			members[name] = d.value(&schema{})
		}
	}
	if s.Embedded {
		members["apiVersion"], members["kind"] = "example.com/v1", "Shelf"
	}
	return members
}
