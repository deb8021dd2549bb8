package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// contextLines is how many unchanged lines a patch shows on each side of a change.
const contextLines = 3

// lineChange replaces the lines from oldStart up to oldEnd by those from newStart up to newEnd. They count from 0.
type lineChange struct{ oldStart, oldEnd, newStart, newEnd int }

// changedLines finds the lines that differ. Texts come from a few edits, so the search is short.
func changedLines(before, after []string) (changes []lineChange) {
	// The library compares characters, so each distinct line becomes one, past the surrogates.
	symbols := map[string]rune{}
	encode := func(lines []string) []rune {
		runes := make([]rune, len(lines))
		for i, line := range lines {
			if symbols[line] == 0 {
				symbols[line] = 0x10000 + rune(len(symbols))
			}
			runes[i] = symbols[line]
		}
		return runes
	}
	a, b := encode(before), encode(after)
	if len(symbols) > 0xfffff {
		return []lineChange{{0, len(before), 0, len(after)}}
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // Otherwise the patch would depend on the machine's load.
	var open lineChange
	for _, d := range append(differ.DiffMainRunes(a, b, false), diffmatchpatch.Diff{Type: diffmatchpatch.DiffEqual}) {
		switch n := len([]rune(d.Text)); d.Type {
		case diffmatchpatch.DiffDelete:
			open.oldEnd += n
		case diffmatchpatch.DiffInsert:
			open.newEnd += n
		default:
			if open.oldEnd > open.oldStart || open.newEnd > open.newStart {
				changes = append(changes, open)
			}
			open = lineChange{open.oldEnd + n, open.oldEnd + n, open.newEnd + n, open.newEnd + n}
		}
	}
	return changes
}

func linesOf(text string) []string { return slices.Collect(strings.Lines(text)) }

// Between returns the edits, of whole lines, that turn one text into another.
func Between(before, after string) (edits []Edit) {
	oldLines, newLines := linesOf(before), linesOf(after)
	line, offset := 0, 0
	offsetOf := func(target int) int {
		for ; line < target; line++ {
			offset += len(oldLines[line])
		}
		return offset
	}
	for _, c := range changedLines(oldLines, newLines) {
		start := offsetOf(c.oldStart)
		edits = append(edits, Edit{Start: start, End: offsetOf(c.oldEnd), Text: strings.Join(newLines[c.newStart:c.newEnd], "")})
	}
	return edits
}

// Patch returns the unified patch that turns the bytes of a file into others. The name is slash-separated.
//
// It has no "diff --git" line, because with one git takes the name to start at the root of the repository, and passes
// over a file that it does not find from the working folder in silence.
func Patch(name string, before, after []byte) string {
	oldLines, newLines := linesOf(string(before)), linesOf(string(after))
	changes := changedLines(oldLines, newLines)
	if len(changes) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", headerName("a/"+name), headerName("b/"+name))
	write := func(sign string, lines []string) {
		for _, line := range lines {
			if out.WriteString(sign + line); !strings.HasSuffix(line, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	for len(changes) > 0 {
		n := 1
		for n < len(changes) && changes[n].oldStart-changes[n-1].oldEnd <= 2*contextLines {
			n++
		}
		first, last := changes[0], changes[n-1]
		above, below := min(contextLines, first.oldStart), min(contextLines, len(oldLines)-last.oldEnd)
		fmt.Fprintf(&out, "@@ -%s +%s @@\n",
			lineRange(first.oldStart-above, last.oldEnd+below), lineRange(first.newStart-above, last.newEnd+below))
		at := first.oldStart - above
		for _, c := range changes[:n] {
			write(" ", oldLines[at:c.oldStart])
			write("-", oldLines[c.oldStart:c.oldEnd])
			write("+", newLines[c.newStart:c.newEnd])
			at = c.oldEnd
		}
		write(" ", oldLines[at:at+below])
		changes = changes[n:]
	}
	return out.String()
}

// lineRange counts from 1, except that an empty range names the line before it.
func lineRange(start, end int) string {
	if start == end {
		return fmt.Sprintf("%d,0", start)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

// headerName writes a name as git does: quoted if it holds a control character, and ended by a tab if it holds a space.
func headerName(name string) string {
	special := func(r rune) bool { return r < ' ' || r == 0x7f || r == '"' || r == '\\' }
	if !strings.ContainsFunc(name, special) {
		if strings.Contains(name, " ") {
			return name + "\t"
		}
		return name
	}
	var quoted []byte
	for _, b := range []byte(name) {
		if special(rune(b)) {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return `"` + string(quoted) + `"`
}
