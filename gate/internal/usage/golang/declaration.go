package golang

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// file lowers the imports first, and then the methods, so that the types have them before any variable is computed.
func (l *lowering) file(file *ast.File) *syntax.Node {
	imports := l.importAll(file)
	l.declared, l.changed = map[string]ast.Expr{}, changedIn(file)
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok {
			l.declared[spec.Name.Name] = spec.Type
		}
	}
	var methods, others []*syntax.Node
	for _, declaration := range file.Decls {
		l.seen = map[string]int{}
		switch d := declaration.(type) {
		case *ast.GenDecl:
			others = append(others, l.declaration(d)...)
		case *ast.FuncDecl:
			if d.Recv != nil && len(d.Recv.List) == 1 {
				methods = append(methods, l.method(d))
			} else {
				others = append(others, l.topLevelFunction(d))
			}
		}
	}
	return syntax.New(syntax.Seq, l.at(file), slices.Concat(imports, methods, others, l.mentions)...)
}

func (l *lowering) importAll(file *ast.File) []*syntax.Node {
	qualifiers := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				qualifiers[name.Name] = true
			}
		}
	}
	for _, spec := range file.Imports {
		if spec.Name != nil {
			delete(qualifiers, spec.Name.Name)
		}
	}
	l.imports = map[string]string{}
	var statements []*syntax.Node
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
		module, name := syntax.Named(syntax.Import, l.at(spec.Path), importPath), packageName(importPath, qualifiers)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "." {
			statements = append(statements, syntax.New(syntax.ImportAll, l.at(spec), module))
			continue
		}
		l.imports[name] = importPath
		statements = append(statements, syntax.New(syntax.Var, l.at(spec), syntax.Named(syntax.Name, l.at(spec), name), module))
	}
	return statements
}

// packageName guesses the name of a package from its path, and from the names that the file qualifies others with. It is
// v1 for .../apps/v1, but storage for .../storage/v3 and yaml for gopkg.in/yaml.v3.
func packageName(importPath string, qualifiers map[string]bool) string {
	last := path.Base(importPath)
	candidates := []string{last}
	if version, ok := strings.CutPrefix(last, "v"); ok && strings.Trim(version, "0123456789") == "" {
		// A major version in a module's path is never v0 or v1, and a package of a module that has one is not named so.
		parent := path.Base(path.Dir(importPath))
		if candidates = []string{parent, last}; version == "0" || version == "1" || strings.Contains(importPath, "/go/") {
			candidates = []string{last, parent}
		}
	}
	for _, candidate := range candidates {
		stem, _, _ := strings.Cut(candidate, ".")
		for _, name := range [...]string{stem, strings.ReplaceAll(stem, "-", ""), stem[strings.LastIndexByte(stem, '-')+1:]} {
			if qualifiers[name] {
				return name
			}
		}
	}
	return last
}

func (l *lowering) topLevelFunction(d *ast.FuncDecl) *syntax.Node {
	fn := l.function(l.at(d.Name), d.Name.Name, nil, d.Type, d.Body)
	if d.Name.Name == "init" || d.Name.Name == "_" {
		// There may be any number of these, and no program can name them.
		return fn
	}
	return syntax.New(syntax.Var, fn.Pos, l.target(d.Name), fn)
}

func (l *lowering) method(d *ast.FuncDecl) *syntax.Node {
	receiver, at := d.Recv.List[0], l.at(d.Name)
	owner := syntax.Named(syntax.Name, l.at(receiver.Type), lastName(bareType(receiver.Type)))
	return syntax.New(syntax.Assign, at, syntax.Named(syntax.Attr, at, d.Name.Name, owner), l.function(at, d.Name.Name, receiver, d.Type, d.Body))
}

// function lowers a function, or a method if it has a receiver.
func (l *lowering) function(at syntax.Pos, name string, receiver *ast.Field, signature *ast.FuncType, body *ast.BlockStmt) *syntax.Node {
	outer := l.signature
	l.signature = signature
	defer func() { l.signature = outer }()
	fn := syntax.Function(at, name)
	if results := valueResults(signature); len(results) == 1 {
		fn.Kids[0] = l.annotation(results[0].Type)
	} else {
		for _, result := range results {
			l.mention(result.Type)
		}
	}
	for _, parameter := range fieldsOf(signature.TypeParams) {
		l.mention(parameter.Type)
	}
	// The types are lowered first, since a parameter may hide a package that they name.
	parameters := fieldsOf(signature.Params)
	annotations := make([]*syntax.Node, len(parameters))
	for i, p := range parameters {
		annotations[i] = l.annotation(p.Type)
	}
	var zeros []*syntax.Node
	for _, result := range fieldsOf(signature.Results) {
		zeros = append(zeros, l.zero(result.Type))
	}

	l.open()
	defer l.close()
	var prologue []*syntax.Node
	if receiver != nil && len(receiver.Names) == 1 {
		prologue = append(prologue, syntax.New(syntax.Var, at, l.target(receiver.Names[0]), l.receiver(at, receiver)))
	}
	for i, p := range parameters {
		param := syntax.Named(syntax.Param, l.at(p.Name), p.Name.Name)
		if _, variadic := p.Type.(*ast.Ellipsis); variadic {
			param.With(syntax.RestItems)
		}
		if l.coreName(bareType(p.Type)) == "Context" {
			// There is only one, so it is known even in a function that nothing calls.
			prologue = append(prologue, syntax.New(syntax.Var, at, l.target(p.Name), syntax.Named(syntax.Name, l.at(p.Name), contextName)))
		}
		param.Kids = []*syntax.Node{syntax.New(syntax.Typed, param.Pos, l.target(p.Name), annotations[i])}
		fn.Kids = append(fn.Kids, param)
		if _, isPointer := p.Type.(*ast.StarExpr); !isPointer {
			prologue = append(prologue, l.ownCopy(p.Name)...)
		}
	}
	for i, result := range fieldsOf(signature.Results) {
		if result.Name.Name != "_" {
			prologue = append(prologue, syntax.New(syntax.Var, at, l.target(result.Name), zeros[i]))
		}
	}
	if fn.Kids = append(fn.Kids, prologue...); body == nil {
		// It is written in another language.
		fn.Kids = append(fn.Kids, syntax.New(syntax.Return, at, syntax.New(syntax.Opaque, at)))
		return fn
	}
	fn.Kids = append(fn.Kids, l.statements(body.List)...)
	return fn
}

// field is one parameter, result or field of a struct.
type field struct {
	// Name is "_" if it has none.
	Name *ast.Ident
	Type ast.Expr
	// embedded says that it has no name.
	embedded bool
}

func fieldsOf(list *ast.FieldList) []field {
	if list == nil {
		return nil
	}
	var fields []field
	for _, f := range list.List {
		if len(f.Names) == 0 {
			fields = append(fields, field{Name: &ast.Ident{NamePos: f.Pos(), Name: "_"}, Type: f.Type, embedded: true})
		}
		for _, name := range f.Names {
			fields = append(fields, field{Name: name, Type: f.Type})
		}
	}
	return fields
}

// valueResults returns the results of a function without the error at their end, if there is one.
func valueResults(signature *ast.FuncType) []field {
	results := fieldsOf(signature.Results)
	if n := len(results); n > 0 && lastName(results[n-1].Type) == "error" {
		return results[:n-1]
	}
	return results
}

// declaration lowers var, const or type, at any level.
func (l *lowering) declaration(d *ast.GenDecl) []*syntax.Node {
	var statements []*syntax.Node
	for _, spec := range d.Specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			name := l.target(s.Name)
			statements = append(statements, syntax.New(syntax.Let, name.Pos, name, l.typeDeclaration(s)))
		case *ast.ValueSpec:
			statements = append(statements, l.variables(s, d.Tok)...)
		}
	}
	return statements
}

func (l *lowering) variables(spec *ast.ValueSpec, keyword token.Token) []*syntax.Node {
	if len(spec.Values) == 1 && len(spec.Names) > 1 {
		value, pattern := l.unpacked(spec.Values[0], len(spec.Names)), syntax.New(syntax.List, l.at(spec))
		for _, name := range spec.Names {
			pattern.Kids = append(pattern.Kids, l.target(name))
		}
		return []*syntax.Node{syntax.New(syntax.Let, l.at(spec), pattern, value)}
	}
	statements := make([]*syntax.Node, len(spec.Names))
	for i, name := range spec.Names {
		var value *syntax.Node
		switch {
		case i < len(spec.Values):
			value = l.assigned(spec.Values[i])
		case keyword == token.VAR && spec.Type != nil:
			value = l.zero(spec.Type)
		default: // A constant that repeats the one before.
			value = syntax.New(syntax.Test, l.at(name))
		}
		statements[i] = syntax.New(syntax.Let, l.at(name), nil, value)
		if spec.Type != nil {
			statements[i].Kids[0] = syntax.New(syntax.Typed, l.at(name), nil, l.annotation(spec.Type))
		}
	}
	// The names start only after all the values.
	for i, name := range spec.Names {
		if typed := statements[i].Kids[0]; typed != nil {
			typed.Kids[0] = l.target(name)
		} else {
			statements[i].Kids[0] = l.target(name)
		}
	}
	return statements
}
