// Package document reads JSON and YAML as one read-only tree that knows its lines.
//
// A file reads the same in any encoding and with or without anchors and merge keys. Depth and alias expansion are
// bounded here, so whoever walks a tree may recurse freely.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Error is a fault at a place in a file.
type Error struct {
	File string
	// Line is 0 if the fault has none.
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [*Error] at a node of the named file. The node may be nil.
func Errorf(file string, at *Node, format string, args ...any) error {
	e := &Error{File: file, Err: fmt.Errorf(format, args...)}
	if at != nil {
		e.Line = int(at.Line)
	}
	return e
}

// Parse returns every document of a file that is not empty or null. It keeps no reference to data.
// Any error is an [*Error] that carries name.
func Parse(name string, data []byte) ([]*Node, error) {
	text, err := textenc.Decode(data)
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	if startsAsJSON(inPlace(text)) { // The YAML library copies each string itself.
		text = bytes.Clone(text)
	}
	return parse(name, text, nil)
}

// ParseInPlace is [Parse] for data that will never change again. The strings of the nodes share its memory, which saves
// a copy of a large file.
func ParseInPlace(name string, data []byte) ([]*Node, error) {
	text, err := textenc.Decode(data)
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return parse(name, text, nil)
}

// parse reads decoded text, which must never change again. If file is not nil, it is the file of that text, and the
// nodes get their places in it.
func parse(name string, data []byte, file *textenc.File) ([]*Node, error) {
	docs, err := parseJSONOrYAML(name, data, file)
	if err != nil {
		err.File = name
		return nil, err
	}
	return docs, nil
}

func parseJSONOrYAML(name string, data []byte, file *textenc.File) ([]*Node, *Error) {
	text := inPlace(data)
	if !utf8.ValidString(text) {
		return nil, &Error{Line: lineAt(text, firstInvalid(text)), Err: errors.New("the text is not UTF-8: save it as UTF-8")}
	}
	if !startsAsJSON(text) {
		return parseYAML(text, file)
	}
	if err := checkJSONSize(data, text); err != nil {
		return nil, err
	}
	docs, jsonErr := parseJSON(data, text, file)
	// YAML would accept many a damaged JSON file, so it gets a turn only where something speaks for it.
	if jsonErr != nil && (strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml") || strings.Contains(text, "\n---")) {
		return parseYAML(text, file)
	}
	return docs, jsonErr
}

// inPlace returns bytes as a string without copying them. They must not change while it is in use.
func inPlace(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// startsAsJSON tells JSON from YAML, whose flow style starts with a bracket too but has bare words after it.
func startsAsJSON(text string) bool {
	const space = " \t\r\n"
	text = strings.TrimLeft(text, space)
	if text == "" || text[0] != '{' && text[0] != '[' {
		return false
	}
	rest := strings.TrimLeft(text, space+"[")
	if members, ok := strings.CutPrefix(rest, "{"); ok {
		rest = strings.TrimLeft(members, space)
	}
	return rest == "" || strings.ContainsRune(`"]}`, rune(rest[0]))
}

func firstInvalid(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			return i
		}
	}
	return len(text)
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// indexMembers refuses a key that occurs twice in an object, and prepares a large one for lookups.
func indexMembers(n *Node) *Error {
	const small = 64 // Up to here a search is quick, and an index would add half to the memory of the members.
	members := n.children
	if len(members) <= small {
		for i := range members {
			for j := range i {
				if members[i].key == members[j].key {
					return duplicate(&members[j], &members[i])
				}
			}
		}
		return nil
	}
	index := make(map[string]int32, len(members))
	for i := range members {
		if j, ok := index[members[i].key]; ok {
			return duplicate(&members[j], &members[i])
		}
		index[members[i].key] = int32(i)
	}
	n.extra = &extra{index: index}
	return nil
}

var errDuplicate = errors.New("duplicate key")

func duplicate(first, second *Node) *Error {
	return &Error{Line: int(second.Line), Err: fmt.Errorf("%w %q, first on line %d", errDuplicate, first.key, first.Line)}
}
