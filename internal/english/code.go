package english

import (
	"cmp"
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
	return enclose(cmp.Or(cut(text, most), `""`))
}

// Literal is [Code] for a value in which every character counts, such as a member of an enum or a pattern. Spaces are
// kept, and shown by quotes if they are at an end.
func Literal(value string) string { return LiteralUpTo(value, longestCode) }

// LiteralUpTo is [Literal] with another number of characters.
func LiteralUpTo(value string, most int) string {
	text := plaintext.Visible(cut(value, most))
	if text == "" || text != strings.TrimSpace(text) {
		text = `"` + text + `"`
	}
	return enclose(text)
}

// The backticks of a message come in pairs, so one in a value is written as JSON and CEL may write it: \u0060. Text that
// only looks like this escape has its backslash written in the same way.
var (
	escaper   = strings.NewReplacer("`", `\u0060`, `\u0060`, `\u005cu0060`, `\u005cu`, `\u005cu005cu`)
	unescaper = strings.NewReplacer(`\u0060`, "`", `\u005cu`, `\u`)
)

func enclose(text string) string {
	if strings.ContainsAny(text, "`\\") {
		text = escaper.Replace(text)
	}
	return "`" + text + "`"
}

// Unescape returns what a reader should see for the text between two backticks of a message.
func Unescape(text string) string {
	if !strings.Contains(text, `\u`) {
		return text
	}
	return unescaper.Replace(text)
}

func cut(text string, most int) string {
	if len(text) > most {
		if runes := []rune(text); len(runes) > most {
			return string(runes[:most]) + "…"
		}
	}
	return text
}
