package source

import (
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// style is how a language writes imports. To let fix edit the names in another language, give it one.
type style struct {
	// separator stands between the steps of what an import specifies.
	separator string
	// flat says that a module does not have those below it as members, so that each needs an import of its own.
	flat bool
	// importLine returns the statement that binds a local name to a step of a module, in the manner of a line that the
	// file has.
	importLine func(like, module, step, local string) string
}

var styles = map[use.Dialect]style{
	use.Python: {
		separator: ".",
		importLine: func(_, module, step, local string) string {
			return "from " + module + " import " + aliased(step, " as ", local)
		},
	},
	use.Go: {
		separator: "/", flat: true,
		importLine: func(like, module, step, local string) string {
			line := strconv.Quote(module + "/" + step)
			if local != step {
				line = local + " " + line
			}
			if strings.HasPrefix(like, "import") {
				line = "import " + line
			}
			return line
		},
	},
	use.TypeScript: {
		separator: "/",
		importLine: func(like, module, step, local string) string {
			quoted := strconv.Quote(module)
			if strings.Contains(like, "'") {
				quoted = "'" + module + "'"
			}
			if strings.Contains(like, "require(") && !strings.HasPrefix(like, "import") {
				return "const { " + aliased(step, ": ", local) + " } = require(" + quoted + ");"
			}
			return "import { " + aliased(step, " as ", local) + " } from " + quoted + ";"
		},
	},
}

func aliased(name, keyword, local string) string {
	if name == local {
		return name
	}
	return name + keyword + local
}
