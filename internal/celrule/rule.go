// Package celrule reads the CEL rules of CRDs, with cel-go. It runs a rule on a value, and proves that a rule holds for
// all the values of an older type.
//
// Nothing of cel-go is set up until a rule is run or read, so a comparison without one pays nothing.
package celrule

import (
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/schemadiff/schemadiff/model"
)

// Keyword is that of the constraints which hold a rule.
const Keyword = "CEL rule"

// OptionalOldSelf follows the text of a rule that also runs on a new object, where there is no oldSelf.
const OptionalOldSelf = " (optionalOldSelf)"

// costLimit is what the API server lets one rule cost, in cel-go's units.
const costLimit = 1_000_000

// Rule is one rule. It is safe for concurrent use.
type Rule struct {
	source string
	// onCreate says that the rule has [OptionalOldSelf].
	onCreate bool
	// syntax is the rule as it is written, with macros such as has and all as plain calls. It is nil if the text is
	// no CEL.
	syntax func() ast.Expr
	// program is nil if the rule calls a function that we lack.
	program func() cel.Program
}

// rules holds each rule that was met, by its text. A CRD repeats its rules in every version.
var rules sync.Map

// Parse returns the rule that a constraint holds. A text that cannot be read gives a rule that decides nothing.
func Parse(text string) *Rule {
	if known, ok := rules.Load(text); ok {
		return known.(*Rule)
	}
	source, onCreate := strings.CutSuffix(text, OptionalOldSelf)
	r := &Rule{source: source, onCreate: onCreate}
	r.syntax = sync.OnceValue(func() ast.Expr { return parse(source) })
	r.program = sync.OnceValue(func() cel.Program { return compile(source) })
	known, _ := rules.LoadOrStore(text, r)
	return known.(*Rule)
}

// IsTransition reports whether the rule compares an object with the one that it replaces.
func (r *Rule) IsTransition() bool {
	found := false
	if strings.Contains(r.source, "oldSelf") { // Most rules need not be parsed for this.
		visit(r.syntax(), func(e ast.Expr) { found = found || e.AsIdent() == "oldSelf" })
	}
	return found
}

// visit calls a function for an expression, which may be nil, and for all its parts.
func visit(e ast.Expr, do func(ast.Expr)) {
	if e != nil {
		ast.PreOrderVisit(e, ast.NewExprVisitor(do))
	}
}

// Run reports whether the rule holds for a part of an object that is being created, which a transition rule lets pass.
// As on the server, a rule that ends in an error does not hold, such as one that reads a field which is not there.
//
// It is not decided for a rule that needs a function that we lack, or past the cost limit.
func (r *Rule) Run(self ref.Val) (holds, decided bool) {
	if !r.onCreate && r.IsTransition() {
		return true, true
	}
	program := r.program()
	if program == nil {
		return false, false
	}
	result, _, err := program.Eval(map[string]any{"self": self, "oldSelf": types.OptionalNone})
	if err != nil {
		return false, types.IsError(result) && !isOurFault(err)
	}
	return result == types.True, types.IsBool(result)
}

// isOurFault reports whether an error says that we lack an overload. The server checks the types in a rule before it
// takes the CRD, so that is not how one fails there.
func isOurFault(err error) bool { return strings.Contains(err.Error(), "no such overload") }

// escapes spell in an identifier what a field's name may hold and CEL's may not.
var escapes = []string{"__", "__underscores__", ".", "__dot__", "-", "__dash__", "/", "__slash__"}

var escaper = strings.NewReplacer(escapes...)

// Escape returns the name by which rules know a field: "max__dash__age" for "max-age".
func Escape(name string) string { return escaper.Replace(name) }

// unreserve gives a field that is named by a reserved word one spelling. Rules write self.__namespace__, and since
// Kubernetes 1.31 also self.namespace.
func unreserve(name string) string {
	word := strings.TrimSuffix(strings.TrimPrefix(name, "__"), "__")
	switch word {
	case "true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function", "if", "import",
		"let", "loop", "package", "namespace", "return", "var", "void", "while":
		if name == "__"+word+"__" {
			return word
		}
	}
	return name
}

// Mentions returns the fields and keys that a rule names, and the strings and numbers that are written in it. A value
// on which the rule fails is most likely made of those.
func (r *Rule) Mentions() (names []string, literals []model.Value) {
	visit(r.syntax(), func(e ast.Expr) {
		if e.Kind() == ast.SelectKind {
			names = append(names, e.AsSelect().FieldName())
		}
		switch literal := e.AsLiteral().(type) {
		case types.String:
			names, literals = append(names, string(literal)), append(literals, model.StringValue(string(literal)))
		case types.Int, types.Double:
			if n, ok := model.NumberValue(fmt.Sprint(literal.Value())); ok {
				literals = append(literals, n)
			}
		}
	})
	return names, literals
}
