package english

import (
	"strings"
	"testing"
)

func TestALiteralKeepsEveryCharacter(t *testing.T) {
	for value, want := range map[string]string{
		"a  b": "a  b", "x`y": "x`y", "`": "`", `"\u0060"`: `"\u0060"`, "[^`\\]": "[^`\\]",
		"": `""`, " a": `" a"`, "a\nb": `a\nb`,
		`\u005cu0060`: `\u005cu0060`, "\\u005c`": "\\u005c`", "\\`": "\\`",
	} {
		parts := strings.Split(Literal(value), "`")
		if len(parts) != 3 || Unescape(parts[1]) != want {
			t.Errorf("%q is written as %s, which does not read as %s", value, Literal(value), want)
		}
	}
}

func TestOnlyTheBacktickIsEscaped(t *testing.T) {
	if got, want := Literal("^[^`\"]\\d$"), "`^[^\\u0060\"]\\d$`"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if name := `a\u0060`; Unescape(strings.Trim(Code(name), "`")) != name {
		t.Errorf("%s is written as %s, which reads as something else", name, Code(name))
	}
}
