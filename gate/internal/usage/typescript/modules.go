package typescript

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
)

// importStatement reads an import as the patterns that it amounts to.
func (p *parser) importStatement() *syntax.Node {
	at := p.here()
	p.next()
	if p.is(jsscan.String) {
		return p.module()
	}
	if (p.at("type") || p.at("defer")) && p.text(1) != "," && p.text(1) != "=" && p.kind(2) != jsscan.String {
		p.next()
	}
	if p.text(1) == "=" {
		return p.variables(syntax.Let)
	}
	pattern := syntax.New(syntax.Object, at)
	var whole *syntax.Node
	for more := true; more; more = p.accept(",") {
		switch {
		case p.accept("*"):
			p.expect("as")
			whole = p.name()
		case p.at("{"):
			pattern.Kids = append(pattern.Kids, p.specifiers()...)
		default:
			pattern.Kids = append(pattern.Kids, syntax.Named(syntax.Pair, p.here(), "default", p.name()))
		}
	}
	p.expect("from")
	value := p.module()
	if whole != nil {
		value = syntax.New(syntax.Let, at, whole, value)
	}
	return syntax.New(syntax.Let, at, pattern, value)
}

// specifiers reads `{a, b as c}` as pairs of the name before and the name after.
func (p *parser) specifiers() []*syntax.Node {
	var pairs []*syntax.Node
	p.expect("{")
	for p.until("}") {
		if p.at("type") && p.text(1) != "," && p.text(1) != "}" && (p.text(1) != "as" || p.text(2) == "as") {
			p.next()
		}
		at := p.here()
		before := p.word()
		after := syntax.Named(syntax.Name, at, before)
		if p.accept("as") {
			after.Span, after.NameSpan = p.here().Span, p.here().Span
			after.Text = p.word()
		}
		pairs = append(pairs, syntax.Named(syntax.Pair, at, before, after))
		if !p.accept(",") {
			break
		}
	}
	p.expect("}")
	return pairs
}

func (p *parser) module() *syntax.Node {
	n := syntax.Named(syntax.Import, p.here(), p.word())
	if (p.at("with") || p.at("assert")) && p.text(1) == "{" {
		p.pos = p.file.Skip(p.pos + 1)
	}
	return n
}

// exportStatement reads what follows `export`.
func (p *parser) exportStatement(at syntax.Pos) *syntax.Node {
	if p.at("type") && (p.text(1) == "{" || p.text(1) == "*") {
		p.next()
	}
	var n *syntax.Node
	switch {
	case p.accept("default"):
		if declared, targets := p.declaration(); declared != nil {
			if len(targets) == 0 {
				return p.export("default", declared)
			}
			return syntax.New(syntax.Seq, at, declared, p.export("default", syntax.Named(syntax.Name, at, targets[0].Text)))
		}
		n = p.export("default", p.expression())
	case p.accept("="):
		n = syntax.New(syntax.Assign, at, syntax.Named(syntax.Attr, at, "exports", syntax.Named(syntax.Name, at, "module")), p.expression())
	case p.at("as") && p.text(1) == "namespace" && p.accept("as") && p.accept("namespace"):
		n = syntax.New(syntax.Opaque, at, p.expression())
	case p.accept("*"):
		name := ""
		if p.accept("as") {
			name = p.word()
		}
		p.expect("from")
		if n = syntax.New(syntax.ImportAll, at, p.module()); name != "" {
			n = p.export(name, n.Kids[0])
		}
	case p.at("{"):
		n = p.exportList(at)
	case p.accept("import"):
		n = p.variables(syntax.Let)
		n.Kids = p.exportAll(n.Kids, n.Kids[0].Kids[0])
	default:
		return p.exportDeclaration(at)
	}
	p.endStatement()
	return n
}

func (p *parser) exportDeclaration(at syntax.Pos) *syntax.Node {
	n := syntax.New(syntax.Seq, at)
	for p.at("@") {
		n.Kids = append(n.Kids, p.decorator())
	}
	declared, targets := p.declaration()
	if declared == nil {
		p.unexpected()
		return n
	}
	n.Kids = append(n.Kids, declared)
	for _, target := range targets {
		n.Kids = p.exportAll(n.Kids, target)
	}
	return n
}

func (p *parser) exportList(at syntax.Pos) *syntax.Node {
	n := syntax.New(syntax.Seq, at)
	pairs := p.specifiers()
	var from *syntax.Node
	if p.at("from") && p.kind(1) == jsscan.String {
		p.next()
		from = p.module()
		n.Kids = append(n.Kids, from)
	}
	for _, pair := range pairs {
		value := syntax.Named(syntax.Name, pair.Pos, pair.Text)
		if from != nil {
			value = syntax.Named(syntax.Attr, pair.Pos, pair.Text, syntax.Named(syntax.Import, from.Pos, from.Text))
		}
		n.Kids = append(n.Kids, p.export(pair.Kids[0].Text, value))
	}
	return n
}

// exportAll appends an export for each name that a target declares.
func (p *parser) exportAll(statements []*syntax.Node, target *syntax.Node) []*syntax.Node {
	switch target.Op {
	case syntax.Name:
		return append(statements, p.export(target.Text, syntax.Named(syntax.Name, target.Pos, target.Text)))
	case syntax.List, syntax.Object:
		for _, kid := range target.Kids {
			statements = p.exportAll(statements, kid)
		}
	case syntax.Typed, syntax.Pair, syntax.Assign, syntax.Spread, syntax.Merge:
		return p.exportAll(statements, target.Kids[0])
	}
	return statements
}

func (p *parser) export(name string, value *syntax.Node) *syntax.Node {
	if p.exported != nil {
		p.exported.Kids = append(p.exported.Kids, syntax.Named(syntax.Pair, value.Pos, name, value))
		return syntax.New(syntax.Seq, value.Pos)
	}
	return syntax.Named(syntax.Export, value.Pos, name, value)
}
