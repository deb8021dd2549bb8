package data

import (
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
)

// isProgram recognizes a Pulumi YAML program that stands apart from its project file.
func isProgram(doc *document.Node) bool {
	for _, resource := range doc.Get("resources").Pairs() {
		if token := resource.Get("type").Text(); strings.Contains(token, ":") && !strings.Contains(token, "::") {
			return true
		}
	}
	for _, variable := range doc.Get("variables").Pairs() {
		if _, argument := builtin(variable); argument != nil {
			return true
		}
	}
	return false
}

// program reduces a Pulumi YAML program, or one of its components, to the statements that it amounts to.
func program(doc *document.Node) *syntax.Node {
	body := syntax.New(syntax.Block, pos(doc))
	let := func(name string, value *syntax.Node) {
		body.Kids = append(body.Kids, syntax.New(syntax.Let, value.Pos, syntax.Named(syntax.Name, value.Pos, name), value))
	}
	for _, section := range [...]string{"config", "configuration", "inputs"} {
		for name, n := range doc.Get(section).Pairs() {
			let(name, syntax.New(syntax.Test, pos(n)))
		}
	}
	for name, n := range doc.Get("variables").Pairs() {
		let(name, expression(n))
	}
	for name, n := range doc.Get("resources").Pairs() {
		let(name, resource(n))
	}
	for _, n := range doc.Get("outputs").Pairs() {
		body.Kids = append(body.Kids, syntax.New(syntax.Publish, pos(n), expression(n)))
	}
	for _, n := range doc.Get("components").Pairs() {
		body.Kids = append(body.Kids, program(n))
	}
	return body
}

func resource(n *document.Node) *syntax.Node {
	token := n.Get("type")
	if token == nil {
		return syntax.New(syntax.Opaque, pos(n), expression(n))
	}
	class, inputs := syntax.Named(syntax.Token, pos(token), token.Text()), n.Get("properties")
	if get := n.Get("get"); get != nil {
		class, inputs = syntax.Named(syntax.Attr, pos(token), "get", class), get.Get("state")
	}
	out := syntax.New(syntax.Seq, pos(n))
	for key, other := range n.Pairs() {
		if key != "properties" {
			out.Kids = append(out.Kids, expression(other))
		}
	}
	out.Kids = append(out.Kids, call(class, inputs))
	return out
}

// call passes the keys of an object, which may be nil, as named arguments.
func call(callee *syntax.Node, arguments *document.Node) *syntax.Node {
	n := syntax.New(syntax.Call, callee.Pos, callee)
	if arguments == nil {
		return n
	}
	if object := expression(arguments); object.Op == syntax.Object {
		n.Kids = append(n.Kids, object.Kids...)
	} else {
		n.Kids = append(n.Kids, syntax.New(syntax.Merge, object.Pos, object))
	}
	return n
}

// builtin returns the name and the argument of a call such as fn::invoke. The argument is nil if n is none.
func builtin(n *document.Node) (string, *document.Node) {
	for key, argument := range n.Pairs() {
		if n.Len() == 1 && strings.HasPrefix(strings.ToLower(key), "fn::") {
			return key[len("fn::"):], argument
		}
	}
	return "", nil
}

func expression(n *document.Node) *syntax.Node {
	switch n.Kind {
	case document.String:
		return interpolation(pos(n), n.Text())
	case document.Array:
		list := syntax.New(syntax.List, pos(n))
		for _, item := range n.Items() {
			list.Kids = append(list.Kids, expression(item))
		}
		return list
	case document.Object:
		if name, argument := builtin(n); argument != nil {
			return function(name, argument)
		}
		object := syntax.New(syntax.Object, pos(n))
		for key, member := range n.Pairs() {
			object.Kids = append(object.Kids, syntax.Keyed(interpolation(keyPos(member), key), expression(member)))
		}
		return object
	}
	return syntax.Named(syntax.Scalar, pos(n), n.JSON())
}

func function(name string, argument *document.Node) *syntax.Node {
	switch token := argument.Get("function"); {
	case strings.EqualFold(name, "invoke") && token != nil:
		result := call(syntax.Named(syntax.Token, pos(token), token.Text()), argument.Get("arguments"))
		if part := argument.Get("return"); part != nil {
			result = syntax.Named(syntax.Attr, pos(part), part.Text(), result)
		}
		return result
	case strings.Contains(name, ":"):
		return call(syntax.Named(syntax.Token, keyPos(argument), name), argument)
	case strings.EqualFold(name, "secret"):
		return expression(argument)
	}
	return syntax.New(syntax.Publish, pos(argument), expression(argument))
}

// interpolation reads a string, in which ${a.b[0]} refers to a value and $$ is a dollar sign.
func interpolation(at syntax.Pos, text string) *syntax.Node {
	n := syntax.New(syntax.Template, at)
	for rest := strings.ReplaceAll(text, "$$", "__"); ; {
		_, after, _ := strings.Cut(rest, "${")
		path, after, closed := strings.Cut(after, "}")
		if !closed {
			break
		}
		if len(path)+len("${}") == len(text) {
			return reference(at, path)
		}
		n.Kids, rest = append(n.Kids, syntax.New(syntax.Test, at, reference(at, path))), after
	}
	if len(n.Kids) == 0 {
		n.Op, n.Text = syntax.String, strings.ReplaceAll(text, "$$", "$")
	}
	return n
}

func reference(at syntax.Pos, path string) (n *syntax.Node) {
	for depth := int64(0); path != ""; depth++ {
		if limit.Nesting.Check(depth) != nil {
			return syntax.New(syntax.Opaque, at, n)
		}
		var step string
		quoted, isQuoted := strings.CutPrefix(path, `["`)
		if isQuoted {
			step, path, _ = strings.Cut(quoted, `"]`)
		} else {
			path = strings.TrimLeft(path, ".[")
			end := strings.IndexAny(path+".", ".[]")
			step, path = path[:end], strings.TrimPrefix(path[end:], "]")
		}
		switch _, err := strconv.Atoi(step); {
		case n == nil:
			n = syntax.Named(syntax.Name, at, step)
		case err == nil && !isQuoted:
			n = syntax.New(syntax.Index, at, n, syntax.Number(at, step))
		default:
			n = syntax.Named(syntax.Attr, at, step, n)
		}
	}
	if n == nil {
		return syntax.New(syntax.Opaque, at)
	}
	return n
}

// Language is Pulumi YAML. It has no parser of its own, since [Read] tells a program from other YAML by its content.
var Language = &syntax.Language{Name: "YAML", Dialect: use.PulumiYAML, Semantics: syntax.Semantics{Unordered: true}}

func pos(n *document.Node) syntax.Pos {
	return syntax.Pos{Line: n.Line, Span: n.Place().Value}
}

func keyPos(member *document.Node) syntax.Pos {
	return syntax.Pos{Line: member.Line, Span: member.Place().Key}
}
