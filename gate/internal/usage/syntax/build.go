package syntax

import (
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// New returns a node without text.
func New(op Op, at Pos, kids ...*Node) *Node { return &Node{Op: op, Pos: at, Kids: kids} }

// Named returns a node with text.
func Named(op Op, at Pos, text string, kids ...*Node) *Node {
	return &Node{Op: op, Pos: at, NameSpan: at.Span, Text: text, Kids: kids}
}

// Null returns the literal that stands for None, null and undefined.
func Null(at Pos) *Node { return Named(Scalar, at, "null") }

// Number returns the literal for a number in the spelling of Python or JavaScript.
func Number(at Pos, text string) *Node {
	text = strings.ReplaceAll(text, "_", "")
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return Named(Scalar, at, strconv.FormatInt(n, 10))
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		if value, ok := model.NumberValue(strconv.FormatFloat(f, 'g', -1, 64)); ok {
			return Named(Scalar, at, string(value))
		}
	}
	return New(Test, at)
}

// Keyed returns the Pair for a key that is an expression.
func Keyed(key, value *Node) *Node {
	if key.Op == String {
		pair := Named(Pair, key.Pos, key.Text, value)
		pair.Span = value.Span
		return pair
	}
	return New(Pair, key.Pos, value, key)
}

// With sets flags on a node, and returns it.
func (n *Node) With(flags Flags) *Node {
	n.Flags |= flags
	return n
}

// Function returns a Func without parameters, a body or an annotation. The parser appends the first two.
func Function(at Pos, name string) *Node { return Named(Func, at, name, New(Opaque, at)) }

// For returns the loop that gives each item of a collection to a target, by means of Let, Var or Assign.
func For(at Pos, op Op, target, collection, body *Node) *Node {
	return New(ForEach, at, collection, New(Block, at, New(op, at, target, New(Argument, at)), body))
}

// Maybe returns a statement that runs on a condition of which nothing is known.
func Maybe(body *Node) *Node { return New(If, body.Pos, New(Test, body.Pos), body) }

// Temporary returns the name of a variable that a parser makes up. No program can spell it.
func Temporary(at Pos) *Node { return Named(Name, at, " temporary") }

// SetterOf returns the name of the method that is called when an attribute is assigned.
func SetterOf(attribute string) string { return "set " + attribute }

// CalleeName returns the last name in what a Call calls, or nothing.
func (n *Node) CalleeName() string {
	if n.Op != Call {
		return ""
	}
	return n.Kids[0].Text
}
