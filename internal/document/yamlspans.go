package document

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// The characters that the YAML library takes for a line end, and for white space.
const (
	lineEnds   = "\r\n\u0085\u2028\u2029"
	whiteSpace = " \t" + lineEnds
)

// yamlSpans finds the bytes of each node. The library tells only the line and the column at which a node starts, so
// the end is found by reading the text again. The text is known to be valid by then.
type yamlSpans struct {
	text  string
	found map[*yaml.Node]textenc.Span
	// lineStarts[i] is the offset of line i+1.
	lineStarts []int
	// The last position that was looked up. Going on from it keeps a file of one long line from taking quadratic time.
	line, column, offset int
}

func newYAMLSpans(text string) *yamlSpans {
	// The library skips a byte-order mark without counting a column.
	first := len(text) - len(strings.TrimPrefix(text, "\ufeff"))
	r := &yamlSpans{text: text, lineStarts: []int{first}}
	for i, c := range text {
		if strings.ContainsRune(lineEnds, c) && !strings.HasPrefix(text[i:], "\r\n") {
			r.lineStarts = append(r.lineStarts, i+utf8.RuneLen(c))
		}
	}
	return r
}

// measureDocument replaces the spans with those of another document.
func (r *yamlSpans) measureDocument(root *yaml.Node) {
	r.found = map[*yaml.Node]textenc.Span{}
	r.measure(root, -1)
}

// measure records the span of a node and of all that it holds, and returns its end. If the node is the value of a
// member, keyEnd is where its key ends, and otherwise -1.
func (r *yamlSpans) measure(y *yaml.Node, keyEnd int) int {
	start := r.offsetOf(y)
	var end int
	switch {
	case y.Kind == yaml.AliasNode:
		end = min(start+len("*")+len(y.Value), len(r.text))
	case y.Kind != yaml.ScalarNode:
		start = r.skipComments(r.skipAnchorAndTag(y, start))
		end = r.measureChildren(y, start)
	case y.Value != "" || styleOf(y) != Plain:
		start = r.skipComments(r.skipAnchorAndTag(y, start))
		end = r.endOfScalar(y, start)
	case keyEnd >= 0 && y.Anchor == "" && y.Style == 0:
		// In "{a, b: 1}" the library puts the missing value at the next token.
		start = keyEnd
		if colon := r.skipComments(keyEnd); r.has(colon, ":") {
			start = colon + 1
		}
		end = start
	default:
		start = r.skipAnchorAndTag(y, start)
		end = start
	}
	r.found[y] = textenc.SpanOf(start, end)
	return end
}

func (r *yamlSpans) measureChildren(y *yaml.Node, start int) int {
	end := start
	for i, child := range y.Content {
		keyEnd := -1
		if y.Kind == yaml.MappingNode && i%2 == 1 {
			keyEnd = end
		}
		end = max(end, r.measure(child, keyEnd))
	}
	// The object in "[a: 1]" is in flow style, but has no brackets of its own.
	if y.Style&yaml.FlowStyle == 0 || !r.has(start, "[") && !r.has(start, "{") {
		return end
	}
	for end = max(end, start+1); end < len(r.text); end++ {
		if end = r.skipComments(end); r.has(end, "]") || r.has(end, "}") {
			return end + 1
		}
	}
	return len(r.text)
}

func (r *yamlSpans) endOfScalar(y *yaml.Node, start int) int {
	switch styleOf(y) {
	case SingleQuoted:
		return r.endOfQuoted(start, `'`, `''`)
	case DoubleQuoted:
		return r.endOfQuoted(start, `"`, `\`)
	case BlockScalar:
		if strings.Trim(y.Value, whiteSpace) == "" {
			return r.skipUntil(start, whiteSpace+"#")
		}
		return r.skipUntil(r.endOfWords(r.skipUntil(start, lineEnds), y.Value), lineEnds)
	default:
		return r.endOfWords(start, y.Value)
	}
}

// endOfQuoted finds the closing quote. An escape is two bytes long, and starts with the given text.
func (r *yamlSpans) endOfQuoted(start int, quote, escape string) int {
	for i := start + 1; i < len(r.text); i++ {
		if r.has(i, escape) {
			i++
		} else if r.has(i, quote) {
			return i + 1
		}
	}
	return len(r.text)
}

// endOfWords finds the end of a scalar that has no escapes. Indentation and folding change only its white space, so
// its words stand in the text as they do in the value.
func (r *yamlSpans) endOfWords(at int, value string) int {
	for word := range strings.FieldsFuncSeq(value, func(c rune) bool { return strings.ContainsRune(whiteSpace, c) }) {
		at = min(r.skipSpace(at)+len(word), len(r.text))
	}
	return at
}

// skipAnchorAndTag returns the end of "&name" and "!tag", which may come in either order. It skips only what belongs
// to this node: in "&a key: 1" the object starts at the anchor of its first key.
func (r *yamlSpans) skipAnchorAndTag(y *yaml.Node, at int) int {
	anchor, tag := y.Anchor != "", y.Style&yaml.TaggedStyle != 0
	for {
		next := r.skipComments(at)
		switch {
		case anchor && r.has(next, "&"):
			anchor, at = false, min(next+len("&")+len(y.Anchor), len(r.text))
		case tag && r.has(next, "!"):
			tag, at = false, r.skipUntil(next, whiteSpace)
		case r.has(next, "!") && r.skipUntil(next, whiteSpace) == next+1 && styleOf(y) != Block:
			at = next + 1 // The library keeps no trace of a lone "!".
		default:
			return at
		}
	}
}

// offsetOf turns a line and a column, which counts characters, into an offset.
func (r *yamlSpans) offsetOf(y *yaml.Node) int {
	if y.Line > len(r.lineStarts) {
		return len(r.text)
	}
	if y.Line != r.line || y.Column < r.column {
		r.line, r.column, r.offset = y.Line, 1, r.lineStarts[y.Line-1]
	}
	for ; r.column < y.Column; r.column++ {
		_, size := utf8.DecodeRuneInString(r.text[r.offset:])
		r.offset += size
	}
	return r.offset
}

func (r *yamlSpans) has(at int, prefix string) bool { return strings.HasPrefix(r.text[at:], prefix) }

func (r *yamlSpans) skipSpace(at int) int {
	return len(r.text) - len(strings.TrimLeft(r.text[at:], whiteSpace))
}

// skipComments skips white space too.
func (r *yamlSpans) skipComments(at int) int {
	for at = r.skipSpace(at); r.has(at, "#"); {
		at = r.skipSpace(r.skipUntil(at, lineEnds))
	}
	return at
}

func (r *yamlSpans) skipUntil(at int, chars string) int {
	if i := strings.IndexAny(r.text[at:], chars); i >= 0 {
		return at + i
	}
	return len(r.text)
}

func styleOf(y *yaml.Node) Style {
	switch {
	case y.Kind == yaml.AliasNode:
		return Alias
	case y.Style&yaml.FlowStyle != 0:
		return Flow
	case y.Kind != yaml.ScalarNode:
		return Block
	case y.Style&yaml.SingleQuotedStyle != 0:
		return SingleQuoted
	case y.Style&yaml.DoubleQuotedStyle != 0:
		return DoubleQuoted
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return BlockScalar
	}
	return Plain
}
