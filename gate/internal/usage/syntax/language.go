package syntax

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// Language is all that the rest of the reader knows of a programming language. The package that parses a language
// exports one.
type Language struct {
	// Name is the language as messages name it.
	Name    string
	Dialect use.Dialect
	// Extensions are those of its files, in lower case, and Runtimes its names in a Pulumi project file.
	Extensions, Runtimes []string
	// Parse returns the statements of a source in UTF-8, given the name of its file. Its error is an [*Error].
	Parse func(name string, source []byte) (*Node, error)

	Modules
	Semantics

	// Builtins are the functions and classes of the language and its library that the evaluator follows, by their dotted
	// names. Methods are those of its lists, maps and strings, which take their receiver as the first argument.
	Builtins, Methods map[string]Builtin
	// Types are the names in an annotation that the evaluator follows, by their last step.
	Types map[string]TypeForm
	// Predeclared reports whether a name needs no import, so that it does not come from `import *`. It may be nil.
	Predeclared func(name string) bool
}

// Modules says how the files of a language refer to each other.
type Modules struct {
	// ExportsAll says that other files can name every top-level variable. Otherwise they see only what is exported.
	ExportsAll bool
	// ExportsOutputs says that what the main file exports are the outputs of its stack.
	ExportsOutputs bool
	// FolderFile is the file, without its extension, that stands for its folder in an import. MainFile is the one with
	// which a program starts.
	FolderFile, MainFile string
	// FoldersAreModules says that a module is found by its name, and that each folder is one, with its files as members.
	// Otherwise an import gives the path of a file.
	FoldersAreModules bool
	// SharedScope says that the files of a folder are one module, and see each other's top-level names.
	SharedScope bool
	// Split separates what an import specifies into the name of a package and the steps within it.
	Split func(specifier string) (name string, steps []string)
	// Aliases returns those that the files of a folder declare. read yields nothing for a file that is not there. It may
	// be nil.
	Aliases func(dir string, read func(path string) []byte) []Alias
	// IsProgram reports whether a file may be a part of a Pulumi program, in a language that a repository often holds much
	// else in. Any other file is read only if it lies beside one that is, or is imported. It may be nil.
	IsProgram func(source []byte) bool
	// IsTest reports whether a file, given by its base name, holds tests. It may be nil.
	IsTest func(name string) bool
	// HasTests confirms that from its content, where a file of such a name may as well be part of a program. It may be nil.
	HasTests func(*File) bool
}

// Semantics are the ways in which languages differ on the same tree.
type Semantics struct {
	// Constructor is the method that sets up an instance, AfterInit those that follow it in a record, and CallMethod the
	// one that makes an instance callable.
	Constructor, CallMethod string
	// IndexMethod is called for `instance[key]`, and SubclassHook with each class that extends its own.
	IndexMethod, SubclassHook string
	AfterInit                 []string
	// TruthMethods can make an instance count as false.
	TruthMethods []string
	// ReceiverIsArgument says that a method gets its object as the first argument, and not only as This.
	ReceiverIsArgument bool
	// Unordered says that a top-level variable may be used above its declaration.
	Unordered bool
	// TakesContext says that the SDKs are Go's: a function takes a context first and any number of options last, and the
	// name of a field starts with a capital.
	TakesContext bool
	// EmptyIsFalse says that an empty list or map counts as false.
	EmptyIsFalse bool
	// MissingIsNull says that a key which an object lacks reads as null. Otherwise the program would fail there.
	MissingIsNull bool
	// IteratesKeys says that a loop over a map yields its keys. Otherwise it yields each key with its value.
	IteratesKeys bool
}

// TypeForm is what a name in an annotation says of a value. The zero value says nothing.
type TypeForm uint8

// The forms of types.
const (
	StringType TypeForm = iota + 1
	IntegerType
	NumberType
	BooleanType
	// UnionType is any one of its arguments, and OptionalType is that or null.
	UnionType
	OptionalType
	// WrapperType stands for its first argument: Promise<T>.
	WrapperType
	// ListType holds items of its arguments, and MapType values of its last one.
	ListType
	MapType
)

// Table turns lists of names, with spaces between them, into a map from each name to its meaning.
func Table[T comparable](lists map[T]string) map[string]T {
	table := map[string]T{}
	for meaning, names := range lists {
		for name := range strings.FieldsSeq(names) {
			table[name] = meaning
		}
	}
	return table
}
