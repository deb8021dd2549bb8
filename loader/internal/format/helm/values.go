package helm

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/schemafile"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// valuesKind returns the kind of the chart's values. Without a schema any values pass, so that gaining one narrows them
// and losing one widens them.
func (c *chart) valuesKind() *model.Kind {
	values := c.valuesOrAny()
	return &model.Kind{Category: model.Document, Input: values, Literal: c.literal, Location: values.Location}
}

func (c *chart) valuesOrAny() *model.Type {
	if c.values == nil {
		return &model.Type{Location: model.Location{File: c.location.File}}
	}
	return c.values
}

// readSchema gives a chart the type of what a user may write in a values file, if anything constrains that.
func (r *reader) readSchema(ctx context.Context, in *input.Input, folder string, c *chart) error {
	var root, literal *model.Type
	if f := in.Lookup(path.Join(folder, schemaFile)); f != nil {
		kind, err := schemafile.Kind(ctx, in, f, model.Name{})
		if err != nil {
			return err
		}
		if root = kind.Input; root.Shape == model.Remote {
			r.unexamined = append(r.unexamined, model.Unexamined{
				What: "the values schema of " + c.Name, File: f.Display, Digest: root.Name.Name,
				Why: "All of it lies behind an address that was not read. `--follow-remote-refs` reads it.",
			})
		}
		literal = kind.Literal
	}
	if root = withSubcharts(root, c.mounts); root != nil {
		c.values = relaxer{}.withDefaults(root, c.Defaults)
		c.literal = literalWithSubcharts(literal, c.mounts)
	}
	return nil
}

// withSubcharts adds a field for the values of each subchart. Helm checks them against the subchart's schema as well as
// the parent's, so the field stands beside any that the parent declares under the same name.
func withSubcharts(root *model.Type, mounts map[string]*chart) *model.Type {
	var fields []*model.Field
	constrained := false
	for _, key := range slices.Sorted(maps.Keys(mounts)) {
		sub := mounts[key]
		if sub.Library {
			continue
		}
		values := sub.valuesOrAny()
		constrained = constrained || sub.values != nil
		fields = append(fields, &model.Field{
			Name: key, Type: values, Line: int32(values.Location.Line),
			Extra: &model.FieldExtra{Key: "charts/" + key, File: values.Location.File},
		})
	}
	if len(fields) == 0 || root == nil && !constrained {
		return root
	}
	parent := &model.Type{}
	if root != nil {
		*parent = *root
	}
	if parent.Shape == model.Union {
		// Values are always an object, so the subcharts belong to the alternatives that are one.
		parent.Members = slices.Clone(parent.Members)
		for i, member := range parent.Members {
			if member.Shape == model.Object || member.Shape == model.Map {
				parent.Members[i] = withSubcharts(member, mounts)
			}
		}
		return parent
	}
	parent.Shape, parent.Fields = model.Object, slices.Concat(parent.Fields, fields)
	return parent
}

// literalWithSubcharts returns the values that meet a chart's own schema, if it has one, and those of its subcharts.
func literalWithSubcharts(own *model.Type, mounts map[string]*chart) *model.Type {
	t := &model.Type{Shape: model.Object}
	if own != nil {
		t.Constraints = []model.Constraint{{Class: model.Predicate, Keyword: "allOf", Of: own}}
	}
	for _, key := range slices.Sorted(maps.Keys(mounts)) {
		if sub := mounts[key]; sub.literal != nil && !sub.Library {
			t.Fields = append(t.Fields, &model.Field{Name: key, Type: sub.literal})
		}
	}
	return t
}

// relaxer remembers each type that was held against a default, since the alternatives of unions lead to the same ones.
type relaxer map[defaulted]*model.Type

type defaulted struct {
	t        *model.Type
	defaults *document.Node
}

// withDefaults makes optional the fields that values.yaml supplies, as Helm checks a user's values only after merging
// them into those. It copies what it changes, since a type may also serve where there is no default.
func (r relaxer) withDefaults(t *model.Type, defaults *document.Node) *model.Type {
	if !defaults.Is(document.Object) {
		return t
	}
	if known := r[defaulted{t, defaults}]; known != nil {
		return known
	}
	relaxed := *t
	relaxed.Fields, relaxed.Members = slices.Clone(t.Fields), slices.Clone(t.Members)
	for i, f := range t.Fields {
		value := defaults.Get(f.Name)
		if value == nil {
			continue
		}
		field := *f
		field.Type, field.Flags = r.withDefaults(f.Type, value), f.Flags&^model.Required
		if field != *f {
			relaxed.Fields[i] = &field
		}
	}
	for i, member := range t.Members {
		if member.Shape == model.Object {
			relaxed.Members[i] = r.withDefaults(member, defaults)
		}
	}
	result := &relaxed
	if slices.Equal(relaxed.Fields, t.Fields) && slices.Equal(relaxed.Members, t.Members) {
		result = t
	}
	r[defaulted{t, defaults}] = result
	return result
}
