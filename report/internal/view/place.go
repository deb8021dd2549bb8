package view

import (
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// A Place is a subject taken apart.
type Place struct {
	Owner model.Name
	Path  string
}

func (p Place) IsOperation() bool { return p.Owner.Group == "" && strings.Contains(p.Owner.Name, " ") }

func (p Place) String() string {
	switch {
	case p.Path == "" || p.Owner.IsZero():
		return p.Owner.String() + p.Path
	case p.IsOperation():
		return p.Owner.Name + " " + p.Path
	default:
		return p.Owner.String() + "." + p.Path
	}
}

func placeOf(f *diff.Finding) Place {
	p := Place{f.Owner, strings.TrimLeft(f.Path, ". ")}
	// The subject tells a type from a kind of the same name, and Owner does not.
	spelled := strings.TrimRight(strings.TrimSuffix(f.Subject, f.Path), ". ")
	if group, rest, _ := strings.Cut(spelled, ":"); group == p.Owner.Group && group != "" {
		p.Owner.Name = rest
	}
	return p
}

// SplitSubject finds the owner of a subject that has a group. Any other is left whole: without its finding, nothing
// tells "Pet.name" from the path of a field.
func SplitSubject(s string) (owner model.Name, path string) {
	group, rest, ok := strings.Cut(s, ":")
	if !ok || strings.Contains(group, " ") {
		return model.Name{Name: s}, ""
	}
	kind, path, _ := strings.Cut(rest, ".")
	return model.Name{Group: group, Name: kind}, path
}
