package jsscan

import (
	"bytes"
	"errors"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

func (s *scanner) quoted(quote byte) error {
	src := s.Source
	for i := s.pos + 1; i < len(src) && src[i] != '\n' && src[i] != '\r'; i++ {
		switch src[i] {
		case quote:
			s.emitLines(String, i+1, true)
			return nil
		case '\\':
			if i++; bytes.HasPrefix(src[i:], []byte("\r\n")) {
				i++
			}
		}
	}
	return errors.New("string has no end")
}

// template scans from a backtick or a closing brace. The token is of kind last if it ends the template, and of kind
// more if an expression follows.
func (s *scanner) template(last, more Kind) error {
	src := s.Source
	for i := s.pos + 1; i < len(src); i++ {
		switch {
		case src[i] == '\\':
			i++
		case src[i] == '`':
			s.emitLines(last, i+1, true)
			return nil
		case src[i] == '{' && src[i-1] == '$' && !isEscaped(src[s.pos:i-1]):
			s.emitLines(more, i+1, false)
			return s.push(bracket{opener: '`'})
		}
	}
	return errors.New("template has no end")
}

// isEscaped reports whether the character after the text has a backslash of its own.
func isEscaped(before []byte) bool { return (len(before)-len(bytes.TrimRight(before, `\`)))%2 == 1 }

// regexp scans a regular expression, or reports false if the line holds no end for it. Only a parser can tell whether
// one may start after "}" or ">", so such a slash is then a division.
func (s *scanner) regexp() bool {
	src, inClass := s.Source, false
	i := s.pos + 1
	for ; i < len(src) && src[i] != '\n' && src[i] != '\r'; i++ {
		switch c := src[i]; {
		case c == '\\':
			i++
		case c == '[', c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			for i++; i < len(src) && isNameByte(src[i]); {
				i++
			}
			s.emitLines(Regexp, i, true)
			return true
		}
	}
	s.noRegexpBefore = i
	return false
}

// Unquote returns the value of token i if it is a [String] or a piece of a template, and otherwise its source.
func (f *File) Unquote(i int) string {
	text := f.Text(i)
	switch kind := f.At(i).Kind; {
	case kind == String, kind == Tail && len(text) > 1:
		text = text[1 : len(text)-1]
	case (kind == Head || kind == Middle) && len(text) > 2:
		text = text[1 : len(text)-len("${")]
	default:
		return string(text)
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	var out []byte
	for {
		before, after, ok := bytes.Cut(text, []byte(`\`))
		if !ok || len(after) == 0 {
			return string(out) + string(text)
		}
		out, text = appendEscape(append(out, before...), after)
	}
}

// appendEscape decodes the escape whose backslash stood before text. A malformed one stands for its own letter.
func appendEscape(out, text []byte) (decoded, rest []byte) {
	const letters, values = "0bfnrtv", "\x00\b\f\n\r\t\v"
	if i := bytes.IndexByte([]byte(letters), text[0]); i >= 0 {
		return append(out, values[i]), text[1:]
	}
	if r, rest, ok := codePoint(text); ok {
		if next, escaped := bytes.CutPrefix(rest, []byte(`\`)); escaped && utf16.IsSurrogate(r) {
			if low, after, ok := codePoint(next); ok && utf16.IsSurrogate(low) {
				r, rest = utf16.DecodeRune(r, low), after
			}
		}
		return utf8.AppendRune(out, r), rest
	}
	if text[0] == '\n' {
		return out, text[1:]
	}
	return append(out, text[0]), text[1:]
}

// codePoint reads x41, u0041 or u{41}.
func codePoint(text []byte) (r rune, rest []byte, ok bool) {
	var digits []byte
	switch {
	case bytes.HasPrefix(text, []byte("u{")):
		end := bytes.IndexByte(text[:min(len(text), len("u{0010FFFF}"))], '}')
		if end < 0 {
			return 0, nil, false
		}
		digits, rest = text[2:end], text[end+1:]
	case len(text) >= 5 && text[0] == 'u':
		digits, rest = text[1:5], text[5:]
	case len(text) >= 3 && text[0] == 'x':
		digits, rest = text[1:3], text[3:]
	}
	n, err := strconv.ParseUint(string(digits), 16, 21)
	return rune(n), rest, err == nil
}
