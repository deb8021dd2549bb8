package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// configuration is the dotted name of a stack's configuration.
const configuration = pulumi.Core + ".Config()"

// pulumiBuiltin follows the builtins of Pulumi's core. It returns nil for any other.
func (e *evaluator) pulumiBuiltin(n *syntax.Node, does syntax.Builtin, a arguments) value {
	switch does {
	case syntax.MakeOptions:
		return e.makeOptions(n, a)
	case syntax.Component:
		made := e.operand(a, 0)
		if !has[*object](made) {
			made = &unknown{origin: e.at(n), cause: e.cause(n, use.Library, n.CalleeName()), present: true}
		}
		e.noteOptions(made, a, false)
		return made
	case syntax.RegisterTransform:
		e.register(n, e.join(e.operand(a, 0), e.argumentOr(a, -1, "t", nil)))
		return e.null(n)
	case syntax.TransformResult:
		result := e.newObject(n)
		e.put(result, pulumi.Props, content{value: e.argumentOr(a, 0, pulumi.Props, never), at: e.at(n)})
		return result
	case syntax.Config:
		return e.foreign(n, configuration)
	}
	return nil
}

// setting returns what a method of the configuration does, such as require_int.
func (e *evaluator) setting(n *syntax.Node, method string, a arguments) value {
	shape, required := pulumi.Setting(method)
	key, _ := stringOf(e.operand(a, 0))
	cause := e.cause(n, use.Configured, key)
	var v value = &scalar{origin: e.at(n), shape: shape, cause: cause}
	if shape == model.Any {
		v = &unknown{origin: e.at(n), cause: cause, present: true}
	}
	if required {
		return v
	}
	if e.language().MissingIsNull {
		return e.join(v, e.null(n))
	}
	return e.join(v, e.argumentOr(a, 1, "default", e.null(n)))
}

// makeOptions merges options, keeping the transformations of all.
func (e *evaluator) makeOptions(n *syntax.Node, a arguments) value {
	o, transforms := e.newObject(n), e.newList(n)
	o.isOptions = true
	for _, from := range slices.Concat(a.positional.items, []value{a.named}) {
		for alt := range alternatives(from) {
			if part, ok := alt.value.(*object); ok {
				transforms.items = append(transforms.items, e.ownTransforms(n, part)...)
				for _, x := range e.entriesOf(part) {
					e.put(o, x.key, content{value: x.value, optional: x.optional || count(from) > 1, at: x.at})
				}
			}
		}
	}
	if len(transforms.items) > 0 {
		e.put(o, pulumi.TransformKeys[0], content{value: transforms, at: e.at(n)})
	}
	return o
}

// noteOptions finds the options among the arguments of a resource, a component or a function.
func (e *evaluator) noteOptions(of value, a arguments, isFunction bool) {
	candidates := slices.Clone(a.positional.items)
	if x := a.named.slot(pulumi.OptionsName); x != nil {
		candidates = append(candidates, x.value)
	}
	for i, candidate := range candidates {
		// Where options are a plain object, they come last, after the name and the inputs.
		inPlace := i == len(a.positional.items)-1 && (i >= 2 || i == 1 && isFunction)
		for alt := range alternatives(candidate) {
			o, ok := alt.value.(*object)
			if !ok {
				continue
			}
			if inPlace && !slices.ContainsFunc(o.entries, func(x *entry) bool { return !pulumi.IsOption(x.key) }) {
				o.isOptions = true
			}
			if o.isOptions {
				e.options[of] = e.join(e.options[of], o)
			}
		}
	}
}

// send gives arguments to another provider or to Pulumi itself, which read them and change nothing.
func (e *evaluator) send(n *syntax.Node, cause *use.Cause, a arguments) value {
	result := &unknown{origin: e.at(n), cause: cause, present: true}
	e.noteOptions(result, a, false)
	e.pin(a.positional, a.named)
	e.reads = append(e.reads, reading{cause: cause, values: []value{a.positional, a.named}, extent: dataOnly})
	e.runEscaped()
	return result
}

func (e *evaluator) token(n *syntax.Node, token string) value {
	if product, name := pulumi.ParseToken(token); e.target.HasProduct(product) {
		return e.term(use.Token, n, nil, name.String())
	}
	return e.foreign(n, otherProvider)
}
