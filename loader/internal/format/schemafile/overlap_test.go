package schemafile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

func TestLargeOneOf(t *testing.T) {
	tagged := func(tag string) string {
		return `{type: object, required: [k, v], properties: {k: {` + tag + `}, v: {type: string}}}`
	}
	var many []string
	for i := range 100 {
		many = append(many, tagged(fmt.Sprintf("const: k%d", i)))
	}
	others := strings.Join(many, ", ")
	for _, tt := range []struct {
		name, members, beside string
		want                  []string
	}{
		{"tag of another", others + ", " + tagged("enum: [z«→, k7»]"), "", []string{"breaking constraint-tightened a", "compatible enum-value-added a.k"}},
		{"tag of its own", others + ", " + tagged("enum: [z«→, zz»]"), "", []string{"compatible enum-value-added a.k"}},
		{
			"beside another break", others + ", " + tagged("enum: [z«→, k7»]"), "«, b: {}→»",
			[]string{"breaking constraint-tightened a", "breaking field-removed b", "compatible enum-value-added a.k"},
		},
		{
			"beyond the search", `{type: string, pattern: '^(?!b)'}, {type: string, pattern: '^b', maxLength: «3→4»}`, "",
			[]string{"warning constraint-changed a", "compatible constraint-loosened a"},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			before, after := readertest.Edit(`{properties: {a: {oneOf: [` + tt.members + `]}` + tt.beside + `}}`)
			readertest.Expect(t, readertest.Compare(t, read.Text, before, after), tt.want...)
		})
	}
}
