package data

import (
	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// converter turns the values of package gitops into the matcher's. What overlays share stays shared, so that the
// matcher looks at it once.
type converter struct {
	rename    func(file string) string
	converted map[conversion]*use.Value
}

type conversion struct {
	value   *tree.Value
	partial bool
}

func newConverter(rename func(string) string) *converter {
	return &converter{rename: rename, converted: map[conversion]*use.Value{}}
}

func (c *converter) at(v *tree.Value) model.Location {
	return model.Location{File: c.rename(v.At.File), Line: v.At.Line}
}

func (c *converter) manifest(o kustomize.Object) use.Document {
	role := use.Inputs
	if o.IsReference() {
		role = use.Reference
	}
	return use.Document{
		Role:  role,
		Kind:  use.KubernetesKind(o.KnownAt("apiVersion"), o.TextAt("kind")),
		At:    c.at(o.Get("apiVersion")),
		Value: c.value(o.Without("status"), o.Partial),
	}
}

func (c *converter) value(from *tree.Value, partial bool) *use.Value {
	if v := c.converted[conversion{from, partial}]; v != nil {
		return v
	}
	v := &use.Value{Kind: use.Literal, At: c.at(from), Span: from.Place.Value}
	if from.Place.Anchored {
		v.Flags |= use.Anchored
	}
	switch {
	case from.Kind == document.Object:
		c.object(v, from, partial)
	case from.Kind == document.Array:
		v.Kind, v.Items = use.List, make([]*use.Value, len(from.Children))
		for i, item := range from.Children {
			v.Items[i] = c.value(item, partial)
		}
		if from.Open && !partial {
			v.Flags |= use.Loose
		}
	case from.Unknown && from.IsSurelyText():
		v.Kind, v.Shape = use.Some, model.String
	case from.Unknown:
		v.Kind = use.Some
	case from.Kind == document.String:
		v.Shape, v.Text = model.String, from.Text
	default:
		v.Text = string(from.Literal())
		v.Shape = use.ScalarShape(v.Text)
	}
	// Advice quotes a literal.
	if from.Secret && v.Kind == use.Literal && !v.IsNull() {
		v.Kind, v.Text = use.Some, ""
	}
	if from.Children != nil {
		c.converted[conversion{from, partial}] = v
	}
	return v
}

func (c *converter) object(v *use.Value, from *tree.Value, partial bool) {
	v.Kind, v.Entries = use.Object, make([]use.Entry, len(from.Children))
	for i, member := range from.Children {
		v.Entries[i] = use.Entry{
			Key: member.Key, At: c.at(member), KeySpan: member.Place.Key, ValueSpan: member.Place.Value,
			Value: c.value(member, partial), Optional: member.Conditional,
		}
	}
	if from.Open {
		v.Flags |= use.Open
	}
	if partial {
		v.Flags |= use.Partial
	}
}
