package typescript

import (
	"slices"

	"strings"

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
		if p.accept("*") {
			return syntax.New(syntax.Yield, at, syntax.New(syntax.Spread, at, p.expression()))
		}
		if p.atOperand() && !p.startsLine(0) {
			return syntax.New(syntax.Yield, at, p.expression())
		}
		return syntax.New(syntax.Yield, at)
	}
	n := p.disjunction()
	switch p.text(0) {
	case "?":
		p.next()
		p.branch = p.pos
		first := p.expression()
		p.expect(":")
		return syntax.New(syntax.If, at, n, first, p.expression())
	case "=":
		p.next()
		return syntax.New(syntax.Assign, at, n, p.expression())
	case "+=", "-=", "*=", "/=", "%=", "**=", "&=", "|=", "^=", "<<=", "??=", "||=", "&&=":
		return syntax.Named(syntax.Update, at, p.next(), n, p.expression())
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
		if n = syntax.New(syntax.Or, n.Pos, n); p.at("??") {
			n.Op = syntax.Coalesce
		}
		for p.accept("||") || p.accept("??") {
			n.Kids = append(n.Kids, p.conjunction())
		}
	}
	return n
}

func (p *parser) conjunction() *syntax.Node {
	n := p.comparison()
	if p.at("&&") {
		n = syntax.New(syntax.And, n.Pos, n)
		for p.accept("&&") {
			n.Kids = append(n.Kids, p.comparison())
		}
	}
	return n
}

// comparison reads the operators between && and arithmetic. Only one that stands alone is worked out.
func (p *parser) comparison() *syntax.Node {
	n := p.arithmetic()
	if !p.atComparison() {
		return n
	}
	n = syntax.New(syntax.Test, n.Pos, n)
	var operator string
	for p.atComparison() {
		for operator = p.next(); operator == ">" && (p.at(">") || p.at(">=")); {
			p.next()
		}
		operand := p.arithmetic()
		if operator == "instanceof" {
			// From here on, a value of any origin may be read as one of this class.
			operand = syntax.New(syntax.Opaque, operand.Pos, syntax.New(syntax.Typed, operand.Pos, syntax.New(syntax.Opaque, operand.Pos), operand))
		}
		n.Kids = append(n.Kids, operand)
	}
	switch {
	case len(n.Kids) > 2:
		return n
	case operator == "==", operator == "!=":
		n.Op = syntax.Equal
	case operator == "===", operator == "!==":
		n.Op, n.Flags = syntax.Equal, syntax.Explicit
	case operator == "in":
		n.Op = syntax.In
	}
	if strings.HasPrefix(operator, "!") {
		return syntax.New(syntax.Not, n.Pos, n)
	}
	return n
}

func (p *parser) atComparison() bool {
	switch p.text(0) {
	case "&", "|", "^", "<<", "<", "<=", ">", ">=", "==", "!=", "===", "!==", "in", "instanceof":
		return true
	}
	return false
}

func (p *parser) arithmetic() *syntax.Node {
	first := p.assertion()
	n := first
	for p.at("+") || p.at("-") || p.at("*") || p.at("/") || p.at("%") || p.at("**") {
		if n == first {
			n = syntax.New(syntax.Join, first.Pos, first)
		}
		if p.next() != "+" {
			n.Op = syntax.Test
		}
		n.Kids = append(n.Kids, p.assertion())
	}
	return n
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
	case operator == "!":
		return syntax.New(syntax.Not, at, p.unary())
	case operator == "typeof":
		return syntax.New(syntax.TypeOf, at, p.unary())
	case operator == "delete":
		return syntax.New(syntax.Delete, at, p.unary())
	case operator == "++", operator == "--":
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
	n := p.primary()
	for ; ; p.enter() {
		dot := p.accept(".")
		if p.accept("?.") {
			dot = p.is(jsscan.Name)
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
			n = p.call(n, 0)
		case p.at("!") && !p.startsLine(0):
			p.next()
			n = syntax.New(syntax.Coalesce, at, n)
		case (p.is(jsscan.String) || p.is(jsscan.Head)) && p.text(0)[0] == '`':
			n = p.tagged(n)
		case p.at("<"):
			types := p.callTypeArguments()
			if types == nil {
				return n
			}
			if isSetting(n) && len(types.Kids) == 1 && p.at("(") {
				n = syntax.New(syntax.Typed, at, p.call(n, 0), types.Kids[0])
				break
			}
			n = syntax.New(syntax.Seq, at, syntax.New(syntax.Type, at, types), n)
		default:
			return n
		}
		n.Span = p.since(start)
	}
}

// isSetting reports whether a callee reads a setting as its type argument: config.requireObject<string[]>("zones").
func isSetting(callee *syntax.Node) bool {
	return callee.Op == syntax.Attr && slices.Contains([]string{"getObject", "requireObject"}, callee.Text)
}

// tagged reads a template as the arguments of its tag. Pulumi's `interpolate` only puts the pieces together.
func (p *parser) tagged(tag *syntax.Node) *syntax.Node {
	template := p.primary()
	if tag.Text == "interpolate" {
		return syntax.New(syntax.Call, template.Pos, tag, template)
	}
	call := syntax.New(syntax.Call, template.Pos, tag, syntax.New(syntax.Test, template.Pos))
	for i := 1; i < len(template.Kids); i += 2 {
		call.Kids = append(call.Kids, template.Kids[i])
	}
	return call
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
func (p *parser) call(callee *syntax.Node, flags syntax.Flags) *syntax.Node {
	n := syntax.New(syntax.Call, p.here(), callee).With(flags)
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
