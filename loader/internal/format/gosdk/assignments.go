package gosdk

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// assignments is what a constructor or a method Defaults does to the fields of its struct, by their names in Go.
type assignments struct {
	flags  map[string]model.Flags
	extras map[string]*model.FieldExtra
	// temporaries hold what the code takes the address of: `port_ := 80; args.Port = &port_`.
	temporaries map[string]model.Value
}

func readAssignments(body *ast.BlockStmt) *assignments {
	a := &assignments{flags: map[string]model.Flags{}, extras: map[string]*model.FieldExtra{}, temporaries: map[string]model.Value{}}
	for _, statement := range body.List {
		// A constant is assigned whatever the program has given.
		if field, value := a.assignment(statement); value != "" {
			a.extras[field] = &model.FieldExtra{Const: value}
		}
		if test, ok := statement.(*ast.IfStmt); ok {
			a.guarded(test)
		}
	}
	return a
}

// assignment reads `args.Kind = pulumi.String("Pod")`. The value is empty for any other statement.
func (a *assignments) assignment(statement ast.Stmt) (field string, value model.Value) {
	assign, ok := statement.(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 || len(assign.Rhs) != 1 {
		return "", ""
	}
	if field = fieldIn(assign.Lhs[0]); field == "" {
		a.temporaries[nameOf(assign.Lhs[0])] = literal(assign.Rhs[0])
		return "", ""
	}
	if address, ok := assign.Rhs[0].(*ast.UnaryExpr); ok && address.Op == token.AND {
		return field, a.temporaries[nameOf(address.X)]
	}
	return field, literal(assign.Rhs[0])
}

// guarded reads a statement that tests whether one field is set, and then refuses it, defaults it or makes it secret.
func (a *assignments) guarded(test *ast.IfStmt) {
	var field string
	switch condition := test.Cond.(type) {
	case *ast.BinaryExpr: // args.Name == nil
		field = fieldIn(condition.X)
	case *ast.CallExpr: // internal.IsZero(args.Name)
		if len(condition.Args) == 1 {
			field = fieldIn(condition.Args[0])
		}
	}
	if field == "" {
		return
	}
	for _, statement := range test.Body.List {
		if _, refuses := statement.(*ast.ReturnStmt); refuses {
			a.flags[field] |= model.Required
		} else if _, value := a.assignment(statement); value != "" {
			a.extras[field] = &model.FieldExtra{Default: value}
		}
	}
	for node := range ast.Preorder(test.Body) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		switch name := nameOf(call.Fun); {
		case name == "ToSecret":
			a.flags[field] |= model.Secret
		case strings.EqualFold(name, "GetEnvOrDefault") && len(call.Args) > 2:
			// The default is followed by a parser, and then by the names of the variables.
			extra := &model.FieldExtra{Default: literal(call.Args[0])}
			for _, variable := range call.Args[2:] {
				extra.DefaultEnv = append(extra.DefaultEnv, stringIn(variable))
			}
			a.extras[field] = extra
		}
	}
}

// fieldIn returns Name for args.Name or tmp.Name, and "" for any other expression.
func fieldIn(expr ast.Expr) string {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		if owner := nameOf(selector.X); owner == "args" || owner == "tmp" {
			return selector.Sel.Name
		}
	}
	return ""
}

// literal returns the value of a literal inside any conversions, such as pulumi.IntPtr(-1), or the empty Value.
func literal(expr ast.Expr) model.Value {
	for sign := ""; ; {
		switch e := expr.(type) {
		case *ast.CallExpr:
			if len(e.Args) != 1 {
				return ""
			}
			expr = e.Args[0]
		case *ast.UnaryExpr:
			if e.Op != token.SUB || sign != "" {
				return ""
			}
			sign, expr = "-", e.X
		case *ast.BasicLit:
			if e.Kind == token.STRING {
				return model.StringValue(stringIn(e))
			}
			value, _ := model.NumberValue(sign + e.Value)
			return value
		case *ast.Ident:
			if e.Name == "true" || e.Name == "false" {
				return model.Value(e.Name)
			}
			return ""
		default:
			return ""
		}
	}
}

// apply adds the facts to the fields of a struct. It accepts a nil a.
func (a *assignments) apply(d *declaration) {
	if a == nil {
		return
	}
	for _, f := range d.Fields {
		f.Flags |= a.flags[f.Symbol]
		if extra := a.extras[f.Symbol]; extra != nil {
			f.Extra = extra
		}
	}
}
