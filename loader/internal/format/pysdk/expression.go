package pysdk

import (
	"bytes"
	"errors"
	"strings"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/model"
)

var errMalformed = errors.New("it is malformed")

// expression parses the text of one annotation. Every annotation that it returns is new, so its caller may edit it.
type expression struct {
	reader        *annotationReader
	s             *pyscan.Scanner
	tok           pyscan.Token
	quotes, depth int
}

// next ignores line ends, since the text may have stood within brackets.
func (e *expression) next() {
	for e.tok = e.s.Next(); e.tok.Kind == pyscan.Newline; {
		e.tok = e.s.Next()
	}
}

func (e *expression) accept(kind pyscan.Kind) bool {
	if e.tok.Kind != kind {
		return false
	}
	e.next()
	return true
}

func (e *expression) fail(err error) *annotation {
	e.s.Fail(0, err)
	e.next()
	return e.reader.node(model.Any)
}

func (e *expression) union() *annotation {
	a := e.primary()
	if e.tok.Kind != '|' {
		return a
	}
	members := []*annotation{a}
	for e.accept('|') {
		members = append(members, e.primary())
	}
	return e.reader.unite(members)
}

func (e *expression) primary() *annotation {
	if err := limit.Nesting.Check(int64(e.depth + e.s.Depth())); err != nil {
		return e.fail(err)
	}
	switch e.tok.Kind {
	case pyscan.String:
		body, _ := pyscan.Body(e.s.Text(e.tok))
		a, err := e.reader.parse(body, e.quotes+1, e.depth+e.s.Depth())
		if err != nil {
			return e.fail(err)
		}
		e.next()
		return a
	case '(':
		e.next()
		if a := e.union(); e.accept(')') {
			return a
		}
	case pyscan.Name:
		name := e.dottedName()
		if e.tok.Kind == '[' {
			return e.generic(name)
		}
		return e.named(name)
	}
	return e.fail(errMalformed)
}

// dottedName drops the modules through which generators have reached Python's own names.
func (e *expression) dottedName() string {
	whole := e.tok
	for e.next(); e.accept('.'); e.next() {
		if e.tok.Kind != pyscan.Name {
			e.fail(errMalformed)
			break
		}
		whole.End = e.tok.End
	}
	name := e.s.Text(whole)
	switch module, rest, _ := bytes.Cut(name, []byte(".")); string(module) {
	case "builtins", "_builtins", "typing":
		name = rest
	}
	return string(name)
}

func (e *expression) named(name string) *annotation {
	if name == "list" {
		return e.reader.node(model.List, e.reader.node(model.Any))
	}
	shape, ok := builtinShape(name)
	if !ok && name != "" {
		a := new(annotation)
		a.name = name
		return a
	}
	a := e.reader.node(shape)
	if shape == model.Integer {
		a.traits |= integers
	}
	return a
}

// generic reads a subscript from its opening bracket on.
func (e *expression) generic(name string) *annotation {
	outside := e.s.Depth() - 1
	e.next()
	wrapper := strings.TrimPrefix(name, "pulumi.")
	switch wrapper {
	case "Literal":
		return e.literal(outside)
	case "Optional", "Input", "Output", "InputType", "Awaitable", "Union", "List", "Sequence", "list", "Mapping", "Dict", "dict":
	default:
		// Such as Callable, in hand-written code. It is known by its name alone.
		e.skipTo(outside)
		return e.named(name)
	}
	args := append(make([]*annotation, 0, 3), e.union())
	for e.accept(',') && e.tok.Kind != ']' {
		args = append(args, e.union())
	}
	if !e.accept(']') {
		return e.fail(errMalformed)
	}
	a := args[len(args)-1]
	switch wrapper {
	case "Optional":
		a.optionals++
	case "Input":
		a.lifted = true
	case "Union":
		a = e.reader.unite(args)
	case "List":
		a = e.reader.node(model.List, a)
		a.traits |= listSpelling
	case "Sequence", "list":
		a = e.reader.node(model.List, a)
	case "Mapping", "Dict", "dict":
		a = e.reader.node(model.Map, a)
	}
	return a
}

// literal reduces a Literal to the type of its value. The constant itself is read from the constructor, where all
// generators put it.
func (e *expression) literal(outside int) *annotation {
	e.accept('-')
	shape := model.Boolean
	switch e.tok.Kind {
	case pyscan.String:
		shape = model.String
	case pyscan.Number:
		shape = model.Integer
	}
	e.skipTo(outside)
	return e.reader.node(shape)
}

// skipTo passes the closing bracket that leaves depth open.
func (e *expression) skipTo(depth int) {
	e.s.SkipTo(depth)
	e.next()
}
