package fix

import (
	"errors"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

var (
	errNotLiteral = errors.New("the value is not a literal")
	errNoMeaning  = errors.New("the value has no plain meaning in the new type")

	// plainNumber has no form that a conversion would change, as those of 1.10, 010 and 1e3 would.
	plainNumber = lazyregexp.New(`^(0|-?[1-9]\d{0,14})(\.\d{0,9}[1-9])?$`)
)

// convert writes a literal in another type, where both spell the same thing: true and "true", 80 and "80".
func (r *round) convert(f *file, literal *layout.Node, to *model.Type) ([]edit.Edit, error) {
	if literal == nil || literal.Kind != layout.Leaf || literal.Value[0] == '=' {
		return nil, errNotLiteral
	}
	if err := r.checkOwn(f, literal); err != nil {
		return nil, err
	}
	text, written := model.Value(literal.Value).Text(), f.Text[literal.Start:literal.End]
	isString, isBoolean := literal.Value[0] == '"', text == "true" || text == "false"
	if written[0] == '*' {
		return nil, layout.ErrShared
	}
	if !isBoolean && (!plainNumber().MatchString(text) || !isString && written != text) {
		return nil, errNoMeaning
	}
	shape := model.String
	if isString {
		shape = use.ScalarShape(text)
	}
	if !admits(to, shape) {
		return nil, errNoMeaning
	}
	if f.program != nil {
		return f.program.Retype(literal, text, shape, admits(to, model.Number))
	}
	if shape == model.String {
		text = `"` + text + `"`
	}
	return []edit.Edit{literal.Replace(text)}, nil
}

func admits(t *model.Type, shape model.Shape) bool {
	if t.Shape == model.Union {
		return slices.ContainsFunc(t.Members, func(member *model.Type) bool { return member.Shape != model.Union && admits(member, shape) })
	}
	return t.Shape == shape || t.Shape == model.Number && shape == model.Integer
}
