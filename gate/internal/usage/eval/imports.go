package eval

import (
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// imports is the evaluator's state for what files take from each other and from packages.
type imports struct {
	// A module of the program is an Unknown value, which modules and handles map from and to.
	modules map[*use.Value]*module
	handles map[module]*use.Value
	starred map[starredName]*use.Value
	roots   map[use.Dialect]*use.Value

	imported map[*syntax.File]bool
	// unresolved holds the last steps of the specifiers that name neither a file nor a Pulumi package.
	unresolved map[string]bool
	// dynamic is the first import of a module whose name is not known, and mentions are the strings that could name the
	// target there.
	dynamic  model.Location
	mentions []mention
	exposed  map[*syntax.File]exposure
}

func newImports() imports {
	return imports{
		modules: map[*use.Value]*module{}, handles: map[module]*use.Value{}, starred: map[starredName]*use.Value{},
		roots: map[use.Dialect]*use.Value{}, imported: map[*syntax.File]bool{}, unresolved: map[string]bool{},
		exposed: map[*syntax.File]exposure{},
	}
}

type starredName struct {
	file *syntax.File
	name string
}

type mention struct {
	file *syntax.File
	node *syntax.Node
}

// load returns the module that a specifier names.
func (e *evaluator) load(n *syntax.Node, specifier string) *use.Value {
	language, dialect := e.file.Language, e.file.Language.Dialect
	name, steps := language.Split(specifier)
	var v *use.Value
	switch relative := strings.HasPrefix(specifier, "."); {
	case relative && language.FoldersAreModules:
		rest := strings.TrimLeft(specifier, ".")
		m := module{language, path.Join(e.file.Path, strings.Repeat("../", len(specifier)-len(rest)))}
		v, steps = e.handle(n, m), strings.FieldsFunc(rest, func(r rune) bool { return r == '.' })
	case relative:
		if m, ok := e.scriptModule(e.file, specifier); ok {
			return e.handle(n, m)
		}
		return e.unknown(n)
	case e.target.Has(name):
		if e.roots[dialect] == nil {
			e.roots[dialect] = e.term(use.Package, n, nil, "")
		}
		v = e.roots[dialect]
	case pulumi.IsCore(name):
		v = e.foreign(n, pulumi.Core)
	case language.FoldersAreModules && len(e.byName[name]) > 0:
		v = e.pythonModule(n, name)
	case pulumi.ProductOf(name) != "":
		e.unresolved[path.Base(specifier)] = true
		return e.foreign(n, otherProvider)
	default:
		e.unresolved[strings.TrimSuffix(path.Base(strings.TrimSuffix(specifier, "/index")), path.Ext(specifier))] = true
		v = e.foreign(n, name)
	}
	for _, step := range steps {
		v = e.submodule(n, v, step)
	}
	return v
}

// submodule is like attr, and prefers a module to a variable of the same name, as an import does.
func (e *evaluator) submodule(n *syntax.Node, of *use.Value, name string) *use.Value {
	return e.across(n, of, func(v *use.Value) *use.Value {
		if m := e.modules[v]; m != nil && e.has(m.child(name)) {
			return e.handle(n, m.child(name))
		}
		return e.attr(n, v, name)
	})
}

// pythonModule returns a top-level module of the program. Where several may be meant, so may one that is installed.
func (e *evaluator) pythonModule(n *syntax.Node, name string) *use.Value {
	found := e.pythonModules(e.file, name)
	if len(found) == 1 && strings.HasPrefix(e.file.Path, strings.TrimSuffix(found[0].parent().path, "/")+"/") {
		return e.handle(n, found[0])
	}
	key := starredName{name: name}
	if e.starred[key] == nil {
		items := []*use.Value{e.foreign(n, name)}
		for _, m := range found {
			items = append(items, e.handle(n, m))
		}
		e.starred[key] = e.choice(n, 0, items...)
	}
	return e.starred[key]
}

func (e *evaluator) handle(n *syntax.Node, m module) *use.Value {
	v := e.handles[m]
	if v == nil {
		v = e.unknown(n)
		e.handles[m], e.modules[v] = v, &m
		for _, f := range e.sources[m] {
			e.imported[f] = true
		}
	}
	return v
}

// foreignAttr returns a part of a module of the program, or of something that is known at most by its name.
func (e *evaluator) foreignAttr(n *syntax.Node, v *use.Value, name string) *use.Value {
	const longestBuiltin = 64
	m := e.modules[v]
	switch {
	case m != nil:
		if found := e.exported(n, *m, name); found != nil {
			return found
		}
		if name == "default" {
			return v
		}
		if strings.HasPrefix(name, "__") {
			e.escape(n, v)
		}
	case v.Text == otherProvider || v.Text != "" && name == "default":
		return v
	case v.Text != "" && len(v.Text) < longestBuiltin:
		return e.foreign(n, v.Text+"."+name)
	}
	return e.unknown(n)
}

// exported returns what a module of the program offers under a name, or nil.
func (e *evaluator) exported(n *syntax.Node, m module, name string) *use.Value {
	child := m.child(name)
	var found []*use.Value
	for _, f := range e.sources[m] {
		v := f.Exports[name]
		if s := e.slots[v]; s != nil && s.value == nil && m.language.FoldersAreModules && e.has(child) {
			// A package that imports its own module by name gets the module.
			continue
		}
		if v != nil {
			found = append(found, e.variable(v, n))
		} else if starred := e.fromStars(n, f, name); starred != nil {
			found = append(found, starred)
		}
	}
	if len(found) == 0 && m.language.FoldersAreModules && e.has(child) {
		return e.handle(n, child)
	}
	if len(found) == 0 {
		return nil
	}
	return e.choice(n, 0, found...)
}

// fromStars returns what a name may be in the modules of which a file takes every name, or nil.
func (e *evaluator) fromStars(n *syntax.Node, f *syntax.File, name string) *use.Value {
	key := starredName{f, name}
	if v, known := e.starred[key]; known || len(f.Stars) == 0 {
		return v
	}
	// Modules may take all names from each other.
	e.starred[key] = nil
	var found []*use.Value
	for _, star := range f.Stars {
		if v := e.acrossOrNil(n, e.variable(star, n), func(from *use.Value) *use.Value {
			if m := e.modules[from]; m != nil {
				return e.exported(n, *m, name)
			}
			return e.attr(n, from, name)
		}); v != nil {
			found = append(found, v)
		}
	}
	if len(found) == 0 {
		return nil
	}
	e.starred[key] = e.choice(n, 0, found...)
	return e.starred[key]
}

// undeclared returns the value of a name that its file does not declare.
func (e *evaluator) undeclared(n *syntax.Node) *use.Value {
	if predeclared := e.file.Language.Predeclared; predeclared != nil && !predeclared(n.Text) {
		if v := e.fromStars(n, e.file, n.Text); v != nil {
			return v
		}
	}
	return e.foreign(n, n.Text)
}

func (e *evaluator) token(n *syntax.Node, token string) *use.Value {
	if product, name := pulumi.ParseToken(token); e.target.HasProduct(product) {
		return e.term(use.Token, n, nil, name.String())
	}
	return e.foreign(n, otherProvider)
}
