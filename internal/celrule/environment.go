package celrule

import (
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"
	"cel.dev/cel-go/parser"
)

// environment has CEL's own functions, and those of the API server's that are listed in docs/compatibility.md.
var environment = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		ext.Strings(ext.StringsVersion(2)), ext.Sets(), ext.Lists(ext.ListsVersion(3)), ext.TwoVarComprehensions(), ext.Network(),
	}
	return cel.NewEnv(append(options, serverFunctions()...)...)
})

// parseWith returns the syntax of a rule with the given macros expanded, or nil if it is no CEL. It uses cel-go's Pratt
// parser: the one that an environment comes with takes longer to warm up than a whole comparison does.
func parseWith(macros []cel.Macro, source string) *ast.AST {
	p, err := parser.NewParser(parser.Macros(macros...), parser.EnableOptionalSyntax(true), parser.EnablePrattParser(true))
	if err != nil {
		return nil
	}
	parsed, problems := p.Parse(common.NewTextSource(source))
	if len(problems.GetErrors()) > 0 {
		return nil
	}
	factory := ast.NewExprFactory()
	visit(parsed.Expr(), func(e ast.Expr) {
		if e.Kind() == ast.SelectKind {
			build, selected := factory.NewSelect, e.AsSelect()
			if selected.IsTestOnly() {
				build = factory.NewPresenceTest
			}
			e.SetKindCase(build(e.ID(), selected.Operand(), unreserve(selected.FieldName())))
		} else if call := e.AsCall(); call.FunctionName() == operators.OptSelect {
			name := call.Args()[1]
			text, _ := name.AsLiteral().(types.String)
			name.SetKindCase(factory.NewLiteral(name.ID(), types.String(unreserve(string(text)))))
		}
	})
	return parsed
}

// parse expands no macro, so that self.all(x, …) stays as it was written.
func parse(source string) ast.Expr {
	if parsed := parseWith(nil, source); parsed != nil {
		return parsed.Expr()
	}
	return nil
}

// compile makes a program without checking types: the values carry their own.
func compile(source string) cel.Program {
	env, err := environment()
	if err != nil {
		return nil
	}
	parsed := parseWith(env.Macros(), source)
	if parsed == nil || !isSupported(env, parsed.Expr()) {
		return nil
	}
	program, err := env.PlanProgram(parsed, cel.CostLimit(costLimit), cel.OptimizeRegex(interpreter.MatchesRegexOptimization))
	if err != nil {
		return nil
	}
	return program
}

// isSupported reports whether we have every function that an expression calls, and every name that it uses.
func isSupported(env *cel.Env, root ast.Expr) bool {
	known := map[string]bool{"self": true, "oldSelf": true}
	supported := true
	visit(root, func(e ast.Expr) {
		switch e.Kind() {
		case ast.ComprehensionKind:
			loop := e.AsComprehension()
			known[loop.IterVar()], known[loop.IterVar2()], known[loop.AccuVar()] = true, true, true
		case ast.CallKind:
			call := e.AsCall()
			if call.IsMemberFunction() && env.HasFunction(call.Target().AsIdent()+"."+call.FunctionName()) {
				known[call.Target().AsIdent()] = true // A namespace, as in sets.contains.
			} else {
				supported = supported && env.HasFunction(call.FunctionName())
			}
		case ast.IdentKind:
			_, isType := env.CELTypeProvider().FindIdent(e.AsIdent()) // As in type(self) == int.
			supported = supported && (known[e.AsIdent()] || isType)
		case ast.StructKind:
			supported = false
		}
	})
	return supported
}
