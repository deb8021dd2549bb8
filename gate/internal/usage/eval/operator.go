package eval

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// add is + or |: it joins lists, merges objects, concatenates strings, or makes a union of types.
func (e *evaluator) add(n *syntax.Node, operands []value) value {
	first := operands[0]
	switch {
	case n.Is(syntax.InPlace) && (has[*list](first) || has[*object](first)):
		return e.acrossBranches(first, func(v value) value { return e.addInPlace(n, v, operands[1]) })
	case slices.ContainsFunc(operands, has[*list]):
		l := e.newList(n)
		for _, v := range operands {
			e.extend(n, l, v)
		}
		return l
	case slices.ContainsFunc(operands, has[*object]):
		o := e.newObject(n)
		for _, v := range operands {
			e.merge(n, o, v, true)
		}
		return e.recognize(o)
	case slices.ContainsFunc(operands, isString):
		return e.concatenate(n, operands)
	case slices.ContainsFunc(operands, isType):
		return e.typeOf(n)
	}
	return e.compute(n, operands)
}

func (e *evaluator) addInPlace(n *syntax.Node, to, operand value) value {
	switch to := to.(type) {
	case *list:
		e.extend(n, to, operand)
	case *object:
		e.merge(n, to, operand, true)
		e.recognize(to)
	default:
		return e.giveAway(n, e.causeOf(n, to), operand)
	}
	return to
}

func isString(v value) bool {
	for alt := range alternatives(v) {
		if s, ok := alt.value.(*scalar); ok && s.shape == model.String {
			return true
		}
	}
	return false
}

func isType(v value) bool {
	t, isTerm := v.(*term)
	return isTerm && t.isSymbol() || has[*class](v) || has[*typ](v)
}

// compute is any other operator. It yields a scalar, or repeats or thins out a list.
func (e *evaluator) compute(n *syntax.Node, operands []value) value {
	if !isString(operands[0]) && slices.ContainsFunc(operands, has[*list]) {
		l := e.varyingList(n)
		for _, v := range operands {
			if has[*list](v) {
				e.extend(n, l, v)
			}
		}
		return l
	}
	if pattern, _ := stringOf(operands[0]); strings.Contains(pattern, "%(") {
		// The format picks parts by name: "%(image)s" % spec.
		e.publish(e.cause(n, use.Published, ""), operands[1:]...)
	}
	result := e.some(n, model.Any)
	for _, v := range operands {
		if isString(operands[0]) {
			break
		}
		if has[*unknown](v) {
			result.cause = e.causeOf(n, v)
		}
		if has[*object](v) || has[*term](v) {
			// An operator may be a method, or join two outputs that are lists.
			e.escape(e.cause(n, use.NotFollowed, ""), v)
		}
	}
	return result
}

// concatenate puts a string together. A few alternatives of its pieces are kept apart.
func (e *evaluator) concatenate(n *syntax.Node, pieces []value) value {
	const mostStrings, longest = 8, 1 << 16
	texts := []string{""}
	var cause *use.Cause
	for _, piece := range pieces {
		spellings := spellingsOf(piece)
		if len(texts)*len(spellings) > mostStrings || len(texts[0])+len(spellings[0]) > longest ||
			!e.spendOnCopy(len(texts)*len(texts[0])/256) {
			spellings = []string{hole}
		}
		if cause == nil && has[*unknown](piece) {
			cause = e.causeOf(n, piece)
		}
		var longer []string
		for _, text := range texts {
			for _, spelling := range spellings {
				if spelling == hole && strings.HasSuffix(text, hole) {
					spelling = ""
				}
				longer = append(longer, text+spelling)
			}
		}
		texts = longer
	}
	results := make([]value, len(texts))
	for i, text := range texts {
		results[i] = &scalar{origin: e.at(n), shape: model.String, exact: !strings.Contains(text, hole), text: text, cause: cause}
	}
	if len(results) > 1 && slices.ContainsFunc(pieces, isDoubtful) {
		return doubted(e.join(results...))
	}
	return e.join(results...)
}

// spellingsOf returns the ways in which a value may read within a string.
func spellingsOf(v value) (spellings []string) {
	for alt := range alternatives(v) {
		spelling := hole
		if s, ok := alt.value.(*scalar); ok && (s.shape == model.String || s.shape == model.Integer) && (s.exact || s.text != "") {
			spelling = s.text
		}
		if !slices.Contains(spellings, spelling) {
			spellings = append(spellings, spelling)
		}
	}
	if len(spellings) == 0 {
		return []string{hole}
	}
	return spellings
}

func isDoubtful(v value) bool {
	c, ok := v.(*choice)
	return ok && slices.ContainsFunc(c.alternatives, func(alt alternative) bool { return alt.doubtful })
}
