package eval

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// otherProvider is the name of everything in a Pulumi SDK other than the target.
const otherProvider = "another provider"

func isModuleLoader(name string) bool {
	return name == "require" || name == "__importStar" || name == "__importDefault" || name == "__toESM"
}

// builtin follows a function of the language or of Pulumi's core. It returns nil for any other.
func (e *evaluator) builtin(n *syntax.Node, name string, a arguments) *use.Value {
	if a.exactly(1) {
		if result := e.unaryBuiltin(n, name, a.positional.Items[0]); result != nil {
			return result
		}
	}
	items := a.positional.Items
	switch name {
	case otherProvider:
		e.lend(n, a.positional, a.named)
		return e.unknown(n)
	case "len", "print", "bool", "int", "float", "range", "Boolean", "Number", "console.log", "console.error",
		"pulumi.log.debug", "pulumi.log.info", "pulumi.log.warn", "pulumi.log.error":
		return e.some(n, model.Any)
	case "str", "String", "pulumi.interpolate", "pulumi.concat", "pulumi.Output.concat", "pulumi.Output.format",
		"json.dumps", "JSON.stringify", "pulumi.jsonStringify", "pulumi.Output.json_dumps", "pulumi.export":
		e.lend(n, a.positional, a.named)
		return e.some(n, model.String)
	case "pulumi.ResourceOptions", "pulumi.ResourceOptions.merge", "pulumi.InvokeOptions", "pulumi.InvokeOutputOptions":
		e.escape(n, a.positional)
		a.named.Flags |= use.Options
		return a.named
	case "pulumi.Output.all":
		if len(items) > 0 {
			return a.positional
		}
		return a.named
	case "dict":
		object := e.value(use.Object, n)
		for _, item := range items {
			e.merge(n, object, item, true)
		}
		e.merge(n, object, a.named, true)
		return object
	case "isinstance":
		if a.exactly(2) && items[1].Is(use.Symbol) {
			e.escape(n, e.classInstance(n, items[1], nil))
			return e.some(n, model.Boolean)
		}
	case "getattr":
		if a.exactly(2) && items[1].IsString() {
			return e.attr(n, items[0], items[1].Text)
		}
	case "importlib.import_module", "__import__", "require", "import":
		e.loadUnknown(n)
	case "eval", "exec", "globals":
		e.expose(n, true)
	case "locals", "vars":
		if len(items) == 0 {
			e.expose(n, false)
		}
	default:
		if strings.HasPrefix(name, "pulumi.runtime.register") && strings.Contains(strings.ToLower(name), "transform") {
			e.set.Rewrites = append(e.set.Rewrites, e.at(n))
		}
	}
	return nil
}

func (e *evaluator) unaryBuiltin(n *syntax.Node, name string, v *use.Value) *use.Value {
	switch name {
	case "pulumi.output", "pulumi.secret", "pulumi.unsecret", "pulumi.all", "pulumi.Output.create", "pulumi.Output.from_input",
		"pulumi.Output.secret", "pulumi.Output.unsecret", "Promise.resolve", "Promise.all", "Object.freeze",
		"__importStar", "__importDefault", "__toESM":
		return v
	case "list", "tuple", "sorted", "reversed", "Array.from", "Object.values":
		return e.repeat(n, e.each(n, v))
	case "enumerate", "Object.entries":
		return e.pairs(n, v)
	case "Object.keys":
		e.lend(n, v)
		return e.repeat(n, e.some(n, model.String))
	case "importlib.import_module", "require", "import":
		if v.IsString() {
			return e.load(n, v.Text)
		}
	}
	return nil
}

// isPythonBuiltin reports whether a name is one of those that take containers, and that no SDK defines.
func isPythonBuiltin(name string) bool {
	switch name {
	case "dict", "list", "tuple", "set", "len", "str", "int", "float", "bool", "print", "range", "enumerate", "zip", "map",
		"filter", "sorted", "reversed", "iter", "next", "min", "max", "sum", "any", "all", "isinstance", "getattr", "setattr",
		"delattr", "vars", "locals", "globals", "eval", "exec", "super", "type", "__import__":
		return true
	}
	return false
}
