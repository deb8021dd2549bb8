package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// afterColon returns the value of a member as it is written, with its anchor and its tag.
func (t *Tree) afterColon(member *Node) string {
	_, value, found := strings.Cut(t.Text[member.KeyEnd:member.End], ":")
	if !found && t.Program {
		return t.Text[member.Start:member.End] // JavaScript's {name} stands for {name: name}.
	}
	return strings.TrimSpace(value)
}

func (t *Tree) hasComment(start, end int) bool {
	text := t.Text[start:max(start, end)]
	return strings.Contains(text, "#") || t.Program && strings.Contains(text, "/")
}

func (t *Tree) startsComment(text string) bool {
	return strings.HasPrefix(text, "#") || t.Program && strings.HasPrefix(text, "//")
}

// carryComments widens the edits that move a member between brackets, so that the comments above it and at its end go
// with it. They stay unless the member has its lines to itself at both places.
func (t *Tree) carryComments(member *Node, departure, arrival *edit.Edit) {
	line, onItsOwn := strings.CutPrefix(arrival.Text, t.LineBreak())
	after := strings.TrimPrefix(t.Text[member.End:t.LineEnd(member.End)], ",")
	if !onItsOwn || !t.StartsLine(member.KeyStart) || !isBlank(after) && !t.startsComment(strings.TrimSpace(after)) {
		return
	}
	start, indent := t.commentsAbove(member), line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	arrival.Text = t.LineBreak()
	for comment := range strings.Lines(t.Text[start:t.LineStart(member.KeyStart)]) {
		arrival.Text += indent + strings.TrimLeft(comment, " \t")
	}
	arrival.Text += line + after
	*departure = edit.Delete(start, t.NextLine(member.End))
}

// checkNoComment refuses to lose a comment that stands between the value and the brackets of the objects that go.
func (t *Tree) checkNoComment(r relocation) error {
	for n := r.value; n != r.leaving; n = n.Parent {
		if t.hasComment(n.Parent.KeyEnd, n.KeyStart) || t.hasComment(n.End, n.Parent.End) {
			return ErrLayout
		}
	}
	return nil
}

// flowMember returns the value under its new keys, for an object between brackets.
func (t *Tree) flowMember(r relocation) (string, error) {
	value := t.afterColon(r.value)
	if r.value.Parent.Block {
		// On one line there is no room for comments, and what is plain in a block may need quotes.
		start, end := t.commentsAbove(r.value), t.LineEnd(r.value.End)
		if lines := t.Text[start:end]; strings.ContainsAny(lines, "#&*") || bareVariable().MatchString(lines) {
			return "", ErrLayout
		}
		if r.value.Block || strings.Contains(value, "\n") || r.value.Kind == Leaf && !fitsBrackets(value) {
			value = t.inOneLine(r.value)
		}
	}
	opening := t.Text[r.target.Start:t.inside(r.target)] // In Go the type comes before the brace.
	for i, key := range slices.Backward(r.keys) {
		if value = t.spellKey(key, r.value) + ": " + value; i > 0 {
			value = opening + value + "}"
		}
	}
	return value, nil
}

// bareVariable matches a value that Flux or envsubst fills in. With quotes around it, it could only become a string.
var bareVariable = lazyregexp.New(`[:-]\s+\$\{[^}]*\}\s*(\n|$)`)

// fitsBrackets reports whether a scalar of a block means the same between brackets.
func fitsBrackets(written string) bool {
	return written != "" && !strings.ContainsAny(written, ",[]{}?|>\n") && !strings.HasSuffix(written, ":")
}

// inOneLine returns a node of a document between brackets. Scalars stay as they are written if they can, since readers
// differ on what yes and 0777 are.
func (t *Tree) inOneLine(n *Node) string {
	parts := make([]string, len(n.Kids))
	for i, kid := range n.Kids {
		if parts[i] = t.inOneLine(kid); n.Kind == Object {
			key := t.Text[kid.KeyStart:kid.KeyEnd]
			if !fitsBrackets(key) {
				key = strconv.Quote(kid.Key)
			}
			parts[i] = key + ": " + parts[i]
		}
	}
	switch n.Kind {
	case Object:
		return "{" + strings.Join(parts, ", ") + "}"
	case List:
		return "[" + strings.Join(parts, ", ") + "]"
	}
	if written := t.Text[n.Start:n.End]; fitsBrackets(written) {
		return written
	}
	return n.Value
}

// inside returns the offset after the brace that opens an object. Go's map[string]interface{} has braces of its own.
func (t *Tree) inside(object *Node) int {
	text := strings.ReplaceAll(t.Text[object.Start:object.End], "interface{}", "interface  ")
	return object.Start + strings.IndexByte(text, '{') + 1
}

// addToFlow makes a member the first of an object, where it needs no comma of another's.
func (t *Tree) addToFlow(object *Node, member string) edit.Edit {
	inside := t.inside(object)
	i := slices.IndexFunc(object.Kids, func(kid *Node) bool { return !kid.Borrowed })
	switch {
	case i < 0 && object.Open:
		return edit.Insert(inside, member+", ")
	case i < 0:
		return edit.Insert(inside, member)
	}
	first := object.Kids[i].KeyStart
	if t.StartsLine(first) {
		return edit.Insert(t.LineEnd(inside), t.LineBreak()+t.Text[t.LineStart(first):first]+member+",")
	}
	return edit.Insert(first, member+", ")
}

// RemoveFromFlow deletes a member with one comma, and its line if nothing else is left on it.
func (t *Tree) RemoveFromFlow(member *Node) ([]edit.Edit, error) {
	var edits []edit.Edit
	start, end := member.KeyStart, member.End
	if comma, ok := t.commaAfter(end); ok {
		end = comma + 1
		end += len(t.Text[end:]) - len(strings.TrimLeft(t.Text[end:], " \t"))
	} else if i := slices.Index(member.Parent.Kids, member); i > 0 {
		comma, ok := t.commaAfter(member.Parent.Kids[i-1].End)
		switch {
		case !ok || comma >= start:
			return nil, ErrLayout
		case t.StartsLine(start):
			edits = append(edits, edit.Delete(comma, comma+1))
		default:
			start = comma
		}
	}
	if t.StartsLine(start) && isBlank(t.Text[end:t.LineEnd(end)]) {
		start, end = t.LineStart(start), t.NextLine(end)
	}
	return append(edits, edit.Delete(start, end)), nil
}

// commaAfter finds the comma that follows an offset with only space between.
func (t *Tree) commaAfter(at int) (int, bool) {
	rest := strings.TrimLeft(t.Text[at:], " \t\r\n")
	return len(t.Text) - len(rest), strings.HasPrefix(rest, ",")
}
