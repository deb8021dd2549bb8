package eval

import (
	"maps"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// exportsOf returns what a module offers, each with the place where it is assigned.
func (e *evaluator) exportsOf(m *module) (all []*entry) {
	for _, f := range m.frames {
		for _, name := range slices.Sorted(maps.Keys(f.file.Exports)) {
			if v := f.file.Exports[name]; v != nil {
				all = append(all, &entry{key: name, cell: f.cells[v.Index]})
			}
		}
		for _, star := range f.file.Stars {
			all = append(all, &entry{cell: f.cells[star.Index]})
		}
	}
	if m.commonJS != nil {
		exports := m.commonJS.entries[0]
		if o, ok := exports.value.(*object); ok {
			all = append(all, o.entries...)
		} else {
			all = append(all, &entry{key: "default", cell: exports.cell})
		}
	}
	return slices.DeleteFunc(all, func(x *entry) bool { return x.value == nil })
}

// escapeModule lets what a module offers escape. What it has merely imported is reached from where that is defined.
func (e *evaluator) escapeModule(cause *use.Cause, m *module) {
	if m.escaped {
		return
	}
	m.escaped = true
	for _, x := range e.exportsOf(m) {
		if t, ok := x.value.(*term); ok && t.isSymbol() && m.key.language.ExportsAll && !pulumi.IsClassName(t.out.Text) {
			continue
		}
		e.escape(cause, x.value)
	}
}

// finishExports covers the exports that no file is seen to import: the outputs of a stack, and those of a file that an
// import we could not resolve may mean.
func (e *evaluator) finishExports() {
	for _, f := range e.files {
		m := e.moduleAt(keyOf(f))
		if !f.Language.ExportsOutputs || m.isTest || f != m.file || !m.started {
			continue
		}
		e.within(context{frame: m.frames[0], module: m}, func() {
			if e.unresolved[path.Base(m.key.path)] {
				e.escapeModule(e.cause(f.Body, use.NotFollowed, ""), m)
			}
			if !slices.ContainsFunc(m.importers, func(from *module) bool { return !from.isTest }) {
				e.publishOutputs(m, map[*module]bool{})
			}
		})
	}
}

func (e *evaluator) publishOutputs(m *module, done map[*module]bool) {
	if done[m] {
		return
	}
	done[m] = true
	for _, x := range e.exportsOf(m) {
		at := x.at
		if at.file == nil {
			at = x.value.where()
		}
		if inner, ok := x.value.(*module); ok {
			e.publishOutputs(inner, done)
			continue
		}
		outputs := x.value
		if fn, ok := outputs.(*function); ok && x.key == "default" && !e.definitions[fn.node].called && fn.node.Kids[1].Op != syntax.Param {
			// Pulumi calls it, and takes the outputs from its result.
			outputs = e.callFunction(m.node, fn, nil, e.given(m.node))
		}
		if at.file != nil && !isCallable(outputs) {
			e.reads = append(e.reads, reading{&use.Cause{At: at.location(), Why: use.Published}, []value{outputs}, everything})
		}
	}
}
