package eval

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/model"
)

func (e *evaluator) loadUnknown(n *syntax.Node) {
	if e.dynamic.File == "" {
		e.dynamic = e.at(n)
	}
}

func (e *evaluator) mention(n *syntax.Node) {
	if e.file.Language.Split != nil && strings.Contains(n.Text, pulumi.Core) {
		e.mentions = append(e.mentions, mention{e.file, n})
	}
}

// finishImports lets escape what may be imported out of sight.
func (e *evaluator) finishImports() {
	for _, f := range e.files {
		unseen := !e.imported[f] || e.unresolved[path.Base(moduleOf(f).path)]
		if !f.Language.ExportsAll && unseen {
			// The exports of a program's main file are the outputs of its stack.
			e.escapeExports(model.Location{}, f)
		}
		if x, ok := e.exposed[f]; ok {
			e.escapeVariables(f, x)
		} else if e.dynamic.File != "" {
			e.escapeVariables(f, exposure{at: e.dynamic})
		}
	}
	if e.dynamic.File == "" {
		return
	}
	for _, m := range e.mentions {
		e.file = m.file
		if name, _ := m.file.Language.Split(m.node.Text); e.target.Has(name) {
			e.escape(m.node, e.load(m.node, name))
		}
	}
}

func (e *evaluator) escapeModule(at model.Location, m *module) {
	for _, f := range e.sources[*m] {
		e.escapeExports(at, f)
	}
	for _, child := range e.children[*m] {
		e.escapeAt(at, e.handle(e.file.Body, child))
	}
}

// escapeExports lets them escape at a place, or else each where it is exported.
func (e *evaluator) escapeExports(at model.Location, f *syntax.File) {
	variables := slices.Clone(f.Stars)
	for _, name := range slices.Sorted(maps.Keys(f.Exports)) {
		variables = append(variables, f.Exports[name])
	}
	for _, v := range variables {
		if v != nil && len(v.Values) > 0 {
			place := at
			if place.File == "" {
				place = model.Location{File: f.Name, Line: int(v.Values[0].Line)}
			}
			e.escapeAt(place, e.variable(v, f.Body))
		}
	}
}

// exposure is a place from which all the variables of a file can be reached.
type exposure struct {
	at model.Location
	// symbols says that this goes for modules and classes too, and not only for data.
	symbols bool
}

func (e *evaluator) expose(n *syntax.Node, symbols bool) {
	if old, ok := e.exposed[e.file]; !ok || symbols && !old.symbols {
		e.exposed[e.file] = exposure{e.at(n), symbols}
	}
}

func (e *evaluator) escapeVariables(f *syntax.File, x exposure) {
	for _, v := range f.Variables {
		if value := e.variable(v, f.Body); x.symbols || !some(value, e.isNamespace) {
			e.escapeAt(x.at, value)
		}
	}
}
