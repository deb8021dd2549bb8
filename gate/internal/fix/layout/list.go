package layout

import (
	"errors"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
)

// ErrNotOne says that a list cannot give way to its item.
var ErrNotOne = errors.New("the list does not hold exactly one item")

// Wrap returns the edits that make the value of a member the one item of a list. In a program the list stands between
// opening and closing.
func (t *Tree) Wrap(member *Node, opening, closing string) ([]edit.Edit, error) {
	switch {
	case member.Borrowed || member.Shared:
		return nil, ErrShared
	case t.Program && member.Start == member.KeyStart:
		// JavaScript's {name} stands for {name: name}.
		return []edit.Edit{edit.Insert(member.End, ": "+opening+t.Text[member.Start:member.End]+closing)}, nil
	case t.Program:
		return []edit.Edit{edit.Insert(member.Start, opening), edit.Insert(member.End, closing)}, nil
	}
	edits := t.shiftLines(member.Start, member.End)
	if member.Block {
		return append(edits, edit.Insert(member.Start, "- ")), nil
	}
	// The anchor or tag of a value, as Flux's and SOPS's users write them, goes with it.
	start := member.End - len(t.afterColon(member))
	if start == member.End {
		return nil, ErrLayout // The key has no value.
	}
	if t.Text[start] == '#' {
		start = member.Start // The value stands below a comment.
	}
	value := t.Text[start:member.End]
	if member.Parent.Block && member.Kind == Leaf && (strings.ContainsAny(value, ",[]{}?\n") || strings.HasSuffix(value, ":")) {
		if t.StartsLine(start) {
			return append(edits, edit.Insert(start, "- ")), nil
		}
		dash := t.LineBreak() + strings.Repeat(" ", t.column(member.KeyStart)+2) + "- "
		before := len(strings.TrimRight(t.Text[:start], " \t"))
		return append(edits, edit.Edit{Start: before, End: start, Text: dash}), nil
	}
	return []edit.Edit{edit.Insert(start, "["), edit.Insert(member.End, "]")}, nil
}

// shiftLines indents by two spaces each line that starts between two offsets.
func (t *Tree) shiftLines(start, end int) (edits []edit.Edit) {
	for at := t.NextLine(start); at < end; at = t.NextLine(at) {
		if at < t.LineEnd(at) {
			edits = append(edits, edit.Insert(at, "  "))
		}
	}
	return edits
}

// Unwrap returns the edits that put the one item of a list in the list's place.
func (t *Tree) Unwrap(list *Node) ([]edit.Edit, error) {
	switch {
	case list.Borrowed || list.Shared:
		return nil, ErrShared
	case list.Kind != List || list.Open || len(list.Kids) != 1:
		return nil, ErrNotOne
	}
	item := list.Kids[0]
	if !list.Block {
		if t.hasComment(list.Start, item.Start) || t.hasComment(item.End, list.End) {
			return nil, ErrLayout
		}
		if t.Text[list.End-1] == '}' && (t.Text[list.Start] == '[' || t.Text[item.Start] == '{') {
			return nil, ErrLayout // The item of one of Go's plain slices may need a type or a pointer of its own.
		}
		opening := list.Start + strings.IndexAny(t.Text[list.Start:item.Start], "[{(") + 1
		start := len(t.Text) - len(strings.TrimLeft(t.Text[opening:], " \t\r\n"))
		end := len(strings.TrimRight(t.Text[:list.End-1], ", \t\r\n"))
		return []edit.Edit{edit.Delete(list.Start, start), edit.Delete(end, list.End)}, nil
	}
	colon := list.KeyEnd + strings.IndexByte(t.Text[list.KeyEnd:], ':') + 1
	if !item.Block && strings.TrimSpace(t.Text[colon:item.Start]) == "-" {
		return []edit.Edit{{Start: colon, End: item.Start, Text: " "}}, nil
	}
	// A space for the dash keeps every line of the item in its column.
	return []edit.Edit{{Start: list.Start, End: list.Start + 1, Text: " "}}, nil
}
