package gosdk

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// kind is a resource, a function or a method, with the names of the structs that hold its inputs and outputs.
type kind struct {
	model.Kind
	token string
	// goName is the name of a resource's struct, of a function's direct form, or "ResourceMethod" for a method.
	goName string
	// args is the struct of the inputs. It is empty if there are none.
	args string
	// result is what a function or a method returns, unless returnsNothing.
	result         typeName
	returnsNothing bool

	// assigned is what a constructor does to its arguments.
	assigned          *assignments
	secrets, replaces []string

	// direct says that a function has the form that returns a plain result.
	direct bool
	// positional are the fields of args that a function takes as parameters of their own.
	positional []string
	// unwrapsResult says that a method returns the one field of its result.
	unwrapsResult bool
}

func (r *fileReader) function(f *ast.FuncDecl) {
	if f.Body == nil {
		return
	}
	name, receiver := f.Name.Name, ""
	if f.Recv != nil && len(f.Recv.List) == 1 {
		receiver = r.typeName(f.Recv.List[0].Type).name
	}
	switch {
	case receiver == "module" && name == "Construct":
		r.readRegistrations(f.Body)
	case receiver != "" && name == "Defaults":
		if r.defaults == nil {
			r.defaults = map[string]*assignments{}
		}
		r.defaults[receiver] = readAssignments(f.Body)
	case receiver != "" && name == "ElementType":
		r.readElementType(receiver, f.Body)
	case !f.Name.IsExported():
	case receiver != "":
		r.readMethod(receiver, f)
	case strings.HasPrefix(name, "New") && r.readConstructor(f):
	default:
		r.readInvoke(f)
	}
}

// readRegistrations reads the tokens in `switch typ { case "aws:sqs/queue:Queue": ... }`.
func (r *fileReader) readRegistrations(body *ast.BlockStmt) {
	for node := range ast.Preorder(body) {
		if clause, ok := node.(*ast.CaseClause); ok && len(clause.List) == 1 {
			r.registered = append(r.registered, registration{stringIn(clause.List[0]), r.location(clause.Pos()).Line})
		}
	}
}

// readElementType reads the name in `return reflect.TypeOf((*Rule)(nil)).Elem()`.
func (r *fileReader) readElementType(receiver string, body *ast.BlockStmt) {
	for node := range ast.Preorder(body) {
		if star, ok := node.(*ast.StarExpr); ok && strings.HasSuffix(receiver, "Args") {
			if r.variants == nil {
				r.variants = map[string]string{}
			}
			r.variants[receiver] = nameOf(star.X)
			return
		}
	}
}

// newKind returns the kind with a token, or nil if the text is no token.
func (r *fileReader) newKind(token, goName string, category model.Category, f *ast.FuncDecl) *kind {
	name, ok := pulumi.KindName(token)
	if !ok {
		return nil
	}
	c := r.commentAbove(r.lineAt(f.Pos()))
	k := &kind{token: token, goName: goName, Kind: model.Kind{
		Name: name, Category: category, Symbol: symbol(r.folder, goName), Handwritten: !r.generated,
		Doc: c.doc, Deprecated: c.deprecated, Location: r.location(f.Pos()),
	}}
	r.kinds = append(r.kinds, k)
	return k
}

// readConstructor reads NewQueue, and reports whether the function registers a resource.
func (r *fileReader) readConstructor(f *ast.FuncDecl) bool {
	call := findCall(f.Body, func(name string) bool {
		return strings.HasPrefix(name, "Register") && strings.HasSuffix(name, "Resource")
	})
	if call == nil {
		return false
	}
	goName, category := strings.TrimPrefix(f.Name.Name, "New"), model.Resource
	token := stringIn(call.Args[0])
	switch {
	case strings.Contains(nameOf(call.Fun), "Component"):
		category = model.Component
	case strings.HasPrefix(token, pulumi.ProviderToken("")):
		category = model.Provider
	}
	// An overlay such as CustomResource computes its token.
	computed := token == ""
	if computed {
		token = "-:" + r.folder + ":" + goName
	}
	k := r.newKind(token, goName, category, f)
	if k == nil {
		return false
	}
	if computed {
		k.token, k.Handwritten = "", true
	}
	k.args, k.assigned = goName+"Args", readAssignments(f.Body)
	for node := range ast.Preorder(f.Body) {
		option, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		switch nameOf(option.Fun) {
		case "Aliases":
			for _, alias := range stringsIn(option) {
				if name, ok := pulumi.KindName(alias); ok {
					k.Aliases = append(k.Aliases, name)
				}
			}
		case "AdditionalSecretOutputs":
			k.secrets = stringsIn(option)
		case "ReplaceOnChanges":
			k.replaces = stringsIn(option)
		}
	}
	return true
}

// readInvoke reads either form of a function: LookupQueue, or LookupQueueOutput.
func (r *fileReader) readInvoke(f *ast.FuncDecl) {
	call := findCall(f.Body, func(name string) bool { return strings.HasPrefix(name, "Invoke") })
	if call == nil || !r.generated {
		return
	}
	token, goName := stringIn(call.Args[0]), f.Name.Name
	results := r.resultsOf(f)
	// Only the direct form can return an error.
	direct := len(results) > 0 && results[len(results)-1].name == "error"
	if !direct {
		goName = strings.TrimSuffix(goName, "Output")
	}
	if len(r.kinds) > 0 && r.kinds[len(r.kinds)-1].token == token {
		return // The direct form comes first, and says it all.
	}
	k := r.newKind(token, goName, model.Function, f)
	if k == nil {
		return
	}
	k.direct = direct
	if k.returnsNothing = len(results) == 0 || results[0].name == "error"; !k.returnsNothing {
		k.result = results[0]
	}
	// The parameters are the context, the arguments and the options.
	if parameters := f.Type.Params.List; len(parameters) > 2 {
		k.args = goName + "Args"
		k.positional = positionalFields(f.Body)
	}
}

// positionalFields returns the keys in `args := lookupQueueArgs{Name: name, Region: region}`.
func positionalFields(body *ast.BlockStmt) []string {
	first, ok := body.List[0].(*ast.AssignStmt)
	if !ok || nameOf(first.Lhs[0]) != "args" {
		return nil
	}
	var fields []string
	for node := range ast.Preorder(first) {
		if pair, ok := node.(*ast.KeyValueExpr); ok {
			fields = append(fields, nameOf(pair.Key))
		}
	}
	return fields
}

// readMethod reads a method that calls the provider.
func (r *fileReader) readMethod(resource string, f *ast.FuncDecl) {
	call := findCall(f.Body, func(name string) bool { return strings.HasPrefix(name, "Call") })
	if call == nil || !r.generated {
		return
	}
	texts := stringsIn(call)
	if len(texts) == 0 {
		return
	}
	k := r.newKind(texts[0], resource+f.Name.Name, model.Method, f)
	if k == nil {
		return
	}
	k.Symbol = symbol(r.folder, resource+"."+f.Name.Name)
	if len(f.Type.Params.List) > 1 {
		k.args = k.goName + "Args"
	}
	// CallPlain names the field to return after the token, if it is not the whole result.
	k.unwrapsResult = len(texts) > 1 && texts[1] != ""
	k.returnsNothing = len(r.resultsOf(f)) < 2
}

func (r *fileReader) resultsOf(f *ast.FuncDecl) []typeName {
	if f.Type.Results == nil {
		return nil
	}
	var results []typeName
	for _, result := range f.Type.Results.List {
		results = append(results, r.typeName(result.Type))
	}
	return results
}

// findCall returns the first call with arguments, such as ctx.Invoke(...), of a method whose name matches.
func findCall(body *ast.BlockStmt, matches func(name string) bool) *ast.CallExpr {
	for node := range ast.Preorder(body) {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 1 {
			if method, ok := call.Fun.(*ast.SelectorExpr); ok && matches(method.Sel.Name) {
				return call
			}
		}
	}
	return nil
}

// stringIn returns the value of a string literal, and "" for any other node.
func stringIn(node ast.Node) string {
	if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ := strconv.Unquote(lit.Value) // The parser has checked it.
		return text
	}
	return ""
}

// stringsIn returns the strings at any depth in a node, but for empty ones.
func stringsIn(node ast.Node) []string {
	var texts []string
	for inner := range ast.Preorder(node) {
		if text := stringIn(inner); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}
