// Package eval follows the values of a program, without running it, to find its uses of one package.
//
// It ignores the order of statements: a variable holds any of the values that are ever assigned to it. It does not
// follow a value into or out of the program's own functions. One rule keeps it safe: a value that goes where the
// evaluator does not follow escapes, and one that comes from there is unknown.
package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// Uses returns what the program does with a package.
func (p *Program) Uses(target pulumi.Target) *use.Set {
	e := &evaluator{
		Program: p, target: target, set: &use.Set{},
		slots: make(map[*syntax.Variable]*slot, p.variables), containers: map[*use.Value]*container{},
		results: map[*use.Value]*use.Value{}, imports: newImports(),
	}
	for _, f := range p.files {
		e.file = f
		e.eval(f.Body)
		e.drain()
	}
	e.finish()
	return e.set
}

type evaluator struct {
	*Program
	target pulumi.Target
	set    *use.Set

	file  *syntax.File
	depth int64
	// returned collects what the current function returns.
	returned []*use.Value
	// doubt is [use.Doubtful] while one of the alternatives of a doubtful choice is followed.
	doubt use.Flags
	// later holds the work that need not be done in place, such as the bodies of functions.
	later []func()

	slots      map[*syntax.Variable]*slot
	containers map[*use.Value]*container
	// results holds what each of the program's functions is annotated to return.
	results map[*use.Value]*use.Value
	escapes []escape
	imports
}

// slot is the state of a variable.
type slot struct {
	// value is nil while it is being worked out.
	value *use.Value
	// missed says that it was asked for before it was known.
	missed bool
}

func (e *evaluator) drain() {
	for i := 0; i < len(e.later); i++ {
		e.later[i]()
	}
	e.later = nil
}

func (e *evaluator) at(n *syntax.Node) model.Location {
	return model.Location{File: e.file.Name, Line: int(n.Line)}
}

func (e *evaluator) value(kind use.Kind, n *syntax.Node) *use.Value {
	return &use.Value{Kind: kind, Dialect: e.file.Language.Dialect, At: e.at(n), Span: n.Span}
}

func (e *evaluator) unknown(n *syntax.Node) *use.Value { return e.value(use.Unknown, n) }

// foreign returns a value that is known only by its name.
func (e *evaluator) foreign(n *syntax.Node, name string) *use.Value {
	v := e.unknown(n)
	v.Text = name
	return v
}

func (e *evaluator) some(n *syntax.Node, shape model.Shape) *use.Value {
	v := e.value(use.Some, n)
	v.Shape = shape
	return v
}

func (e *evaluator) literal(n *syntax.Node, shape model.Shape, text string) *use.Value {
	v := e.value(use.Literal, n)
	v.Shape, v.Text = shape, text
	return v
}

func (e *evaluator) null(n *syntax.Node) *use.Value { return e.literal(n, model.Null, "null") }

// term records a use of the package.
func (e *evaluator) term(kind use.Kind, n *syntax.Node, of *use.Value, text string) *use.Value {
	v := e.value(kind, n)
	v.Of, v.Text, v.Flags, v.NameSpan = of, text, e.doubt, n.NameSpan
	if n.Op == syntax.Call {
		v.NameSpan = n.Kids[0].NameSpan
	}
	if of != nil {
		v.Flags |= of.Flags & use.Doubtful
	}
	if kind == use.Package || kind == use.Token || kind == use.Member && of.Is(use.Symbol) {
		v.Flags |= use.Symbol
	}
	v.Index, e.set.Terms = int32(len(e.set.Terms)), append(e.set.Terms, v)
	return v
}

func (e *evaluator) eval(n *syntax.Node) *use.Value {
	e.depth++
	defer func() { e.depth-- }()
	switch n.Op {
	case syntax.String:
		e.mention(n)
		return e.literal(n, model.String, n.Text)
	case syntax.Scalar:
		return e.literal(n, use.ScalarShape(n.Text), n.Text)
	case syntax.Template:
		e.mention(n)
		e.evalAll(n.Kids)
		return e.some(n, model.String)
	case syntax.Test:
		e.evalAll(n.Kids)
		return e.some(n, model.Any)
	case syntax.Name:
		if n.Var == nil {
			return e.undeclared(n)
		}
		return e.variable(n.Var, n)
	case syntax.Import:
		return e.load(n, n.Text)
	case syntax.Token:
		return e.token(n, n.Text)
	case syntax.Attr:
		return e.attr(n, e.eval(n.Kids[0]), n.Text)
	case syntax.Index:
		return e.index(n, e.eval(n.Kids[0]), e.evalAll(n.Kids[1:]))
	case syntax.Each:
		return e.each(n, e.eval(n.Kids[0]))
	case syntax.Call:
		return e.call(n)
	case syntax.List:
		return e.list(n, n.Kids)
	case syntax.Repeat:
		return e.repeat(n, e.choice(n, 0, e.evalAll(n.Kids)...))
	case syntax.Object:
		return e.object(n, n.Kids)
	case syntax.Either:
		return e.choice(n, 0, e.evalAll(n.Kids)...)
	case syntax.Fallback:
		return e.choice(n, use.Fallback, e.evalAll(n.Kids)...)
	case syntax.Join:
		return e.join(n, e.evalAll(n.Kids))
	case syntax.Compute:
		e.escape(n, e.evalAll(n.Kids)...)
		return e.some(n, model.Any)
	case syntax.Typed:
		return e.annotate(e.eval(n.Kids[0]), n.Kids[1])
	case syntax.Func:
		return e.function(n)
	case syntax.Assign:
		return e.assign(n.Kids[0], n.Kids[1])
	case syntax.Return:
		v := e.eval(n.Kids[0])
		e.returned = append(e.returned, v)
		return v
	case syntax.Seq, syntax.Block:
		var last *use.Value
		for _, kid := range n.Kids {
			last = e.eval(kid)
		}
		if last != nil {
			return last
		}
	case syntax.Class:
		e.evalAll(n.Kids)
	default:
		e.escape(n, e.evalAll(n.Kids)...)
	}
	return e.unknown(n)
}

func (e *evaluator) evalAll(nodes []*syntax.Node) []*use.Value {
	values := make([]*use.Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.eval(n)
	}
	return values
}
