// Package use is what the readers of a user's code hand to the matcher: the names that the code takes from a package,
// the values that it gives them, and the places where the reader lost sight of either.
//
// Nothing here depends on a release. The matcher resolves the names in the old and in the new model.
package use

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// Set holds the uses of one package.
type Set struct {
	// Terms are the values of kind [Package] and later, each after the term that it is made from.
	Terms []*Value
	// Escapes are the values that went where the reader cannot follow, so that any part of them may be read.
	Escapes []Escape
	// Documents are the values that say for themselves what they are.
	Documents []Document
	// Texts are the strings that may hold manifests.
	Texts []Text
	// Names are those that the code reads from values which the reader does not know, each as [Fold] spells it.
	Names map[string]bool
	// Tests holds the files of tests. They deploy nothing, so a doubt that arises only in one does not count.
	Tests map[string]bool
	// Ignores are the comments that accept uses, by the line that they are for.
	Ignores map[model.Location]*Ignore
	// Projects returns the folders of the Pulumi projects that run a file. It is nil unless there are several.
	Projects func(file string) []string
}

// Escape is a value, and the place where the reader lost sight of it.
type Escape struct {
	Value *Value
	Cause *Cause
	// Whole says that all of its outputs may be read there. Otherwise only those in [Set.Names] may.
	Whole bool
}

// Text is a string in a program, with a [Hole] for each part that is not known.
type Text struct {
	At   model.Location
	Text string
	// Multiline says that its lines are those of the file, from At on.
	Multiline bool
}

// Hole stands for an unknown part of a string.
const Hole = "\x00"

// Document is a value that stands on its own, such as a manifest.
type Document struct {
	Role Role
	// Product is the Pulumi package that the document belongs to. It is empty if it may belong to any API.
	Product string
	// Kind is zero for the roles that imply theirs. An empty group stands for every version of the kind, and an empty
	// name for every kind of the group.
	Kind  model.Name
	At    model.Location
	Value *Value
	// Doubtful says that it may be of another kind.
	Doubtful bool
}

// Role says what a document is.
type Role uint8

// The roles of documents.
const (
	// Inputs are all the inputs of a kind.
	Inputs Role = iota
	// Outputs are the outputs that were recorded for a kind. Nothing says which of them are read.
	Outputs
	// Settings are some of a provider's inputs. The rest may come from the environment.
	Settings
	// Values are held against the root of a schema, such as a chart's.
	Values
	// PossibleValues are Values if their keys are the schema's.
	PossibleValues
	// ReleaseValues are known to be those of the chart that is compared, as they stand.
	ReleaseValues
	// Reference names a kind in one version, and gives it nothing.
	Reference
)

// Dialect is the language that a value was written in.
type Dialect uint8

// The dialects.
const (
	// Data is a document: keys are wire names, and null is a value.
	Data Dialect = iota
	Python
	TypeScript
	// PulumiYAML names kinds by token, and converts between scalars as needed.
	PulumiYAML
	Go
)

// Kind is the form of a [Value].
type Kind uint8

// The kinds of values.
const (
	// Unknown may be anything, or nothing at all.
	Unknown Kind = iota
	// Some is a value that is there. At most its Shape is known.
	Some
	// Literal is a scalar or null, by its Shape.
	Literal
	Object
	List
	// Choice is any one of its Items. Without any, it stands in code that never gets a value there.
	Choice

	// Package is the root of the package. It and the kinds that follow are terms.
	Package
	// Token is the kind that Text names in the manner of a subject: "s3:Bucket".
	Token
	// Member is the part of Of that Text names: a module, a class, an enum member, an output.
	Member
	// Item is any item of Of.
	Item
	// Call is the result of calling Of. See [Value.Arguments].
	Call
	// Instance is a value of the class Of, as an annotation states it. Items are the values that are annotated so.
	Instance
)

// Value is what a reader knows of an expression. Values are shared, and may form cycles.
type Value struct {
	Kind    Kind
	Dialect Dialect
	Shape   model.Shape
	Flags   Flags
	// Index is the place of a term in [Set.Terms].
	Index int32
	At    model.Location
	// Span is where the value is written, in the bytes of At.File as they are on disk. It is exact for a literal, a
	// container, a name and a call. NameSpan is where a term's own name stands: `Eip` in aws.ec2.Eip, and in a call of
	// that. For a module in an import it is the whole specifier. Either is zero if the value is not written anywhere.
	Span, NameSpan textenc.Span
	// Text is the characters of a string, the JSON of another Literal, or the name in a Token or Member.
	Text    string
	Of      *Value
	Items   []*Value
	Entries []Entry
	// Cause says why it is not known, or Open, or Loose. It may be nil.
	Cause *Cause
	// Caller is the call of one of the program's functions within which an Object or a term was made, or nil.
	Caller *Caller
}

// Entry is one key of an Object.
type Entry struct {
	Key string
	At  model.Location
	// KeySpan and ValueSpan are where the key and its value are written in At.File, with any quotes. The value there
	// may be a variable, while Value is what that holds. In a shorthand such as {port} the two are equal.
	KeySpan, ValueSpan textenc.Span
	Value              *Value
	// Optional says that the key is there on some runs only.
	Optional bool
}

// Flags is a set of facts about a value.
type Flags uint16

// The flags of a value.
const (
	// Open marks an Object that may have more keys than are listed. Its Items, if any, are their values.
	Open Flags = 1 << iota
	// Loose marks an Object, a List or the result of a Call that may have been changed in any way.
	Loose
	// Varying marks a List in which each of the Items stands for any number of items.
	Varying
	// Doubtful marks a Choice of which some Items may never get here, and the terms that are made from those.
	Doubtful
	// Fallback marks a Choice that is absent only if the last of several Items is.
	Fallback
	// Options marks an Object that holds the options of a resource, which are no part of any API.
	Options
	// Symbol marks a term that names a part of the package, as opposed to data that comes from it.
	Symbol
	// Composite marks a Call that is a struct literal in Go.
	Composite
	// Anchored marks a value in YAML that has an anchor or lies within one, so that an edit may show elsewhere too.
	Anchored
	// Partial marks an Object that is laid over one which we cannot see. What it leaves out says nothing.
	Partial
	// Copied marks a struct literal in Go of which a copy is made, which may fill in what it leaves out.
	Copied
)

// Is reports whether the value has any of the flags.
func (v *Value) Is(flags Flags) bool { return v.Flags&flags != 0 }

// IsTerm reports whether the value is made from the package.
func (v *Value) IsTerm() bool { return v.Kind >= Package }

// IsNull reports whether the value is the literal null.
func (v *Value) IsNull() bool { return v.Kind == Literal && v.Shape == model.Null }

// IsString reports whether the value is a literal string.
func (v *Value) IsString() bool { return v.Kind == Literal && v.Shape == model.String }

// Arguments returns those of a Call: a List of the positional ones, and an Object of the named ones.
func (v *Value) Arguments() (positional, named *Value) { return v.Items[0], v.Items[1] }

// Transformed returns the inputs of a Call as transformations may leave them, or nil if none sees it.
func (v *Value) Transformed() *Value {
	if len(v.Items) < 3 {
		return nil
	}
	return v.Items[2]
}

// JSON returns the canonical form of a Literal.
func (v *Value) JSON() model.Value {
	if v.Shape == model.String {
		return model.StringValue(v.Text)
	}
	return model.Value(v.Text)
}

// Get returns the value of an Object's key, or nil. It accepts a nil v.
func (v *Value) Get(key string) *Value {
	if v == nil {
		return nil
	}
	for i := range v.Entries {
		if v.Entries[i].Key == key {
			return v.Entries[i].Value
		}
	}
	return nil
}

// ScalarShape returns the shape of a number, a boolean or null, given its JSON.
func ScalarShape(json string) model.Shape {
	switch {
	case json == "null":
		return model.Null
	case json == "true" || json == "false":
		return model.Boolean
	case strings.ContainsAny(json, ".e"):
		return model.Number
	}
	return model.Integer
}
