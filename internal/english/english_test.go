package english

import "testing"

func TestWording(t *testing.T) {
	for _, tt := range []struct{ got, want string }{
		{Count(0, "kind"), "0 kinds"},
		{Count(1, "kind"), "1 kind"},
		{Count(1234567, "kind"), "1,234,567 kinds"},
		{Plural(2, "is", "are"), "are"},
		{Code(""), "`\"\"`"},
		{Code("a\n  `b`"), "`a 'b'`"},
		{CodeUpTo("ééé", 3), "`ééé`"},
		{CodeUpTo("éééé", 3), "`ééé…`"},
	} {
		if tt.got != tt.want {
			t.Errorf("got %q, want %q", tt.got, tt.want)
		}
	}
}
