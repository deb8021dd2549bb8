// Package kube holds what the Kubernetes formats share, so that a kind gives one model whether it is read from its
// CRD or from a cluster's OpenAPI document.
package kube

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// NewAPI returns an empty release in one of the Kubernetes formats.
func NewAPI(format string) *model.API {
	return &model.API{Format: format, Family: "kubernetes", Conventions: model.Conventions{KindsAreTypes: true}}
}

// Group returns the group of a subject: "apps/v1", and "core/v1" for the group that has no name.
func Group(group, version string) string {
	if group == "" {
		group = "core"
	}
	return group + "/" + version
}

// SetRoot gives a kind its two sides. The root becomes the input, in place, so that whatever refers to it refers to
// the input. Its status moves to the output.
func SetRoot(kind *model.Kind, root *model.Type) {
	output := &model.Type{Shape: model.Object, Side: model.Output, Name: kind.Name, Location: root.Location}
	if i := slices.IndexFunc(root.Fields, func(f *model.Field) bool { return f.Name == "status" }); i >= 0 {
		output.Fields = []*model.Field{root.Fields[i]}
		root.Fields = slices.Concat(root.Fields[:i], root.Fields[i+1:])
	}
	root.Name, root.Side, root.Doc = kind.Name, model.Input, ""
	kind.Input, kind.Output = root, output
}

// CustomRoot copies the root of a custom resource, with the fields that the server implies in one form, however they are
// declared. Only the constraints on them are the author's own: their docstrings are a generator's boilerplate, and of
// metadata the server honors only name and generateName.
func CustomRoot(declared *model.Type) *model.Type {
	root := new(*notNull(declared))
	root.Shape, root.Fields = model.Object, slices.Clone(root.Fields)
	imply(root, "apiVersion")
	imply(root, "kind")
	metadata := imply(root, "metadata")
	stated := notNull(metadata.Type).Fields
	metadata.Type = &model.Type{Shape: model.Object, Location: root.Location}
	for _, f := range stated {
		if f.Name == "name" || f.Name == "generateName" {
			metadata.Type.Fields = append(metadata.Type.Fields, f)
		}
	}
	imply(metadata.Type, "name")
	imply(metadata.Type, "generateName")
	return root
}

func notNull(t *model.Type) *model.Type {
	if t.Shape == model.Union && len(t.Members) > 0 {
		return t.Members[0]
	}
	return t
}

// imply replaces a field by a copy without docstring or requirement, or adds it as a string.
func imply(owner *model.Type, name string) *model.Field {
	implied := &model.Field{Name: name, Type: &model.Type{Shape: model.String}}
	i := slices.IndexFunc(owner.Fields, func(f *model.Field) bool { return f.Name == name })
	if i < 0 {
		owner.Fields = append(owner.Fields, implied)
		return implied
	}
	if declared := owner.Fields[i]; declared.Type.Shape != model.Any {
		implied.Type, implied.Line = declared.Type, declared.Line
	}
	owner.Fields[i] = implied
	return implied
}
