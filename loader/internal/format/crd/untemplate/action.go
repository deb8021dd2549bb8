package untemplate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// effect is what an action does to the rendered text.
type effect uint8

const (
	// constant actions print text that is known without rendering: a comment, a string literal.
	constant effect = iota
	// control actions print nothing, but may decide whether their neighbors are printed.
	control
	// output actions print text that is not known.
	output
)

// action is one {{ … }} of a Go template.
type action struct {
	// start and end are the offsets of the action with its braces.
	start, end int
	// body lies between the braces, without trim markers and outer space.
	body string
}

// nextAction returns the first action at or after an offset. It reports false if there is none, or if the first one is
// never closed; start then tells the two apart by being -1 or not.
func nextAction(text string, from int) (action, bool) {
	open := strings.Index(text[from:], "{{")
	if open < 0 {
		return action{start: -1}, false
	}
	start := from + open
	for i := start + 2; i < len(text); i++ {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "}}"):
			return action{start: start, end: i + 2, body: trimMarkers(text[start+2 : i])}, true
		case strings.HasPrefix(rest, "/*"):
			i += lengthThrough(rest, "*/") - 1
		case rest[0] == '`':
			i += lengthThrough(rest, "`") - 1
		case rest[0] == '"':
			i += quotedLength(rest) - 1
		}
	}
	return action{start: start}, false
}

// lengthThrough measures a token that opens and closes with marks of one length. An open token takes all the text.
func lengthThrough(text, closer string) int {
	if i := strings.Index(text[len(closer):], closer); i >= 0 {
		return i + 2*len(closer)
	}
	return len(text)
}

// quotedLength measures a double-quoted string, which cannot pass the end of its line.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"', '\n':
			return i + 1
		}
	}
	return len(text)
}

func trimMarkers(body string) string {
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(body, "-"), "-"))
}

// evaluate classifies an action, and returns what a constant one prints.
func (a action) evaluate() (effect, string) {
	if strings.HasPrefix(a.body, "/*") {
		return constant, ""
	}
	if text, err := strconv.Unquote(a.body); err == nil && a.body[0] != '\'' {
		return constant, text
	}
	if a.opens() != 0 || a.keyword() == "else" || a.keyword() == "fail" {
		return control, ""
	}
	if target, _, ok := strings.Cut(a.body, "="); ok && strings.HasPrefix(target, "$") && !strings.Contains(target, "|") {
		return control, ""
	}
	return output, ""
}

func (a action) keyword() string {
	return a.body[:len(a.body)-len(strings.TrimLeft(a.body, "abcdefghijklmnopqrstuvwxyz"))]
}

var (
	indentCall = lazyregexp.New(`\bn?indent +(\d{1,3})\b`)
	plainValue = lazyregexp.New(`^\$?\.Values\.([\w.]+)( *\| *(quote|toYaml|toJson))?$`)
)

// column returns the indentation that an action gives its output, or -1.
func (a action) column() int {
	m := indentCall().FindStringSubmatch(a.body)
	if m == nil {
		return -1
	}
	column, _ := strconv.Atoi(m[1]) // It is three digits at most.
	return column
}

// valuePath returns "a.b" for an action that only prints .Values.a.b.
func (a action) valuePath() (string, bool) {
	m := plainValue().FindStringSubmatch(a.body)
	if m == nil {
		return "", false
	}
	return m[1], true
}

// opens is 1 for an action that opens a control structure, and -1 for one that closes it.
func (a action) opens() int {
	switch a.keyword() {
	case "if", "range", "with", "define", "block":
		return 1
	case "end":
		return -1
	}
	return 0
}

// UsesHelm reports whether text holds an action that draws on what only Helm provides. Other actions are common in
// plain CRDs, whose descriptions and defaults show the templates that their own controllers render.
func UsesHelm(text string) bool {
	marks := []string{".Values", ".Release.", ".Chart.", ".Capabilities.", ".Files.", `include "`, `template "`}
	for a, ok := nextAction(text, 0); ok; a, ok = nextAction(text, a.end) {
		if slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(a.body, mark) }) {
			return true
		}
	}
	return false
}

// IsTemplate reports whether text that does not parse as YAML is likely to be a template: it uses Helm, or has an action
// where YAML cannot have braces, as a whole value or at the very start of a line.
func IsTemplate(text string) bool {
	return UsesHelm(text) || strings.Contains(text, ": {{") || strings.Contains(text, "\n{{") || strings.HasPrefix(text, "{{")
}
