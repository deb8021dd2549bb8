package python

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

func (p *parser) atom() *syntax.Node {
	t := p.peek()
	switch {
	case t.kind == pyscan.String || t.kind == pyscan.FString:
		return p.spanning(t.Pos, p.text())
	case t.kind == pyscan.Number:
		return syntax.Number(t.Pos, p.next().text)
	case p.accept("("):
		return p.sequence(t.Pos, ")")
	case p.accept("["):
		return p.sequence(t.Pos, "]")
	case p.accept("{"):
		return p.spanning(t.Pos, p.braces(t.Pos))
	case p.accept("None"):
		return syntax.Null(t.Pos)
	case p.accept("True"), p.accept("False"):
		return syntax.Named(syntax.Scalar, t.Pos, strings.ToLower(t.text))
	case p.accept("..."):
		return syntax.New(syntax.Opaque, t.Pos)
	case isKeyword(t.text):
		p.unexpected()
	}
	return p.name()
}

// sequence reads a list, a tuple, a comprehension or an expression in brackets.
func (p *parser) sequence(at syntax.Pos, end string) *syntax.Node {
	n := syntax.New(syntax.List, at)
	if p.until(end) {
		first := p.starred()
		if p.atLoops() {
			n = p.comprehension(syntax.New(syntax.List, at, first))
			p.expect(end)
			return p.spanning(at, n)
		}
		if end == ")" && p.accept(end) {
			return first
		}
		for n.Kids = append(n.Kids, first); p.accept(",") && p.until(end); {
			n.Kids = append(n.Kids, p.starred())
		}
	}
	p.expect(end)
	return p.spanning(at, n)
}

// braces reads a dict, a set or a comprehension of either.
func (p *parser) braces(at syntax.Pos) *syntax.Node {
	n := syntax.New(syntax.Object, at)
	for p.until("}") {
		var item *syntax.Node
		if at := p.here(); p.accept("**") {
			item = syntax.New(syntax.Merge, at, p.expression())
		} else if item = p.starred(); p.accept(":") {
			item = p.pair(item)
		} else {
			n.Op = syntax.List
		}
		if n.Kids = append(n.Kids, item); !p.accept(",") {
			break
		}
	}
	if p.atLoops() {
		n = p.comprehension(n)
	}
	p.expect("}")
	return n
}

// comprehension reads the loops that follow the first item of a List or an Object. It returns them as statements that
// add that item to an empty container, as `result += [item]` would.
func (p *parser) comprehension(first *syntax.Node) *syntax.Node {
	at := first.Pos
	start := syntax.New(syntax.Let, at, syntax.Temporary(at), syntax.New(first.Op, at))
	add := syntax.New(syntax.Join, at, syntax.Temporary(at), first).With(syntax.InPlace)
	return syntax.New(syntax.Block, at, start, p.clauses(add), syntax.Temporary(at))
}

func (p *parser) clauses(innermost *syntax.Node) *syntax.Node {
	defer p.leave(p.enter())
	p.accept("async")
	switch at := p.here(); {
	case p.accept("for"):
		target := p.targets()
		p.expect("in")
		return syntax.For(at, syntax.Let, target, p.disjunction(), p.clauses(innermost))
	case p.accept("if"):
		return syntax.New(syntax.If, at, p.disjunction(), p.clauses(innermost))
	}
	return innermost
}

func (p *parser) atLoops() bool { return p.at("for") || p.at("async") }

// annotation parses the quoted parts of an annotation.
func (p *parser) annotation(n *syntax.Node) *syntax.Node {
	defer p.leave(p.enter())
	switch n.Op {
	case syntax.String:
		// An annotation may hold any text, so one that is no expression is no error.
		if quoted, err := newParser([]byte("("+n.Text+")"), n.Pos, nil); err == nil && p.err == nil {
			quoted.depth = p.depth
			if inner := quoted.expression(); quoted.err == nil {
				return p.annotation(inner)
			}
		}
	case syntax.Index, syntax.Join, syntax.List:
		if n.Op == syntax.Index && n.Kids[0].Text == "Literal" {
			return n
		}
		for i, kid := range n.Kids {
			n.Kids[i] = p.annotation(kid)
		}
	}
	return n
}

// pair reads the value that is given for a key.
func (p *parser) pair(key *syntax.Node) *syntax.Node {
	start := p.here()
	return p.spanning(start, syntax.Keyed(key, p.expression()))
}
