package npmsdk

import (
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
	"github.com/schemadiff/schemadiff/model"
)

// The anonymous scalars, which every SDK shares and nothing changes.
var (
	anyType     = &model.Type{Shape: model.Any}
	booleanType = &model.Type{Shape: model.Boolean}
	numberType  = &model.Type{Shape: model.Number}
	stringType  = &model.Type{Shape: model.String}
	assetType   = &model.Type{Shape: model.Asset}
	archiveType = &model.Type{Shape: model.Archive}
)

// expression is a type as it is written. A name in it is a placeholder until it is linked: a Reference that has a
// Symbol.
type expression struct {
	// t is nil for undefined and void.
	t *model.Type
	// next is the token after the expression.
	next int
	// optional and wrapped say that undefined, or pulumi.Input or its like, stands outside any list or map.
	optional, wrapped bool
	constant          model.Value
}

func (p *parser) union(i, depth int) expression {
	var (
		e       expression
		members []*model.Type
	)
	for e.next = i - 1; e.next < i || p.Is(e.next, "|"); {
		member := p.array(e.next+1, depth)
		e.next, e.optional, e.wrapped = member.next, e.optional || member.optional, e.wrapped || member.wrapped
		switch {
		case member.t == nil:
		case e.t == nil:
			e.t, e.constant = member.t, member.constant
		default:
			members, e.constant = append(members, member.t), ""
		}
	}
	if e.t == nil {
		e.t = anyType
	}
	if members != nil {
		e.t = &model.Type{Shape: model.Union, Members: append([]*model.Type{e.t}, members...)}
	}
	return e
}

func (p *parser) array(i, depth int) expression {
	e := p.primary(i, depth+1)
	for ; p.Follows(e.next, "[", "]") && e.t != nil && p.within(e.next, depth); depth++ {
		e = expression{t: &model.Type{Shape: model.List, Elem: e.t}, next: e.next + 2}
	}
	return e
}

// within reports whether parsing may go on at this depth.
func (p *parser) within(i, depth int) bool {
	if err := limit.Nesting.Check(int64(depth)); err != nil {
		p.failf(i, "%w", err)
	}
	return p.err == nil
}

func (p *parser) primary(i, depth int) expression {
	if !p.within(i, depth) {
		return expression{t: anyType, next: len(p.Tokens)}
	}
	if value, next := literal(p.File, i); value != "" {
		return expression{t: scalarOf(value), next: next, constant: value}
	}
	switch {
	case p.At(i).Kind == jsscan.Name:
		return p.named(i, depth)
	case p.Is(i, "("):
		e := p.union(i+1, depth)
		e.next = p.expect(e.next, ")")
		return e
	case p.Follows(i, "{", "["):
		e := p.union(p.expect(p.Skip(i+1), ":"), depth)
		if p.Is(e.next, ";") {
			e.next++
		}
		return expression{t: &model.Type{Shape: model.Map, Elem: e.t}, next: p.expect(e.next, "}")}
	}
	p.failf(i, "found %q where a generated declaration has a type", p.Text(i))
	return expression{t: anyType, next: len(p.Tokens)}
}

func (p *parser) named(i, depth int) expression {
	p.buffer = append(p.buffer[:0], p.Text(i)...)
	for ; p.Is(i+1, "."); i += 2 {
		p.buffer = append(append(p.buffer, '.'), p.Text(i+2)...)
	}
	name := p.buffer
	e := expression{next: i + 1}
	switch string(name) {
	case "pulumi.Input", "pulumi.Output", "Promise":
		e = p.union(p.expect(i+1, "<"), depth)
		e.next, e.wrapped = p.expect(e.next, ">"), true
	case "undefined", "void":
		e.optional = true
	case "any":
		e.t = anyType
	case "boolean":
		e.t = booleanType
	case "number":
		e.t = numberType
	case "string":
		e.t = stringType
	case "pulumi.asset.Asset":
		e.t = assetType
	case "pulumi.asset.Archive":
		e.t = archiveType
	default:
		if e.t = p.unlinked[string(name)]; e.t == nil {
			e.t = &model.Type{Shape: model.Reference, Symbol: string(name), Location: p.location(i)}
			p.unlinked[e.t.Symbol] = e.t
		}
	}
	return e
}

func scalarOf(v model.Value) *model.Type {
	switch {
	case v == "true", v == "false":
		return booleanType
	case v != "" && v[0] != '"':
		return numberType
	}
	return stringType
}
