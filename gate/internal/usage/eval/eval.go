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
		Program: p, target: target, set: &use.Set{Names: map[string]bool{}, Tests: p.tests}, budget: budget{credit: startingCredit},
		modules: map[moduleKey]*module{}, roots: map[use.Dialect]*term{}, unresolved: map[string]bool{},
		definitions: map[*syntax.Node]*definition{}, reached: map[*syntax.Node]bool{}, types: map[*syntax.Node]*typ{},
		options: map[value]value{},
	}
	for _, f := range p.filesFor(target) {
		e.start(e.moduleAt(keyOf(f)))
	}
	e.finish()
	e.export()
	return e.set
}

type evaluator struct {
	*Program
	target pulumi.Target
	set    *use.Set

	context
	journal
	budget
	// depth counts the nodes that are being evaluated.
	depth int

	modules map[moduleKey]*module
	roots   map[use.Dialect]*term
	// unresolved holds the last steps of the specifiers that name neither a file nor a Pulumi package.
	unresolved map[string]bool
	types      map[*syntax.Node]*typ

	// definitions says what has become of each function and class, and reached which branches were taken.
	definitions map[*syntax.Node]*definition
	reached     map[*syntax.Node]bool
	backlog

	terms []*term
	// candidates are the objects that may turn out to be manifests or to install a chart.
	candidates []*object
	// options holds those of each resource and component.
	options    map[value]value
	resources  []*term
	transforms []transform
}

// context says where the evaluator is. Code that is put off keeps a copy.
type context struct {
	frame *frame
	// call is nil at the top level of a file, and module is the one whose top level is running.
	call   *call
	module *module
	// argument is the value of [syntax.Argument].
	argument value
	// doubtful says that an alternative is being followed which may never get here.
	doubtful bool
	// transforming says that a transformation is being applied to a resource.
	transforming bool
}

// within evaluates something in another context, as a statement of its own.
func (e *evaluator) within(c context, do func()) {
	outer, flow := e.context, e.flow
	e.context, e.flow = c, control{}
	do()
	e.context, e.flow = outer, flow
}

func (e *evaluator) language() *syntax.Language { return e.frame.file.Language }

func (e *evaluator) at(n *syntax.Node) origin { return origin{e.frame.file, n} }

func (e *evaluator) eval(n *syntax.Node) value {
	e.spend(1)
	if e.call != nil {
		e.call.definition.steps++
	}
	e.depth++
	var v value
	if n.Op < syntax.Assign {
		v = e.expression(n)
	} else {
		v = e.statement(n)
	}
	if n.Is(syntax.Composite | syntax.Address | syntax.ByValue | syntax.Dereferenced) {
		v = e.handOver(n, v)
	}
	e.depth--
	return v
}

func (e *evaluator) evalAll(nodes []*syntax.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = e.eval(n)
	}
	return values
}

func (e *evaluator) expression(n *syntax.Node) value {
	switch n.Op {
	case syntax.String:
		return e.literal(n, model.String, n.Text)
	case syntax.Scalar:
		return e.literal(n, use.ScalarShape(n.Text), n.Text)
	case syntax.Template:
		return e.concatenate(n, e.evalAll(n.Kids))
	case syntax.Test:
		e.evalAll(n.Kids)
		return e.some(n, model.Any)
	case syntax.Name:
		return e.name(n)
	case syntax.Import:
		return e.load(n, n.Text)
	case syntax.Token:
		return e.token(n, n.Text)
	case syntax.Attr:
		return e.attr(n, e.eval(n.Kids[0]), n.Text)
	case syntax.Index:
		return e.subscript(n)
	case syntax.Slice:
		return e.slice(n, e.evalAll(n.Kids)[0])
	case syntax.Rest:
		parts := e.evalAll(n.Kids)
		return e.rest(n, parts[0], parts[1:])
	case syntax.Unpack:
		return e.unpack(n)
	case syntax.Call:
		return e.callExpression(n)
	case syntax.List:
		return e.listLiteral(n, n.Kids)
	case syntax.Object:
		return e.recognize(e.objectLiteral(n))
	case syntax.Either:
		return e.join(e.evalAll(n.Kids)...)
	case syntax.Or, syntax.And, syntax.Coalesce:
		return e.logical(n, n.Kids)
	case syntax.Not, syntax.Equal, syntax.In:
		return e.boolean(n, e.test(n))
	case syntax.TypeOf:
		return e.typeWord(n, e.eval(n.Kids[0]))
	case syntax.Join:
		return e.add(n, e.evalAll(n.Kids))
	case syntax.Compute:
		return e.compute(n, e.evalAll(n.Kids))
	case syntax.Typed:
		return e.annotate(e.eval(n.Kids[0]), e.typeOf(n.Kids[1]))
	case syntax.Type:
		return e.typeOf(n.Kids[0])
	case syntax.Seq:
		return e.sequence(n.Kids)
	case syntax.Block:
		return e.block(n)
	case syntax.Func:
		return e.defineFunction(n)
	case syntax.Class:
		return e.defineClass(n)
	case syntax.Field:
		e.declareField(n)
		return never
	case syntax.Argument:
		return e.argument
	case syntax.This, syntax.Super:
		return e.receiver(n)
	case syntax.Publish:
		e.publish(e.cause(n, use.Published, ""), e.evalAll(n.Kids)...)
		return e.some(n, model.Any)
	default:
		return e.giveAway(n, e.cause(n, use.NotFollowed, ""), e.evalAll(n.Kids)...)
	}
}

func (e *evaluator) statement(n *syntax.Node) value {
	switch n.Op {
	case syntax.Assign:
		return e.assign(n)
	case syntax.If:
		return e.conditional(n)
	case syntax.Delete:
		e.delete(n.Kids[0])
		return e.some(n, model.Boolean)
	case syntax.ForEach:
		e.forEach(n)
	case syntax.Loop:
		e.loop(n)
	case syntax.Switch:
		e.eval(n.Kids[0])
		e.flow.land(broke)
	case syntax.Try:
		e.try(n)
	case syntax.Yield:
		if items := e.listLiteral(n, n.Kids); e.call != nil && e.call.yielded != nil {
			e.extend(n, e.call.yielded, items)
		}
		return e.unknown(n, e.cause(n, use.NotFollowed, ""))
	case syntax.Return:
		if v := e.eval(n.Kids[0]); e.call != nil {
			e.call.results = append(e.call.results, v)
		}
		e.flow = control{stopped: true, jumps: returned}
	case syntax.Break:
		e.flow = control{stopped: true, jumps: broke}
	case syntax.Continue:
		e.flow = control{stopped: true, jumps: continued}
	case syntax.Throw:
		e.evalAll(n.Kids)
		e.flow = control{stopped: true}
	}
	return never
}
