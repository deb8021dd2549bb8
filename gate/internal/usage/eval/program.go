package eval

import (
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// Program is a set of source files, which may import each other.
type Program struct {
	files     []*syntax.File
	variables int
	// sources holds the files of each module: both a source and its compiled form may be there. A folder of Python files
	// is a module even if it has none.
	sources map[module][]*syntax.File
	// children lists the Python modules in each folder, and byName those that have each name.
	children map[module][]module
	byName   map[string][]module
}

// module is a file without its extension, or a folder.
type module struct {
	language *syntax.Language
	path     string
}

func (m module) child(name string) module { return module{m.language, path.Join(m.path, name)} }

func (m module) parent() module { return module{m.language, path.Dir(m.path)} }

// New returns the program that some files make up.
func New(files []*syntax.File) *Program {
	p := &Program{files: files, sources: map[module][]*syntax.File{}, children: map[module][]module{}, byName: map[string][]module{}}
	for _, f := range files {
		p.variables += len(f.Variables)
		m := moduleOf(f)
		if f.Language.FoldersAreModules {
			p.register(m)
		}
		p.sources[m] = append(p.sources[m], f)
	}
	return p
}

func moduleOf(f *syntax.File) module {
	m := module{f.Language, strings.TrimSuffix(strings.TrimSuffix(f.Path, path.Ext(f.Path)), ".d")}
	if path.Base(m.path) == f.Language.FolderFile {
		return m.parent()
	}
	return m
}

func (p *Program) register(m module) {
	for ; !p.has(m) && m != m.parent(); m = m.parent() {
		p.sources[m] = nil
		p.children[m.parent()] = append(p.children[m.parent()], m)
		p.byName[path.Base(m.path)] = append(p.byName[path.Base(m.path)], m)
	}
}

func (p *Program) has(m module) bool {
	_, ok := p.sources[m]
	return ok
}

// pythonModules returns the modules that a top-level name may stand for in a file: the nearest one that lies beside the
// file or one of its folders, or else all of that name.
func (p *Program) pythonModules(from *syntax.File, name string) []module {
	for m := (module{from.Language, from.Path}); m != m.parent(); m = m.parent() {
		if found := m.parent().child(name); p.has(found) && found != moduleOf(from) {
			return []module{found}
		}
	}
	return slices.Clip(p.byName[name])
}

// scriptModule returns the module that a relative specifier of JavaScript names.
func (p *Program) scriptModule(from *syntax.File, specifier string) (module, bool) {
	m := module{from.Language, path.Join(path.Dir(from.Path), specifier)}
	if !p.has(m) {
		m.path = strings.TrimSuffix(m.path, path.Ext(m.path))
	}
	if path.Base(m.path) == from.Language.FolderFile {
		m = m.parent()
	}
	return m, p.has(m)
}
