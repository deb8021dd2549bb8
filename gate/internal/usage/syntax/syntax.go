// Package syntax is the one small tree to which programs in every language are reduced.
//
// It keeps how values are made, where they go, and which statements depend on a condition. An operation that it has no
// word for is [Opaque], which is always a safe thing to say.
package syntax

import (
	"fmt"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Op is what a node does. The comments list its Kids.
type Op uint8

// The expressions.
const (
	// Opaque hands its kids to something unknown, which may yield anything.
	Opaque Op = iota
	// Publish reads all of its kids, as the outputs of a stack are read, and yields something.
	Publish
	// Test only looks at its kids, and yields a scalar.
	Test
	// Template is the string that its kids make when they are put together.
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
	// Slice is some of the items of its first kid.
	Slice
	// Rest is its first kid without the keys or positions that the others give. Only [NewFile] makes one.
	Rest
	// Unpack is the list of the values that its first kid yields to several names, one for each of its kids. A kid that
	// yields no List of Results gives the first, as a Go call that also returns an error does.
	Unpack
	// Call has the callee, then values, Spreads, Pairs and Merges.
	Call
	// List has values and Spreads, and Object has Pairs and Merges.
	List
	Object
	// Pair is the key Text with its kid as the value. With a second kid, that is the key.
	Pair
	// Spread adds the items of its kid, and Merge the keys.
	Spread
	Merge
	// Either is any one of its kids.
	Either
	// Or is the first kid that is true, And the first that is false, and Coalesce the first that is not null, or else
	// the last. A Coalesce of one asserts that it is there.
	Or
	And
	Coalesce
	// Not has one kid, Equal two, and In an item and a container.
	Not
	Equal
	In
	// TypeOf is the word by which JavaScript names the type of its kid.
	TypeOf
	// Join adds, merges or concatenates its kids, whichever suits them. Compute is any other operator.
	Join
	Compute
	// Typed has a value and its annotation. Type is its kid, an annotation, as a value that a variable can hold.
	Typed
	Type
	// Seq yields its last kid. A Block is a Seq with names of its own.
	Seq
	Block
	// Func is named Text. It has the annotation of its result, then its Params, then its body as statements.
	Func
	// Param has a target, which may be Typed or a pattern, and then its default if it has one. A caller may give it by
	// the name Text. A default within an Outside is computed once, where the function is defined.
	Param
	// Outside is its kid, with the names that hold outside the nearest Func.
	Outside
	// Argument is the value for a Param, or the item of a ForEach. See [For].
	Argument
	// Class is named Text. It has a List of its bases, then statements. What those declare with Var are its members.
	Class
	// Field states that the instances of the enclosing Class have the part Text. Its kid is the annotation.
	Field
	// This is the object on which the enclosing method was called. Super is the same, as the bases of its class see it.
	This
	Super
)

// The statements. Let, Var and Assign have a target, which may be a pattern, and a value. Within a pattern, an Assign
// has a target and its default.
const (
	// Assign to an Attr of a class gives the class a method.
	Assign Op = iota + Super + 1
	// Let declares its names in the nearest Block, and Var in the nearest Func or Class. A nil value assigns nothing, and
	// a Typed target gives the names an annotation.
	Let
	Var
	// Update has a target and an operand. Text is the operator, such as "+=".
	Update
	// Delete removes the Attr or Index that is its kid.
	Delete
	// If has a condition and one or two branches, and yields the one that is taken.
	If
	// ForEach has a collection and a body. Loop has a condition and a body.
	ForEach
	Loop
	// Switch runs its kid once. A Break within leaves it.
	Switch
	// Try has a body that may be left at any point, and then what may run in that case.
	Try
	// Return has its value, which is a List if there are several. Yield adds its kid, a value or a Spread, to the list
	// that a generator returns.
	Return
	Yield
	Break
	Continue
	Throw
	// Global and Nonlocal say that the name Text belongs to the file, or to an enclosing function.
	Global
	Nonlocal
	// Export offers its kid to other files under the name Text.
	Export
	// ImportAll takes every name of the module that is its kid, to use or to export.
	ImportAll
)

// Flags qualify a node. Each applies to the ops that its comment names.
type Flags uint32

// The flags.
const (
	// Arrow marks a Func whose This is that of the code around it.
	Arrow Flags = 1 << iota
	// Static marks a Func that takes no receiver, and OnClass one whose receiver is the class.
	Static
	OnClass
	// Getter marks a Func that is called when it is read. Generator marks one with a Yield: [NewFile] sets it.
	Getter
	Generator
	// RestItems marks the Param that takes the other positional arguments, and RestKeys the one for the other named ones.
	// NamedOnly marks one that takes no positional argument.
	RestItems
	RestKeys
	NamedOnly
	// OverKeys marks a ForEach over the keys or positions of its collection, and OverPairs one over each with its item.
	OverKeys
	OverPairs
	// Composite marks a Call that is a literal of the callee's type, with Pairs for its fields: T{A: 1}.
	Composite
	// Results marks the List of a Return with several values, and Embedded a Field whose own parts count as its owner's.
	Results
	Embedded
	// Construct marks a Call with `new`.
	Construct
	// InPlace marks a Join that changes its first kid, if that is a container.
	InPlace
	// Interface marks a Class that only describes objects.
	Interface
	// Explicit marks JavaScript's null, as opposed to undefined, and an Equal that tells the two apart.
	Explicit
	// Multiline marks a String or a Template whose line breaks are those of the file.
	Multiline
	// Optional marks one of [File.Imports] that may as well be a variable, as b in `from a import b`.
	Optional
	// Address marks an expression of which Go takes a pointer, and Lent such a Name that a function may assign to.
	Address
	Lent
	// ByValue marks an expression that is copied if it is a struct, and Dereferenced one that is copied if it points to one.
	ByValue
	Dereferenced
)

// Pos is a place in a file. A parser states the Span in the text that it is given, and [NewFile] moves it to the bytes
// on disk.
type Pos struct {
	// Line is the one that reports cite. For a call it is that of the opening bracket, and for an Attr that of its name.
	Line int32
	textenc.Span
}

// Node is an expression or a statement. A node stands at one place in its tree.
type Node struct {
	Op    Op
	Flags Flags
	// Pos covers all of a literal, a name, a container or a call. For a Pair it covers the value as it is written. For a
	// statement or an operator it may be just one token.
	Pos
	// NameSpan is where Text is written, with its quotes if it has any: `b` in a.b, `"k"` in {"k": 1}.
	NameSpan textenc.Span
	Text     string
	Kids     []*Node
	// Var is the variable of a Name, if the file declares it. Scope holds the variables of a Func, a Block or a Class.
	// [NewFile] sets both.
	Var   *Variable
	Scope *Scope
}

// Is reports whether the node has any of the flags.
func (n *Node) Is(flags Flags) bool { return n.Flags&flags != 0 }

// Scope is the variables that come into being together.
type Scope struct{ Variables []*Variable }

// Variable is a declared name.
type Variable struct {
	// Name is empty for one that only holds a value for a pattern.
	Name string
	// Index is its place in Scope.
	Scope *Scope
	Index int
	// Type is the annotation, or nil.
	Type *Node
	// Declaration is the statement that gives it its value, if that may be used before the statement is reached, as a
	// function may.
	Declaration *Node
	// Outer is what the name of a class's member stands for until the member is assigned.
	Outer *Variable
	// Captured says that a function other than its own refers to it.
	Captured bool
}

// File is a parsed source file.
type File struct {
	// Name is the file as reports show it. Path is absolute and slash-separated, and serves to resolve imports.
	Name, Path string
	Language   *Language
	Body       *Node
	Scope      *Scope
	// Exports are the variables that other files can name.
	Exports map[string]*Variable
	// Stars hold the modules of which the file takes every name.
	Stars []*Variable
	// Imports are the modules that it names in so many words.
	Imports []*Node
	// Mentions are the names that its functions use, and the bases of its classes.
	Mentions map[string]bool
	// Tokens are its strings that may be the type of a resource. MayHoldManifests says that it has the keys of a manifest
	// or of a chart's release, and ComputesImports that it may import more than Imports.
	Tokens                            []string
	MayHoldManifests, ComputesImports bool
	// Borrowed says that it is read only because another file imports it.
	Borrowed bool
}

// Error is a place where a file cannot be parsed.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }
