package eval

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// Program is a set of source files, which may import each other.
type Program struct {
	// files are in the order in which they are run: the main files first, and tests last.
	files  []*syntax.File
	layout Layout
	// sources holds the files of each module: both a source and its compiled form may be there. A folder is a module
	// even if it has none, where folders are modules.
	sources map[moduleKey][]*syntax.File
	keys    []moduleKey
	// byName lists the modules that an import may find by each name.
	byName map[string][]moduleKey
	// mentioned holds the names that any function uses.
	mentioned map[string]bool
	// tests holds the names of the files that are tests.
	tests map[string]bool
	// importedBy holds the files that may import each module.
	importedBy map[moduleKey][]*syntax.File
}

// moduleKey is a file without its extension, or a folder.
type moduleKey struct {
	language *syntax.Language
	path     string
}

func (m moduleKey) child(name string) moduleKey {
	return moduleKey{m.language, path.Join(m.path, name)}
}

func (m moduleKey) parent() moduleKey { return moduleKey{m.language, path.Dir(m.path)} }

// New returns the program that some files make up.
func New(files []*syntax.File, layout Layout) *Program {
	p := &Program{
		files: slices.Clone(files), layout: layout,
		sources: map[moduleKey][]*syntax.File{}, byName: map[string][]moduleKey{}, mentioned: map[string]bool{}, tests: map[string]bool{},
	}
	for _, f := range files {
		key := keyOf(f)
		if !p.has(key) {
			p.keys = append(p.keys, key)
		}
		if f.Language.FoldersAreModules {
			p.register(key)
		}
		p.sources[key] = append(p.sources[key], f)
		if isTest(f) {
			p.tests[f.Name] = true
		} else {
			maps.Copy(p.mentioned, f.Mentions)
		}
	}
	rank := func(f *syntax.File) int {
		switch {
		case p.tests[f.Name]:
			return 2
		case stem(path.Base(f.Path)) != f.Language.MainFile:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(p.files, func(a, b *syntax.File) int { return cmp.Compare(rank(a), rank(b)) })
	p.findImporters()
	return p
}

func isTest(f *syntax.File) bool {
	l := f.Language
	return l.IsTest != nil && l.IsTest(path.Base(f.Path)) && (l.HasTests == nil || l.HasTests(f))
}

func stem(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".d")
}

func keyOf(f *syntax.File) moduleKey {
	key := moduleKey{f.Language, stem(f.Path)}
	if f.Language.SharedScope || path.Base(key.path) == f.Language.FolderFile {
		return key.parent()
	}
	return key
}

func (p *Program) register(key moduleKey) {
	for ; !p.has(key) && key != key.parent(); key = key.parent() {
		p.sources[key] = nil
		p.byName[path.Base(key.path)] = append(p.byName[path.Base(key.path)], key)
	}
}

func (p *Program) has(key moduleKey) bool {
	_, ok := p.sources[key]
	return ok
}

// exports reports whether a module may offer a name.
func (p *Program) exports(key moduleKey, name string) bool {
	return slices.ContainsFunc(p.sources[key], func(f *syntax.File) bool { return f.Exports[name] != nil || len(f.Exports) == 0 })
}

// find returns the modules of the program that a specifier may start with, and the steps within them.
func (p *Program) find(from *syntax.File, specifier string) (keys []moduleKey, steps []string) {
	language := from.Language
	rest := strings.TrimLeft(specifier, ".")
	switch relative := rest != specifier; {
	case language.FoldersAreModules && relative:
		key := moduleKey{language, path.Join(from.Path, strings.Repeat("../", len(specifier)-len(rest)))}
		return []moduleKey{key}, strings.FieldsFunc(rest, func(r rune) bool { return r == '.' })
	case language.FoldersAreModules:
		name, steps := language.Split(specifier)
		return p.named(from, name, steps), steps
	}
	for _, candidate := range p.layout.Aliases.Paths(from, specifier) {
		for _, key := range [...]moduleKey{{language, candidate}, {language, stem(candidate)}} {
			if path.Base(key.path) == language.FolderFile {
				key = key.parent()
			}
			if p.has(key) {
				return []moduleKey{key}, nil
			}
		}
	}
	return nil, nil
}

// named returns the modules that a top-level name may stand for in a file: the nearest one that lies beside the file or
// one of its folders, or else all of that name that do not lie within a package.
func (p *Program) named(from *syntax.File, name string, steps []string) (keys []moduleKey) {
	fits := func(key moduleKey) bool {
		if len(steps) > 0 {
			return p.has(key.child(steps[0]))
		}
		return p.has(key) && key != keyOf(from)
	}
	for key := (moduleKey{from.Language, from.Path}); key != key.parent(); key = key.parent() {
		if found := key.parent().child(name); fits(found) {
			return []moduleKey{found}
		}
	}
	for _, key := range p.byName[name] {
		if fits(key) && len(p.sources[key.parent()]) == 0 {
			keys = append(keys, key)
		}
	}
	return keys
}

// matching returns the modules whose name may be a pattern with holes.
func (p *Program) matching(from *syntax.File, pattern string) (keys []moduleKey) {
	if from.Language.FoldersAreModules {
		pattern = strings.ReplaceAll(strings.TrimLeft(pattern, "."), ".", "/")
	} else if strings.HasPrefix(pattern, ".") {
		pattern = stem(path.Join(path.Dir(from.Path), pattern))
	}
	pieces := strings.Split(strings.ToValidUTF8(pattern, ""), hole)
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(piece)
	}
	allowed, err := regexp.Compile("(^|/)" + strings.Join(pieces, ".*") + "$")
	for _, key := range p.keys {
		if key.language == from.Language && (err != nil || allowed.MatchString(key.path)) {
			keys = append(keys, key)
		}
	}
	return keys
}
