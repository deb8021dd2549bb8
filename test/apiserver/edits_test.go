//go:build realdata

package apiserver

import (
	"fmt"
	"slices"
	"strings"
)

// edit changes one node of a schema. The result may be one that the server refuses, and is then thrown away.
func (d dice) edit(s *schema) {
	switch {
	case d.oneIn(5):
		d.editRules(s)
	case d.oneIn(4):
		d.editAny(s)
	case s.Type == "string":
		d.editString(s)
	case s.Type == "integer" || s.Type == "number":
		d.editNumber(s)
	case s.Type == "array":
		d.editList(s)
	case s.Type == "object":
		d.editObject(s)
	}
}

func (d dice) editAny(s *schema) {
	scalar := s.Type != "object" && s.Type != "array" && s.Type != ""
	switch d.IntN(5) {
	case 0:
		s.Nullable = !s.Nullable
	case 1:
		if s.Default != nil && d.oneIn(2) {
			s.Default = nil
		} else {
			s.Default = d.value(s)
		}
	case 2:
		if len(s.Enum) > 0 {
			s.Enum = s.Enum[pick(d, 1, len(s.Enum)):]
		}
	case 3:
		for i := d.IntN(3); i >= 0 && scalar; i-- {
			if v := d.value(&schema{Type: s.Type, Nullable: s.Nullable}); !slices.Contains(clone(s.Enum), clone(v)) {
				s.Enum = append(s.Enum, v)
			}
		}
	case 4:
		*s = *d.schema(0)
	}
}

func (d dice) editString(s *schema) {
	patterns := []string{"", "^[a-z]+$", "^[a-z]*$", "^[a-zA-Z0-9-]+$", "a", "^[0-9.]+(s|m|h)$", "^[0-9]+(s|m|h)$", "^.{2,}$"}
	switch d.IntN(6) {
	case 0:
		s.MinLength = d.IntN(4)
	case 1:
		s.MaxLength = pick(d, 0, 2, 3, 40)
	case 2, 3:
		s.Pattern = pick(d, patterns...)
	case 4:
		s.Format = pick(d, "", pick(d, formats...), pick(d, formats...))
	case 5:
		s.AnyOf = pick(d, nil, []*schema{{Format: "ipv4"}, {Pattern: pick(d, patterns[1:]...)}})
	}
}

func (d dice) editNumber(s *schema) {
	switch d.IntN(6) {
	case 0, 1:
		s.Minimum = pick(d, nil, new(0), new(1), new(2))
		s.ExclusiveMinimum = s.Minimum != nil && d.oneIn(3)
	case 2:
		s.Maximum = pick(d, nil, new(3), new(4), new(10))
		s.ExclusiveMaximum = s.Maximum != nil && d.oneIn(3)
	case 3:
		s.MultipleOf = pick(d, 0, 2, 3, 4)
	case 4:
		s.Format = pick(d, "", "int32", "int64")
	case 5:
		s.Type = pick(d, "integer", "number")
	}
}

func (d dice) editList(s *schema) {
	switch d.IntN(4) {
	case 0:
		s.MinItems = d.IntN(3)
	case 1:
		s.MaxItems = d.IntN(4)
	default:
		s.ListType, s.MapKeys = pick(d, "", "atomic", "set"), nil
		for _, name := range s.Items.names() {
			if key := s.Items.Properties[name]; slices.Contains([]string{"string", "integer", "boolean"}, key.Type) && !d.oneIn(3) {
				s.ListType, s.MapKeys = "map", append(s.MapKeys, name)
				s.Items.require(name, true)
			}
		}
		if s.ListType == "set" && s.Items.Type == "object" {
			s.Items.MapType = "atomic"
		}
	}
}

func (s *schema) require(name string, required bool) {
	s.Required = slices.DeleteFunc(s.Required, func(other string) bool { return other == name })
	if required {
		s.Required = append(s.Required, name)
	}
}

func (d dice) editObject(s *schema) {
	if s.Values != nil {
		d.editMap(s)
		return
	}
	name, other := pick(d, fieldNames...), pick(d, fieldNames...)
	if s.Properties == nil {
		s.Properties = map[string]*schema{}
	}
	switch field := s.Properties[name]; {
	case d.oneIn(5):
		s.KeepsUnknown = !s.KeepsUnknown
	case d.oneIn(8):
		s.MinProperties, s.MaxProperties = d.IntN(3), pick(d, 0, 2, 3)
	case d.oneIn(30):
		s.Embedded = !s.Embedded
	case field == nil:
		s.Properties[name] = d.schema(0)
		s.require(name, d.oneIn(4))
	case d.oneIn(4):
		delete(s.Properties, name)
		s.require(name, false)
	case d.oneIn(6):
		*s = schema{Type: "object", Values: field}
	case d.oneIn(3) && name != other && s.Properties[other] != nil:
		either := []*schema{{Required: []string{name}}, {Required: []string{other}}}
		choice := pick(d, schema{}, schema{OneOf: either}, schema{AnyOf: either}, schema{AllOf: either}, schema{Not: &schema{Required: []string{name, other}}})
		s.OneOf, s.AnyOf, s.AllOf, s.Not = choice.OneOf, choice.AnyOf, choice.AllOf, choice.Not
	default:
		s.require(name, !slices.Contains(s.Required, name))
		if d.oneIn(3) {
			field.Default = d.value(field)
		}
	}
}

func (d dice) editMap(s *schema) {
	if d.oneIn(2) {
		s.MinProperties, s.MaxProperties = d.IntN(3), d.IntN(4)
		return
	}
	declared := map[string]*schema{pick(d, fieldNames...): s.Values, pick(d, fieldNames...): clone(s.Values)}
	*s = schema{Type: "object", Properties: declared, KeepsUnknown: d.oneIn(4)}
}

// editRules adds, drops or replaces a CEL rule.
func (d dice) editRules(s *schema) {
	if len(s.Rules) > 0 && !d.oneIn(4) {
		if s.Rules = s.Rules[1:]; d.oneIn(4) {
			return
		}
	}
	s.Rules = append(s.Rules, rule{d.condition("self", s)})
}

// condition returns an expression about a value of a schema.
func (d dice) condition(x string, s *schema) string {
	n := d.IntN(5)
	var forms []string
	switch {
	case s.IntOrString:
		forms = []string{"type(X) == int ? X > N : X.endsWith('m')", "type(X) == string"}
	case s.Format == "duration":
		forms = []string{"X > duration('Nh')", "X <= duration('90m')"}
	case s.Format == "date" || s.Format == "date-time":
		forms = []string{"X.getFullYear() > 201N", "X < timestamp('2020-0N-01T00:00:00Z')"}
	case s.Type == "string":
		forms = []string{
			"X != ''", "X != 'oak'", "X in ['a', 'oak']", "X in ['a', 'ab', 'oak']", "X.size() > N", "size(X) <= N", "X.startsWith('a')",
			"X.matches('^[a-z]+$')", "X.lowerAscii() == X", "!isIP(X)", "X.find('[0-9]+') == ''", "X.split('-').size() == 1",
		}
	case s.Type == "integer":
		forms = []string{"X > N", "X >= N", "X < N || X > 6", "X % 2 == 0", "X != N", "10 / X > 1"}
	case s.Type == "number":
		forms = []string{"X > N.0", "X <= N.5", "X * 2.0 < N.0", "X >= N"}
	case s.Type == "boolean":
		forms = []string{"X", "!X"}
	case s.Type == "array":
		item := d.condition("e", s.Items)
		forms = []string{"X.size() <= N", "X.all(e, " + item + ")", "X.exists(e, " + item + ")", "X.filter(e, " + item + ").size() <= 1"}
	case s.Values != nil:
		forms = []string{"X.size() < N", "!('fuel' in X)", "X.all(k, k.size() <= 4)", "has(X.heat)"}
	case len(s.Properties) > 0:
		name := pick(d, s.names()...)
		a, b := x+"."+identifier(name), x+"."+identifier(pick(d, s.names()...))
		field := d.condition(a, s.Properties[name])
		forms = []string{
			"has(" + a + ")", "!has(" + a + ") || has(" + b + ")", "!(has(" + a + ") && has(" + b + "))", "has(" + a + ") != has(" + b + ")",
			"[has(" + a + "), has(" + b + ")].exists_one(x, x)", field, "!has(" + a + ") || (" + field + ")", "has(" + a + ") ? (" + field + ") : has(" + b + ")",
		}
	default:
		return "true"
	}
	return strings.NewReplacer("X", x, "N", fmt.Sprint(n)).Replace(pick(d, forms...))
}

func identifier(name string) string {
	return strings.NewReplacer("-", "__dash__", "namespace", "__namespace__").Replace(name)
}
