package kubeapi

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/model"
)

// builder converts a catalog.
type builder struct {
	*catalog
	builtIn, custom *jsonschema.Converter
}

func newBuilder(c *catalog) *builder {
	b := &builder{catalog: c}
	b.builtIn = jsonschema.New(jsonschema.Options{Dialect: jsonschema.Kubernetes, Resolve: b.resolve})
	b.custom = jsonschema.New(jsonschema.Options{Dialect: jsonschema.CRD, Resolve: b.resolveCustom})
	return b
}

func (d *definition) schema() jsonschema.Schema {
	return jsonschema.Schema{File: d.in.file, Node: d.node}
}

// scalar returns the built-in type for a definition that v2 and v3 spell differently, or nil.
func (d *definition) scalar() *model.Type {
	switch {
	case strings.HasSuffix(d.id, ".resource.Quantity"):
		return &model.Type{Shape: model.Quantity}
	case strings.HasSuffix(d.id, ".intstr.IntOrString"):
		return &model.Type{Shape: model.IntOrString}
	}
	return nil
}

// resolve finds a definition in any of the files, as each is a part of one release.
func (b *builder) resolve(_ jsonschema.Schema, ref string) (jsonschema.Target, error) {
	id := ref[strings.LastIndexByte(ref, '/')+1:]
	d := b.byID[id]
	if d == nil {
		d = b.byID[strings.NewReplacer("~1", "/", "~0", "~").Replace(id)]
	}
	if d == nil {
		return jsonschema.Target{}, nil
	}
	if t := d.scalar(); t != nil {
		return jsonschema.Target{Type: t}, nil
	}
	return jsonschema.Target{Schema: d.schema(), Name: d.name}, nil
}

// resolveCustom undoes the only reference that a cluster adds to a CRD's schema, from metadata to ObjectMeta.
func (b *builder) resolveCustom(from jsonschema.Schema, ref string) (jsonschema.Target, error) {
	target, err := b.resolve(from, ref)
	if strings.HasPrefix(target.Name.Name, "ObjectMeta") {
		target = jsonschema.Target{Type: &model.Type{Shape: model.Object}}
	}
	return target, err
}

func (b *builder) build(api *model.API) error {
	// Every type is converted before any root is split, since the converter goes on reading what it has made.
	roots := map[*definition]*model.Type{}
	for _, d := range b.list {
		if d.scalar() != nil || d.isCustom() && d.listed() != "" {
			continue // A CRD shows no List kind.
		}
		t, err := b.convert(d)
		switch {
		case err != nil:
			return err
		case len(d.kinds) > 0:
			roots[d] = t
		case t.Name == d.name: // Any other is an alias.
			api.Types = append(api.Types, t)
		}
	}
	byName := map[model.Name]*model.Kind{}
	var lists []*definition
	for _, d := range b.list {
		switch root := roots[d]; {
		case root == nil:
		case d.listed() != "":
			lists = append(lists, d)
		default:
			for _, kind := range d.resources(root) {
				byName[kind.Name] = kind
				api.Kinds, api.Types = append(api.Kinds, kind), append(api.Types, kind.Input, kind.Output)
			}
		}
	}
	for _, d := range lists {
		for _, name := range d.kinds {
			kind := d.list(name, roots[d], byName[model.Name{Group: name.Group, Name: d.listed()}])
			api.Kinds, api.Types = append(api.Kinds, kind), append(api.Types, kind.Output)
		}
	}
	return nil
}

func (b *builder) convert(d *definition) (*model.Type, error) {
	if !d.isCustom() {
		return b.builtIn.Named(d.name, d.schema())
	}
	t, err := b.custom.Type(d.schema())
	if err != nil {
		return nil, err
	}
	return kube.CustomRoot(t), nil
}

// listed returns the kind whose items a List kind holds, and "" for any other definition.
func (d *definition) listed() string {
	item, ok := strings.CutSuffix(d.name.Name, "List")
	if !ok || len(d.kinds) == 0 || d.node.Get("properties").Get("items") == nil {
		return ""
	}
	return item
}

func (d *definition) kind(name model.Name) *model.Kind {
	kind := &model.Kind{Name: name, Doc: d.node.Get("description").Text(), Location: d.schema().Location()}
	if d.isCustom() {
		kind.Category = model.CustomResource
	}
	return kind
}

// resources returns a kind for each name under which the definition is served.
func (d *definition) resources(root *model.Type) []*model.Kind {
	kinds := make([]*model.Kind, len(d.kinds))
	// The first takes the root itself, to which other types refer, so it comes last.
	for i, name := range slices.Backward(d.kinds) {
		own := root
		if i > 0 || root.Name != name && !root.Name.IsZero() {
			own = new(*root)
		}
		kinds[i] = d.kind(name)
		kube.SetRoot(kinds[i], own)
	}
	return kinds
}

// list returns a List kind. Its items are the output of the kind that it lists, if the release has that.
func (d *definition) list(name model.Name, root *model.Type, item *model.Kind) *model.Kind {
	output := new(*root)
	output.Name, output.Side, output.Doc = name, model.Output, ""
	kind := d.kind(name)
	kind.Output = output
	if item == nil {
		return kind
	}
	kind.TwinOf, output.TwinOf = item.Name, item.Name
	output.Fields = slices.Clone(output.Fields)
	for i, f := range output.Fields {
		if f.Name == "items" && f.Type.Shape == model.List {
			items := new(*f)
			items.Type = new(*f.Type)
			items.Type.Elem = item.Output
			output.Fields[i] = items
		}
	}
	return kind
}
