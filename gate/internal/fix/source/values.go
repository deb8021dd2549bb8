package source

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// List returns the edits that make a value the one item of a list.
func (f *File) List(value *layout.Node) ([]edit.Edit, error) {
	if f.Dialect != use.Go {
		return f.Wrap(value, "[", "]")
	}
	if listType, ok := f.goListType(value); ok {
		return f.Wrap(value, listType+"{", "}")
	}
	return nil, layout.ErrLayout
}

// MakerOf returns the last name of the call that makes a value, or the one item of a list. That may be the name of its type.
func (f *File) MakerOf(value *layout.Node) (name string, ok bool) {
	n := f.origin(f.expressions[value])
	if n.Op == syntax.List && len(n.Kids) == 1 {
		n = f.origin(n.Kids[0])
	}
	if n.Op != syntax.Call {
		return "", false
	}
	return n.Kids[0].Text, true
}

// Retype returns the edits that turn a literal into the boolean, number or string that a text spells. fractional says
// that the field takes numbers with fractions.
func (f *File) Retype(literal *layout.Node, text string, shape model.Shape, fractional bool) ([]edit.Edit, error) {
	switch {
	case f.Dialect == use.Go:
		if shape == model.String {
			text = `"` + text + `"`
		}
		edits, err := f.retypeWrapper(literal, shape, fractional)
		return append(edits, literal.Replace(text)), err
	case shape == model.String && strings.Count(f.Text, "'") > strings.Count(f.Text, `"`):
		text = "'" + text + "'"
	case shape == model.String:
		text = `"` + text + `"`
	case shape == model.Boolean && f.Dialect == use.Python:
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return []edit.Edit{literal.Replace(text)}, nil
}

// RenameClassOf respells the class that builds a value, or each item of it, where the class stands after its module.
func (f *File) RenameClassOf(value *layout.Node, to func(names []string) []string) (edits []edit.Edit) {
	n := f.expressions[value]
	if n.Op == syntax.List {
		for _, item := range value.Kids {
			edits = append(edits, f.RenameClassOf(item, to)...)
		}
	}
	if n.Op != syntax.Call || n.Kids[0].Op != syntax.Attr || f.pathOf(n.Kids[0]) == nil {
		return edits
	}
	if target := to(f.pathOf(n.Kids[0]).names()); target != nil {
		span := n.Kids[0].NameSpan
		edits = append(edits, edit.Edit{Start: int(span.Start), End: int(span.End), Text: target[len(target)-1]})
	}
	return edits
}
