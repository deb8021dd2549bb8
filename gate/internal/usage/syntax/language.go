package syntax

import "github.com/schemadiff/schemadiff/gate/internal/usage/use"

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

	// Receiver is the name by which a method refers to its object.
	Receiver string
	// ExportsAll says that other files can name every top-level variable. Otherwise they see only what is exported.
	ExportsAll bool
	// FolderFile is the file, without its extension, that stands for its folder in an import.
	FolderFile string
	// FoldersAreModules says that a module is found by its name, and that each folder is one, with its files as members.
	// Otherwise an import gives the path of a file.
	FoldersAreModules bool
	// Split separates what an import specifies into the name of a package and the steps within it.
	Split func(specifier string) (name string, steps []string)

	// Builtins are the functions of the language and its library that the evaluator follows, by their dotted names.
	Builtins map[string]Builtin
	// Predeclared reports whether a name needs no import, so that it does not come from `import *`. It may be nil.
	Predeclared func(name string) bool
}

// Builtin is what a well-known function does with its arguments. The zero value stands for any other function.
type Builtin uint8

// The builtins, each with an example.
const (
	// Identity returns its argument: Object.freeze(x).
	Identity Builtin = iota + 1
	// Interop is an Identity that a compiler may define in the file itself: __importStar(x).
	Interop
	// Inspect reads no part of its arguments by name, and returns a scalar: len(x).
	Inspect
	// Serialize reads all of its arguments, changes nothing and returns a string: JSON.stringify(x).
	Serialize
	// Items returns a list of the items of its argument: sorted(x).
	Items
	// Pairs returns a list of the keys or positions of its argument, each with its item: enumerate(x).
	Pairs
	// Keys returns a list of the keys of its argument: Object.keys(x).
	Keys
	// Collect returns its arguments as a list, or as an object if they are named: Output.all(a, b).
	Collect
	// MakeObject merges its arguments into a new object: dict(x, a=1).
	MakeObject
	// MakeOptions returns the options of a resource: ResourceOptions(parent=x).
	MakeOptions
	// IsInstance tests the class of a value: isinstance(x, C).
	IsInstance
	// Cast returns its second argument as the type that the first states: typing.cast(T, x).
	Cast
	// GetAttr returns the part of a value that a string names: getattr(x, "a").
	GetAttr
	// Load returns the module that a string names: require("a").
	Load
	// Eval can reach every name of its file: eval(text).
	Eval
	// Locals can reach the data in the variables of its file: locals().
	Locals
	// RegisterTransform has a function rewrite the inputs of every resource.
	RegisterTransform
)
