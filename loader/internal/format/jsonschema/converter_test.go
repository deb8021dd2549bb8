package jsonschema

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// convert converts a schema in YAML, where @X is short for a reference to the definition X.
func convert(t testing.TB, dialect Dialect, text string) (*model.Type, error) {
	for name := 'A'; name <= 'Z'; name++ {
		text = strings.ReplaceAll(text, "@"+string(name), "$ref: '#/$defs/"+string(name)+"'")
	}
	return convertFiles(t, dialect, input.New(files.FromMap("in", map[string]string{"root.yaml": text})))
}

func convertFiles(t testing.TB, dialect Dialect, in *input.Input) (*model.Type, error) {
	resolver := NewResolver(t.Context(), in)
	root, err := resolver.Open(in.Lookup("root.yaml"))
	if err != nil {
		return nil, err
	}
	return New(Options{Dialect: dialect, Resolve: resolver.Resolve}).Type(root)
}

// sketch writes a type on one line: Name=shape{fields}[elem](members)<enum> +constraint.
func sketch(t *model.Type, open ...*model.Type) string {
	if slices.Contains(open, t) {
		return "^" + t.Name.Name
	}
	open = append(open, t)
	text := t.Shape.String()
	if !t.Name.IsZero() {
		text = t.Name.Name + "=" + text
	}
	group := func(brackets string, items []string) {
		if len(items) > 0 {
			text += brackets[:1] + strings.Join(items, ", ") + brackets[1:]
		}
	}
	var fields, members, values []string
	for _, f := range t.Fields {
		mark := map[bool]string{true: "!"}[f.Is(model.Required)]
		fields = append(fields, f.Name+mark+": "+sketch(f.Type, open...))
	}
	for _, m := range t.Members {
		members = append(members, sketch(m, open...))
	}
	for _, v := range t.Enum {
		values = append(values, v.Value.Text())
	}
	group("{}", fields)
	if t.Elem != nil {
		group("[]", []string{sketch(t.Elem, open...)})
	}
	group("()", members)
	group("<>", values)
	for _, c := range t.Constraints {
		text += " " + map[bool]string{true: "?", false: "+"}[c.Class == model.Uninterpreted] + c.Keyword +
			map[bool]string{true: ">", false: "="}[c.Exclusive] + c.Value.Text()
	}
	return text
}

func TestTypes(t *testing.T) {
	for _, tt := range []struct {
		dialect    Dialect
		text, want string
	}{
		{Draft2019, `{title: x, x-note: y}`, `any`},
		{Draft2019, `{properties: {a: true, b: false, c: }, required: [a, z]}`, `object{a!: any, b: never, c: any} +required=z`},
		{Draft2019, `{type: object, additionalProperties: true}`, `object`},
		{Draft2019, `{additionalProperties: {type: integer}}`, `map[integer]`},
		{Draft2019, `{patternProperties: {^a: {type: integer}}, unevaluatedProperties: false}`, `map[integer] +additionalProperties=false ?patternProperties=^a`},
		{Draft2019, `{properties: {$ref: {type: string}, properties: {type: string}}}`, `object{$ref: string, properties: string}`},
		{Draft2019, `{type: [string, integer, null], maxLength: 3, minimum: 1, minLength: 0}`, `union(string +maxLength=3, integer +minimum=1, null)`},
		{Draft2019, `{type: [integer, number]}`, `number`},
		{Draft2019, `{enum: [a, 1, null, a]}`, `union(string<a>, integer<1>, null)`},
		{Draft2019, `{type: string, enum: [1, 2]}`, `string<1, 2>`},
		{Draft2019, `{const: 1.5}`, `number<1.5>`},
		{Draft2019, `{type: "null"}`, `null`},
		{Draft2019, `{type: number, exclusiveMinimum: 0, minimum: 0, maximum: 9, exclusiveMaximum: 10}`, `number +maximum=9 +minimum>0`},
		{Draft7, `{type: integer, minimum: 0, exclusiveMinimum: true}`, `integer +minimum>0`},
		{Draft7, `{items: [{type: string}], additionalItems: false}`, `list ?additionalItems=false ?prefixItems=[{"type":"string"}]`},
		{Draft2019, `{prefixItems: [{type: string}], items: false}`, `list ?additionalItems=false ?prefixItems=[{"type":"string"}]`},
		{Draft7, `{type: object, dependencies: {a: [b], c: {required: [d]}}}`, `object +dependentRequired={"a":["b"]} ?dependentSchemas={"c":{"required":["d"]}}`},

		// What is not understood is kept.
		{Draft2019, `{type: strng, minimum: "5", novel: 1, nullable: true, allOf: 3}`, `any ?allOf=3 ?minimum=5 ?novel=1 ?nullable=true ?type=strng`},
		{Draft2019, `{type: array, maxLength: 1, required: [a]}`, `list ?maxLength=1 ?required=["a"]`},
		{Draft2019, `{not: {@A}, $defs: {A: {description: x, enum: [b, a], items: {@A}}}}`, `any ?not={"enum":["a","b"],"items":{"$ref":1}}`},

		// References.
		{Draft2019, `{@A, $defs: {A: {@B}, B: {properties: {next: {@A}}}}}`, `B=object{next: ^B}`},
		{Draft2019, `{@A, maxLength: 3, $defs: {A: {type: string}}}`, `string +maxLength=3`},
		{Draft7, `{@A, maxLength: 3, $defs: {A: {type: string}}}`, `A=string`},
		{Draft2019, `{type: object, allOf: [{@A}, {description: x}], $defs: {A: {type: object}}}`, `A=object`},
		{Draft2019, `{@A, $defs: {A: {items: {@A, minItems: 1}}}}`, `A=list[(recursive list)=list[^(recursive list)] +minItems=1]`},

		// allOf.
		{Draft2019, `{allOf: [{properties: {a: {type: number, maximum: 9}}}, {required: [a], properties: {a: {type: integer, maximum: 5}}}]}`, `object{a!: integer +maximum=5}`},
		{Draft2019, `{allOf: [{enum: [a, b]}, {enum: [b, c]}]}`, `string<b>`},
		{Draft2019, `{allOf: [{type: string}, {type: integer}]}`, `never`},
		{Draft2019, `{@A, $defs: {A: {allOf: [{@B}], required: [b]}, B: {allOf: [{@A}], properties: {b: {}}}}}`, `A=object{b!: any}`},
		{Draft2019, `{allOf: [{@A}, {@B}], $defs: {A: {properties: {n: {@A}}}, B: {properties: {n: {@B}}}}}`, `object{n: ^}`},

		// Unions.
		{Draft2019, `{oneOf: [{const: a}, {enum: [b]}, {type: integer}]}`, `union(string<a, b>, integer)`},
		{Draft2019, `{@A, $defs: {A: {anyOf: [{properties: {a: {}}}]}}}`, `A=object{a: any}`},
		{Draft2019, `{@A, $defs: {A: {anyOf: [{@A}, {type: string}]}}}`, `A=string`},
		{Draft2019, `{allOf: [{@A}, {anyOf: [{anyOf: [{@A}]}]}], $defs: {A: {anyOf: [{type: string}, {type: integer}]}}}`, `union(string, integer)`},
		{Draft2019, `{maxLength: 3, anyOf: [{@A}, {type: integer}], $defs: {A: {type: string}}}`, `union(string +maxLength=3, integer)`},
		{Draft2019, `{properties: {a: {}, b: {}}, oneOf: [{required: [b]}, {required: [a]}]}`, `object{a: any, b: any} +oneOf=[{"required":["a"]},{"required":["b"]}]`},
		{Draft2019, `{properties: {a: {}}, anyOf: [{@B}, {type: string}], $defs: {B: {properties: {b: {}}}}}`, `union(B=object{a: any, b: any}, string)`},
		{Draft2019, `{@P, $defs: {P: {properties: {p: {}}, oneOf: [{@C}, {@D}]}, C: {allOf: [{@P}], properties: {c: {}}}, D: {allOf: [{@P}], properties: {d: {}}}}}`,
			`P=union(C=object{p: any, c: any}, D=object{p: any, d: any}) +combinator=oneOf`},
		{Draft2019, `{@C, $defs: {P: {properties: {p: {}}, oneOf: [{@C}, {@D}]}, C: {allOf: [{@P}], properties: {c: {}}}, D: {allOf: [{@P}], properties: {d: {}}}}}`,
			`C=object{p: any, c: any}`},

		// Null, in all its spellings.
		{OpenAPI30, `{type: string, nullable: true, enum: [a]}`, `union(string<a>, null)`},
		{OpenAPI30, `{type: string, x-nullable: true}`, `union(string, null)`},
		{OpenAPI30, `{nullable: true}`, `any`},
		{OpenAPI30, `{anyOf: [{@A}, {nullable: true}], $defs: {A: {type: string}}}`, `union(A=string, null)`},
		{OpenAPI30, `{allOf: [{@A}], nullable: true, $defs: {A: {type: string}}}`, `union(A=string, null)`},
		{OpenAPI31, `{@A, nullable: true, $defs: {A: {type: string}}}`, `union(A=string, null)`},
		{OpenAPI31, `{@A, $defs: {A: {type: [string, "null"]}}}`, `A=union(A=string, null)`},
		{OpenAPI30, `{@A, $defs: {A: {type: string, nullable: true}}}`, `A=union(A=string, null)`},

		// Formats.
		{OpenAPI30, `{type: integer, format: int64}`, `integer`},
		{OpenAPI30, `{type: integer, format: uint32}`, `integer +format=uint32 +minimum=0`},
		{OpenAPI30, `{type: file}`, `string ?format=binary`},
		{OpenAPI31, `{type: string, contentEncoding: base64}`, `string +format=byte`},
		{CRD, `{type: string, format: novel}`, `string`},

		// Kubernetes.
		{CRD, `{x-kubernetes-int-or-string: true}`, `IntOrString`},
		{CRD, `{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: a}`, `IntOrString +pattern=a`},
		{CRD, `{x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}, {maximum: 1}]}`, `IntOrString +maximum=1`},
		{Kubernetes, `{format: int-or-string, oneOf: [{type: integer}, {type: string}]}`, `IntOrString`},
		{Kubernetes, `{allOf: [{@A}], x-kubernetes-map-type: atomic, default: {}, $defs: {A: {type: object}}}`, `A=object`},
		{CRD, `{type: string, anyOf: [{enum: [a]}, {pattern: b}]}`, `string +anyOf=[{"enum":["a"]},{"pattern":"b"}]`},
		{CRD, `{type: array}`, `list +x-kubernetes-list-type=atomic`},
		{CRD, `{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [b, a]}`, `list +x-kubernetes-list-map-keys=["a","b"] +x-kubernetes-list-type=map`},
		{CRD, `{x-kubernetes-preserve-unknown-fields: true}`, `any +x-kubernetes-preserve-unknown-fields=true`},
		{CRD, `{type: string, x-kubernetes-validations: [{rule: " self\n  == 'a  b' ", message: m}]}`, `string +CEL rule=self == 'a  b'`},
		{CRD, `{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-map-type: atomic}`,
			`object{apiVersion: string, kind: string, metadata: object +x-kubernetes-map-type=granular} +x-kubernetes-embedded-resource=true +x-kubernetes-map-type=atomic`},
	} {
		got, err := convert(t, tt.dialect, tt.text)
		if err != nil {
			t.Errorf("%s: %v", tt.text, err)
		} else if sketch(got) != tt.want {
			t.Errorf("%s\n got %s\nwant %s", tt.text, sketch(got), tt.want)
		}
	}
}

func TestFields(t *testing.T) {
	root, err := convert(t, Kubernetes, `properties:
  beside: {@A, description: Here., deprecated: true}
  wrapped: {allOf: [{@A}], default: x, writeOnly: true}
  zero: {type: string, default: ""}
$defs:
  A: {type: string, description: There., default: y, readOnly: true}`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range root.Fields {
		got = append(got, fmt.Sprintf("%d %q %q %s %v %v %v", f.Line, f.Doc, f.Type.Doc, f.Extras().Default, f.Is(model.ReadOnly), f.Is(model.WriteOnly), f.Deprecated != nil))
	}
	want := []string{`2 "Here." "There." "y" true false true`, `3 "" "There." "x" true true false`, `4 "" ""  false false false`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if root.Fields[0].Type != root.Fields[1].Type {
		t.Error("two references to one schema gave two types")
	}
}

func TestItemsKeepTheirDescription(t *testing.T) {
	if list, err := convert(t, CRD, `{items: {type: string, description: One.}}`); err != nil || list.Elem.Doc != "One." {
		t.Errorf("got %v, %v", list, err)
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"properties:\n  a: {@A}":                                `root.yaml:2: dangling reference "#/$defs/A"`,
		`{not: {items: {@A}}}`:                                  `dangling reference`,
		`{$ref: '#/title', title: x}`:                           `leads to a string, not to a schema`,
		`{@A, $defs: {A: {@B}, B: {@A}}}`:                       `loop #/$defs/A -> #/$defs/B -> #/$defs/A never reaches a schema: over the reference chain limit`,
		`{not: {@A}, $defs: {A: {@A}}}`:                         `never reaches a schema`,
		`{@A, $defs: {A: {allOf: [{@A}]}}}`:                     `never reaches a schema`,
		`{@A, $defs: {A: {allOf: [{@B}, {@A}]}, B: {@A}}}`:      `never reaches a schema`,
		`{@A, $defs: {A: {oneOf: [{@B}]}, B: {anyOf: [{@A}]}}}`: `never reaches a schema`,
	} {
		if _, err := convert(t, Draft2019, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

// ladder returns n definitions, each of which refers to the next where step has %[2]s, and then a string.
func ladder(n int, step string) string {
	var b strings.Builder
	b.WriteString("$ref: '#/$defs/0'\n$defs:\n")
	for i := range n {
		fmt.Fprintf(&b, "  %d: "+step+"\n", i, fmt.Sprintf("{$ref: '#/$defs/%d'}", i+1))
	}
	fmt.Fprintf(&b, "  %d: {type: string}\n", n)
	return b.String()
}

func TestGrowth(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		want       limit.Limit
	}{
		{name: "fields lead on", text: ladder(5000, `{properties: {a: %[2]s, b: %[2]s}}`)},
		{name: "allOf doubles", text: ladder(200, `{allOf: [%[2]s, %[2]s]}`)},
		{name: "anyOf doubles", text: ladder(200, `{anyOf: [%[2]s, %[2]s, {type: integer}]}`)},
		{name: "not doubles", text: ladder(5000, `{not: {allOf: [%[2]s, %[2]s]}}`)},
		{"long chain", ladder(200, `%[2]s`), limit.ReferenceChain},
		{"deep allOf", ladder(2000, `{allOf: [%[2]s], minLength: 1}`), limit.Nesting},
		{"deep anyOf", ladder(2000, `{anyOf: [%[2]s, {type: integer}]}`), limit.Nesting},
		{"choices multiply", ladder(60, `{anyOf: [{allOf: [%[2]s], minLength: 1}, {allOf: [%[2]s], maxLength: 9}]}`), limit.SchemaMerging},
	} {
		t.Run(tt.name, func(t *testing.T) {
			_, err := convert(t, Draft2019, tt.text)
			var got limit.Limit
			if e, ok := errors.AsType[*limit.Error](err); ok {
				got, err = e.Limit, nil
			}
			if got != tt.want || err != nil {
				t.Errorf("got the limit %q and %v, want %q", got.Name, err, tt.want.Name)
			}
		})
	}
}

func FuzzConvert(f *testing.F) {
	f.Add(uint8(Draft2019), `{@P, $defs: {P: {properties: {p: {@C}}, oneOf: [{@C}, {enum: [1]}]}, C: {allOf: [{@P}], items: {@P, minimum: 1}}}}`)
	f.Add(uint8(OpenAPI30), `{not: {@A}, $defs: {A: {anyOf: [{@A}, {nullable: true}], $id: 'a/b', $anchor: c, patternProperties: {a: {$ref: '#c'}}}}}`)
	f.Add(uint8(CRD), `{type: object, x-kubernetes-validations: [{rule: "a == 'b'"}], exclusiveMaximum: 1e9, dependencies: {a: [b]}}`)
	f.Fuzz(func(t *testing.T, dialect uint8, text string) {
		if got, err := convert(t, Dialect(dialect)%(CRD+1), text); got == nil && err == nil {
			t.Error("neither a type nor an error")
		}
	})
}
