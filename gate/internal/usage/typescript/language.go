package typescript

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// Language is TypeScript, and JavaScript with it.
var Language = &syntax.Language{
	Name: "TypeScript, JavaScript", Dialect: use.TypeScript,
	Extensions: []string{".ts", ".mts", ".cts", ".tsx", ".js", ".mjs", ".cjs", ".jsx"}, Runtimes: []string{"nodejs", "bun"},
	Parse:     parse,
	Modules:   syntax.Modules{ExportsOutputs: true, FolderFile: "index", MainFile: "index", Split: split, Aliases: aliasesIn, IsTest: isTest},
	Semantics: syntax.Semantics{Constructor: constructor, MissingIsNull: true},
	Builtins:  syntax.Table(builtins), Methods: syntax.Table(methods), Types: syntax.Table(types),
}

const constructor = "constructor"

func isTest(name string) bool {
	return strings.Contains(name, ".test.") || strings.Contains(name, ".spec.")
}

func split(specifier string) (name string, steps []string) {
	steps = strings.Split(strings.TrimSuffix(strings.TrimSuffix(specifier, ".js"), "/index"), "/")
	if strings.HasPrefix(specifier, "@") && len(steps) > 1 {
		return steps[0] + "/" + steps[1], steps[2:]
	}
	return steps[0], steps[1:]
}

var builtins = map[syntax.Builtin]string{
	syntax.Identity: "Promise.resolve Promise.all Object.freeze Object.seal",
	syntax.Interop:  "__importStar __importDefault __toESM",
	syntax.Inspect: "Boolean Number parseInt parseFloat Error TypeError console.log console.info console.warn console.error " +
		"console.debug Object.hasOwn Object.prototype.hasOwnProperty.call",
	syntax.ToString: "String", syntax.Serialize: "JSON.stringify js-yaml.dump yaml.stringify",
	syntax.Deserialize: "JSON.parse",
	syntax.IsList:      "Array.isArray", syntax.DeepCopy: "structuredClone lodash.cloneDeep",
	syntax.ToList: "Array.from", syntax.Items: "Set",
	syntax.Keys: "Object.keys", syntax.Values: "Object.values", syntax.Pairs: "Object.entries",
	syntax.MakeObject: "Object.fromEntries Map", syntax.MergeInto: "Object.assign lodash.assign",
	syntax.DeepMerge: "lodash.merge",
	syntax.GetAttr:   "Reflect.get", syntax.Set: "Reflect.set", syntax.DefineProperty: "Object.defineProperty",
	syntax.Load: "require import", syntax.Eval: "eval",
	syntax.ModuleObject: "module", syntax.ExportsObject: "exports",
}

var methods = map[syntax.Builtin]string{
	syntax.Inspect:  "indexOf lastIndexOf hasOwnProperty debug info warn error",
	syntax.ToString: "toString", syntax.StartsWith: "startsWith", syntax.EndsWith: "endsWith", syntax.Contains: "includes has",
	syntax.Reword: "join toLowerCase toUpperCase trim replace replaceAll substring substr padStart padEnd",
	syntax.Items:  "slice toSorted toReversed", syntax.Keys: "keys", syntax.Values: "values", syntax.Pairs: "entries",
	syntax.AnyItem: "at", syntax.Concat: "concat", syntax.Flatten: "flat",
	syntax.Append: "push add", syntax.Insert: "unshift", syntax.Reorder: "sort reverse clear", syntax.Remove: "pop shift delete",
	syntax.Get: "get", syntax.Set: "set",
	syntax.Apply: "then", syntax.Map: "map", syntax.FlatMap: "flatMap", syntax.Filter: "filter", syntax.Find: "find findLast",
	syntax.Visit: "forEach some every findIndex", syntax.Reduce: "reduce", syntax.Bind: "bind", syntax.CallOn: "call",
}

var types = map[syntax.TypeForm]string{
	syntax.StringType: "string", syntax.NumberType: "number", syntax.BooleanType: "boolean",
	syntax.WrapperType: "Promise Readonly Awaited NonNullable",
	syntax.ListType:    "Array ReadonlyArray Iterable Set", syntax.MapType: "Record Map",
}
