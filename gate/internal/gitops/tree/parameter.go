package tree

import (
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// lookup is an action that only looks a parameter up: {{ .a.b }}, {{a.b}} or {{ index .a "b" }}, perhaps with a default
// or in quotes.
var lookup = lazyregexp.New(`^\{\{-?\s*(?:\$?\.?([\w.\[\]-]+)|index\s+\$?\.([\w.]*)((?:\s+"?[\w./-]+"?)+))` +
	`(?:\s*\|\s*default\s+"([^"]*)")?(\s*\|\s*quote)?\s*-?\}\}$`)

// escaped is an action that writes another, for a later pass to run.
var escaped = lazyregexp.New("\\{\\{\\s*`(\\{\\{[^`]*\\}\\})`\\s*\\}\\}")

// FillActions returns a value in which the template actions that only look up a parameter are replaced by it. A string
// with any other action is unknown.
func FillActions(v, parameters *Value) *Value {
	return v.Map(func(part *Value) *Value {
		if part.Kind != document.String || !strings.Contains(part.Text, "{{") {
			return part
		}
		text := escaped().ReplaceAllString(part.Text, "$1")
		if value := evaluate(text, parameters, part); value != nil {
			if part.Place.Style != document.Plain && len(value.Children) == 0 {
				value = value.WithText(value.Text)
			}
			return part.FilledWith(value)
		}
		var last *Value
		unknown := false
		filled := part.WithText(action().ReplaceAllStringFunc(text, func(act string) string {
			value := evaluate(act, parameters, part)
			if value == nil || value.Unknown || value.Secret || len(value.Children) > 0 {
				unknown = true
				return act
			}
			last = value
			return value.Text
		}))
		filled.Unknown = unknown || hasVariable(filled.Text)
		if unknown {
			filled.parameters = parameters
		}
		if last != nil && part.block == nil {
			origin := last.Origin()
			filled.filledFrom = &origin
		}
		return filled
	})
}

// FillTemplate is [FillActions] for a value that was read from a template. Its actions are unknown by now, and any other
// braces are plain text.
func FillTemplate(v, parameters *Value) *Value {
	return v.Map(func(part *Value) *Value {
		if part.Unknown {
			return FillActions(part, parameters)
		}
		return part
	})
}

// Inputs returns the parameters that an unknown string seems to be computed from: those whose every key it mentions. We
// cannot say what {{ .Values | get "till.version" | trim }} comes to, but we can see that it moved.
func (v *Value) Inputs() []*Value {
	var inputs []*Value
	var search func(parameters *Value)
	search = func(parameters *Value) {
		for _, member := range parameters.Members() {
			switch {
			case !strings.Contains(v.Text, member.Key):
			case member.Is(document.Object):
				search(member)
			default:
				inputs = append(inputs, member)
			}
		}
	}
	search(v.parameters)
	return inputs
}

// evaluate returns what an action looks up, or nil if it does more than that or finds nothing.
func evaluate(act string, parameters, in *Value) *Value {
	match := lookup().FindStringSubmatch(act)
	if match == nil {
		return nil
	}
	name, indexed, indexes, fallback, quoted := match[1], match[2], match[3], match[4], match[5] != ""
	// Without goTemplate, an ApplicationSet has flat parameters with dots in their names.
	value := parameters.Get(name + indexed)
	if value == nil {
		value = parameters.Walk(strings.FieldsFunc(name+indexed, func(r rune) bool { return r == '.' }))
	}
	value = value.Walk(strings.Fields(strings.ReplaceAll(indexes, `"`, "")))
	switch {
	case fallback != "" && !parameters.Open && (value == nil || value.Text == "" && len(value.Children) == 0):
		defaulted := in.WithText(fallback)
		defaulted.Unknown = false
		return defaulted
	case quoted && value != nil:
		return value.WithText(value.Text)
	}
	return value
}

// Walk is [Value.Get] with indexes among the keys.
func (v *Value) Walk(steps []string) *Value {
	for _, step := range steps {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(v.Items()) {
			v = v.Children[i]
		} else {
			v = v.Get(step)
		}
	}
	return v
}
