package eval

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// module is one of the program's own. Its files run once, when it is first imported.
type module struct {
	origin
	key    moduleKey
	frames []*frame
	// commonJS is its `module`, if it mentions that or `exports`.
	commonJS *object
	// importers are the other modules that import it.
	importers        []*module
	started, escaped bool
	isTest           bool
	// projects is nil until they are asked for.
	projects []string
}

func (e *evaluator) moduleAt(key moduleKey) *module {
	m := e.modules[key]
	if m == nil {
		m = &module{key: key}
		if files := e.sources[key]; len(files) > 0 {
			m.origin, m.isTest = origin{files[0], files[0].Body}, !slices.ContainsFunc(files, func(f *syntax.File) bool { return !e.tests[f.Name] })
		}
		e.modules[key] = m
	}
	return m
}

func (e *evaluator) start(m *module) {
	if m.started {
		return
	}
	m.started = true
	e.within(context{module: m}, func() {
		for _, file := range e.sources[m.key] {
			f := e.newFrame(file.Scope, nil)
			f.file, m.frames = file, append(m.frames, f)
		}
		for _, f := range m.frames {
			e.frame, e.flow = f, control{}
			e.metered(false, func() { e.eval(f.file.Body) })
			e.runEscaped()
		}
	})
}

// importModule runs a module if it has not run, and returns it.
func (e *evaluator) importModule(n *syntax.Node, key moduleKey) *module {
	m, from := e.moduleAt(key), e.moduleAt(keyOf(e.frame.file))
	if m.file == nil {
		// It is a folder without a file of its own.
		m.origin = e.at(n)
	}
	if from != m && (len(m.importers) == 0 || m.importers[len(m.importers)-1] != from) {
		m.importers = append(m.importers, from)
	}
	e.start(m)
	return m
}

// load returns the module that a specifier names.
func (e *evaluator) load(n *syntax.Node, specifier string) value {
	file := e.frame.file
	language := file.Language
	if language.Split == nil {
		return e.foreign(n, specifier)
	}
	specifier = e.layout.Aliases.Package(file, specifier)
	name, steps := language.Split(specifier)
	isTarget := e.target.Has(name)
	if below, ok := e.target.Below(specifier); ok && !isTarget && language.TakesContext {
		isTarget, steps = true, below
	}
	var v value
	switch own, rest := e.find(file, specifier); {
	case isTarget && !strings.HasPrefix(specifier, "."):
		v = e.root(n)
	case pulumi.IsCore(name):
		v = e.foreign(n, pulumi.Core)
	case len(own) > 0:
		var found []value
		for _, key := range own {
			found = append(found, e.importModule(n, key))
		}
		v, steps = e.join(found...), rest
	case strings.HasPrefix(specifier, "."):
		return e.unknown(n, e.cause(n, use.Library, specifier))
	default:
		e.unresolved[lastName(language, specifier)] = true
		if pulumi.ProductOf(name) != "" {
			return e.foreign(n, otherProvider)
		}
		v = e.foreign(n, name)
	}
	for _, step := range steps {
		v = e.submodule(n, v, step)
	}
	return v
}

func (e *evaluator) root(n *syntax.Node) *term {
	dialect := e.language().Dialect
	if e.roots[dialect] == nil {
		e.roots[dialect] = e.term(use.Package, n, nil, "")
		e.roots[dialect].out.Flags &^= use.Doubtful
	}
	return e.roots[dialect]
}

// submodule is like attr, and prefers a module to a variable of the same name, as an import does.
func (e *evaluator) submodule(n *syntax.Node, of value, name string) value {
	return e.across(of, func(v value) value {
		if m, ok := v.(*module); ok && e.has(m.key.child(name)) {
			return e.importModule(n, m.key.child(name))
		}
		return e.attr(n, v, name)
	})
}

func (e *evaluator) moduleAttr(n *syntax.Node, m *module, name string) value {
	if v := e.exported(n, m, name, nil); v != nil {
		return v
	}
	switch name {
	case "default":
		return m
	case "__dict__":
		return e.reflect(n, m)
	}
	return e.unknown(n, e.cause(n, use.Unassigned, name))
}

// exported returns what a module offers under a name, or nil. asking are the modules that take all of its names.
func (e *evaluator) exported(n *syntax.Node, m *module, name string, asking []*module) value {
	if slices.Contains(asking, m) {
		return nil
	}
	child := m.key.child(name)
	hasChild := m.key.language.FoldersAreModules && e.has(child)
	var found []value
	for _, f := range m.frames {
		if v := f.file.Exports[name]; v == nil {
			found = append(found, e.fromStars(n, f, name, append(asking, m)))
		} else if f.cells[v.Index].value != nil || !hasChild {
			// Otherwise a package is importing its own module by name.
			found = append(found, e.variable(n, f, v))
		}
	}
	if m.commonJS != nil && name == "default" {
		found = append(found, e.key(m.commonJS, "exports", never))
	} else if m.commonJS != nil {
		found = append(found, e.attr(n, e.key(m.commonJS, "exports", never), name))
	}
	switch found = slices.DeleteFunc(found, func(v value) bool { return v == nil }); {
	case len(found) > 0:
		return e.join(found...)
	case hasChild:
		return e.importModule(n, child)
	}
	return nil
}

// fromStars returns what a name may be in the modules of which a file takes every name, or nil.
func (e *evaluator) fromStars(n *syntax.Node, f *frame, name string, asking []*module) value {
	var own, foreign []value
	for _, star := range f.file.Stars {
		for alt := range alternatives(f.cells[star.Index].value) {
			if m, ok := alt.value.(*module); !ok {
				foreign = append(foreign, alt.value)
			} else if e.spendOnCopy(mostAlternatives) {
				if v := e.exported(n, m, name, asking); v != nil {
					own = append(own, v)
				}
			}
		}
	}
	switch {
	case len(own) > 0:
		return e.join(own...)
	case len(foreign) > 0:
		return e.attr(n, e.join(foreign...), name)
	}
	return nil
}

// assignExport sets a variable of another module, and reports whether it has one of that name.
func (e *evaluator) assignExport(n *syntax.Node, m *module, name string, v value) (found bool) {
	for _, f := range m.frames {
		if variable := f.file.Exports[name]; variable != nil {
			found = true
			e.write(&f.cells[variable.Index], content{value: v, at: e.at(n)})
		}
	}
	return found
}

// undeclared returns the value of a name that its file does not declare.
func (e *evaluator) undeclared(n *syntax.Node) value {
	language, top := e.language(), e.frame
	for top.parent != nil {
		top = top.parent
	}
	switch does := language.Builtins[n.Text]; {
	case does == syntax.ModuleObject:
		return e.commonJS(n, top)
	case does == syntax.ExportsObject:
		return e.key(e.commonJS(n, top), "exports", never)
	case language.Predeclared == nil || language.Predeclared(n.Text):
	case language.SharedScope:
		if v := e.exported(n, top.home, n.Text, nil); v != nil {
			return v
		}
	default:
		if v := e.fromStars(n, top, n.Text, nil); v != nil {
			return v
		}
	}
	return e.foreign(n, n.Text)
}

func (e *evaluator) commonJS(n *syntax.Node, top *frame) *object {
	m := top.home
	if m.commonJS == nil {
		exports := &object{origin: e.at(n), storage: storage{born: top.born, home: m}}
		m.commonJS = &object{origin: e.at(n), storage: storage{born: top.born, home: m}}
		m.commonJS.entries = []*entry{{key: "exports", cell: cell{owner: &m.commonJS.storage, content: content{value: exports, at: e.at(n)}}}}
	}
	return m.commonJS
}
