package diff

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Place is a subject as data. The subject "apps/v1:Deployment.spec.ports[]" has the owner apps/v1:Deployment and three
// steps.
type Place struct {
	// Owner is the kind or named type that the steps start from. It is zero in a JSON Schema.
	Owner model.Name
	// Namesake says that Owner is a type that has the name of a kind. Its subject is marked "(type)".
	Namesake bool
	Steps    []Step
}

// Step leads from a value to a part of it.
type Step struct {
	// In is the shape that the step goes into: [model.Object] for a field, [model.List] for the items of a list,
	// [model.Map] for the values of a map, and [model.Variants] for a media type, which a subject does not show.
	In model.Shape
	// Name is the wire name of a field or media type, or the position in a tuple. Symbol is the name that a program
	// uses, where that differs.
	Name, Symbol string
	// Quoted says that the name alone would read as the path to something else. A subject then has ["a.b"] for .a.b.
	Quoted bool
}

// subjectOwner returns the owner as a subject spells it.
func (p Place) subjectOwner() model.Name {
	if p.Namesake {
		p.Owner.Name += "(type)"
	}
	return p.Owner
}

// subject writes the place out. The separator stands between the owner and a field that follows it.
func (p Place) subject(separator string) string {
	path, startsWithField := strings.CutPrefix(writeSteps(p.Steps, wireName), ".")
	switch {
	case p.Owner.IsZero():
		return cmp.Or(path, "(root)")
	case startsWithField:
		return p.subjectOwner().String() + separator + path
	}
	return p.subjectOwner().String() + path
}

// pathOf writes steps as "spec.ports[].name".
func pathOf(steps []Step, spelling func(Step) string) string {
	return strings.TrimPrefix(writeSteps(steps, spelling), ".")
}

// writeSteps is pathOf with a dot before every field, the first one too.
func writeSteps(steps []Step, spelling func(Step) string) string {
	var b strings.Builder
	for _, s := range steps {
		switch s.In {
		case model.Object:
			if s.Quoted {
				b.WriteString("[" + strconv.Quote(spelling(s)) + "]")
			} else {
				b.WriteString("." + spelling(s))
			}
		case model.List:
			b.WriteString("[" + s.Name + "]")
		case model.Map:
			b.WriteString("{}")
		}
	}
	return b.String()
}

func wireName(s Step) string { return s.Name }

func programName(s Step) string { return cmp.Or(s.Symbol, s.Name) }

func stepTo(f *model.Field) Step {
	if f.Role == model.MediaType {
		return Step{In: model.Variants, Name: f.Name}
	}
	return Step{In: model.Object, Name: f.Name, Symbol: f.Symbol}
}
