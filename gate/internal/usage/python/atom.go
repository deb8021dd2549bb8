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

// text reads adjacent string literals.
func (p *parser) text() *syntax.Node {
	n := syntax.New(syntax.String, p.here())
	var text []byte
	for p.peek().kind == pyscan.String || p.peek().kind == pyscan.FString {
		t := p.next()
		text = pyscan.AppendString(text, []byte(t.text))
		if t.fields == nil {
			continue
		}
		n.Op = syntax.Template
		for _, tokens := range *t.fields {
			// What may follow the expression, such as "=" or "!r", names nothing.
			field := parser{tokens: tokens, depth: p.depth}
			if n.Kids = append(n.Kids, field.expressions()); field.err != nil {
				p.err = field.err
				p.fail(field.err)
			}
		}
	}
	n.Text = string(text)
	return n
}

// sequence reads a list, a tuple, a comprehension or an expression in brackets.
func (p *parser) sequence(at syntax.Pos, end string) *syntax.Node {
	n := syntax.New(syntax.List, at)
	if p.until(end) {
		first := p.starred()
		if whole := p.comprehension(first); whole != first || end == ")" && p.at(end) {
			p.expect(end)
			if whole != first {
				whole.Span = p.since(at)
			}
			return whole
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
	if loops := p.loops(); loops != nil {
		if n.Op == syntax.List {
			n.Op = syntax.Repeat
		}
		loops.Kids, n = append(loops.Kids, n), loops
	}
	p.expect("}")
	return n
}

// comprehension returns the list of an item for each turn of the loops that follow, or the item if none does.
func (p *parser) comprehension(item *syntax.Node) *syntax.Node {
	loops := p.loops()
	if loops == nil {
		return item
	}
	loops.Kids = append(loops.Kids, syntax.New(syntax.Repeat, item.Pos, item))
	return loops
}

func (p *parser) loops() *syntax.Node {
	if !p.at("for") && !p.at("async") {
		return nil
	}
	defer p.leave(p.enter())
	n := syntax.New(syntax.Block, p.here())
	for {
		p.accept("async")
		switch at := p.here(); {
		case p.accept("for"):
			target := p.targets()
			p.expect("in")
			each := syntax.New(syntax.Each, at, p.disjunction())
			if len(n.Kids) == 0 {
				each = syntax.New(syntax.Outside, at, each)
			}
			n.Kids = append(n.Kids, syntax.New(syntax.Let, at, target, each))
		case p.accept("if"):
			n.Kids = append(n.Kids, p.disjunction())
		default:
			return n
		}
	}
}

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
