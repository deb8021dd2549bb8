package npmsdk

import (
	"bytes"

	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// assignment is what generated code does to one field on its way to the provider.
type assignment struct {
	field              string
	secret             bool
	constant, fallback model.Value
	environment        []string
}

func (a assignment) saysAnything() bool { return a.secret || a.hasValue() }

func (a assignment) hasValue() bool {
	return a.constant != "" || a.fallback != "" || a.environment != nil
}

// readAssignment reads the expression between start and end, whose field is named by the token at name.
func readAssignment(f *jsscan.File, name, start, end int) assignment {
	var a assignment
	if value, next := literal(f, start); next == end {
		a.constant = value
	}
	for i := start; i < end; i++ {
		if f.Follows(i, "pulumi", ".", "secret", "(") {
			a.secret = true
		}
		if n := fallbackOperator(f, i); n > 0 {
			a.readFallback(f, i+n, end)
			break
		}
	}
	if a.saysAnything() {
		a.field = f.Unquote(name)
	}
	return a
}

// fallbackOperator returns the number of tokens in the "??" at i, however the compiler spelled it, or 0.
func fallbackOperator(f *jsscan.File, i int) int {
	switch {
	case f.Is(i, "??"):
		return 1
	case f.Follows(i, "!==", "void", "0", "?"):
		return 6 // ... !== void 0 ? _a : fallback
	case f.Follows(i, "undefined", ")", "||"):
		return 3
	}
	return 0
}

// readFallback reads a literal, a call such as utilities.getEnv("A", "B"), or both joined by "||".
func (a *assignment) readFallback(f *jsscan.File, i, end int) {
	for ; i < end; i++ {
		if bytes.HasPrefix(f.Text(i), []byte("getEnv")) && f.Is(i+1, "(") {
			for last := closer(f, i+1); i < last; i++ {
				if f.At(i).Kind == jsscan.String {
					a.environment = append(a.environment, f.Unquote(i))
				}
			}
		} else if a.fallback, _ = literal(f, i); a.fallback != "" {
			return
		}
	}
}

// literal returns the string, number or boolean at i and the token after it. The value is empty if there is none.
func literal(f *jsscan.File, i int) (value model.Value, next int) {
	switch {
	case f.At(i).Kind == jsscan.String:
		value = model.StringValue(f.Unquote(i))
	case f.At(i).Kind == jsscan.Number:
		value, _ = model.NumberValue(string(f.Text(i)))
	case f.Is(i, "-") && f.At(i+1).Kind == jsscan.Number:
		i++
		value, _ = model.NumberValue("-" + string(f.Text(i)))
	case f.Is(i, "true"), f.Is(i, "false"):
		value = model.BoolValue(f.Is(i, "true"))
	}
	return value, i + 1
}

// apply records the assignments in the fields of an object.
func apply(assignments []assignment, t *model.Type) {
	for _, a := range assignments {
		f := pulumi.Field(t, a.field)
		if f == nil {
			continue
		}
		if a.secret {
			f.Flags |= model.Secret
		}
		// The field's type may have stated a constant already.
		if a.hasValue() && f.Extra == nil {
			f.Extra = &model.FieldExtra{Const: a.constant, Default: a.fallback, DefaultEnv: a.environment}
		}
	}
}
