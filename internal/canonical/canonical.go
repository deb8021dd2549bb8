// Package canonical writes JSON strings and numbers in one way only, so that equal values are equal text.
package canonical

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
)

// String returns the JSON text of a string.
func String(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + s + `"`
	}
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(s) // A string always encodes, and a bytes.Buffer never fails.
	return strings.TrimSuffix(b.String(), "\n")
}

// Number returns the JSON text of a decimal number: "1" for 1, 1.0 and 1e0. Integers keep all their digits.
// It reports false if text is no finite number.
func Number(text string) (string, bool) {
	if n, ok := new(big.Int).SetString(text, 10); ok {
		return n.String(), true
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return "", false
	}
	if f == 0 {
		return "0", true
	}
	out, err := json.Marshal(f)
	return string(out), err == nil
}
