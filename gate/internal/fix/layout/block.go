package layout

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

var (
	plainKey   = lazyregexp.New(`^[A-Za-z_](:?[\w./-])*$`)
	identifier = lazyregexp.New(`^[A-Za-z_]\w*$`)
	// otherThanText matches the words that some reader of YAML takes for a boolean or for null.
	otherThanText = lazyregexp.New(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
)

// commentsAbove returns where the comment lines that stand right above a member, and are indented like it, start.
func (t *Tree) commentsAbove(member *Node) int {
	start := t.LineStart(member.KeyStart)
	indent := t.Text[start:member.KeyStart]
	// A comment at the top of a file is about the file, and a line of a block of text is no comment.
	floor := member.Parent.KeyEnd
	if !member.Parent.Block {
		floor = member.Parent.Start
	}
	for _, kid := range member.Parent.Kids {
		if !kid.Borrowed && kid.End <= start {
			floor = max(floor, kid.End)
		}
	}
	for floor > 0 && start > floor && t.LineStart(start-1) > floor {
		if line, ok := strings.CutPrefix(t.Text[t.LineStart(start-1):], indent); !ok || !t.startsComment(line) {
			break
		}
		start = t.LineStart(start - 1)
	}
	return start
}

// indentStep returns by how many spaces the text around a member indents what is nested.
func (t *Tree) indentStep(member *Node) int {
	for n := member; n != nil; n = n.Parent {
		if n.Kind == Object && n.Block && n.KeyEnd > 0 && t.column(n.Start) > t.column(n.KeyStart) {
			return t.column(n.Start) - t.column(n.KeyStart)
		}
	}
	return 2
}

// blockMember returns the lines that hold the value under its new keys, with its comments and without the last break.
func (t *Tree) blockMember(r relocation, column int) string {
	var lines strings.Builder
	last := len(r.keys) - 1
	for _, key := range r.keys[:last] {
		lines.WriteString(strings.Repeat(" ", column) + t.spellKey(key, r.value) + ":" + t.LineBreak())
		column += t.indentStep(r.value)
	}
	v, key := r.value, t.spellKey(r.keys[last], r.value)
	if !v.Parent.Block {
		lines.WriteString(strings.Repeat(" ", column) + key + ": " + shift(t.afterColon(v), column+1))
		return lines.String()
	}
	own := t.Text[t.commentsAbove(v):v.KeyStart] + key + t.Text[v.KeyEnd:t.LineEnd(v.End)]
	lines.WriteString(shift("\n"+own, column-t.column(v.KeyStart))[1:])
	return lines.String()
}

// canOpen reports whether an object is a bare {} in a block, as a copy of a chart's defaults has many.
func (t *Tree) canOpen(object *Node) bool {
	return object.IsMember() && object.Parent.Block && t.afterColon(object) == "{}"
}

// open returns the edits that turn such a target into a block with the value.
func (t *Tree) open(r relocation) []edit.Edit {
	lines := t.blockMember(r, t.column(r.target.KeyStart)+t.indentStep(r.value))
	return []edit.Edit{
		edit.Delete(len(strings.TrimRight(t.Text[:r.target.Start], " \t")), r.target.End),
		edit.Insert(t.NextLine(r.target.End), lines+t.LineBreak()),
	}
}

// removeFromBlock deletes the lines of the value, and the keys of the objects that it leaves empty. The comments on
// those objects stay.
func (t *Tree) removeFromBlock(r relocation) (edits []edit.Edit, err error) {
	for n := r.value; n != r.leaving.Parent; n = n.Parent {
		if !n.Parent.Block {
			continue
		}
		if !t.StartsLine(n.KeyStart) {
			return nil, ErrLayout
		}
		start, end := t.LineStart(n.KeyStart), n.End
		switch {
		case n == r.value:
			edits = append(edits, edit.Delete(t.commentsAbove(n), t.NextLine(n.End)))
			continue
		case n.Block:
			end = n.KeyEnd
		default:
			if err := t.checkNoComment(relocation{value: r.value, leaving: n}); err != nil {
				return nil, err
			}
		}
		if comment := strings.IndexByte(t.Text[end:t.LineEnd(end)], '#'); comment >= 0 {
			edits = append(edits, edit.Delete(n.KeyStart, end+comment))
		} else {
			edits = append(edits, edit.Delete(start, t.NextLine(end)))
		}
	}
	return edits, nil
}
