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
		return p.text()
	case t.kind == pyscan.Number:
		return syntax.Number(t.line, p.next().text)
	case p.accept("("):
		return p.sequence(t.line, ")")
	case p.accept("["):
		return p.sequence(t.line, "]")
	case p.accept("{"):
		return p.braces(t.line)
	case p.accept("None"):
		return syntax.Null(t.line)
	case p.accept("True"), p.accept("False"):
		return syntax.Named(syntax.Scalar, t.line, strings.ToLower(t.text))
	case p.accept("..."):
		return syntax.New(syntax.Opaque, t.line)
	case isKeyword(t.text):
		p.unexpected()
	}
	return p.name()
}

// text reads adjacent string literals.
func (p *parser) text() *syntax.Node {
	n := syntax.New(syntax.String, p.line())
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
func (p *parser) sequence(line int32, end string) *syntax.Node {
	n := syntax.New(syntax.List, line)
	if p.until(end) {
		first := p.starred()
		if whole := p.comprehension(first); whole != first || end == ")" && p.at(end) {
			p.expect(end)
			return whole
		}
		for n.Kids = append(n.Kids, first); p.accept(",") && p.until(end); {
			n.Kids = append(n.Kids, p.starred())
		}
	}
	p.expect(end)
	return n
}

// braces reads a dict, a set or a comprehension of either.
func (p *parser) braces(line int32) *syntax.Node {
	n := syntax.New(syntax.Object, line)
	for p.until("}") {
		var item *syntax.Node
		if line := p.line(); p.accept("**") {
			item = syntax.New(syntax.Merge, line, p.expression())
		} else if item = p.starred(); p.accept(":") {
			item = syntax.Keyed(item, p.expression())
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
	loops.Kids = append(loops.Kids, syntax.New(syntax.Repeat, item.Line, item))
	return loops
}

func (p *parser) loops() *syntax.Node {
	if !p.at("for") && !p.at("async") {
		return nil
	}
	defer p.leave(p.enter())
	n := syntax.New(syntax.Block, p.line())
	for {
		p.accept("async")
		switch line := p.line(); {
		case p.accept("for"):
			target := p.targets()
			p.expect("in")
			each := syntax.New(syntax.Each, line, p.disjunction())
			if len(n.Kids) == 0 {
				each = syntax.New(syntax.Outside, line, each)
			}
			n.Kids = append(n.Kids, syntax.New(syntax.Let, line, target, each))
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
		if quoted, err := newParser([]byte("("+n.Text+")"), n.Line, nil); err == nil && p.err == nil {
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
