package pulumischema

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

func (r *reader) declareTypes() []declared[model.Type] {
	var types []declared[model.Type]
	taken := names{}
	r.types = map[string]*model.Type{}
	for _, n := range r.members("types") {
		token := n.Key()
		_, _, member, _ := pulumi.SplitToken(token)
		t := &model.Type{
			Name:  taken.claim(pulumi.TypeName(r.groups.Of(r.module(token)), member), token),
			Shape: model.Object, Doc: r.prose(n, "description"), Location: r.location(n),
		}
		if word := r.text(n, "type"); word != "object" && (word != "" || n.Get("enum") != nil) {
			t.Shape = r.scalarShape(n)
		}
		r.types[token] = t
		r.api.Types = append(r.api.Types, t)
		types = append(types, declared[model.Type]{t, n})
	}
	return types
}

func (r *reader) defineType(t *model.Type, n *document.Node) {
	t.Fields = r.fields(n, "properties", "required")
	for _, member := range r.get(n, "enum", document.Array).Items() {
		value := member.Get("value")
		if value == nil {
			r.failf(member, "a member of the enum %q has no value", n.Key())
		}
		t.Enum = append(t.Enum, model.EnumValue{
			Name: r.text(member, "name"), Value: literal(value, t),
			Doc: r.prose(member, "description"), Deprecated: r.deprecation(member),
		})
	}
}

// literal returns a value of the given type. In YAML, the strings "1.10" and "true" may stand without quotes.
func literal(n *document.Node, t *model.Type) model.Value {
	switch {
	case n.Is(document.Null):
		return ""
	case t.Shape == model.String && (n.Is(document.Number) || n.Is(document.Bool)):
		return model.StringValue(n.Text())
	}
	return model.Value(n.JSON())
}

// object returns the anonymous type of a kind's inputs or outputs.
func (r *reader) object(owner *document.Node, propertiesKey, requiredKey string) *model.Type {
	return &model.Type{Shape: model.Object, Fields: r.fields(owner, propertiesKey, requiredKey), Location: r.location(owner)}
}

func (r *reader) fields(owner *document.Node, propertiesKey, requiredKey string) []*model.Field {
	properties := r.get(owner, propertiesKey, document.Object)
	required := map[string]bool{}
	for _, name := range r.get(owner, requiredKey, document.Array).Items() {
		required[name.Text()] = true
	}
	fields := make([]*model.Field, 0, properties.Len())
	for name, n := range properties.Pairs() {
		f := r.field(name, n)
		if required[name] {
			f.Flags |= model.Required
		}
		fields = append(fields, f)
	}
	return fields
}

func (r *reader) field(name string, n *document.Node) *model.Field {
	f := &model.Field{Name: name, Type: r.convert(n), Line: n.Line, Doc: r.prose(n, "description"), Deprecated: r.deprecation(n)}
	for key, value := range n.Pairs() {
		if value.Bool() {
			f.Flags |= flagNamed(key)
		}
	}
	extra := model.FieldExtra{
		Const: literal(n.Get("const"), f.Type), Default: literal(n.Get("default"), f.Type),
		DefaultEnv: r.get(n.Get("defaultInfo"), "environment", document.Array).Texts(),
	}
	if extra.Const != "" || extra.Default != "" || len(extra.DefaultEnv) > 0 {
		f.Extra = new(extra)
	}
	return f
}

func flagNamed(key string) model.Flags {
	switch key {
	case "plain":
		return model.Plain
	case "secret":
		return model.Secret
	case "replaceOnChanges":
		return model.Replaces
	case "willReplaceOnChanges":
		return model.WillReplace
	}
	return 0
}

// convert reads the type of a property, an item or a result. The document's own limit bounds its recursion.
func (r *reader) convert(n *document.Node) *model.Type {
	r.expect(n, document.Object)
	if ref := r.text(n, "$ref"); ref != "" {
		if t := r.resolve(ref); t != nil {
			return t
		}
		// Bridged providers give a string a type's name that no definition has, with the real type beside it.
		if n.Get("type") == nil || n.Get("type").Text() == "object" {
			r.failf(n.Get("$ref"), "the reference %q leads nowhere", ref)
		}
	}
	if oneOf := r.get(n, "oneOf", document.Array); oneOf.Len() > 0 {
		members := make([]*model.Type, oneOf.Len())
		for i, member := range oneOf.Items() {
			members[i] = r.convert(member)
		}
		return pulumi.Union(members)
	}
	switch r.text(n, "type") {
	case "array":
		if n.Get("items") == nil {
			r.failf(n, "the array has no items")
			return r.scalar(model.Any)
		}
		return &model.Type{Shape: model.List, Elem: r.convert(n.Get("items"))}
	case "object":
		if values := n.Get("additionalProperties"); values != nil {
			return &model.Type{Shape: model.Map, Elem: r.convert(values)}
		}
		return &model.Type{Shape: model.Map, Elem: r.scalar(model.String)}
	}
	return r.scalar(r.scalarShape(n))
}

func (r *reader) scalarShape(n *document.Node) model.Shape {
	switch word := r.text(n, "type"); word {
	case "string":
		return model.String
	case "integer":
		return model.Integer
	case "number":
		return model.Number
	case "boolean":
		return model.Boolean
	case "":
		r.failf(n, "%s has no type", cmp.Or(n.Key(), "a member of oneOf"))
	default:
		r.failf(n.Get("type"), "the type %q is not allowed here", word)
	}
	return model.Any
}

func (r *reader) scalar(shape model.Shape) *model.Type {
	if r.scalars[shape] == nil {
		r.scalars[shape] = &model.Type{Shape: shape}
	}
	return r.scalars[shape]
}

// resolve returns what a reference stands for, or nil. Its fragment is no JSON Pointer: all after the section is one
// token, whose slashes may be escaped or not.
func (r *reader) resolve(ref string) *model.Type {
	switch ref {
	case "pulumi.json#/Any", "pulumi.json#/Json":
		return r.scalar(model.Any)
	case "pulumi.json#/Asset":
		return r.scalar(model.Asset)
	case "pulumi.json#/Archive":
		return r.scalar(model.Archive)
	}
	address, fragment, _ := strings.Cut(ref, "#/")
	section, token, _ := strings.Cut(fragment, "/")
	if unescaped, err := url.PathUnescape(token); err == nil {
		token = unescaped
	}
	pkg, ok := r.packageAt(address)
	if section == "provider" {
		section, token = "resources", pulumi.ProviderToken(pkg)
	}
	switch {
	case !ok || section != "types" && section != "resources":
		return nil
	case pkg != r.api.Name:
		name, ok := pulumi.KindName(token)
		if !ok {
			return nil
		}
		return &model.Type{Shape: model.Reference, Name: pulumi.ForeignName(pkg, name.Group, name.Name)}
	case section == "types":
		return r.types[token]
	}
	return r.resources[token]
}

// packageAt names the package whose schema lies at an address such as "/aws/v6.0.0/schema.json". Its version is left
// out, so that moving to a newer one retypes nothing.
func (r *reader) packageAt(address string) (string, bool) {
	if address == "" {
		return r.api.Name, true
	}
	steps := strings.Split(address, "/")
	if len(steps) < 3 || steps[len(steps)-1] != "schema.json" {
		return "", false
	}
	return steps[len(steps)-3], true
}
