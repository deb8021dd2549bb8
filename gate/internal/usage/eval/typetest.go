package eval

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// typeWord is JavaScript's typeof.
func (e *evaluator) typeWord(n *syntax.Node, of value) value {
	words := map[model.Shape]string{model.String: "string", model.Boolean: "boolean", model.Integer: "number", model.Number: "number"}
	return e.across(of, func(v value) value {
		switch v := v.(type) {
		case *list, *object:
			return e.literal(n, model.String, "object")
		case *function, *bound, *class:
			return e.literal(n, model.String, "function")
		case *scalar:
			if word := words[v.shape]; word != "" {
				return e.literal(n, model.String, word)
			}
		}
		return e.some(n, model.String)
	})
}

// isInstance tests a value against a class or a list of them. It knows the program's classes, dict, list and str.
func (e *evaluator) isInstance(n *syntax.Node, v, classes value) truth {
	outcome := no
	if l, ok := classes.(*list); ok {
		classes = e.join(e.itemsOf(l)...)
	}
	for alt := range alternatives(classes) {
		if t, ok := alt.value.(*term); ok && t.isSymbol() {
			// From here on, a value of any origin may be read as one of this class.
			e.escapeTerm(e.cause(n, use.NotFollowed, ""), e.term(use.Instance, n, t, ""), false)
		}
		if t := agreed(v, func(v value) truth { return e.isInstanceOf(v, alt.value) }); t != no && outcome != yes {
			outcome = t
		}
	}
	return outcome
}

func (e *evaluator) isInstanceOf(v, of value) truth {
	form := syntax.TypeForm(0)
	if u, ok := of.(*unknown); ok {
		form = e.typeForm(u.name[strings.LastIndexByte(u.name, '.')+1:])
	}
	wanted, isOwn := of.(*class)
	if !isOwn && form != syntax.MapType && form != syntax.ListType && form != syntax.StringType {
		return perhaps
	}
	switch v := v.(type) {
	case *object:
		// A record makes instances of the maps that it is given, and Fields does the reverse.
		if isOwn && v.class != nil {
			return truthOf(slices.Contains(v.class.order, wanted))
		}
		if !isOwn && v.class == nil {
			return truthOf(form == syntax.MapType)
		}
	case *list:
		// It may be a tuple or a set, so a test for a list is not sure to pass.
		if form != syntax.ListType {
			return no
		}
	case *scalar:
		if !isOwn && v.shape != model.Any && (form != syntax.ListType || v.shape != model.String) {
			return truthOf(form == syntax.StringType && v.shape == model.String)
		}
	}
	return perhaps
}
