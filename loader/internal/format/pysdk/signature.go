package pysdk

import (
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/model"
)

// span is a range of the file. Annotations stay spans until they are known to be needed.
type span struct{ start, end int }

// parameter is one entry of a signature.
type parameter struct {
	name       []byte
	offset     int
	annotation span
}

// parameters reads a signature from its opening bracket through its closing one.
func (p *parser) parameters() []parameter {
	if !p.accept('(') {
		p.fail("a function has no parameter list")
	}
	var list []parameter
	for !p.atLineEnd() && !p.accept(')') {
		param := parameter{offset: p.tok.Start}
		if param.name = p.name(); param.name != nil {
			if p.accept(':') {
				param.annotation = p.annotationSpan()
			}
			list = append(list, param)
		}
		for !p.atLineEnd() && p.tok.Kind != ')' && !p.accept(',') {
			p.skipValue()
		}
	}
	return list
}

// returnAnnotation passes what follows a signature, up to its colon.
func (p *parser) returnAnnotation() span {
	var s span
	if p.acceptWord("->") {
		s = p.annotationSpan()
	}
	if p.tok.Kind != ':' {
		p.fail("a colon must follow a function's signature")
	}
	return s
}

func (p *parser) annotationSpan() span {
	start := p.tok.Start
	for {
		switch p.tok.Kind {
		case ',', '=', ':', ')', pyscan.Newline, pyscan.EOF:
			if p.tok.Start == start {
				p.fail("a type is missing")
			}
			return span{start, p.tok.Start}
		}
		p.skipValue()
	}
}

// annotation returns the meaning of a span. An empty one is Any.
func (p *parser) annotation(s span) *annotation {
	a, err := p.annotations.read(p.src[s.start:s.end])
	if err != nil {
		p.failAt(s.start, err)
		return &annotation{}
	}
	return a
}

// annotate gives a place the type in a span: at once if it is built in, and else when the modules are linked.
func (p *parser) annotate(place **model.Type, s span, side model.Side) *annotation {
	a := p.annotation(s)
	p.m.traits |= a.traits
	if side == model.Output && a.traits.has(unions) {
		p.m.traits |= outputUnions
	}
	if *place = a.builtin; a.builtin == nil {
		p.m.unlinked = append(p.m.unlinked, reference{to: a, from: place, side: side})
	}
	return a
}
