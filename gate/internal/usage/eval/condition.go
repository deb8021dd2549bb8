package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// truth is the outcome of a condition.
type truth uint8

const (
	perhaps truth = iota
	yes
	no
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (t truth) not() truth {
	if t == perhaps {
		return perhaps
	}
	return truthOf(t == no)
}

// agreed returns the outcome of a test if it is the same for every alternative of a value.
func agreed(v value, test func(value) truth) truth {
	outcome := perhaps
	for alt := range alternatives(v) {
		t := test(alt.value)
		if t == perhaps || outcome != perhaps && t != outcome {
			return perhaps
		}
		outcome = t
	}
	return outcome
}

func (e *evaluator) boolean(n *syntax.Node, t truth) value {
	if t == perhaps {
		return e.some(n, model.Boolean)
	}
	return e.literal(n, model.Boolean, strconv.FormatBool(t == yes))
}

func (e *evaluator) test(n *syntax.Node) truth {
	switch n.Op {
	case syntax.Not:
		return e.test(n.Kids[0]).not()
	case syntax.Equal:
		return equal(e.eval(n.Kids[0]), e.eval(n.Kids[1]), n.Is(syntax.Explicit))
	case syntax.In:
		item := e.eval(n.Kids[0])
		return e.contains(e.eval(n.Kids[1]), item)
	}
	return agreed(e.eval(n), e.isTrue)
}

func (e *evaluator) isTrue(v value) truth {
	switch v := v.(type) {
	case *scalar:
		if v.exact && v.shape != model.String {
			return truthOf(v.text != "null" && v.text != "false" && v.text != "0")
		}
		if known := strings.Trim(v.text, hole) != ""; known || v.exact {
			return truthOf(known)
		}
	case *list:
		if !e.language().EmptyIsFalse {
			return yes
		}
		if items := e.itemsOf(v); v.escaped == nil && (!v.varying || len(items) == 0) {
			return truthOf(len(items) > 0)
		}
	case *object:
		if slices.ContainsFunc(e.language().TruthMethods, v.class.defines) {
			return perhaps
		}
		if !e.language().EmptyIsFalse || v.class != nil || v.isOptions {
			return yes
		}
		return e.hasAnyKey(v)
	case *term:
		if v.isSymbol() && v.out.Kind != use.Member || v.out.Kind == use.Call && v.of.isSymbol() {
			return yes
		}
	case *function, *bound, *class, *module:
		return yes
	}
	return perhaps
}

func (e *evaluator) hasAnyKey(o *object) truth {
	entries := e.entriesOf(o)
	switch {
	case o.escaped != nil:
		return perhaps
	case slices.ContainsFunc(entries, func(x *entry) bool { return !x.optional }):
		return yes
	case len(entries) == 0 && o.others == nil:
		return no
	}
	return perhaps
}

// equal compares two values. strict tells JavaScript's null from undefined.
func equal(left, right value, strict bool) truth {
	return agreed(left, func(a value) truth {
		return agreed(right, func(b value) truth {
			x, isScalar := a.(*scalar)
			y, both := b.(*scalar)
			switch {
			case isScalar && both:
				return equalScalars(x, y, strict)
			case isNull(a):
				return isAbsent(b)
			case isNull(b):
				return isAbsent(a)
			}
			return perhaps
		})
	})
}

func equalScalars(a, b *scalar, strict bool) truth {
	switch {
	case a.shape == model.Null && b.shape == model.Null:
		if strict && a.node.Is(syntax.Explicit) != b.node.Is(syntax.Explicit) {
			return perhaps
		}
		return yes
	case a.shape == model.Null && b.shape != model.Any, b.shape == model.Null && a.shape != model.Any:
		return no
	case a.exact && b.exact && a.shape == b.shape:
		return truthOf(a.text == b.text)
	}
	return perhaps
}

func isAbsent(v value) truth {
	switch v := v.(type) {
	case *scalar:
		return truthOf(v.shape == model.Null)
	case *unknown:
		return perhaps
	case *term:
		if v.out.Kind != use.Call || !v.of.isSymbol() {
			return perhaps
		}
	}
	return no
}

// contains reports whether a list has an item, an object a key, or a string a part.
func (e *evaluator) contains(container, item value) truth {
	return agreed(container, func(container value) truth {
		switch c := container.(type) {
		case *scalar:
			return compareStrings(c, item, strings.Contains)
		case *list:
			return agreed(item, func(item value) truth { return e.listHas(c, item) })
		case *object:
			return agreed(item, func(item value) truth { return e.objectHas(c, item) })
		}
		return perhaps
	})
}

func (e *evaluator) listHas(l *list, item value) truth {
	if !e.spendOnCopy(len(l.items) / 8) {
		return perhaps
	}
	outcome := no
	for _, other := range e.itemsOf(l) {
		switch t := equal(item, other, false); {
		case t == yes && !l.varying && l.escaped == nil:
			return yes
		case t != no:
			outcome = perhaps
		}
	}
	return outcome
}

func (e *evaluator) objectHas(o *object, key value) truth {
	name, ok := stringOf(key)
	if !ok || o.escaped != nil || o.class != nil {
		return perhaps
	}
	switch x := e.lookup(o, name); {
	case x != nil && !x.optional:
		return yes
	case x == nil && o.others == nil && !e.transforming:
		return no
	}
	return perhaps
}

// compareStrings applies a test such as [strings.HasPrefix]. part may be a list, of which any item may pass.
func compareStrings(whole, part value, test func(s, part string) bool) truth {
	parts := []value{part}
	if l, ok := part.(*list); ok && !l.varying && l.escaped == nil {
		parts = l.items
	}
	return agreed(whole, func(whole value) truth {
		s, known := stringOf(whole)
		for _, part := range parts {
			text, ok := stringOf(part)
			if known = known && ok; known && test(s, text) {
				return yes
			}
		}
		if known {
			return no
		}
		return perhaps
	})
}
