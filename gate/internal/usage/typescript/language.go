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
	Parse:    parse,
	Receiver: "this", FolderFile: "index", Split: split,
	Builtins: builtins,
}

func split(specifier string) (name string, steps []string) {
	steps = strings.Split(strings.TrimSuffix(strings.TrimSuffix(specifier, ".js"), "/index"), "/")
	if strings.HasPrefix(specifier, "@") && len(steps) > 1 {
		return steps[0] + "/" + steps[1], steps[2:]
	}
	return steps[0], steps[1:]
}

var builtins = map[string]syntax.Builtin{
	"Boolean": syntax.Inspect, "Number": syntax.Inspect, "console.log": syntax.Inspect, "console.error": syntax.Inspect,
	"String": syntax.Serialize, "JSON.stringify": syntax.Serialize,
	"Promise.resolve": syntax.Identity, "Promise.all": syntax.Identity, "Object.freeze": syntax.Identity,
	"__importStar": syntax.Interop, "__importDefault": syntax.Interop, "__toESM": syntax.Interop,
	"Array.from": syntax.Items, "Object.values": syntax.Items, "Object.entries": syntax.Pairs, "Object.keys": syntax.Keys,
	"require": syntax.Load, "import": syntax.Load, "eval": syntax.Eval,
}
