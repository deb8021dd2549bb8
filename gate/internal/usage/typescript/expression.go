package typescript

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

// expressions reads expressions with commas between them.
func (p *parser) expressions() *syntax.Node {
	n := p.expression()
	if p.at(",") {
		n = syntax.New(syntax.Seq, n.Pos, n)
		for p.accept(",") {
			n.Kids = append(n.Kids, p.expression())
		}
	}
	return n
}

func (p *parser) expression() *syntax.Node {
	defer p.leave(p.enter())
	at := p.here()
	if p.atArrow() {
		return p.arrow()
	}
	if p.accept("yield") {
		if p.accept("*"); p.atOperand() && !p.startsLine(0) {
			return syntax.New(syntax.Opaque, at, p.expression())
		}
		return syntax.New(syntax.Opaque, at)
	}
	n := p.disjunction()
	switch p.text(0) {
	case "?":
		p.next()
		p.branch = p.pos
		first := p.expression()
		p.expect(":")
		return syntax.New(syntax.Seq, at, n, syntax.New(syntax.Either, at, first, p.expression()))
	case "=", "??=", "||=", "&&=":
		p.next()
		return syntax.New(syntax.Assign, at, n, p.expression())
	case "+=", "-=", "*=", "/=", "%=", "**=", "&=", "|=", "^=", "<<=":
		p.next()
		return syntax.New(syntax.Update, at, n, p.expression())
	}
	return n
}

func (p *parser) atOperand() bool {
	switch p.text(0) {
	case "(", "[", "{", "!", "-", "+", "~", "++", "--":
		return true
	}
	return !p.is(jsscan.Punct) && !p.is(jsscan.EOF) && !p.is(jsscan.Middle) && !p.is(jsscan.Tail)
}

func (p *parser) disjunction() *syntax.Node {
	n := p.conjunction()
	if p.at("||") || p.at("??") {
		n = syntax.New(syntax.Fallback, n.Pos, n)
		for p.accept("||") || p.accept("??") {
			n.Kids = append(n.Kids, p.conjunction())
		}
	}
	return n
}

// conjunction yields its last operand, or something empty.
func (p *parser) conjunction() *syntax.Node {
	n := p.operation()
	if !p.at("&&") {
		return n
	}
	all := syntax.New(syntax.Seq, n.Pos, n)
	for p.accept("&&") {
		all.Kids = append(all.Kids, p.operation())
	}
	return syntax.New(syntax.Either, n.Pos, all, syntax.Null(n.Pos))
}

// operation reads all the operators that bind tighter than &&. Each yields a scalar, so their order makes no difference.
func (p *parser) operation() *syntax.Node {
	n := p.assertion()
	var all *syntax.Node
	for {
		operator := p.text(0)
		switch operator {
		case "+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", "<", "<=", ">", ">=", "==", "!=", "===", "!==", "in", "instanceof":
		default:
			return n
		}
		if all == nil {
			all = syntax.New(syntax.Test, n.Pos, n)
			n = all
		}
		for p.next(); operator == ">" && (p.at(">") || p.at(">=")); {
			p.next()
		}
		operand := p.assertion()
		if operator == "instanceof" {
			operand = syntax.New(syntax.Opaque, operand.Pos, syntax.New(syntax.Typed, operand.Pos, syntax.New(syntax.Opaque, operand.Pos), operand))
		}
		all.Kids = append(all.Kids, operand)
	}
}

func (p *parser) assertion() *syntax.Node {
	defer p.leave(p.depth)
	n := p.unary()
	for !p.startsLine(0) && (p.accept("as") || p.accept("satisfies")) {
		p.enter()
		n = syntax.New(syntax.Typed, n.Pos, n, p.typ())
	}
	return n
}

func (p *parser) unary() *syntax.Node {
	at := p.here()
	operator := p.text(0)
	switch operator {
	case "!", "-", "+", "~", "typeof", "void", "delete", "++", "--", "await", "<":
	default:
		n := p.postfix(calls)
		if !p.startsLine(0) && (p.accept("++") || p.accept("--")) {
			return syntax.New(syntax.Update, at, n, syntax.New(syntax.Test, at))
		}
		return n
	}
	defer p.leave(p.enter())
	p.next()
	switch {
	case operator == "-" && p.is(jsscan.Number):
		return p.spanning(at, syntax.Number(at, "-"+p.next()))
	case operator == "<":
		annotation := p.typ()
		p.expect(">")
		return syntax.New(syntax.Typed, at, p.unary(), annotation)
	case operator == "await" && !p.atOperand() && !p.at("<"):
		return syntax.Named(syntax.Name, at, operator)
	case operator == "await":
		return p.unary()
	case operator == "void":
		return syntax.New(syntax.Seq, at, p.unary(), syntax.Null(at))
	case operator == "delete", operator == "++", operator == "--":
		return syntax.New(syntax.Update, at, p.unary(), syntax.New(syntax.Test, at))
	}
	return syntax.New(syntax.Test, at, p.unary())
}

// chain says which suffixes continue an expression.
type chain uint8

const (
	calls chain = iota
	// constructors end at their arguments, and decorators before a bracket, which starts the member that they decorate.
	constructors
	decorators
)

// postfix reads an operand with its suffixes.
func (p *parser) postfix(mode chain) *syntax.Node {
	defer p.leave(p.depth)
	start := p.here()
	n, optional := p.primary(), false
	for ; ; p.enter() {
		dot := p.accept(".")
		if p.accept("?.") {
			optional, dot = true, p.is(jsscan.Name)
		}
		switch at := p.here(); {
		case dot:
			name := p.name()
			name.Op, name.Kids = syntax.Attr, []*syntax.Node{n}
			n = name
		case mode != decorators && p.accept("["):
			n = syntax.New(syntax.Index, at, n, p.expressions())
			p.expect("]")
		case mode != constructors && p.at("("):
			n = p.call(n)
		case p.at("!") && !p.startsLine(0):
			p.next()
			n, optional = syntax.New(syntax.Fallback, at, n), false
		case (p.is(jsscan.String) || p.is(jsscan.Head)) && p.text(0)[0] == '`':
			n = p.tagged(n)
		case p.at("<"):
			types := p.callTypeArguments()
			if types == nil {
				return maybeAbsent(n, optional)
			}
			n = syntax.New(syntax.Seq, at, syntax.New(syntax.Typed, at, syntax.New(syntax.Opaque, at), types), n)
		default:
			return maybeAbsent(n, optional)
		}
		n.Span = p.since(start)
	}
}

func maybeAbsent(n *syntax.Node, optional bool) *syntax.Node {
	if optional {
		return syntax.New(syntax.Either, n.Pos, n, syntax.Null(n.Pos))
	}
	return n
}

// tagged reads a template as the arguments of its tag.
func (p *parser) tagged(tag *syntax.Node) *syntax.Node {
	template := p.primary()
	return syntax.New(syntax.Call, template.Pos, append([]*syntax.Node{tag}, template.Kids...)...)
}

// callTypeArguments reads the `<T>` of a call. It returns nil if the bracket is a comparison.
func (p *parser) callTypeArguments() (types *syntax.Node) {
	if !p.try(func() bool {
		types = p.typeParameters()
		return p.at("(") || p.at(";") || p.at(")") || p.at(",") || p.startsLine(0) || p.text(0)[0] == '`'
	}) {
		return nil
	}
	return types
}

// call reads arguments. The type arguments before them are moved in front of the call, to leave the callee plain.
func (p *parser) call(callee *syntax.Node) *syntax.Node {
	n := syntax.New(syntax.Call, p.here(), callee)
	p.expect("(")
	p.items(n, ")")
	if callee.Op == syntax.Seq && len(callee.Kids) > 0 {
		last := &callee.Kids[len(callee.Kids)-1]
		n.Kids[0], *last = *last, n
		return callee
	}
	return n
}

// items appends the items of a list to n, and reads the token that ends them.
func (p *parser) items(n *syntax.Node, end string) {
	for p.until(end) {
		switch at := p.here(); {
		case p.at(","):
			n.Kids = append(n.Kids, syntax.Null(at))
		case p.accept("..."):
			n.Kids = append(n.Kids, syntax.New(syntax.Spread, at, p.expression()))
		default:
			n.Kids = append(n.Kids, p.expression())
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(end)
}
