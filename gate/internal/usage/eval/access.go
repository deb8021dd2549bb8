package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// missing returns what a key that is not there reads as.
func (e *evaluator) missing(n *syntax.Node) value {
	if e.language().MissingIsNull || e.transforming {
		return e.null(n)
	}
	return never
}

// attr returns a part of a value by its name.
func (e *evaluator) attr(n *syntax.Node, of value, name string) value {
	return e.across(of, func(v value) value {
		switch v := v.(type) {
		case *term:
			return e.termAttr(n, v, name)
		case *object:
			return e.objectAttr(n, v, name)
		case *unknown:
			return e.unknownAttr(n, v, name)
		case *module:
			return e.moduleAttr(n, v, name)
		case *class:
			return e.classAttr(n, v, name)
		case *bound:
			if v.after != nil {
				return e.superAttr(n, v, name)
			}
		case *list:
			if name == "length" || name == "size" {
				return e.some(n, model.Integer)
			}
			return e.giveAway(n, e.cause(n, use.NotFollowed, name), v)
		case *scalar:
			return e.scalarAttr(n, v, name)
		}
		return e.unknown(n, e.cause(n, use.NotFollowed, name))
	})
}

func (e *evaluator) scalarAttr(n *syntax.Node, s *scalar, name string) value {
	switch {
	case s.shape == model.Null && n.Op == syntax.Attr && e.language().TakesContext:
		// Go panics on a field of a nil pointer.
		return never
	case s.shape == model.Null:
		return e.missing(n)
	case name == "value" && s.shape != model.Any:
		// A member of an enum stands for its value.
		return s
	}
	return e.unknown(n, e.causeOf(n, s))
}

func (e *evaluator) termAttr(n *syntax.Node, t *term, name string) value {
	part := e.term(use.Member, n, t, name)
	if inputs := t.inputs(); inputs != nil {
		if name == "__dict__" {
			return inputs
		}
		return e.key(inputs, name, e.null(n))
	}
	return part
}

// key returns the value of an object's key, or else a fallback.
func (e *evaluator) key(o *object, name string, fallback value) value {
	x := e.lookup(o, name)
	if x != nil && !x.optional && o.escaped == nil {
		return x.value
	}
	others, _ := othersOf(o)
	if others != nil {
		e.noteName(name)
	}
	if x == nil && has[*unknown](others) {
		return e.join(others, withoutNull(fallback))
	}
	if x == nil {
		return e.join(doubted(others), fallback)
	}
	return e.join(e.valueOf(o, x), fallback)
}

func (e *evaluator) objectAttr(n *syntax.Node, o *object, name string) value {
	x := e.lookup(o, name)
	if x != nil {
		if fn, ok := x.value.(*function); ok && o.class == nil && fn.node.Is(syntax.Getter) {
			return e.callFunction(n, fn, o, e.given(n))
		}
	}
	if x != nil && !x.optional {
		return e.valueOf(o, x)
	}
	if o.class == nil {
		return e.key(o, name, e.missing(n))
	}
	inherited := e.member(n, o, o.class, name)
	if x == nil && has[*bound](inherited) {
		return inherited
	}
	if inherited == nil && x == nil {
		inherited = e.foreignMember(n, o, name)
	} else if inherited == nil {
		inherited = e.missing(n)
	}
	return e.key(o, name, inherited)
}

// otherProvider is the name of everything in a Pulumi SDK other than the target.
const otherProvider = "another provider"

func (e *evaluator) unknownAttr(n *syntax.Node, u *unknown, name string) value {
	const longestBuiltin = 64
	switch {
	case u.imports != nil:
		return e.computedAttr(n, u, name)
	case u.name == otherProvider, u.name != "" && name == "default":
		return e.foreign(n, u.name)
	case u.name != "" && len(u.name) < longestBuiltin:
		return e.foreign(n, u.name+"."+name)
	case name == "__dict__":
		return e.reflect(n, u)
	}
	e.noteName(name)
	part := &unknown{origin: u.origin, cause: u.why()}
	if u.class != nil {
		return e.declaredAttr(n, u, name, part)
	}
	return part
}

// noteName records that a name is read from something unknown, which may be any output that has escaped.
func (e *evaluator) noteName(name string) { e.set.Names[use.Fold(name)] = true }

// subscript evaluates an Index, which in Python may be a type such as Optional[Bucket].
func (e *evaluator) subscript(n *syntax.Node) value {
	of := e.eval(n.Kids[0])
	if u, ok := of.(*unknown); ok && u.name != "" && e.typeForm(n.Kids[0].Text) != 0 {
		return e.typeOf(n)
	}
	key := e.keyOf(n)
	if u, ok := of.(*unknown); ok && e.builtinNamed(u.name) == syntax.Environment {
		// The program fails here if the variable is not set.
		return e.environmentVariable(n)
	}
	return e.index(n, of, key)
}

func (e *evaluator) environmentVariable(n *syntax.Node) value {
	return &scalar{origin: e.at(n), shape: model.String, cause: e.cause(n, use.Library, "os.environ")}
}

func (e *evaluator) index(n *syntax.Node, of, key value) value {
	return e.get(n, of, key, nil)
}

// get returns the part of a value that a key stands for. Where an object lacks it, that is the fallback if there is one.
func (e *evaluator) get(n *syntax.Node, of, key, fallback value) value {
	return e.across(key, func(key value) value {
		s, ok := key.(*scalar)
		if !ok {
			s = e.some(n, model.Any)
		}
		return e.across(of, func(v value) value {
			switch v := v.(type) {
			case *list:
				return e.item(n, v, s)
			case *object:
				if method := e.member(n, v, v.class, e.language().IndexMethod); method != nil {
					return e.invoke(n, method, e.given(n, key))
				}
				if v.class == nil || v.class.unknownBase == nil && s.shape == model.String || e.language().MissingIsNull {
					return e.objectIndex(n, v, s, fallback)
				}
				return e.giveAway(n, e.cause(n, use.NotFollowed, ""), v)
			}
			if s.exact && s.shape == model.String {
				return e.orElse(e.attr(n, v, s.text), fallback)
			}
			return e.orElse(e.anyPart(n, v, s), fallback)
		})
	})
}

func (e *evaluator) orElse(v, fallback value) value {
	if fallback == nil || isNull(fallback) {
		return v
	}
	return e.join(withoutNull(v), fallback)
}

func (e *evaluator) objectIndex(n *syntax.Node, o *object, key *scalar, fallback value) value {
	switch {
	case !key.exact && o.class != nil:
		return e.reflect(n, o)
	case !key.exact && o.factory != nil && fallback == nil:
		e.open(o, e.invoke(n, o.factory, e.given(n)), e.causeOf(n, key), false)
		fallthrough
	case !key.exact:
		return e.join(e.anyOf(e.parts(n, o, values).items), fallback)
	case fallback == nil && o.factory != nil:
		return e.setDefault(n, o, key, e.invoke(n, o.factory, e.given(n)))
	case fallback == nil || o.class != nil:
		return e.objectAttr(n, o, key.text)
	}
	return e.key(o, key.text, fallback)
}

// anyPart returns what a number, or a key that is not known, takes from a value that is no list or object.
func (e *evaluator) anyPart(n *syntax.Node, of value, key *scalar) value {
	switch v := of.(type) {
	case *term:
		if v.inputs() != nil {
			return e.objectIndex(n, v.inputs(), key, nil)
		}
		if !v.isSymbol() {
			return e.term(use.Item, n, v, "")
		}
	case *scalar:
		return e.scalarAttr(n, v, "")
	case *unknown:
		if key.shape == model.Integer {
			return v.part()
		}
	case *class:
		if v.enum {
			return e.anyOf(e.parts(n, v, elements).items)
		}
		// It is a generic class with its arguments.
		return v
	}
	return e.reflect(n, of)
}

// reflect returns a part of a value that is picked by a name which is not known. All of it may so be read.
func (e *evaluator) reflect(n *syntax.Node, of value) *unknown {
	cause := e.cause(n, use.Reflection, "")
	if u, ok := of.(*unknown); ok && u.imports == nil {
		e.publish(cause, u.from...)
		return u.part()
	}
	e.publish(cause, of)
	return e.giveAway(n, cause, of)
}
