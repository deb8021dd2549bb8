package python

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
)

// text reads adjacent string literals.
func (p *parser) text() *syntax.Node {
	n := syntax.New(syntax.Template, p.here())
	var text []byte
	for p.peek().kind == pyscan.String || p.peek().kind == pyscan.FString {
		t := p.next()
		if strings.Contains(t.text, "\n") {
			n.Flags = syntax.Multiline
		}
		if t.fields == nil {
			text = pyscan.AppendString(text, []byte(t.text))
			continue
		}
		n.Kids, text = append(n.Kids, syntax.Named(syntax.String, t.Pos, string(text))), nil
		n.Kids = append(n.Kids, p.formatted(t)...)
	}
	if len(n.Kids) == 0 {
		n.Op, n.Text = syntax.String, string(text)
	} else if len(text) > 0 {
		n.Kids = append(n.Kids, syntax.Named(syntax.String, n.Pos, string(text)))
	}
	return n
}

var unescapeBraces = strings.NewReplacer("{{", "{", "}}", "}")

// formatted returns the pieces of an f-string. From the first field that has a format, such as {n:03}, it yields only
// that there is more text.
func (p *parser) formatted(t *token) (pieces []*syntax.Node) {
	rest := string(pyscan.AppendString(nil, []byte(t.text)))
	exact := true
	for _, tokens := range *t.fields {
		// What may follow the expression, such as "=" or "!r", names nothing.
		field := parser{tokens: tokens, depth: p.depth}
		value := field.expressions()
		if field.err != nil {
			p.err = field.err
			p.fail(field.err)
			return nil
		}
		var before string
		if start, end := int(tokens[0].Start-t.Start), int(field.since(t.Pos).End-t.Start); exact && end <= len(t.text) && start <= end {
			before, rest, exact = cutField(rest, t.text[start:end])
		}
		if !exact {
			value = syntax.New(syntax.Test, t.Pos, value)
		}
		pieces = append(pieces, syntax.Named(syntax.String, t.Pos, unescapeBraces.Replace(before)), value)
	}
	if exact {
		pieces = append(pieces, syntax.Named(syntax.String, t.Pos, unescapeBraces.Replace(rest)))
	}
	return pieces
}

// cutField cuts the text of an f-string around its first field, and reports whether that holds just the expression.
func cutField(text, expression string) (before, after string, plain bool) {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], "{{") {
			i++
		} else if text[i] == '{' {
			after, plain = strings.CutPrefix(text[i+1:], expression+"}")
			return text[:i], after, plain
		}
	}
	return "", "", false
}
