package pysdk

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

// registry is what an SDK registers with Pulumi when it is imported.
type registry struct {
	// tokens are those of all generated resources.
	tokens []string
	// pkg is the name that imports the package.
	pkg string
}

// packageInit reads an __init__.py.
func (p *parser) packageInit() {
	for ; p.tok.Kind != pyscan.EOF; p.nextLine() {
		switch {
		case p.s.Indent() == 0 && p.acceptWord("from"):
			p.relativeImport()
		case p.s.Indent() == 0 && p.acceptWord("_utilities"):
			if p.accept('.') && p.acceptWord("register") {
				p.register()
			}
		case p.name() != nil && p.accept('=') && string(p.lastName()) == "lazy_import" && p.accept('('):
			name, _ := p.text()
			p.m.imports = append(p.m.imports, p.keep(name[bytes.LastIndexByte(name, '.')+1:]))
		}
	}
}

// relativeImport reads "from .module import *" and "from . import a, b".
func (p *parser) relativeImport() {
	if !p.accept('.') {
		return
	}
	if !p.acceptWord("import") {
		if name := p.name(); name != nil {
			p.m.imports = append(p.m.imports, string(name))
		}
		return
	}
	for p.accept('('); p.tok.Kind == pyscan.Name; p.accept(',') {
		p.m.imports = append(p.m.imports, string(p.name()))
		if p.acceptWord("as") {
			p.next()
		}
	}
}

// register reads the lists of modules and packages, which are JSON.
func (p *parser) register() {
	for !p.atLineEnd() {
		start := p.tok.Start
		text, ok := p.text()
		if !ok {
			p.next()
			continue
		}
		var entries []struct {
			FQN     string            `json:"fqn"`
			Token   string            `json:"token"`
			Classes map[string]string `json:"classes"`
		}
		if err := json.Unmarshal(text, &entries); err != nil {
			p.failAt(start, fmt.Errorf("the list of registered resources is not valid JSON: %w", err))
		}
		r := &p.m.registry
		for _, e := range entries {
			r.tokens = slices.AppendSeq(r.tokens, maps.Keys(e.Classes))
			if e.Token != "" {
				r.tokens, r.pkg = append(r.tokens, e.Token), e.FQN
			}
		}
	}
}

// exports keeps the statement that sets __all__. It is read only if a class turns out to be missing.
func (p *parser) exports() {
	start := p.tok.Start
	if p.nextLine(); p.m.holdsTypes() {
		p.m.exports = string(p.src[start:p.tok.Start])
	}
}

// checkExports tells a file that has lost a class from a generator that never wrote it.
func checkExports(modules []*module, undefined map[classPath]bool) error {
	for _, m := range modules {
		var missing []string
		for name := range strings.FieldsFuncSeq(m.exports, func(r rune) bool { return r == '\'' || r == '"' }) {
			if undefined[classPath{m.folder, name, m.file == "outputs.py"}] {
				missing = append(missing, name)
			}
		}
		if len(missing) > 0 {
			return fmt.Errorf("%s exports %s, which it does not define", m.display, summarize(missing))
		}
	}
	return nil
}

// checkWhole refuses an SDK that lacks part of itself, as a repository can: what is missing would read as removed.
func checkWhole(r *release, modules []*module) error {
	defined := make(map[string]bool, len(modules))
	for _, m := range modules {
		for _, k := range m.kinds {
			defined[k.token] = true
		}
	}
	for _, m := range modules {
		missing := slices.DeleteFunc(m.registry.tokens, func(token string) bool { return defined[token] })
		if len(missing) > 0 {
			return fmt.Errorf("%s registers %s, which the SDK does not define", m.display, summarize(missing))
		}
	}
	for _, m := range modules {
		if m.file != "__init__.py" {
			continue
		}
		folder := path.Join(r.root, m.folder)
		missing := slices.DeleteFunc(slices.Clone(m.imports), func(name string) bool {
			name = strings.TrimPrefix(folder+"/"+name, "./")
			return r.set.Lookup(name+".py") != nil || len(r.set.Under(name)) > 0
		})
		if len(missing) > 0 {
			return fmt.Errorf("%s imports %s, which the SDK does not hold", m.display, summarize(missing))
		}
	}
	return nil
}

// summarize lists the first few of some names.
func summarize(names []string) string {
	const shown = 3
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
