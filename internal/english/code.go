package english

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/plaintext"
)

const longestCode = 200

// Code marks text from an input for a message or a note: on one line, between backticks, with none inside, and cut
// after 200 characters.
func Code(text string) string { return CodeUpTo(text, longestCode) }

// CodeUpTo is [Code] with another number of characters.
func CodeUpTo(text string, most int) string {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "`", "'")
	return "`" + cmp.Or(cut(text, most), `""`) + "`"
}

const escapedBacktick = `\u0060`

// Literal is [Code] for a value in which every character counts, such as a member of an enum or a pattern. Spaces are
// kept, and shown by quotes if they are at an end.
//
// The backticks of a message come in pairs, so a value that has one is written as a quoted string with an escape in its
// place: "a\u0060b". [Unescape] gives the value back.
func Literal(value string) string {
	text := plaintext.Visible(cut(value, longestCode))
	if text == "" || text != strings.TrimSpace(text) {
		text = `"` + text + `"`
	}
	if strings.Contains(text, "`") || strings.Contains(text, escapedBacktick) {
		text = strings.ReplaceAll(strconv.Quote(text), "`", escapedBacktick)
	}
	return "`" + text + "`"
}

// Unescape returns what a reader should see for the text between two backticks of a message.
func Unescape(text string) string {
	if strings.Contains(text, escapedBacktick) {
		if value, err := strconv.Unquote(text); err == nil {
			return value
		}
	}
	return text
}

func cut(text string, most int) string {
	if len(text) > most {
		if runes := []rune(text); len(runes) > most {
			return string(runes[:most]) + "…"
		}
	}
	return text
}
