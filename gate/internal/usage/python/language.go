package python

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// Language is Python.
var Language = &syntax.Language{
	Name: "Python", Dialect: use.Python, Extensions: []string{".py"}, Runtimes: []string{"python"},
	Parse:    parse,
	Receiver: "self", ExportsAll: true, FolderFile: "__init__", FoldersAreModules: true, Split: split,
	Builtins: builtins, Predeclared: isPredeclared,
}

func split(specifier string) (name string, steps []string) {
	steps = strings.Split(specifier, ".")
	return steps[0], steps[1:]
}

var builtins = map[string]syntax.Builtin{
	"len": syntax.Inspect, "print": syntax.Inspect, "bool": syntax.Inspect, "int": syntax.Inspect, "float": syntax.Inspect,
	"range": syntax.Inspect,
	"str":   syntax.Serialize, "json.dumps": syntax.Serialize,
	"list": syntax.Items, "tuple": syntax.Items, "sorted": syntax.Items, "reversed": syntax.Items, "enumerate": syntax.Pairs,
	"dict": syntax.MakeObject, "isinstance": syntax.IsInstance, "typing.cast": syntax.Cast, "getattr": syntax.GetAttr,
	"importlib.import_module": syntax.Load, "__import__": syntax.Load,
	"eval": syntax.Eval, "exec": syntax.Eval, "globals": syntax.Eval, "locals": syntax.Locals, "vars": syntax.Locals,
}

// isPredeclared knows the built-in names that take containers, and that no SDK defines.
func isPredeclared(name string) bool {
	switch name {
	case "dict", "list", "tuple", "set", "len", "str", "int", "float", "bool", "print", "range", "enumerate", "zip", "map",
		"filter", "sorted", "reversed", "iter", "next", "min", "max", "sum", "any", "all", "isinstance", "getattr", "setattr",
		"delattr", "vars", "locals", "globals", "eval", "exec", "super", "type", "__import__":
		return true
	}
	return false
}
