package typescript

import (
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

// statements reads up to a closing brace or the end of the file.
func (p *parser) statements(op syntax.Op) *syntax.Node {
	n := syntax.New(op, p.here())
	for p.until("}") {
		n.Kids = append(n.Kids, p.statement())
	}
	return n
}

func (p *parser) block() *syntax.Node {
	p.expect("{")
	n := p.statements(syntax.Block)
	p.expect("}")
	return n
}

func (p *parser) atEndOfStatement() bool { return p.at(";") || p.at("}") || p.startsLine(0) }

func (p *parser) endStatement() {
	if !p.atEndOfStatement() {
		p.unexpected()
	}
	p.accept(";")
}

func (p *parser) statement() *syntax.Node {
	defer p.leave(p.enter())
	at := p.here()
	if n, _ := p.declaration(); n != nil {
		return n
	}
	if n := p.compound(at); n != nil {
		return n
	}
	n := syntax.New(syntax.Seq, at)
	switch {
	case p.accept(";"):
		return n
	case p.is(jsscan.Name) && p.text(1) == ":":
		// A jump to a label leaves its statement at some point, as an exception would.
		p.pos += 2
		return syntax.New(syntax.Try, at, p.statement(), syntax.New(syntax.Seq, at))
	case p.at("@"):
		return p.decorator()
	case p.at("import") && p.text(1) != "(" && p.text(1) != ".":
		n = p.importStatement()
	case p.accept("export"):
		return p.exportStatement(at)
	case p.at("break"), p.at("continue"):
		if n.Op = syntax.Continue; p.next() == "break" {
			n.Op = syntax.Break
		}
		if !p.atEndOfStatement() {
			p.name()
			n = syntax.Maybe(n)
		}
	case p.accept("return"):
		if n = syntax.New(syntax.Return, at, syntax.Null(at)); !p.atEndOfStatement() {
			n.Kids[0] = p.expressions()
		}
	case p.accept("throw"):
		n = syntax.New(syntax.Throw, at, p.expressions())
	default:
		n = p.expressions()
	}
	p.endStatement()
	return n
}

// compound reads a statement that holds others, if one follows.
func (p *parser) compound(at syntax.Pos) *syntax.Node {
	switch {
	case p.at("{"):
		return p.block()
	case p.accept("if"):
		return p.conditional(at)
	case p.accept("while"):
		return syntax.New(syntax.Loop, at, p.parenthesized(), p.statement())
	case p.accept("do"):
		body := p.statement()
		p.expect("while")
		n := syntax.New(syntax.Loop, at, syntax.New(syntax.Test, at, p.parenthesized()), body)
		p.accept(";")
		return n
	case p.accept("for"):
		return p.loop(at)
	case p.accept("switch"):
		return p.switchStatement(at)
	case p.accept("try"):
		return p.tryStatement(at)
	case p.accept("with"):
		return syntax.New(syntax.Seq, at, syntax.New(syntax.Publish, at, p.parenthesized()), p.statement())
	}
	return nil
}

func (p *parser) conditional(at syntax.Pos) *syntax.Node {
	first := syntax.New(syntax.If, at, p.parenthesized(), p.statement())
	for last := first; p.accept("else"); {
		if !p.accept("if") {
			last.Kids = append(last.Kids, p.statement())
			break
		}
		next := syntax.New(syntax.If, p.here(), p.parenthesized(), p.statement())
		last.Kids, last = append(last.Kids, next), next
	}
	return first
}

func (p *parser) tryStatement(at syntax.Pos) *syntax.Node {
	n := syntax.New(syntax.Try, at, p.block())
	if p.accept("catch") {
		handler := syntax.New(syntax.Block, p.here())
		if p.accept("(") {
			handler.Kids = append(handler.Kids, syntax.New(syntax.Let, at, p.binding(), syntax.New(syntax.Opaque, handler.Pos)))
			p.expect(")")
		}
		handler.Kids = append(handler.Kids, p.block())
		n.Kids = append(n.Kids, handler)
	}
	if p.accept("finally") {
		return syntax.New(syntax.Seq, at, n, p.block())
	}
	return n
}

// switchStatement reads each case as an If. One that control may fall into is taken on an unknown condition.
func (p *parser) switchStatement(at syntax.Pos) *syntax.Node {
	block := syntax.New(syntax.Block, at, syntax.New(syntax.Let, at, syntax.Temporary(at), p.parenthesized()))
	p.expect("{")
	for fallsIn := false; p.until("}"); {
		labels, isDefault := p.caseLabels()
		body := syntax.New(syntax.Seq, p.here())
		for p.until("}") && !p.at("case") && (!p.at("default") || p.text(1) != ":") {
			body.Kids = append(body.Kids, p.statement())
		}
		condition := syntax.New(syntax.In, labels.Pos, syntax.Temporary(at), labels)
		switch {
		case isDefault && p.at("}"):
			block.Kids = append(block.Kids, labels, body)
		case isDefault || fallsIn:
			condition.Op = syntax.Test
			fallthrough
		default:
			block.Kids = append(block.Kids, syntax.New(syntax.If, labels.Pos, condition, body))
		}
		fallsIn = !leaves(body)
	}
	p.expect("}")
	return syntax.New(syntax.Switch, at, block)
}

func (p *parser) caseLabels() (labels *syntax.Node, isDefault bool) {
	labels = syntax.New(syntax.List, p.here())
	for more := true; more; more = p.at("case") || p.at("default") {
		if p.accept("default") {
			isDefault = true
		} else {
			p.expect("case")
			labels.Kids = append(labels.Kids, p.expressions())
		}
		p.expect(":")
	}
	return labels, isDefault
}

// leaves reports whether statements end with a jump.
func leaves(n *syntax.Node) bool {
	for (n.Op == syntax.Seq || n.Op == syntax.Block) && len(n.Kids) > 0 {
		n = n.Kids[len(n.Kids)-1]
	}
	return n.Op == syntax.Break || n.Op == syntax.Continue || n.Op == syntax.Return || n.Op == syntax.Throw
}

func (p *parser) parenthesized() *syntax.Node {
	p.expect("(")
	n := p.expressions()
	p.expect(")")
	return n
}

func (p *parser) loop(at syntax.Pos) *syntax.Node {
	p.accept("await")
	p.expect("(")
	op, declares := p.declarator()
	if after := p.file.Skip(p.pos) - p.pos; p.text(after) == "of" || p.text(after) == "in" {
		return p.forEach(at, op, p.primary())
	}
	n := syntax.New(syntax.Block, at)
	if declares {
		n.Kids = append(n.Kids, p.variables(op))
	} else if !p.at(";") {
		first := p.expressions()
		if p.at("of") {
			return p.forEach(at, op, first)
		}
		n.Kids = append(n.Kids, first)
	}
	// The condition and the step both run between two turns. Taking the step first leaves a counter unknown.
	between := syntax.New(syntax.Test, at)
	for p.until(")") {
		if !p.accept(";") {
			between.Kids = slices.Insert(between.Kids, 0, syntax.Maybe(p.expressions()))
		}
	}
	p.expect(")")
	n.Kids = append(n.Kids, syntax.New(syntax.Loop, at, between, p.statement()))
	return n
}

// forEach reads a loop from its `of` or `in`.
func (p *parser) forEach(at syntax.Pos, op syntax.Op, target *syntax.Node) *syntax.Node {
	var flags syntax.Flags
	if p.next() == "in" {
		flags = syntax.OverKeys
	}
	collection := p.expressions()
	p.expect(")")
	return syntax.For(at, op, target, collection, p.statement()).With(flags)
}
