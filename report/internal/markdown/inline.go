package markdown

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// Inline writes a phrase so that none of its text can be read as markup.
func Inline(p phrase.Phrase) string { return string(appendInline(nil, p, false)) }

// appendBlock sets a phrase at the start of a paragraph or an item, where more characters have a meaning: they can
// open a list, underline a heading, or give a command to GitLab or to a CI runner.
func appendBlock(out []byte, p phrase.Phrase) []byte {
	start := len(out)
	out = appendInline(out, p, false)
	out = append(out[:start], bytes.TrimLeftFunc(out[start:], unicode.IsSpace)...)
	afterDigits := bytes.TrimLeft(out[start:], "0123456789")
	switch at := len(out) - len(afterDigits); {
	case len(out) == start:
		return append(out, `""`...)
	case at == start && strings.IndexByte("-+=/:", out[at]) >= 0,
		at > start && at < len(out) && (out[at] == '.' || out[at] == ')') && (at+1 == len(out) || out[at+1] == ' '):
		return slices.Insert(out, at, '\\')
	default:
		return out
	}
}

// appendInline sets a phrase so that none of its text can be read as markup. A table cell needs more escapes.
func appendInline(out []byte, p phrase.Phrase, inCell bool) []byte {
	for _, s := range p {
		text := plaintext.Visible(s.Text)
		var mark string
		switch {
		case s.Role == phrase.RoleDeleted:
			mark, text = "~~", strings.TrimSpace(text)
		case s.Role == phrase.RoleInserted, s.Tone >= phrase.ToneStrong:
			mark, text = "**", strings.TrimSpace(text)
		}
		switch {
		case s.Role == phrase.RoleCode, s.Role == phrase.RoleSubject, s.Role == phrase.RoleName && !isIdentifier(text):
			out = appendCodeSpan(out, text, inCell)
		case text != "":
			out = append(appendProse(append(out, mark...), text, inCell), mark...)
		}
	}
	return out
}

func isIdentifier(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func appendCodeSpan(out []byte, text string, inCell bool) []byte {
	if strings.TrimSpace(text) == "" {
		text = `"` + text + `"`
	}
	if inCell {
		text = strings.ReplaceAll(text, "|", `\|`)
	}
	fence := "`"
	if strings.Contains(text, "`") {
		longest := 0
		for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
			longest = max(longest, len(run))
		}
		fence, text = strings.Repeat("`", longest+1), " "+text+" "
	}
	// Two fences that touch would be read as one of another length.
	if len(out) > 0 && out[len(out)-1] == '`' {
		out = append(out, ' ')
	}
	return append(append(append(out, fence...), text...), fence...)
}

// appendProse escapes markup. Hosts find mentions, references and links after Markdown has dropped the backslashes,
// and skip only code, so a word that may be one of those is set as code.
func appendProse(out []byte, text string, inCell bool) []byte {
	if !strings.ContainsAny(text, markup+"@#$%!:.-") {
		return append(out, text...)
	}
	for word := range strings.SplitAfterSeq(text, " ") {
		core := strings.TrimRight(word, ` .,;:)"'`)
		before := core[:len(core)-len(strings.TrimLeft(core, `("'`))]
		core, after := core[len(before):], word[len(core):]
		quoted := len(core) > 2 && core[0] == '`' && strings.IndexByte(core[1:], '`') == len(core)-2
		switch {
		case quoted:
			out = append(appendCodeSpan(append(out, before...), core[1:len(core)-1], inCell), after...)
		case mayLink(word):
			out = append(appendCodeSpan(append(out, before...), core, inCell), after...)
		default:
			out = appendEscaped(out, word)
		}
	}
	return out
}

// markup holds the characters that can begin or end something within a line.
const markup = "\\`*_[]<>&|~"

func appendEscaped(out []byte, word string) []byte {
	for i := range len(word) {
		c := word[i]
		inName := c == '_' && i > 0 && i < len(word)-1 && isAlphanumeric(word[i-1]) && isAlphanumeric(word[i+1])
		if strings.IndexByte(markup, c) >= 0 && !inName {
			out = append(out, '\\')
		}
		out = append(out, c)
	}
	return out
}

// mayLink reports whether GitHub or GitLab may make a word into a mention, a reference, a link, a formula or an emoji.
func mayLink(word string) bool {
	for i := range len(word) {
		followed := i+1 < len(word) && isAlphanumeric(word[i+1])
		switch word[i] {
		case '@', '#', '$':
			return true
		case '!', '%', '&', '~':
			if followed {
				return true
			}
		case ':':
			// The colon that closes an emoji may be the next thing that we write.
			if followed && strings.TrimLeft(word[i+1:], "abcdefghijklmnopqrstuvwxyz") == "" ||
				strings.HasPrefix(word[i:], "://") || strings.LastIndexByte(word, ':') > i+1 {
				return true
			}
		case '.':
			if i >= 3 && strings.EqualFold(word[i-3:i], "www") {
				return true
			}
		case '-':
			if followed && i >= 2 && strings.EqualFold(word[i-2:i], "GH") && word[i+1] <= '9' {
				return true
			}
		}
	}
	return false
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
