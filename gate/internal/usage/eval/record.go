package eval

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// fillRecord gives an instance of a dataclass or a pydantic model its fields.
func (e *evaluator) fillRecord(n *syntax.Node, o *object, a arguments) {
	c := o.class
	for _, x := range e.entriesOf(a.named) {
		e.put(o, x.key, x.content)
	}
	for i, f := range c.allFields() {
		name := f.node.Text
		var fallback value
		if member := e.member(n, c, c, name); member != nil {
			fallback = e.copy(n, member, &copying{deep: true})
		} else if c.file.Language.MissingIsNull {
			fallback = e.null(n)
		}
		if a.others != nil {
			fallback = e.join(fallback, a.others(f.origin))
		}
		if c.settings {
			fallback = e.join(fallback, &unknown{origin: f.origin, cause: &use.Cause{At: f.location(), Why: use.Configured, Name: name}})
		}
		held := content{value: e.argumentOr(a, i, name, fallback), at: f.origin}
		if x := a.named.slot(name); x != nil && x.value != nil {
			held.at = x.at
		} else if i < a.positional.known() {
			held.at = e.at(n)
		}
		if held.value != nil {
			held.value = e.coerce(n, e.annotate(held.value, f.typ), f.typ)
			e.put(o, name, held)
		}
	}
	for _, k := range slices.Backward(c.order) {
		for _, validator := range k.validators {
			e.validate(n, o, validator)
		}
	}
	for _, name := range c.file.Language.AfterInit {
		if method := e.member(n, o, c, name); method != nil {
			e.invoke(n, method, e.given(n))
		}
	}
}

// coerce lets a plain object that is given for a record also be an instance of it, as pydantic makes one.
func (e *evaluator) coerce(n *syntax.Node, v value, t *typ) value {
	c, ok := e.resolved(t).sole().class.(*class)
	if !ok || !c.record || e.depth > deepest || !e.canRepeat() {
		return v
	}
	e.depth += deepest / mostRecursion
	defer func() { e.depth -= deepest / mostRecursion }()
	return e.across(v, func(v value) value {
		if o, ok := v.(*object); ok && o.class == nil {
			a := e.given(n)
			e.merge(n, a.named, o, false)
			return e.construct(n, c, a)
		}
		return v
	})
}

// validate calls a method that pydantic would. What it returns takes the place of the fields that it is for, or of all.
func (e *evaluator) validate(n *syntax.Node, o *object, validator *bound) {
	call := func(receiver value, values ...value) value {
		return e.callBound(n, &bound{origin: validator.origin, callee: validator.callee, receiver: receiver}, e.given(n, values...))
	}
	names := validator.preset.positional.items
	if mode, _ := stringOf(e.argumentOr(*validator.preset, -1, "mode", never)); len(names) == 0 && mode == "after" {
		call(o)
		return
	}
	fields := e.copy(n, o, &copying{plain: true}).(*object)
	if len(names) == 0 {
		e.merge(n, o, call(o.class, fields), true)
		return
	}
	// The second argument is the other fields, or in later versions an object that has them as `data`.
	e.put(fields, "data", content{value: fields, at: e.at(n)})
	for _, x := range e.entriesOf(o) {
		if slices.ContainsFunc(names, func(v value) bool {
			name, known := stringOf(v)
			return !known || name == x.key || name == "*"
		}) {
			// It may not be called for a default.
			e.put(o, x.key, content{value: call(o.class, x.value, fields), optional: x.at.node.Op == syntax.Field, at: x.at})
		}
	}
}

// fieldDefault returns the default that a call such as field(default_factory=list) states.
func (e *evaluator) fieldDefault(n *syntax.Node, a arguments) value {
	v := e.argumentOr(a, -1, "default", nil)
	if first, sure := e.nth(a, 0); sure && first.where().node != nil && first.where().node.Op != syntax.Opaque {
		// An Opaque there is `...`, which marks a field as required.
		v = first
	}
	for _, name := range [...]string{"default_factory", "factory"} {
		if factory := e.argumentOr(a, -1, name, nil); factory != nil {
			v = e.invoke(n, factory, e.given(n))
		}
	}
	if a.named.slot("alias") != nil || a.named.slot("validation_alias") != nil {
		// The field may be given by another name.
		return e.join(v, e.unknown(n, e.cause(n, use.NotFollowed, "alias")))
	}
	return e.join(v)
}

// fields returns the fields of an instance as a plain object. It knows the arguments of pydantic's model_dump.
func (e *evaluator) fields(n *syntax.Node, of value, a arguments) value {
	isSet := func(name string) bool { return agreed(e.argumentOr(a, -1, name, e.null(n)), e.isTrue) != no }
	dump := e.copy(n, of, &copying{deep: true, plain: true, dropNull: isSet("exclude_none"), byAlias: isSet("by_alias")})
	exclude, include := e.argumentOr(a, -1, "exclude", nil), e.argumentOr(a, -1, "include", nil)
	for alt := range alternatives(dump) {
		o, ok := alt.value.(*object)
		if !ok {
			continue
		}
		for _, x := range e.entriesOf(o) {
			key, kept := e.literal(n, model.String, x.key), yes
			if exclude != nil {
				kept = e.contains(exclude, key).not()
			}
			if include != nil && kept != no {
				if in := e.contains(include, key); in != yes {
					kept = in
				}
			}
			if kept == no || x.at.node.Op == syntax.Field && (isSet("exclude_unset") || isSet("exclude_defaults")) && !has[*unknown](x.value) {
				x.content = content{}
			} else if kept == perhaps {
				x.optional = true
			}
		}
	}
	return dump
}
