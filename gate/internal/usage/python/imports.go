package python

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

// module reads a dotted name, with the dots that make it relative.
func (p *parser) module() *syntax.Node {
	at := p.here()
	var name strings.Builder
	for p.at(".") || p.at("...") {
		name.WriteString(p.next().text)
	}
	for more := name.Len() == 0 || !p.at("import"); more; {
		name.WriteString(p.name().Text)
		if more = p.accept("."); more {
			name.WriteByte('.')
		}
	}
	at.Span = p.since(at)
	return syntax.Named(syntax.Import, at, name.String())
}

// importModules reads what follows `import`.
func (p *parser) importModules() *syntax.Node {
	out := syntax.New(syntax.Seq, p.here())
	for more := true; more; more = p.accept(",") {
		module := p.module()
		if p.accept("as") {
			out.Kids = append(out.Kids, syntax.New(syntax.Var, module.Pos, p.name(), module))
			continue
		}
		root, _, _ := strings.Cut(module.Text, ".")
		name := syntax.Named(syntax.Name, module.Pos, root)
		out.Kids = append(out.Kids, module, syntax.New(syntax.Var, module.Pos, name, syntax.Named(syntax.Import, module.Pos, root)))
	}
	return out
}

// importNames reads what follows `from`, as the pattern that it amounts to.
func (p *parser) importNames() *syntax.Node {
	module := p.module()
	p.expect("import")
	if p.accept("*") {
		return syntax.New(syntax.ImportAll, module.Pos, module)
	}
	pattern := syntax.New(syntax.Object, module.Pos)
	bracketed := p.accept("(")
	for more := true; more; more = p.accept(",") && p.peek().kind == pyscan.Name {
		name := p.name()
		pair := syntax.Named(syntax.Pair, name.Pos, name.Text, name)
		if p.accept("as") {
			pair.Kids[0] = p.name()
		}
		pattern.Kids = append(pattern.Kids, pair)
	}
	if bracketed {
		p.expect(")")
	}
	return syntax.New(syntax.Var, module.Pos, pattern, module)
}
