package eval

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// computedImport is a module whose name is only partly known.
type computedImport struct {
	// own are the program's modules that the known parts allow, and root is the package if they allow that.
	own  []moduleKey
	root *term
}

// loadComputed follows a function such as require, whose argument may be computed.
func (e *evaluator) loadComputed(n *syntax.Node, a arguments) value {
	return e.across(e.argumentOr(a, 0, "name", never), func(name value) value {
		pattern := spellingsOf(name)[0]
		if !strings.Contains(pattern, hole) {
			return e.load(n, pattern)
		}
		imports := &computedImport{own: e.matching(e.frame.file, pattern)}
		if prefix, _, _ := strings.Cut(pattern, hole); e.target.MayStartWith(prefix) {
			outer := e.doubtful
			e.doubtful = true
			imports.root = e.term(use.Package, n, nil, "")
			imports.root.guessed, e.doubtful = prefix == "", outer
			if name, steps := e.language().Split(prefix); e.target.Has(name) && len(steps) > 0 {
				// It is some module of the package.
				return e.reflect(n, imports.root)
			}
		}
		return &unknown{origin: e.at(n), cause: e.cause(n, use.ComputedImport, ""), present: true, imports: imports}
	})
}

// computedAttr returns what a name may be in any of the modules that a computed import allows.
func (e *evaluator) computedAttr(n *syntax.Node, u *unknown, name string) value {
	var found []value
	for _, key := range u.imports.own {
		if e.exports(key, name) {
			found = append(found, e.exported(n, e.importModule(n, key), name, nil))
		}
	}
	if u.imports.root != nil {
		found = append(found, e.attr(n, u.imports.root, name))
	}
	e.noteName(name)
	return e.join(doubted(e.join(found...)), u.part())
}

// escapeComputed covers a computed import whose parts are picked by reflection. If nothing at all is known of its name,
// it is taken for a plugin: whatever the program does not call is evaluated as called from outside in any case.
func (e *evaluator) escapeComputed(cause *use.Cause, u *unknown) {
	if root := u.imports.root; root != nil && root.guessed {
		return
	} else if root != nil {
		e.escape(cause, root)
	}
	e.postponed = append(e.postponed, func() {
		for _, key := range u.imports.own {
			e.escapeModule(cause, e.moduleAt(key))
		}
	})
}
