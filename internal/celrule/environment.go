package celrule

import (
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
)

// environment has CEL's own functions, and those of the API server's that are listed in docs/compatibility.md.
var environment = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		ext.Strings(ext.StringsVersion(2)), ext.Sets(), ext.Lists(ext.ListsVersion(3)), ext.TwoVarComprehensions(), ext.Network(),
	}
	return cel.NewEnv(append(options, serverFunctions()...)...)
})

// grammar parses and no more. It expands no macro, so that self.all(x, …) stays as it was written.
var grammar = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewCustomEnv(cel.OptionalTypes(), cel.ClearMacros())
})

func parseIn(env *cel.Env, source string) *cel.Ast {
	parsed, issues := env.Parse(source)
	if issues.Err() != nil {
		return nil
	}
	factory := ast.NewExprFactory()
	visit(parsed.NativeRep().Expr(), func(e ast.Expr) {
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

func parse(source string) ast.Expr {
	env, err := grammar()
	if err != nil {
		return nil
	}
	if parsed := parseIn(env, source); parsed != nil {
		return parsed.NativeRep().Expr()
	}
	return nil
}

// compile makes a program without checking types: the values carry their own.
func compile(source string) cel.Program {
	env, err := environment()
	if err != nil {
		return nil
	}
	parsed := parseIn(env, source)
	if parsed == nil || !isSupported(env, parsed.NativeRep().Expr()) {
		return nil
	}
	program, err := env.Program(parsed, cel.CostLimit(costLimit))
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
