package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// identityFields are the fields that say what a Kubernetes object is. The server judges them by rules of its own.
var identityFields = []string{"apiVersion", "kind", "metadata"}

// withoutIdentity returns the type of a custom resource without those fields, and without the rules that read them.
func (c *comparison) withoutIdentity(root *model.Type) *model.Type {
	if known := c.prover.searchable[root]; known != nil {
		return known
	}
	isIdentity := func(name string) bool { return slices.Contains(identityFields, name) }
	t := *root
	t.Fields = slices.DeleteFunc(slices.Clone(t.Fields), func(f *model.Field) bool { return isIdentity(f.Name) })
	t.Constraints = slices.DeleteFunc(slices.Clone(t.Constraints), func(k model.Constraint) bool {
		if k.Keyword != celrule.Keyword {
			return false
		}
		names, _ := celrule.Parse(k.Value.Text()).Mentions()
		return slices.ContainsFunc(names, isIdentity)
	})
	c.prover.searchable[root] = &t
	return &t
}

// asManifest makes an object one that can be applied as the given kind.
func asManifest(object *instance.Value, kind model.Name) *instance.Value {
	metadata := (&instance.Value{Shape: model.Object}).With("name", instance.String("example"))
	return object.With("apiVersion", instance.String(kind.Group)).With("kind", instance.String(kind.Name)).With("metadata", metadata)
}

// overDefaults lays a user's values over a chart's defaults, as helm does before it validates them: maps are merged, and
// null takes a default out.
func overDefaults(v *instance.Value, defaults *model.Setting) *instance.Value {
	if defaults == nil || v.Shape != model.Object {
		return v
	}
	merged := v
	for _, s := range defaults.Keys {
		switch given := v.Get(s.Name); {
		case s.Default == "":
		case given == nil:
			merged = merged.With(s.Name, overDefaults(instance.Parse(s.Default), s))
		case given.Shape == model.Null:
			merged = merged.With(s.Name, nil)
		default:
			merged = merged.With(s.Name, overDefaults(given, s))
		}
	}
	return merged
}

// shrink takes out of an object each member, at any depth, without which it is still wanted.
func shrink(v *instance.Value, wanted func(*instance.Value) bool) *instance.Value {
	for _, m := range v.Members {
		if smaller := v.With(m.Key, nil); wanted(smaller) {
			v = smaller
		} else {
			v = v.With(m.Key, shrink(m.Value, func(inner *instance.Value) bool { return wanted(v.With(m.Key, inner)) }))
		}
	}
	return v
}
