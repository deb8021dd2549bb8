package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// transform is a function that may rewrite the inputs of resources.
type transform struct {
	fn value
	// node is where it is registered, and context what was running.
	node    *syntax.Node
	context context
}

// register notes a transformation of every resource in the stack.
func (e *evaluator) register(n *syntax.Node, fn value) {
	e.transforms = append(e.transforms, transform{fn, n, e.context})
}

// ownTransforms returns the functions that a set of options lists.
func (e *evaluator) ownTransforms(n *syntax.Node, options *object) (functions []value) {
	for _, key := range pulumi.TransformKeys {
		if x := options.slot(key); x != nil && x.value != nil {
			functions = append(functions, e.parts(n, x.value, elements).items...)
		}
	}
	return functions
}

// transformsOf returns the functions in the options of a resource and of its parents.
func (e *evaluator) transformsOf(n *syntax.Node, resource value) (functions []value) {
	seen := map[value]bool{}
	for queue := []value{resource}; len(queue) > 0; queue = queue[1:] {
		for alt := range alternatives(e.options[queue[0]]) {
			options := alt.value.(*object)
			functions = append(functions, e.ownTransforms(n, options)...)
			if x := options.slot(pulumi.Parent); x != nil {
				for parent := range alternatives(x.value) {
					if !seen[parent.value] {
						seen[parent.value], queue = true, append(queue, parent.value)
					}
				}
			}
		}
	}
	return functions
}

// applyTransforms calls the transformations that may see a resource, with its type and a copy of its inputs.
func (e *evaluator) applyTransforms(resource *term) {
	if len(e.transforms) == 0 && e.options[resource] == nil {
		return
	}
	here := context{frame: &frame{file: resource.file}, module: resource.module, transforming: true}
	e.within(here, func() {
		var all []transform
		for _, fn := range e.transformsOf(resource.node, resource) {
			all = append(all, transform{fn, resource.node, here})
		}
		for _, t := range e.transforms {
			if e.shareProject(t.context.module, resource.module) && !slices.ContainsFunc(all, func(known transform) bool { return !isNews(t.fn, known.fn) }) {
				all = append(all, t)
			}
		}
		if tokens := e.tokensOf(resource); len(all) > 0 && tokens != never {
			resource.transformed = e.transformed(resource, tokens, all)
		}
	})
}

// tokensOf returns the ways to spell the type of a resource, or never if the call makes none.
func (e *evaluator) tokensOf(call *term) value {
	var path []string
	for t := call.of; t.of != nil; t = t.of {
		path = slices.Insert(path, 0, t.out.Text)
	}
	var tokens []value
	for _, token := range e.target.Tokens(path, call.out.Dialect) {
		tokens = append(tokens, e.literal(call.node, model.String, token))
	}
	return e.join(tokens...)
}

func (e *evaluator) transformed(resource *term, tokens value, all []transform) value {
	n := resource.node
	var given value = resource.named
	if v := e.argumentOr(resource.arguments, 1, "", e.argumentOr(resource.arguments, -1, "args", never)); isInputs(v) {
		given = v
	}
	props := e.newObject(n)
	e.merge(n, props, given, false)
	if o, ok := given.(*object); ok {
		props.origin, props.caller = o.origin, o.caller
	}
	props = e.copy(n, props, &copying{deep: true}).(*object)
	for _, t := range all {
		args := e.newObject(n)
		for _, key := range pulumi.TypeKeys {
			e.put(args, keyIn(t.context.frame.file, key), content{value: tokens, at: e.at(n)})
		}
		e.put(args, keyIn(t.context.frame.file, pulumi.Props), content{value: props, at: e.at(n)})
		e.open(args, &unknown{origin: e.at(n), cause: e.cause(n, use.Transformed, ""), present: true}, nil, false)
		where := t.context
		where.module, where.transforming = resource.module, true
		e.within(where, func() { e.maybe(func() { e.applyTransform(t, args, props) }) })
	}
	return props
}

// isInputs reports whether an argument holds the inputs of a resource, as opposed to its options or a single input.
func isInputs(v value) bool {
	for alt := range alternatives(v) {
		switch v := alt.value.(type) {
		case *object:
			return !v.isOptions
		case *term:
			return v.inputs() != nil
		case *unknown:
			return v.file.Language.MissingIsNull
		}
	}
	return false
}

func (e *evaluator) applyTransform(t transform, args, props *object) {
	n := t.node
	result := e.attr(n, withoutNull(e.invoke(n, t.fn, e.given(n, args))), keyIn(e.frame.file, pulumi.Props))
	for alt := range alternatives(withoutNull(result)) {
		if alt.value == props {
			continue
		}
		// The program's own inputs stay in sight, since it fails on one that is gone before any transformation runs.
		replacement := e.newObject(n)
		e.merge(n, replacement, alt.value, false)
		for _, x := range e.entriesOf(props) {
			if kept := e.lookup(replacement, x.key); kept == nil || kept.optional {
				e.write(&x.cell, content{value: x.value, optional: true, at: x.at})
			}
		}
		e.mergeObject(n, props, replacement, true)
	}
}
