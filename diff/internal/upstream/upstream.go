// Package upstream recognises Kubernetes' own types where a CRD embeds them.
//
// A CRD cannot name a type, so a generator writes out every field of a Container in each place that has one. Those
// fields then change whenever the project moves to a newer Kubernetes library, and are not the project's news.
package upstream

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// A Step is one field on the way from a kind to a change, with the object that holds it in each release.
type Step struct {
	Old, New *model.Type
	Field    string
}

// Name returns the name that Kubernetes has for the field at the end of a path, such as "Volume.rbd", or "" if the
// field is the project's own.
//
// In doubt a field is the project's, so that its change stays in sight. A field of a Container that the table does
// not list may be one that the project put beside Kubernetes' fields.
func Name(path []Step) string {
	var name []string
	// inside says that the path has entered a field in which everything is Kubernetes'.
	inside := false
	for _, step := range path {
		t := recognise(step)
		switch {
		case t != nil && (inside || t.has(step.Field)):
			name, inside = []string{t.name, step.Field}, inside || !t.shallow
		case inside:
			name = append(name, step.Field)
		default:
			name = nil
		}
	}
	return strings.Join(name, ".")
}

// recognise returns the type that the step's object is in both releases, or nil.
func recognise(step Step) *kubeType {
	for i := range types {
		if t := &types[i]; t.matches(step.Old) && t.matches(step.New) {
			return t
		}
	}
	return nil
}

// matches asks for every one of the lasting fields. An object with only some is a project's own choice among them.
func (t *kubeType) matches(object *model.Type) bool {
	if object == nil {
		return false
	}
	for name := range strings.FieldsSeq(t.lasting) {
		if !slices.ContainsFunc(object.Fields, func(f *model.Field) bool { return f.Name == name }) {
			return false
		}
	}
	return true
}

func (t *kubeType) has(field string) bool {
	return slices.Contains(strings.Fields(t.lasting+" "+t.later), field)
}
