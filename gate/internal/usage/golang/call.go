package golang

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

func (l *lowering) call(e *ast.CallExpr) *syntax.Node {
	at, callee := l.citing(e.Lparen, e), l.withoutTypeArguments(ast.Unparen(e.Fun))
	for _, special := range [...]func(*ast.CallExpr, ast.Expr) *syntax.Node{l.conversion, l.builtinCall, l.outputCall, l.option, l.formatted} {
		if n := special(e, callee); n != nil {
			return n
		}
	}
	call := syntax.New(syntax.Call, at, l.expression(callee))
	call.Kids = append(call.Kids, l.arguments(e)...)
	if strings.HasPrefix(lastName(callee), "RegisterComponentResource") && len(e.Args) >= 3 {
		// The evaluator takes a component as the first argument.
		call.Kids[1], call.Kids[3] = call.Kids[3], call.Kids[1]
	}
	return l.withOutParameters(call, e)
}

func (l *lowering) arguments(e *ast.CallExpr) []*syntax.Node {
	arguments := make([]*syntax.Node, len(e.Args))
	for i, expr := range e.Args {
		arguments[i] = l.argument(e, expr)
	}
	if last := len(arguments) - 1; e.Ellipsis.IsValid() {
		arguments[last] = syntax.New(syntax.Spread, arguments[last].Pos, orEmpty(arguments[last]))
	}
	return arguments
}

// orEmpty reads a nil slice as an empty one.
func orEmpty(slice *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Coalesce, slice.Pos, slice, syntax.New(syntax.List, slice.Pos))
}

// withoutTypeArguments returns f for f[string]. An index that looks like no type picks a function from a table.
func (l *lowering) withoutTypeArguments(callee ast.Expr) ast.Expr {
	generic, ok := callee.(*ast.IndexExpr)
	if !ok {
		return callee
	}
	switch index := generic.Index.(type) {
	case *ast.StarExpr, *ast.ArrayType, *ast.MapType:
	case *ast.Ident, *ast.SelectorExpr:
		if name := lastName(index); l.declared[name] == nil && !isPredeclared(name) && l.importOf(generic.X) == "" && !ast.IsExported(name) {
			return callee
		}
	default:
		return callee
	}
	l.mention(generic.Index)
	return generic.X
}

// conversion lowers []byte(x) and (*T)(x).
func (l *lowering) conversion(e *ast.CallExpr, callee ast.Expr) *syntax.Node {
	switch callee.(type) {
	case *ast.ArrayType, *ast.MapType, *ast.StarExpr, *ast.InterfaceType, *ast.FuncType:
		if l.mention(callee); len(e.Args) == 1 {
			return l.expression(e.Args[0])
		}
	}
	return nil
}

func (l *lowering) builtinCall(e *ast.CallExpr, callee ast.Expr) *syntax.Node {
	at := l.citing(e.Lparen, e)
	switch {
	case len(e.Args) == 0:
	case l.isBuiltin(callee, "append"):
		arguments := l.arguments(e)
		return syntax.New(syntax.Call, at, l.expression(callee), orEmpty(arguments[0]), syntax.New(syntax.List, at, arguments[1:]...))
	case l.isBuiltin(callee, "make"):
		l.mention(e.Args[0])
		if built, _ := l.formOf(&ast.CompositeLit{}, e.Args[0]); built == aMap || built == aStruct && len(e.Args) == 1 {
			return syntax.New(syntax.Object, at)
		}
		return syntax.New(syntax.List, at)
	case l.isBuiltin(callee, "new"):
		switch e.Args[0].(type) {
		case *ast.BasicLit, *ast.CallExpr, *ast.CompositeLit:
			return l.expression(e.Args[0])
		}
		if _, isVariable := l.local(lastName(e.Args[0])); isVariable {
			return l.expression(e.Args[0])
		}
		return l.zero(e.Args[0]).With(syntax.Address)
	case l.isBuiltin(callee, "delete") && len(e.Args) == 2:
		return syntax.New(syntax.Delete, at, syntax.New(syntax.Index, at, l.expressions(e.Args)...))
	case l.isBuiltin(callee, "panic"):
		return syntax.New(syntax.Throw, at, l.expressions(e.Args)...)
	}
	return nil
}

// outputCall lowers the methods that give an output another Go type and leave its value, such as ToStringPtrOutput.
func (l *lowering) outputCall(e *ast.CallExpr, callee ast.Expr) *syntax.Node {
	method, ok := callee.(*ast.SelectorExpr)
	if !ok || l.importOf(method.X) != "" {
		return nil
	}
	name, withContext := strings.CutSuffix(method.Sel.Name, "WithContext")
	switch {
	case strings.HasPrefix(name, "To") && strings.HasSuffix(name, "Output") && (len(e.Args) == 0 || withContext):
		return l.expression(method.X)
	case name == "ApplyT" && withContext && len(e.Args) == 2:
		// The function takes the context first too.
		apply, fn := l.expression(method), l.expression(e.Args[1])
		if apply.Text = name; fn.Op == syntax.Func && len(fn.Kids) > 1 && fn.Kids[1].Op == syntax.Param {
			fn.Kids[1].With(syntax.NamedOnly)
			fn.Kids[1], fn.Kids[min(2, len(fn.Kids)-1)] = fn.Kids[min(2, len(fn.Kids)-1)], fn.Kids[1]
			return syntax.New(syntax.Call, l.citing(e.Lparen, e), apply, fn)
		}
		return syntax.New(syntax.Opaque, l.at(e), apply.Kids[0], fn)
	}
	return nil
}

// option lowers pulumi.Parent(x) as the other languages write it, ResourceOptions(parent=x).
func (l *lowering) option(e *ast.CallExpr, callee ast.Expr) *syntax.Node {
	name := l.coreName(callee)
	if name == "" || len(e.Args) == 0 {
		return nil
	}
	key := strings.ToLower(name[:1]) + strings.TrimSuffix(strings.TrimSuffix(name[1:], "Inputs"), "Map")
	if !pulumi.IsOption(key) {
		return nil
	}
	at, arguments := l.citing(e.Lparen, e), l.arguments(e)
	value := arguments[0]
	if len(arguments) > 1 || e.Ellipsis.IsValid() {
		value = syntax.New(syntax.List, at, arguments...)
	}
	return syntax.New(syntax.Call, at, syntax.Named(syntax.Name, at, optionsName), syntax.Named(syntax.Pair, at, key, value))
}

var verb = lazyregexp.New(`%[-+# 0-9.]*[a-zA-Z%]`)

// formatted lowers Sprintf with a literal format, so that what is known of the text stays known: a manifest may be
// written that way.
func (l *lowering) formatted(e *ast.CallExpr, callee ast.Expr) *syntax.Node {
	function, ok := callee.(*ast.SelectorExpr)
	if !ok || function.Sel.Name != "Sprintf" || l.importOf(function.X) == "" || len(e.Args) == 0 || e.Ellipsis.IsValid() {
		return nil
	}
	lit, ok := e.Args[0].(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return nil
	}
	format, _ := strconv.Unquote(lit.Value) // The parser has checked it.
	at, values := l.at(lit), l.expressions(e.Args[1:])
	template := syntax.New(syntax.Template, at).With(l.basicLiteral(lit).Flags)
	done := 0
	for _, match := range verb().FindAllStringIndex(format, -1) {
		template.Kids = append(template.Kids, syntax.Named(syntax.String, at, format[done:match[0]]))
		switch written := format[match[0]:match[1]]; {
		case written == "%%":
			template.Kids = append(template.Kids, syntax.Named(syntax.String, at, "%"))
		case len(values) == 0:
		case written == "%s" || written == "%d" || written == "%v":
			template.Kids, values = append(template.Kids, values[0]), values[1:]
		default:
			template.Kids, values = append(template.Kids, syntax.New(syntax.Test, at, values[0])), values[1:]
		}
		done = match[1]
	}
	if template.Kids = append(template.Kids, syntax.Named(syntax.String, at, format[done:])); len(values) > 0 {
		template.Kids = append(template.Kids, syntax.New(syntax.Test, at, values...))
	}
	return template
}

// withOutParameters makes unknown the variables that a decoder fills in, as in cfg.RequireObject("zones", &zones).
func (l *lowering) withOutParameters(call *syntax.Node, e *ast.CallExpr) *syntax.Node {
	name := lastName(e.Fun)
	if !hasAnySuffix(name, "Object", "Var", "Scan", "Scanf") && !strings.HasPrefix(name, "Unmarshal") && !strings.HasPrefix(name, "Decode") {
		return call
	}
	var filled []*syntax.Node
	for _, argument := range e.Args {
		if address, ok := argument.(*ast.UnaryExpr); ok && address.Op == token.AND && lastName(address.X) != "" {
			// What it held before stays where the input says nothing.
			unknown := syntax.New(syntax.Opaque, call.Pos, l.expression(address.X))
			filled = append(filled, syntax.New(syntax.Assign, call.Pos, l.expression(address.X), unknown))
		}
	}
	if len(filled) == 0 {
		return call
	}
	return syntax.New(syntax.Seq, call.Pos, append(filled, call)...)
}
