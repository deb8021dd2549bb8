// Package untemplate recovers the CRDs from a Helm template without rendering it.
//
// Rendering would need values, and charts often leave their CRDs out by default. But the actions in such a template
// rarely do more than switch a CRD or one of its versions on, label it, and say where its webhook runs. Where they stay
// out of its schemas, the text of those is what any rendering would give.
package untemplate

import (
	"fmt"
	"strings"
)

// Advice ends every message about a template that cannot be read.
const Advice = "render it and pipe it in: helm template CHART --include-crds | schemadiff OLD -"

// Refuse returns the error for an action that may alter what a CRD declares.
func Refuse(name string, line int) error {
	return fmt.Errorf("%s:%d: a template action shapes the schema or the names of this CRD; %s", name, line, Advice)
}

// Stripped is a template reduced to its CRDs.
type Stripped struct {
	// YAML holds the apiVersion, kind and spec of each CRD, on the lines where the template has them.
	YAML []byte
	// Others counts the documents that are no CRD, and were left out.
	Others int
}

// Strip reduces a template to its CRDs. It fails if an action may alter what a CRD declares.
//
// fallback returns the default of a value, given by its dotted path, or "" if it has none.
func Strip(name, text string, fallback func(path string) string) (Stripped, error) {
	lines, err := expand(name, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), fallback)
	if err != nil {
		return Stripped{}, err
	}
	var result Stripped
	for start := 0; start < len(lines); {
		end := start
		for end < len(lines) && !lines[end].separates() {
			end++
		}
		doc := lines[start:end]
		if !reduce(doc) && hasContent(doc) {
			result.Others++
		}
		if i := firstTouched(doc); i >= 0 {
			return Stripped{}, Refuse(name, start+i+1)
		}
		start = end + 1
	}
	for _, l := range lines {
		if l.kept || l.separates() {
			result.YAML = append(result.YAML, l.text...)
		}
		result.YAML = append(result.YAML, '\n')
	}
	return result, nil
}

// line is a line of the template, with its actions replaced.
type line struct {
	text string
	// effect is the strongest among the actions on the line.
	effect effect
	// opens is the number of control structures that the line opens, less those that it closes.
	opens int
	// isElse says that it starts another branch of one.
	isElse bool
	// column is the indentation that its last output is given, or -1 if that is not known.
	column int
	// fallback is what its last output is with the chart's defaults, if that is just one of the values.
	fallback string
	// kept lines go into the result. Guarded lines must be free of actions.
	kept, guarded bool
}

// placeholder stands for the output of an action within a line, to keep the YAML around it whole.
const placeholder = "TEMPLATED"

// expand replaces the actions of a template, and keeps every line where it was.
func expand(name, text string, fallback func(path string) string) ([]line, error) {
	var (
		lines   []line
		current strings.Builder
		pending line
	)
	write := func(s string) {
		for part := range strings.Lines(s) {
			part, ended := strings.CutSuffix(part, "\n")
			current.WriteString(part)
			if ended {
				lines = append(lines, pending.with(current.String()))
				current.Reset()
				pending = line{}
			}
		}
	}
	offset := 0
	for {
		a, closed := nextAction(text, offset)
		if a.start < 0 {
			write(text[offset:] + "\n")
			return lines, nil
		}
		write(text[offset:a.start])
		if !closed {
			return nil, fmt.Errorf("%s:%d: a template action is never closed", name, len(lines)+1)
		}
		does, printed := a.evaluate()
		if does == output {
			printed, pending.column = placeholder, a.column()
			if path, ok := a.valuePath(); ok {
				pending.fallback = fallback(path)
			}
		}
		pending.effect, pending.opens = max(pending.effect, does), pending.opens+a.opens()
		pending.isElse = pending.isElse || a.keyword() == "else"
		write(printed)
		write(strings.Repeat("\n", max(0, strings.Count(text[a.start:a.end], "\n")-strings.Count(printed, "\n"))))
		offset = a.end
	}
}

// with completes a line. One that holds nothing but actions is empty.
func (l line) with(text string) line {
	if l.effect == output && strings.TrimSpace(strings.ReplaceAll(text, placeholder, "")) == "" {
		text = ""
	}
	l.text = text
	return l
}

func (l line) separates() bool {
	rest, ok := strings.CutPrefix(l.text, "---")
	return ok && (rest == "" || rest[0] == ' ' || rest[0] == '\t') && !line{text: rest}.hasContent()
}

func (l line) hasContent() bool {
	trimmed := strings.TrimSpace(l.text)
	return trimmed != "" && trimmed[0] != '#'
}

func (l line) indent() int { return len(l.text) - len(strings.TrimLeft(l.text, " ")) }

// entry splits a line of the form "key: value".
func (l line) entry() (key, value string) {
	key, value, _ = strings.Cut(l.text, ":")
	value, _, _ = strings.Cut(value, " #")
	const wrapping = " \t\"'"
	return strings.Trim(key, wrapping), strings.Trim(value, wrapping)
}
