package eval

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/model"
)

// This file holds what only Go needs: several results, struct literals, embedded fields, and the way in which its SDKs
// are called.

// unpack returns the list of the values that an Unpack assigns.
func (e *evaluator) unpack(n *syntax.Node) value {
	count := len(n.Kids)
	columns := make([][]value, count)
	for alt := range alternatives(e.eval(n.Kids[0])) {
		values := []value{alt.value}
		if results, ok := alt.value.(*list); ok && results.node.Is(syntax.Results) {
			values = results.items
		}
		for i := range columns {
			var v value = e.some(n, model.Any)
			if u, ok := alt.value.(*unknown); i < len(values) {
				v = values[i]
			} else if ok {
				v = u.part()
			}
			if alt.doubtful {
				v = doubted(v)
			}
			columns[i] = append(columns[i], v)
		}
	}
	unpacked := e.newList(n)
	for _, column := range columns {
		unpacked.items = append(unpacked.items, e.join(column...))
	}
	return unpacked
}

// foreignLiteral returns what a literal builds if its type is neither the target's nor a struct of the program. It
// returns nil for those two.
func (e *evaluator) foreignLiteral(n *syntax.Node, callee value, a arguments) value {
	switch v := callee.(type) {
	case *term:
		return nil
	case *class:
		if !v.enum {
			return nil
		}
		// It is a named scalar, slice or map, and this is its zero value.
		return e.join(e.newObject(n), e.null(n), e.some(n, model.Any))
	case *typ:
		return e.null(n)
	}
	return e.recognize(a.named)
}

// embedded returns the values of the fields whose own fields and methods an instance has too, or nil.
func (e *evaluator) embedded(o *object) value {
	if o.class == nil {
		return nil
	}
	var values []value
	for _, f := range o.class.fields {
		if x := e.lookup(o, f.node.Text); x != nil && f.node.Is(syntax.Embedded) {
			values = append(values, withoutNull(e.valueOf(o, x)))
		}
	}
	if values == nil {
		return nil
	}
	return e.join(values...)
}

// holder returns the structs that an instance embeds, if a part of this name must be theirs, and otherwise nil.
func (e *evaluator) holder(o *object, name string) value {
	inner := e.embedded(o)
	if inner == nil || slices.ContainsFunc(o.class.fields, func(f field) bool { return f.node.Text == name }) || e.depth > deepest {
		return nil
	}
	return inner
}

// inEmbedded does something with what [evaluator.holder] returns. Structs may embed each other through pointers, so
// each step counts as depth.
func (e *evaluator) inEmbedded(o *object, name string, do func(inner value) value) value {
	inner := e.holder(o, name)
	e.depth += deepest / mostRecursion
	defer func() { e.depth -= deepest / mostRecursion }()
	return do(inner)
}

// withoutContext gives the arguments of a Go call the form that they have in TypeScript: the context is left out, and the
// options become one object at the end. So NewBucket(ctx, "a", args, Parent(p), more...) reads as ("a", args, options).
//
// If the call only converts or selects a value, it returns that value instead.
func (e *evaluator) withoutContext(n *syntax.Node, callee *term, a arguments) (_ arguments, result value) {
	given := a.positional
	switch {
	case n.Is(syntax.Composite):
		return a, nil
	case len(given.items) == 0 && !callee.isSymbol():
		// An output has a method for each of its fields: website.IndexDocument().
		return a, callee
	case len(given.items) == 0 || has[*unknown](given.items[0]) || isNull(given.items[0]):
		// That is how a context looks to us.
	case len(given.items) == 1 && callee.isSymbol():
		// It is ec2.InstanceType("t3.micro"), or s3.RulePtr(&s3.RuleArgs{}).
		return a, given.items[0]
	case !callee.isSymbol():
		// It is written by hand, as chart.GetResource("v1/Service", "web", "") is.
		return a, nil
	}
	rest := e.after(n, a, 1).positional
	kept := slices.IndexFunc(rest.items[:rest.known()], isOptions)
	if kept < 0 {
		kept = rest.known()
	}
	values := slices.Clone(rest.items[:kept])
	for i, v := range values {
		if state, ok := v.(*term); ok && state.inputs() != nil && strings.HasSuffix(state.of.out.Text, "State") {
			values[i] = state.inputs()
		}
	}
	return e.given(n, append(values, e.makeOptions(n, e.given(n, rest.items[kept:]...)))...), nil
}

func isOptions(v value) bool {
	for alt := range alternatives(v) {
		if o, ok := alt.value.(*object); ok && o.isOptions {
			return true
		}
	}
	return false
}

// keyIn returns how the core SDK or a provider's spells a key in the language of a file: "props" is Props in Go.
func keyIn(file *syntax.File, key string) string {
	if file.Language.TakesContext {
		return pulumi.GoName(key)
	}
	return key
}

// withOtherFields returns a custom resource as it is sent. In Go, all but its header lies under OtherFields.
func (e *evaluator) withOtherFields(o *object) *object {
	const key = "OtherFields"
	others := o.held(key)
	if others == nil {
		return o
	}
	sent := o
	e.within(context{frame: &frame{file: o.file}}, func() {
		sent = e.copy(o.node, o, &copying{}).(*object)
		sent.origin, sent.slot(key).content = o.origin, content{}
		e.merge(o.node, sent, others, false)
	})
	return sent
}
