// Package layout edits objects and lists as they are written, in YAML, JSON and the literals of programs. It moves
// text, so comments, quotes, anchors and line ends stay as they are.
package layout

import (
	"errors"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/model"
)

// Kind is the form of a node.
type Kind uint8

// The kinds of nodes.
const (
	// Leaf is a scalar, an alias, or an expression that is no container.
	Leaf Kind = iota
	List
	Object
)

// Node is a value in a text. Its offsets are those of [edit.Edit].
type Node struct {
	Kind       Kind
	Start, End int
	// Key is set for a member of an object. It is written, with its quotes, from KeyStart up to KeyEnd.
	Key              string
	KeyStart, KeyEnd int
	// Value is the JSON of a leaf that is a literal. Any other expression has its source, after an equals sign.
	Value string

	Parent *Node
	// Kids are the members of an object or the items of a list.
	Kids []*Node

	// Block says that a container is laid out by indentation, and not between brackets.
	Block bool
	// Open marks a container that has more in it than its kids, as after a spread or a merge key.
	Open bool
	// Borrowed marks a node that an alias or a merge key brings, and that is written elsewhere.
	Borrowed bool
	// Shared says that the node, or one around it, has an anchor that is used.
	Shared bool
}

// Get returns the member of an object, or nil.
func (n *Node) Get(key string) *Node {
	if n != nil && n.Kind == Object {
		for _, kid := range n.Kids {
			if kid.Key == key {
				return kid
			}
		}
	}
	return nil
}

// Add makes a node the last kid of a container.
func (n *Node) Add(kid *Node) { n.Kids, kid.Parent = append(n.Kids, kid), n }

// Tree is a text with its nodes.
type Tree struct {
	Text string
	// Nodes are all those that are written in the text, each before its kids.
	Nodes []*Node
	// Program says that the text is in a programming language, and not YAML or JSON.
	Program bool

	lineStarts []int
}

// Line returns the number of the line around an offset, counting from 1.
func (t *Tree) Line(at int) int {
	if t.lineStarts == nil {
		t.lineStarts = []int{0}
		for i := range len(t.Text) {
			if t.Text[i] == '\n' {
				t.lineStarts = append(t.lineStarts, i+1)
			}
		}
	}
	line, _ := slices.BinarySearch(t.lineStarts, at+1)
	return line
}

// IsMember reports whether the node stands under a key.
func (n *Node) IsMember() bool { return n.KeyEnd > n.KeyStart }

// Text returns the characters of a leaf that is a literal string, and is empty for any other node. It accepts nil.
func (n *Node) Text() string {
	if n == nil || n.Kind != Leaf || !strings.HasPrefix(n.Value, `"`) {
		return ""
	}
	return model.Value(n.Value).Text()
}

// Replace returns the edit that puts other text in a node's place.
func (n *Node) Replace(text string) edit.Edit {
	return edit.Edit{Start: n.Start, End: n.End, Text: text}
}

// The reasons why an edit is not made. Each reads on from "Not edited:".
var (
	ErrShared = errors.New("the value is shared with another place")
	ErrLayout = errors.New("the way in which it is written is not one that can be edited safely")
)

// LineStart returns where the line around an offset starts.
func (t *Tree) LineStart(at int) int { return strings.LastIndexByte(t.Text[:at], '\n') + 1 }

// LineEnd returns where the line around an offset ends, before its line break.
func (t *Tree) LineEnd(at int) int {
	n := strings.IndexByte(t.Text[at:], '\n')
	if n < 0 {
		return len(t.Text)
	}
	return at + len(strings.TrimSuffix(t.Text[at:at+n], "\r"))
}

// NextLine returns where the line after the one around an offset starts, or the end of the text.
func (t *Tree) NextLine(at int) int {
	if n := strings.IndexByte(t.Text[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(t.Text)
}

func (t *Tree) column(at int) int { return at - t.LineStart(at) }

// StartsLine reports whether only indentation precedes an offset on its line.
func (t *Tree) StartsLine(at int) bool { return isBlank(t.Text[t.LineStart(at):at]) }

// LineBreak returns the line break that the text uses.
func (t *Tree) LineBreak() string {
	if i := strings.IndexByte(t.Text, '\n'); i > 0 && t.Text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// shift moves every line of a text but its first to the right, or to the left by a negative number of spaces.
func shift(text string, by int) string {
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines[1:] {
		switch {
		case strings.TrimRight(line, "\r\n") == "":
		case by >= 0:
			lines[i+1] = strings.Repeat(" ", by) + line
		default:
			lines[i+1] = line[min(-by, len(line)-len(strings.TrimLeft(line, " "))):]
		}
	}
	return strings.Join(lines, "")
}
