// Package upstream recognises Kubernetes' own types where a CRD embeds them.
//
// A CRD cannot name a type, so a generator writes out every field of a Container in each place that has one. Those
// fields then change whenever the project moves to a newer Kubernetes library, and are not the project's news.
package upstream

import (
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// A Step is one field on the way from a kind to a change, with the object that holds it in each release.
type Step struct {
	Old, New *model.Type
	Field    string
}

// Find returns the name that Kubernetes has for the field at the end of a path, such as "Volume.rbd", and what has
// happened to it there. The name is "" if the field is the project's own.
//
// In doubt a field is the project's, so that its change stays in sight. A field of a Container that the table does
// not list may be one that the project put beside Kubernetes' fields.
func Find(path []Step) (name string, history History) {
	// Kubernetes' types hold only Kubernetes' types, so the last field is known if any step leads to it. The shortest
	// way is tried first.
	for start := len(path) - 1; start >= 0; start-- {
		if t, f := follow(recognise(path[start]), path[start:]); f != nil {
			return t.name + "." + f.name, f.History
		}
	}
	return "", History{}
}

// follow goes along a path from the type of its first object, which may be nil, and returns the last field with its type.
func follow(t *kubeType, path []Step) (*kubeType, *kubeField) {
	if t == nil {
		return nil, nil
	}
	f := t.field(path[0].Field)
	if f == nil || len(path) == 1 {
		return t, f
	}
	// A project may have put a struct of its own in the field. One that it trims in just one release is still Kubernetes'.
	next := f.object()
	if next == nil || !next.hasNames(path[1].Old) && !next.hasNames(path[1].New) {
		return nil, nil
	}
	return follow(next, path[1:])
}

// recognise returns the type that the step's object is in both releases, or nil.
func recognise(step Step) *kubeType {
	for _, t := range embeddedTypes() {
		if t.matches(step.Old) && t.matches(step.New) {
			return t
		}
	}
	return nil
}

// tellingNames is how many names of fields no project shares with one of Kubernetes' types by chance.
const tellingNames = 5

// matches reports whether an object is of the type. Anyone may have a struct with "limits" and "requests", so a type
// with few fields is also told by what they hold.
func (t *kubeType) matches(object *model.Type) bool {
	if !t.hasNames(object) {
		return false
	}
	if t.lasting >= tellingNames {
		return true
	}
	for _, f := range object.Fields {
		if known := t.field(f.Name); known != nil && !known.fits(f.Type) {
			return false
		}
	}
	return true
}

// hasNames asks for every one of the lasting fields. An object with only some is a project's own choice among them.
func (t *kubeType) hasNames(object *model.Type) bool {
	if object == nil || len(object.Fields) < t.lasting {
		return false
	}
	for i := range t.fields {
		if f := &t.fields[i]; !f.Added && !hasField(object, f.name) {
			return false
		}
	}
	return true
}

func hasField(object *model.Type, name string) bool {
	for _, f := range object.Fields {
		if f.Name == name {
			return true
		}
	}
	return false
}

// fits reports whether the field has this type in Kubernetes.
func (f *kubeField) fits(t *model.Type) bool {
	holds, isList := strings.CutPrefix(f.holds, "[]")
	holds, isMap := strings.CutPrefix(holds, "{}")
	if t == nil || isList != (t.Shape == model.List) || isMap != (t.Shape == model.Map) {
		return false
	}
	if isList || isMap {
		t = t.Elem
	}
	switch {
	case t == nil:
		return false
	case holds == "amount":
		return t.Shape == model.IntOrString || t.Shape == model.Quantity
	case holds == "int":
		return t.Shape == model.Integer
	case holds == "bool":
		return t.Shape == model.Boolean
	case holds == "string":
		return t.Shape == model.String
	default:
		return f.object().matches(t)
	}
}
