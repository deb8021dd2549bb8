package english

import (
	"strings"
	"testing"
)

func TestALiteralKeepsEveryCharacter(t *testing.T) {
	for value, want := range map[string]string{
		"a  b": "a  b", "x`y": "x`y", "`": "`", `"\u0060"`: `"\u0060"`, "[^`\\]": "[^`\\]",
		"": `""`, " a": `" a"`, "a\nb": `a\nb`,
	} {
		parts := strings.Split(Literal(value), "`")
		if len(parts) != 3 || Unescape(parts[1]) != want {
			t.Errorf("%q is written as %s, which does not read as %s", value, Literal(value), want)
		}
	}
}
