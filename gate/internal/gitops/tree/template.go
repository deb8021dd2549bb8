package tree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// A template is read without running it. Each action that writes something is covered with dollar signs, which YAML
// takes for plain text, and each line that only steers is left empty:
//
//	name: {{ .name }}                 name: $$$$$$$$$$$
//	{{- if .hot }}
//	celsius: 1350                     celsius: 1350
//	{{- end }}
//	{{ toYaml .more }}                $$$$5:
//
// What comes out is YAML in which name is unknown, celsius is conditional, and the object is open.

// cover is the least that an action is covered with: {{}} has four characters.
const cover = "$$$$"

// mostBranches bounds the readings of one template. Each takes another branch of every if and else.
const mostBranches = 4

var (
	action   = lazyregexp.New(`(?s)\{\{(?:\x60[^\x60\n]*\x60|.)*?\}\}|\{%.*?%\}|\{#\s.*?#\}`)
	opens    = lazyregexp.New(`^\{\{-?\s*(if|range|with|define|block)\b|^\{%[-+]?\s*(if|for|block|macro|raw|filter|call)\b`)
	branches = lazyregexp.New(`^\{\{-?\s*else\b|^\{%[-+]?\s*(else|elif)\b`)
	closes   = lazyregexp.New(`^\{\{-?\s*end\b|^\{%[-+]?\s*end`)
	silent   = lazyregexp.New(`^\{\{-?\s*(/\*|\$\w*\s*:?=|fail\b)|^\{#|^\{%[-+]?\s*(set|import|from|do)\b`)
	indents  = lazyregexp.New(`\b(n?)indent[ (]+(\d{1,2})\b`)
)

// HasActions reports whether a text looks like a template, for Go or for Jinja.
func HasActions(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%")
}

// branch is one arm of an if, or the body of a loop.
type branch struct {
	outer *branch
	index int
	// last is the index of the last arm of the same if. The arms share it.
	last *int
}

// isTaken reports whether a reading takes the branch, and those around it.
func (b *branch) isTaken(reading int) bool {
	for ; b != nil; b = b.outer {
		if b.index != min(reading, *b.last) {
			return false
		}
	}
	return true
}

// maskedLine is a line of a template with its actions covered.
type maskedLine struct {
	text string
	// literal says that the line has something besides actions.
	literal bool
	// writes says that one of its actions writes something, and indent is the column at which it does.
	writes bool
	indent int
	branch *branch
}

// mask covers the actions of a template. It also returns how many readings it takes to see every branch.
func mask(text string) (lines []maskedLine, readings int) {
	var current *branch
	var covered strings.Builder
	line := maskedLine{}
	// add appends a stretch of the template, all of which is an action or none.
	add := func(stretch string, isAction bool) {
		for part := range strings.Lines(stretch) {
			content := strings.TrimRight(part, "\r\n")
			if isAction {
				covered.WriteString(strings.Repeat("$", len(content)))
			} else {
				covered.WriteString(content)
				line.literal = line.literal || strings.TrimSpace(content) != ""
			}
			if strings.HasSuffix(part, "\n") {
				line.text = covered.String()
				lines, line = append(lines, line), maskedLine{branch: current}
				covered.Reset()
			}
		}
	}
	done := 0
	for _, span := range action().FindAllStringIndex(text, -1) {
		add(text[done:span[0]], false)
		act := text[span[0]:span[1]]
		switch {
		case opens().MatchString(act):
			current = &branch{outer: current, last: new(int)}
		case branches().MatchString(act) && current != nil:
			*current.last++
			current = &branch{outer: current.outer, index: *current.last, last: current.last}
			readings = max(readings, current.index)
		case closes().MatchString(act) && current != nil:
			current = current.outer
		case !silent().MatchString(act) && !line.writes:
			line.writes, line.indent = true, columnOf(act, indentOf(covered.String()))
		}
		add(act, true)
		done = span[1]
	}
	add(text[done:]+"\n", false)
	return lines, min(readings+1, mostBranches)
}

// columnOf returns the column at which an action writes, given the one at which it stands.
func columnOf(act string, own int) int {
	match := indents().FindStringSubmatch(act)
	if match == nil {
		return own
	}
	width, _ := strconv.Atoi(match[2])
	// Go's indent adds to the spaces before the action, unless those are trimmed. Jinja's leaves the first line alone.
	switch {
	case match[1] == "n" || strings.HasPrefix(act, "{{-"):
		return width
	case strings.Contains(match[0], "("):
		return own
	default:
		return own + width
	}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// reading returns the YAML of one reading of a masked template. It has as many lines as the template.
func reading(lines []maskedLine, index int) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		if line.literal && line.branch.isTaken(index) {
			texts[i] = line.text
		}
	}
	for i, line := range lines {
		if line.literal || !line.writes || !line.branch.isTaken(index) {
			continue
		}
		if amongItems(texts, i, line.indent) {
			texts[i] = strings.Repeat(" ", line.indent) + "- " + cover
		} else {
			texts[i] = strings.Repeat(" ", line.indent) + cover + strconv.Itoa(i+1) + ":"
		}
	}
	return strings.Join(texts, "\n")
}

// amongItems reports whether the nearest line that is indented no further, before or after line i, starts an item of a
// list at that indent.
func amongItems(lines []string, i, indent int) bool {
	const farthest = 200
	for _, direction := range [...]int{-1, 1} {
		for j := i + direction; j >= max(0, i-farthest) && j < min(len(lines), i+farthest); j += direction {
			content := strings.TrimSpace(lines[j])
			if content == "" || content[0] == '#' || indentOf(lines[j]) > indent {
				continue
			}
			if indentOf(lines[j]) == indent && strings.HasPrefix(content, "- ") {
				return true
			}
			break
		}
	}
	return false
}

// unmask turns the covers in a value back into what they stand for. The value's lines are those of the template.
func unmask(v *Value, lines []maskedLine, in *inside) *Value {
	lineOf := func(v *Value) int { return min(max(v.At.Line-1, 0), len(lines)-1) }
	return v.Map(func(part *Value) *Value {
		if part.Kind == document.String && strings.Contains(part.Text, cover) {
			if part.Place.Style == document.BlockScalar {
				return part.AsUnknown()
			}
			written := in.writtenAt(part.Place.Value)
			if part.Place.Style != document.Plain {
				written = strings.Trim(written, `"'`)
			}
			return part.WithText(written).AsUnknown()
		}
		if len(part.Children) == 0 {
			return part
		}
		edited := part.WithChildren(slices.DeleteFunc(slices.Clone(part.Children), func(child *Value) bool {
			return strings.Contains(child.Key, cover)
		}))
		if len(edited.Children) == 0 {
			return part.WithText("").AsUnknown()
		}
		edited.Open = len(edited.Children) < len(part.Children)
		for i, child := range edited.Children {
			if lines[lineOf(child)].branch != lines[lineOf(part)].branch {
				conditional := *child
				conditional.Conditional, edited.Children[i] = true, &conditional
			}
			if part.Kind == document.Array && (edited.Children[i].Conditional || !lines[lineOf(child)].literal) {
				edited.Open = true
			}
		}
		return edited
	})
}
