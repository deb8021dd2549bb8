package pulumischema_test

import (
	"errors"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumischema"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

var read = readertest.Reader(pulumischema.Read)

const schema = `name: pottery
config: {variables: {region: {type: string}}}
resources:
  pottery:studio/kiln:Kiln:
    description: Fires pots.
    inputProperties:
      celsius: {type: integer, default: 1000}
      key: {type: string, secret: true, willReplaceOnChanges: true}
      shelves: {type: array, items: {$ref: "#/types/pottery:studio/KilnShelf:KilnShelf"}}
      vent: {$ref: "/air/v1.0.0/schema.json#/resources/air:index:Vent"}
    methods: {fire: "pottery:studio/kiln:Kiln/fire"}
functions:
  pottery:studio/kiln:Kiln/fire:
    inputs: {properties: {__self__: {$ref: "#/resources/pottery:studio%2Fkiln:Kiln"}, hours: {type: number}}}
  pottery:index:getClay:
    outputs: {properties: {color: {type: string}}, required: [color]}
types:
  pottery:studio/KilnShelf:KilnShelf: {type: object, properties: {material: {$ref: "#/types/pottery:studio:Material"}}}
  pottery:studio:Material: {type: string, enum: [{value: brick}, {value: steel}]}
`

func TestChanges(t *testing.T) {
	for _, tc := range []struct {
		old, new string
		want     []string
	}{
		{"default: 1000", "default: 1200", []string{"warning default-changed studio:Kiln.celsius"}},
		{"default: 1000", "default: 1000, plain: true", []string{"breaking field-retyped studio:Kiln.celsius"}},
		{"default: 1000", "default: 1000, willReplaceOnChanges: true", []string{"warning replacement-changed studio:Kiln.celsius"}},
		{", secret: true", "", []string{"warning secret-changed studio:Kiln.key"}},
		{", {value: steel}", "", []string{"breaking enum-value-removed studio:Material"}},
		{", hours: {type: number}", "", []string{"breaking field-removed studio:Kiln/fire.hours"}},
		{", required: [color]", "", []string{"breaking field-optional index:getClay.color"}},
		{"air:index:Vent", "air:index:Fan", []string{"breaking field-retyped studio:Kiln.vent"}},
		{"/air/v1.0.0/", "/air/v1.1.0/", nil},
		{"Fires pots.", `"Fires pots.\n\n{{% examples %}}\n## Example Usage\n{{% /examples %}}"`, nil},
	} {
		t.Run(tc.old+" to "+tc.new, func(t *testing.T) {
			readertest.Expect(t, readertest.Compare(t, read.Text, schema, readertest.Replace(t, schema, tc.old, tc.new)), tc.want...)
		})
	}
}

func TestAnAliasProvesASuccessor(t *testing.T) {
	result := readertest.Compare(t, read.Text, "name: a\nresources: {'a:index:Oven': {}}", "name: a\nresources: {'a:hot:Kiln': {aliases: [{type: 'a:index:Oven'}]}}")
	readertest.Expect(t, result, "breaking kind-removed index:Oven", "compatible kind-added hot:Kiln")
	if c := result.Changes[0]; c.Successor != "hot:Kiln" || c.Guessed {
		t.Errorf("the successor is %q, guessed: %v", c.Successor, c.Guessed)
	}
}

func TestBadInput(t *testing.T) {
	read.Refuses(t, readertest.Files{"schema.yaml": readertest.Replace(t, schema, "types/pottery:studio:Material", "types/pottery:studio:Gone")}, "schema.yaml:18", "Gone")
	if _, err := read.Text(t, "name: a\nresources: [pod.yaml]"); !errors.Is(err, input.ErrOtherFormat) {
		t.Errorf("got %v, want ErrOtherFormat", err)
	}
}
