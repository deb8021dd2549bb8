package tree

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// variable is ${NAME}, with whatever follows the name, as in ${NAME:=default}. A second dollar sign escapes it.
var variable = lazyregexp.New(`\$?\$\{([A-Za-z_]\w*)([^{}]*)\}`)

func hasVariable(text string) bool {
	if !strings.Contains(text, "${") {
		return false
	}
	for _, found := range variable().FindAllString(text, -1) {
		if !strings.HasPrefix(found, "$$") {
			return true
		}
	}
	return false
}

// IsSurelyText reports whether an unknown value will be a string whatever its variables hold, as shop.${DOMAIN} will.
func (v *Value) IsSurelyText() bool {
	return hasVariable(v.Text) && strings.Trim(variable().ReplaceAllString(v.Text, ""), "0123456789.- ") != ""
}

// Variables are what Flux fills in after a build.
type Variables struct {
	Values map[string]*Value
	// Complete says that there are no others, so a variable that is not here takes its default.
	Complete bool
}

// Fill returns a value with the variables filled in. One that is not known, or is secret, stays as it is written.
func (vars Variables) Fill(v *Value) *Value {
	return v.Map(func(part *Value) *Value {
		if part.Kind != document.String || !strings.Contains(part.Text, "${") {
			return part
		}
		var last *Value
		unknown := false
		filled := part.WithText(variable().ReplaceAllStringFunc(part.Text, func(found string) string {
			if strings.HasPrefix(found, "$$") {
				return found[1:]
			}
			value := vars.lookUp(variable().FindStringSubmatch(found), part)
			if value == nil {
				unknown = true
				return found
			}
			last = value
			return value.Text
		}))
		filled.Unknown = unknown
		if last == nil || unknown || part.block != nil {
			return filled
		}
		origin := last.Origin()
		filled.filledFrom = &origin
		// Flux fills in the text of the YAML, so ${REPLICAS} becomes a number.
		return filled.AsFlag()
	})
}

func (vars Variables) lookUp(match []string, in *Value) *Value {
	value, rest := vars.Values[match[1]], match[2]
	operator := strings.TrimPrefix(rest, ":")
	hasDefault := strings.HasPrefix(operator, "=") || strings.HasPrefix(operator, "-")
	switch {
	case rest != "" && !hasDefault, value != nil && (value.Unknown || value.Secret):
		return nil
	case hasDefault && (value == nil && vars.Complete || value != nil && value.Text == ""):
		return in.WithText(operator[1:])
	}
	return value
}
