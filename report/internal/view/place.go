package view

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// A Place is a subject taken apart: "apps/v1:Deployment" and "spec.replicas".
type Place struct {
	// Owner is the kind or named type, as the subject spells it. It is zero in a JSON Schema.
	Owner model.Name
	Path  string
	// Symbol is the last field of the path as a program spells it, if that is not its wire name.
	Symbol string
	// Namesake is set if the owner is a type that has the name of a kind. It is that name, without the mark "(type)".
	Namesake string
}

func placeOf(f *diff.Finding) Place {
	p := Place{Owner: f.Owner, Path: f.Path, Symbol: f.Symbol}
	if f.Place.Namesake {
		p.Namesake = f.Place.Owner.Name
	}
	return p
}

// IsOperation reports whether the owner is an HTTP operation, such as "GET /pets".
func (p Place) IsOperation() bool { return p.Owner.Group == "" && strings.Contains(p.Owner.Name, " ") }

// String returns the place as a subject.
func (p Place) String() string {
	switch {
	case p.Path == "" || p.Owner.IsZero() || p.Path[0] == '[' || p.Path[0] == '{':
		return p.Owner.String() + p.Path
	case p.IsOperation():
		return p.Owner.Name + " " + p.Path
	default:
		return p.Owner.String() + "." + p.Path
	}
}

// SpelledPath returns the path with its last field as a program spells it: "spec.restart_rules".
func (p Place) SpelledPath() string {
	if p.Symbol == "" {
		return p.Path
	}
	field := strings.TrimRight(p.Path, "[]{}")
	return field[:strings.LastIndexByte(field, '.')+1] + p.Symbol + p.Path[len(field):]
}

// CompareOwners orders places by group and then by name.
func CompareOwners(a, b Place) int {
	return cmp.Or(strings.Compare(a.Owner.Group, b.Owner.Group), strings.Compare(a.Owner.Name, b.Owner.Name))
}
