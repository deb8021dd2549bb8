package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// lowering turns one file into the tree. It notes the first fault and carries on with harmless nodes.
type lowering struct {
	positions *token.File
	// imports holds the import paths by the names under which the file knows them, and declared its top-level types.
	imports  map[string]string
	declared map[string]ast.Expr
	// mentions are the types of other packages that the file names. Each is evaluated, needed or not: a program stops
	// compiling if one goes.
	mentions []*syntax.Node
	// changed holds the names of which the file assigns a field.
	changed map[string]bool
	names
	// signature is that of the function being lowered.
	signature *ast.FuncType
	depth     int64
	err       error
}

func parse(name string, source []byte) (*syntax.Node, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	l := &lowering{positions: positions.File(1)}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, &syntax.Error{Line: int(l.line(l.positions.Pos(list[0].Pos.Offset))), Err: errors.New(list[0].Msg)}
	} else if err != nil {
		return nil, &syntax.Error{Line: 1, Err: err}
	}
	body := l.file(file)
	return body, l.err
}

// line ignores //line comments, which name other files.
func (l *lowering) line(pos token.Pos) int32 { return int32(l.positions.PositionFor(pos, false).Line) }

func (l *lowering) at(n ast.Node) syntax.Pos { return l.citing(n.Pos(), n) }

// citing returns the place of a node, for which reports cite the line of one of its tokens.
func (l *lowering) citing(pos token.Pos, n ast.Node) syntax.Pos {
	return syntax.Pos{Line: l.line(pos), Span: textenc.SpanOf(l.positions.Offset(n.Pos()), l.positions.Offset(n.End()))}
}

// enter reports whether lowering may go one level deeper. If so, the caller must leave again.
func (l *lowering) enter(n ast.Node) bool {
	if err := limit.Nesting.Check(l.depth + 1); err != nil {
		if l.err == nil {
			l.err = &syntax.Error{Line: int(l.line(n.Pos())), Err: err}
		}
		return false
	}
	l.depth++
	return true
}

func (l *lowering) leave() { l.depth-- }

// names keeps apart the variables that share a name. In the tree a declaration holds for all of its block, while in Go
// it starts after its own statement: `config := config.New(ctx, "")` reads the package and declares a variable.
type names struct {
	// scopes holds, for each open block, what its variables are called in the tree.
	scopes []map[string]string
	// seen counts how often a name has been declared or first used in the current top-level declaration.
	seen map[string]int
}

func (n *names) open()  { n.scopes = append(n.scopes, map[string]string{}) }
func (n *names) close() { n.scopes = n.scopes[:len(n.scopes)-1] }

// local returns what a name is called in the tree, and whether it is a local variable.
func (n *names) local(name string) (string, bool) {
	for i := len(n.scopes) - 1; i >= 0; i-- {
		if text, ok := n.scopes[i][name]; ok {
			return text, true
		}
	}
	return name, false
}

// declare returns what a new variable is called in the tree. A repeated name gets spaces, which no message shows.
func (n *names) declare(name string) string {
	if len(n.scopes) == 0 {
		return name
	}
	scope := n.scopes[len(n.scopes)-1]
	if scope[name] == "" {
		scope[name] = name + strings.Repeat(" ", n.seen[name])
		n.seen[name]++
	}
	return scope[name]
}

// target returns the Name that a declaration declares.
func (l *lowering) target(name *ast.Ident) *syntax.Node {
	return syntax.Named(syntax.Name, l.at(name), l.declare(name.Name))
}

// importOf returns the path of the package that an expression names, or "".
func (l *lowering) importOf(expr ast.Expr) string {
	if name, ok := expr.(*ast.Ident); ok {
		if _, isLocal := l.local(name.Name); !isLocal {
			return l.imports[name.Name]
		}
	}
	return ""
}

// isBuiltin reports whether an expression is the predeclared name, and no variable that hides it.
func (l *lowering) isBuiltin(expr ast.Expr, name string) bool {
	ident, ok := expr.(*ast.Ident)
	if !ok || ident.Name != name {
		return false
	}
	_, isLocal := l.local(name)
	return !isLocal
}

// coreName returns String for pulumi.String, however the file imports the core SDK, and "" for any other expression.
func (l *lowering) coreName(expr ast.Expr) string {
	if selector, ok := expr.(*ast.SelectorExpr); ok && strings.HasSuffix(l.importOf(selector.X), "/go/pulumi") {
		return selector.Sel.Name
	}
	return ""
}

// lastName returns x for both x and pkg.x, and "" for any other expression.
func lastName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}
