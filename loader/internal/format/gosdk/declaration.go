package gosdk

import (
	"go/ast"
	"reflect"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// declaration is a struct or an enum. Whether it is a named type of the API, or only holds the inputs or outputs of a
// kind, shows when it is linked.
type declaration struct {
	model.Type
	name       string
	file       *file
	deprecated *model.Deprecation
	// fieldTypes[i] is the type of Fields[i] as it is written.
	fieldTypes []typeName
	// embeds names the type that a struct embeds, if any: CustomResourceState in a resource.
	embeds string
	// linked says that the fields have their types, or are about to get them.
	linked bool
}

func (r *fileReader) typeSpec(spec *ast.TypeSpec) {
	d := &declaration{name: spec.Name.Name, file: r.file}
	switch t := spec.Type.(type) {
	case *ast.StructType:
		d.Shape = model.Object
		r.fields(d, t.Fields.List)
	case *ast.Ident:
		if d.Shape = plainShapes[t.Name]; d.Shape == model.Any {
			return
		}
	default:
		return
	}
	c := r.commentAbove(r.lineAt(spec.Pos()))
	d.Doc, d.deprecated, d.Location = c.doc, c.deprecated, r.location(spec.Pos())
	r.types = append(r.types, d)
}

func (r *fileReader) fields(d *declaration, list []*ast.Field) {
	fields := make([]model.Field, 0, len(list))
	d.Fields, d.fieldTypes = make([]*model.Field, 0, len(list)), make([]typeName, 0, len(list))
	for _, field := range list {
		if len(field.Names) == 0 {
			d.embeds = r.typeName(field.Type).name
			continue
		}
		l := r.lineAt(field.Pos())
		c := r.commentAbove(l)
		fields = append(fields, model.Field{
			Name: wireName(field.Tag), Symbol: field.Names[0].Name, Line: l.number, Doc: c.doc, Deprecated: c.deprecated,
		})
		d.Fields, d.fieldTypes = append(d.Fields, &fields[len(fields)-1]), append(d.fieldTypes, r.typeName(field.Type))
	}
}

// wireName returns the name in a tag such as `pulumi:"queueUrl"`, or "".
func wireName(tag *ast.BasicLit) string {
	if tag == nil {
		return ""
	}
	text, _ := strconv.Unquote(tag.Value) // The parser has checked it.
	return strings.TrimSuffix(reflect.StructTag(text).Get("pulumi"), ",optional")
}

// enumMember reads `ColorRed = Color("red")`, which follows the declaration of Color.
func (r *fileReader) enumMember(spec *ast.ValueSpec) {
	if len(r.types) == 0 || len(spec.Values) != 1 {
		return
	}
	enum := r.types[len(r.types)-1]
	conversion, ok := spec.Values[0].(*ast.CallExpr)
	if !ok || enum.Shape == model.Object || nameOf(conversion.Fun) != enum.name {
		return
	}
	c := r.commentAbove(r.lineAt(spec.Pos()))
	// A name with an underscore in it is set off by another: InstanceType_T2_Micro.
	name := strings.TrimPrefix(strings.TrimPrefix(spec.Names[0].Name, enum.name), "_")
	enum.Enum = append(enum.Enum, model.EnumValue{Name: name, Value: literal(conversion), Doc: c.doc, Deprecated: c.deprecated})
}

// field returns the field with this name in Go, or nil.
func (d *declaration) field(goName string) *model.Field {
	for _, f := range d.Fields {
		if f.Symbol == goName {
			return f
		}
	}
	return nil
}
