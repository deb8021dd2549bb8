package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// frame holds the variables of one run of a file, a function, a block or a class body.
type frame struct {
	storage
	scope  *syntax.Scope
	parent *frame
	file   *syntax.File
	cells  []cell
	// receiver is This, for a function that has one of its own. class is set for a class body.
	receiver value
	class    *class
	// early holds the variables that were needed before they were assigned.
	early map[*syntax.Variable]*earlyRead
}

// earlyRead is a variable that was read before its turn. Either its declaration was evaluated then, or it was unknown.
type earlyRead struct {
	declared bool
	missed   *use.Cause
}

func (e *evaluator) newFrame(scope *syntax.Scope, parent *frame) *frame {
	f := &frame{storage: e.newStorage(), scope: scope, parent: parent, cells: make([]cell, len(scope.Variables))}
	if f.call = e.call; parent != nil {
		f.file = parent.file
	}
	for i, v := range scope.Variables {
		f.cells[i].owner, f.cells[i].private = &f.storage, !v.Captured && e.call != nil
	}
	return f
}

func (f *frame) find(v *syntax.Variable) (*cell, *frame) {
	for ; f != nil; f = f.parent {
		if f.scope == v.Scope {
			return &f.cells[v.Index], f
		}
	}
	return nil, nil
}

func (e *evaluator) name(n *syntax.Node) value {
	if n.Var == nil {
		return e.undeclared(n)
	}
	return e.variable(n, e.frame, n.Var)
}

// variable returns the value of a variable that is in sight of a frame.
func (e *evaluator) variable(n *syntax.Node, from *frame, v *syntax.Variable) value {
	c, f := from.find(v)
	if c == nil {
		return e.unknown(n, e.cause(n, use.NotFollowed, v.Name))
	}
	if held := e.read(c); held != nil {
		return held
	}
	if v.Outer != nil {
		return e.variable(n, f, v.Outer)
	}
	early := f.early[v]
	if early == nil {
		if early = (&earlyRead{}); f.early == nil {
			f.early = map[*syntax.Variable]*earlyRead{}
		}
		if f.early[v] = early; v.Declaration != nil && e.depth < deepest {
			e.within(context{frame: f, call: f.call, module: f.home}, func() { c.value = e.eval(v.Declaration.Kids[1]) })
			early.declared, c.readers = true, nil
			if early.missed != nil {
				e.escape(early.missed, c.value)
			}
			return c.value
		}
	}
	if early.missed == nil {
		early.missed = e.cause(n, use.Unassigned, v.Name)
	}
	missed := e.unknown(n, early.missed)
	if v.Type == nil {
		return missed
	}
	return e.annotate(missed, e.typeIn(f, v.Type))
}

func (e *evaluator) assign(n *syntax.Node) value {
	target := n.Kids[0]
	if target.Op != syntax.Name {
		v, into := e.eval(n.Kids[1]), e.eval(target.Kids[0])
		e.store(n, into, e.keyOf(target), v)
		return v
	}
	c, f := e.frame.find(target.Var)
	if c == nil {
		return e.giveAway(n, e.cause(n, use.NotFollowed, target.Text), e.eval(n.Kids[1]))
	}
	if early := f.early[target.Var]; early != nil && early.declared && target.Var.Declaration == n {
		return c.value
	}
	v := e.eval(n.Kids[1])
	if n.Kids[1].Is(syntax.Interface) && c.value != nil {
		// A type may share its name with a value.
		return v
	}
	if target.Var.Type != nil {
		v = e.annotate(v, e.typeIn(f, target.Var.Type))
	}
	if early := f.early[target.Var]; early != nil && early.missed != nil && len(c.readers) == 0 {
		// Whatever read it too early will not be evaluated again.
		e.escape(early.missed, v)
	}
	e.write(c, content{value: v, at: e.at(n)})
	return v
}

// keyOf evaluates the key of an Attr or an Index.
func (e *evaluator) keyOf(target *syntax.Node) value {
	if target.Op == syntax.Attr {
		return e.literal(target, model.String, target.Text)
	}
	if len(target.Kids) != 2 {
		e.evalAll(target.Kids[1:])
		return e.some(target, model.Any)
	}
	return e.eval(target.Kids[1])
}

func (e *evaluator) delete(target *syntax.Node) {
	if target.Op != syntax.Attr && target.Op != syntax.Index && target.Op != syntax.Slice {
		e.eval(target)
		return
	}
	e.remove(target, e.eval(target.Kids[0]), e.keyOf(target))
}

// exposeVariables lets code out of sight reach every variable in sight. With symbols, that goes for imports too.
func (e *evaluator) exposeVariables(n *syntax.Node, symbols bool) value {
	cause, from := e.cause(n, use.Reflection, ""), e.frame
	expose := func() {
		for f := from; f != nil && (symbols || f.call == from.call); f = f.parent {
			for i := range f.cells {
				if v := f.cells[i].value; v != nil && (symbols || isData(v)) {
					e.escape(cause, v)
					e.publish(cause, v)
				}
			}
		}
	}
	expose()
	e.postponed = append(e.postponed, expose)
	return e.unknown(n, cause)
}

func isData(v value) bool {
	t, isTerm := v.(*term)
	return !has[*module](v) && !has[*function](v) && !has[*class](v) && (!isTerm || !t.isSymbol())
}
