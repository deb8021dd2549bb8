package gosdk

import "bytes"

// outline is a source file without the lines that say nothing about the API. Nine tenths of an SDK are comments and
// the methods that turn each type into an output, and go/parser would spend seconds on those of a large provider.
//
// Generated code is laid out by gofmt, so a declaration can be told by its lines alone: it starts in the first column,
// its body is indented, and it ends with a bracket in the first column. Whatever does not look like that is kept, for
// the parser to judge.
type outline struct {
	source []byte
	// text holds the lines that are kept, and lines[i] says where its line i+1 came from.
	text  []byte
	lines []line
}

type line struct {
	number int32
	// source[docStart:docEnd] is the comment right above the line.
	docStart, docEnd int32
}

// cursor is the start of a line in the source.
type cursor struct {
	offset int
	number int32
}

// whole keeps every line of a source.
func (o *outline) whole(source []byte) {
	o.source, o.text, o.lines = source, o.text[:0], o.lines[:0]
	for at, doc := (cursor{number: 1}), 0; at.offset < len(source); {
		text, next := o.line(at)
		o.keep(text, at, doc)
		if at = next; !isComment(text) {
			doc = next.offset
		}
	}
}

// reduce keeps the lines of a generated source that may say something about the API.
func (o *outline) reduce(source []byte) {
	o.source, o.text, o.lines = source, o.text[:0], o.lines[:0]
	for at, doc := (cursor{number: 1}), 0; at.offset < len(source); {
		text, next := o.line(at)
		if isComment(text) {
			at = next
			continue
		}
		if end, ok := o.boilerplate(text, at, next); ok {
			next = end
		} else if !isBlank(text) {
			o.keep(text, at, doc)
		}
		at, doc = next, next.offset
	}
}

func (o *outline) keep(text []byte, at cursor, docStart int) {
	o.text = append(o.text, text...)
	o.lines = append(o.lines, line{number: at.number, docStart: int32(docStart), docEnd: int32(at.offset)})
}

// line returns the line at a cursor, with its line end, and the cursor after it.
func (o *outline) line(at cursor) ([]byte, cursor) {
	rest := o.source[at.offset:]
	if i := bytes.IndexByte(rest, '\n'); i >= 0 {
		rest = rest[:i+1]
	}
	return rest, cursor{at.offset + len(rest), at.number + 1}
}

// boilerplate reports whether a declaration that can be left out starts with this line, and returns where it ends.
func (o *outline) boilerplate(first []byte, at, next cursor) (end cursor, ok bool) {
	if rest, isMethod := bytes.CutPrefix(first, []byte("func (")); isMethod {
		receiver, _, _ := bytes.Cut(rest, []byte(")"))
		// A resource's own methods have the receiver r, those that set defaults val, and the list of resources m.
		if hasPrefix(receiver, "r *") || hasPrefix(receiver, "val *") || hasPrefix(receiver, "m *") ||
			hasSuffix(receiver, "Args") && !hasPrefix(receiver, "i ") {
			return at, false
		}
		return o.endOf(first, next, nil)
	}
	if hasPrefix(first, "func init() {") {
		return o.endOf(first, next, nil)
	}
	rest, isType := bytes.CutPrefix(first, []byte("type "))
	if !isType {
		return at, false
	}
	switch name, definition, _ := bytes.Cut(rest, []byte(" ")); {
	case hasPrefix(definition, "interface {"), hasPrefix(definition, "struct{ *pulumi.OutputState }"):
		return o.endOf(first, next, nil)
	case !hasPrefix(definition, "struct {"):
		return at, false
	case hasSuffix(name, "State") && !isExported(name):
		return o.endOf(first, next, nil)
	case hasSuffix(name, "Args") || hasSuffix(name, "State"):
		return o.inputVariant(name, first, next)
	}
	return at, false
}

// inputVariant finds the end of a struct such as RuleArgs, which repeats Rule with inputs for types, and of the method
// ElementType that marks it as that. It is needed only if some field is plain.
func (o *outline) inputVariant(name, first []byte, next cursor) (cursor, bool) {
	end, ok := o.endOf(first, next, isInputField)
	if !ok {
		return end, false
	}
	blank, methodStart := o.line(end)
	method, body := o.line(methodStart)
	rest, isMethod := bytes.CutPrefix(method, []byte("func ("))
	rest, isOwn := bytes.CutPrefix(rest, name)
	if !isBlank(blank) || !isMethod || !isOwn || !hasPrefix(rest, ") ElementType()") {
		return end, false
	}
	return o.endOf(method, body, nil)
}

func isInputField(text []byte) bool {
	field, _, _ := bytes.Cut(text, []byte("`"))
	field = bytes.TrimSpace(field)
	return hasSuffix(field, "Input") && !bytes.ContainsAny(field, "[*")
}

// endOf returns the end of the declaration with this first line. It reports false unless the declaration is laid out
// as gofmt does it, its brackets balance, and each line of its body satisfies accept, which may be nil.
func (o *outline) endOf(first []byte, at cursor, accept func([]byte) bool) (cursor, bool) {
	open := openBrackets(first)
	for open > 0 && at.offset < len(o.source) {
		var text []byte
		switch text, at = o.line(at); {
		case isComment(text), isBlank(text):
		case text[0] == '}':
			return at, open == 1 && isBlank(text[1:])
		case text[0] != '\t', accept != nil && !accept(text):
			return at, false
		default:
			if open += openBrackets(text); open <= 0 {
				return at, false
			}
		}
	}
	return at, open == 0 && hasSuffix(bytes.TrimSpace(first), "}")
}

var bracketValue = [256]int8{'(': 1, '{': 1, '[': 1, ')': -1, '}': -1, ']': -1}

// openBrackets returns how many more brackets a line opens than it closes.
func openBrackets(text []byte) (open int) {
	for _, c := range text {
		open += int(bracketValue[c])
	}
	return open
}

func isComment(text []byte) bool {
	for len(text) > 0 && text[0] == '\t' {
		text = text[1:]
	}
	return hasPrefix(text, "//")
}

func isBlank(text []byte) bool {
	return len(text) == 0 || string(text) == "\n" || string(text) == "\r\n"
}

func isExported(name []byte) bool { return len(name) > 0 && (name[0] < 'a' || name[0] > 'z') }

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func hasSuffix(text []byte, suffix string) bool {
	return len(text) >= len(suffix) && string(text[len(text)-len(suffix):]) == suffix
}
