// Package syntax is the one small tree to which programs in Python, TypeScript and Pulumi YAML are reduced.
//
// It keeps how values are made and where they go, and drops control flow: the branches of a statement follow each
// other. An operation that it has no word for is [Opaque], which is always a safe thing to say.
package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// Op is what a node does. The comments list its Kids.
type Op uint8

// The expressions.
const (
	// Opaque hands its kids to something unknown, which may yield anything.
	Opaque Op = iota
	// Test only looks at its kids, and yields a scalar.
	Test
	// Template is like Test, and yields a string that starts with Text.
	Template
	// String is the literal Text, and Scalar a number, a boolean or null whose JSON is Text.
	String
	Scalar
	// Name is the variable Text.
	Name
	// Import is the module that Text specifies, and Token the kind that the Pulumi token in Text names.
	Import
	Token
	// Attr is the part Text of its kid.
	Attr
	// Index has a container and a key. In an annotation it has a generic type and its arguments.
	Index
	// Each is any item of its kid.
	Each
	// Call has the callee, then values, Spreads, Pairs and Merges.
	Call
	// List has values and Spreads. Repeat is a list of any number of its kid.
	List
	Repeat
	// Object has Pairs and Merges.
	Object
	// Pair is the key Text with its kid as the value. With a second kid, that is the key.
	Pair
	// Spread adds the items of its kid, and Merge the keys.
	Spread
	Merge
	// Either is any one of its kids, and Fallback the first that is not absent. A Fallback of one asserts that it is
	// there.
	Either
	Fallback
	// Join adds or merges its kids, whichever suits them.
	Join
	// Compute is any other operator. It is like Opaque, but never yields nothing.
	Compute
	// Typed has a value and its annotation.
	Typed
	// Seq yields its last kid. A Block is a Seq with names of its own.
	Seq
	Block
	// Func has the annotation of its result, then its parameters and body as statements.
	Func
	// Argument is the first argument of the enclosing Func.
	Argument
	// Outside is its kid, with the names that hold outside the nearest Func or Block.
	Outside
	// Class holds the statements in which `self` or `this` is one object.
	Class
)

// The statements. Let, Var and Assign have a target, which may be a pattern, and a value. Within a pattern, an Assign
// has a target and its default.
const (
	Assign Op = iota + Class + 1
	// Let declares its names in the nearest Block, and Var in the nearest Func. A nil value assigns nothing, and a
	// Typed target gives the names an annotation.
	Let
	Var
	// Update changes its target by means of its value, as += does.
	Update
	// Global and Nonlocal say that the name Text belongs to the file, or to an enclosing function.
	Global
	Nonlocal
	Return
	// Export offers its kid to other files under the name Text.
	Export
	// ImportAll takes every name of the module that is its kid, to use or to export.
	ImportAll
)

// Pos is a place in a file. A parser states the Span in the text that it is given, and [NewFile] moves it to the bytes
// on disk.
type Pos struct {
	// Line is the one that reports cite. For a call it is that of the opening bracket, and for an Attr that of its name.
	Line int32
	textenc.Span
}

// Node is an expression or a statement.
type Node struct {
	Op Op
	// Pos covers all of a literal, a name, a container or a call. For a Pair it covers the value as it is written. For a
	// statement or an operator it may be just one token.
	Pos
	// NameSpan is where Text is written, with its quotes if it has any: `b` in a.b, `"k"` in {"k": 1}.
	NameSpan textenc.Span
	Text     string
	Kids     []*Node
	// Var is the variable of a Name, if the file declares it, and the first argument of a Func.
	Var *Variable
}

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

// Variable is a name with everything that is ever assigned to it.
type Variable struct {
	File   *File
	Values []*Node
	// Type is the annotation, or nil.
	Type *Node
	// Shared marks a member of an object, which code out of sight may read and assign.
	Shared bool
}

// File is a parsed source file.
type File struct {
	// Name is the file as reports show it. Path is absolute and slash-separated, and serves to resolve imports.
	Name, Path string
	Language   *Language
	Body       *Node
	// Variables are all those of the file, and Exports those that other files can name.
	Variables []*Variable
	Exports   map[string]*Variable
	// Stars hold the modules of which the file takes every name.
	Stars []*Variable
}

// Error is a place where a file cannot be parsed.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }
