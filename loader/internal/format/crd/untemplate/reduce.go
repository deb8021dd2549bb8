package untemplate

import (
	"iter"
	"slices"
	"strings"
)

const crdKind = "CustomResourceDefinition"

// Declares reports whether text gives CustomResourceDefinition as a kind somewhere, in YAML or JSON.
func Declares(text string) bool {
	for {
		before, after, found := strings.Cut(text, crdKind)
		if !found {
			return false
		}
		before, colon := strings.CutSuffix(strings.TrimRight(before, " \t\r\n\"'"), ":")
		if colon && strings.HasSuffix(strings.TrimRight(before, " \"'"), "kind") {
			return true
		}
		text = after
	}
}

// reduce marks the lines of a document that declare a CRD, and reports whether there are any.
func reduce(doc []line) bool {
	var kinds []string
	for key, block := range entries(doc) {
		if key == "kind" {
			_, kind := block[0].entry()
			kinds = append(kinds, kind)
		}
	}
	switch {
	case slices.Contains(kinds, crdKind):
		for key, block := range entries(doc) {
			switch key {
			case "apiVersion", "kind":
				keep(block[:1])
			case "spec":
				guardSpec(block)
			}
		}
		return true
	case (len(kinds) == 0 || strings.HasSuffix(kinds[0], "List")) &&
		slices.ContainsFunc(doc, func(l line) bool { return l.hasContent() && Declares(l.text) }):
		// In a list or in flow style, lines do not tell metadata from spec.
		keep(doc[slices.IndexFunc(doc, line.hasContent):])
		return true
	}
	return false
}

// keep guards a block. Control actions after its last line only close the wrapping, but output there may extend it.
func keep(block []line) {
	inside := false
	for i := range slices.Backward(block) {
		l := &block[i]
		inside = inside || l.hasContent()
		l.kept, l.guarded = true, inside || l.effect == output
	}
}

// entries yields each key of a block mapping with its lines, up to the next key.
func entries(lines []line) iter.Seq2[string, []line] {
	return func(yield func(string, []line) bool) {
		start := slices.IndexFunc(lines, line.hasContent)
		if start < 0 {
			return
		}
		indent := lines[start].indent()
		for end := start + 1; end <= len(lines); end++ {
			if end < len(lines) && !lines[end].startsEntry(indent) {
				continue
			}
			if key, _ := lines[start].entry(); !yield(key, lines[start:end]) {
				return
			}
			start = end
		}
	}
}

// startsEntry allows for a sequence that is indented no further than its key.
func (l line) startsEntry(indent int) bool {
	return l.hasContent() && l.indent() <= indent && l.text[l.indent()] != '-'
}

func hasContent(doc []line) bool { return slices.ContainsFunc(doc, line.hasContent) }

// firstTouched returns the index of the first guarded line that holds an action, or -1.
func firstTouched(doc []line) int {
	return slices.IndexFunc(doc, func(l line) bool { return l.guarded && l.effect != constant })
}
