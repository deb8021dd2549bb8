package model

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/canonical"
)

// Value is a JSON value in canonical form, so that equal values are equal strings: no white space, object keys sorted,
// strings as [StringValue] and numbers as [NumberValue] write them. The empty Value means that there is none.
type Value string

// StringValue returns the Value of a string.
func StringValue(s string) Value { return Value(canonical.String(s)) }

// BoolValue returns the Value of a boolean.
func BoolValue(b bool) Value { return Value(strconv.FormatBool(b)) }

// NumberValue returns the Value of a decimal number, so that 1, 1.0 and 1e0 are equal. Integers keep all their digits.
// It reports false if text is no finite number.
func NumberValue(text string) (Value, bool) {
	number, ok := canonical.Number(text)
	return Value(number), ok
}

// Text returns a string's own characters, and the JSON text of any other value.
func (v Value) Text() string {
	if len(v) >= 2 && v[0] == '"' && v[len(v)-1] == '"' && !strings.Contains(string(v), `\`) {
		return string(v[1 : len(v)-1]) // Most strings have no escape.
	}
	var s string
	if strings.HasPrefix(string(v), `"`) && json.Unmarshal([]byte(v), &s) == nil {
		return s
	}
	return string(v)
}

// Number returns the exact value of a number, or nil for any other value.
func (v Value) Number() *big.Rat {
	if n, err := strconv.ParseInt(string(v), 10, 64); err == nil {
		return new(big.Rat).SetInt64(n)
	}
	n, _ := new(big.Rat).SetString(string(v))
	return n
}
