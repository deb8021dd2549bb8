package tree

import (
	"errors"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// Parse returns the documents of a YAML or JSON file.
func Parse(name string, data []byte) ([]*Value, error) {
	nodes, err := document.ParseWithPlaces(name, data)
	if err != nil {
		return nil, err
	}
	return FromNodes(name, data, nodes), nil
}

// FromNodes is [Parse] for a file that [document.ParseWithPlaces] has read already.
func FromNodes(name string, data []byte, nodes []*document.Node) []*Value {
	file := newSource(name, data)
	docs := make([]*Value, len(nodes))
	for i, n := range nodes {
		docs[i] = convert(n, file)
	}
	return docs
}

func convert(n *document.Node, file *source) *Value {
	v := &Value{Kind: n.Kind, Key: n.Key(), Text: n.Text(), At: model.Location{File: file.name, Line: int(n.Line)}, Place: n.Place()}
	switch n.Kind {
	case document.Object:
		v.Children = make([]*Value, 0, n.Len())
		for _, member := range n.Pairs() {
			v.Children = append(v.Children, convert(member, file))
		}
	case document.Array:
		v.Children = make([]*Value, 0, n.Len())
		for _, item := range n.Items() {
			v.Children = append(v.Children, convert(item, file))
		}
	case document.Number:
		v.number = model.Value(n.JSON())
	case document.String:
		v.bare, v.Unknown = v.Place.Style == document.Plain, hasVariable(v.Text) || v.IsEncrypted()
		if v.Place.Style == document.BlockScalar {
			v.block = &block{file: file, first: v.At.Line + 1}
		}
	}
	return v
}

// IsEncrypted reports whether the value is one that sops has encrypted.
func (v *Value) IsEncrypted() bool { return strings.HasPrefix(v.TextAt(), "ENC[") }

// FileText returns a whole file as one string, as a generated ConfigMap holds it.
func FileText(name string, data []byte) (*Value, error) {
	text, err := textenc.Decode(data)
	if err != nil {
		return nil, &document.Error{File: name, Err: err}
	}
	v := NewString(model.Location{File: name, Line: 1}, string(text))
	v.block, v.Unknown = &block{file: newSource(name, data), first: 1}, hasVariable(v.Text)
	return v, nil
}

// ParseTemplate returns the documents that a Go or Jinja template of YAML would write, as far as that shows without
// running it. A document with an if and an else comes back once for each.
func ParseTemplate(name string, data []byte) ([]*Value, error) {
	text, err := FileText(name, data)
	if err != nil {
		return nil, err
	}
	return text.EmbeddedTemplate()
}

// Embedded returns the documents that a string holds, such as the values under `values: |`. Their lines and bytes are
// those of the file around them. A text that does not parse and has template actions is read as a template.
func (v *Value) Embedded() ([]*Value, error) {
	docs, err := v.parseInside(v.Text, nil)
	if err != nil && HasActions(v.Text) {
		return v.EmbeddedTemplate()
	}
	return docs, err
}

// EmbeddedTemplate is [Value.Embedded] for a text that is known to be a template.
func (v *Value) EmbeddedTemplate() ([]*Value, error) {
	lines, readings := mask(v.Text)
	var docs []*Value
	for i := range readings {
		found, err := v.parseInside(reading(lines, i), lines)
		if err != nil {
			return nil, err
		}
		docs = append(docs, found...)
	}
	return docs, nil
}

// parseInside parses the string's text, or a reading of it if it is a masked template.
func (v *Value) parseInside(text string, masked []maskedLine) ([]*Value, error) {
	inside := newInside(v, text)
	nodes, err := document.ParseWithPlaces("text.yaml", []byte(text))
	if fault, ok := errors.AsType[*document.Error](err); ok {
		return nil, &document.Error{File: v.At.File, Line: inside.line(fault.Line), Err: fault.Err}
	}
	var docs []*Value
	for _, n := range nodes {
		doc := convert(n, &source{})
		if masked != nil {
			doc = unmask(doc, masked, inside)
		}
		docs = append(docs, doc.Map(inside.moveOut))
	}
	return docs, nil
}
