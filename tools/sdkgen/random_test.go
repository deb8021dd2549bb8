package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// style is a family of providers, each with its own tokens and its own mode of the generator.
type style int

const (
	native style = iota
	bridged
	kubernetes
	styles
)

// The words are chosen to be awkward: keywords, initialisms, and the suffixes that generators add and loaders strip.
var (
	modules    = []string{"index", "storage", "lambda", "cloudEvents", "batch/v1beta1"}
	kindWords  = []string{"Bucket", "IPPool", "Job", "RuleList", "Policy", "V2Route"}
	typeWords  = []string{"Rule", "Policy", "HTTPTarget", "AllocationResult", "Sku", "SkuResponse", "JSONPatch", "Limits"}
	fieldWords = []string{
		"name", "clusterIPs", "from", "lambda", "not", "type", "ipv6CIDR", "maxSize", "tags", "status", "x509Cert",
		"default", "readonly", "namespace", "items", "values", "key", "property",
	}
	sentences = []string{
		"", "", "A plain sentence.", "Two lines,\nand \"quotes\" with a \\ backslash.", "Größe, in `bytes` */ or more.",
		"Triple \"\"\" quotes.\n\n    class Indented:\n        pass", "Ends in a \"quote\"",
	}
)

// randomSchema makes valid schemas that use every feature that an SDK shows.
type randomSchema struct {
	*rand.Rand
	style                     style
	objects, enums, resources []string
}

func newSchema(seed uint64) schema.PackageSpec {
	g := &randomSchema{Rand: rand.New(rand.NewPCG(seed, 0)), style: style(seed % uint64(styles))}
	g.objects, g.resources = g.tokens(typeWords, 2+g.IntN(6)), g.tokens(kindWords, 1+g.IntN(4))
	g.enums = g.tokens([]string{"Color", "Tier", "Mode"}, 1+g.IntN(3))
	spec := schema.PackageSpec{
		Name: "acme", Version: "1.0.0", Provider: &schema.ResourceSpec{InputProperties: g.properties(g.IntN(4))},
		Types: map[string]schema.ComplexTypeSpec{}, Resources: map[string]schema.ResourceSpec{}, Functions: map[string]schema.FunctionSpec{},
	}
	compatibility := [...]string{native: "", bridged: "tfbridge20", kubernetes: "kubernetes20"}[g.style]
	spec.Language = map[string]schema.RawMessage{"python": fmt.Appendf(nil, `{"compatibility": %q, "inputTypes": %q}`,
		compatibility, pick(g, "classes", "classes-and-dicts"))}
	// Without the alias, the generator writes Go that does not compile.
	spec.Language["go"] = []byte(`{"importBasePath": "example.com/pulumi-acme/sdk/go/acme", "generateResourceContainerTypes": true,
		"packageImportAliases": {"example.com/pulumi-acme/sdk/go/acme/batch/v1beta1": "batchv1beta1"}}`)
	if g.style == bridged {
		spec.Meta = &schema.MetadataSpec{ModuleFormat: "(.*)(?:/[^/]*)"}
	}
	for _, token := range g.enums {
		spec.Types[token] = g.enum()
	}
	for _, token := range g.objects {
		object := g.object(1 + g.IntN(4))
		// The binder refuses a cycle of required objects.
		object.Required = slices.DeleteFunc(object.Required, func(name string) bool { return object.Properties[name].Ref != "" })
		spec.Types[token] = schema.ComplexTypeSpec{ObjectTypeSpec: *object}
	}
	for _, token := range g.resources {
		resource := g.resource(token)
		if g.oneIn(3) {
			// The generator forgets to write the types that only a method takes, so it takes what its resource does.
			method := g.function()
			method.Inputs = &schema.ObjectTypeSpec{Properties: maps.Clone(resource.InputProperties), Required: slices.Clone(resource.RequiredInputs)}
			method.Inputs.Properties["__self__"] = schema.PropertySpec{TypeSpec: schema.TypeSpec{Ref: "#/resources/" + token}}
			method.Inputs.Required = append(method.Inputs.Required, "__self__")
			spec.Functions[token+"/describeAll"] = method
			resource.Methods = map[string]string{"describeAll": token + "/describeAll"}
		}
		spec.Resources[token] = resource
	}
	for _, token := range g.tokens([]string{"getBucket", "listKeys", "getIPRange"}, g.IntN(4)) {
		function := g.function()
		if g.oneIn(5) {
			function.ReturnType = &schema.ReturnTypeSpec{TypeSpec: new(g.scalar())}
		}
		spec.Functions[token] = function
	}
	return spec
}

func pick[T any](g *randomSchema, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *randomSchema) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *randomSchema) some(words []string, n int) []string {
	words = slices.Clone(words)
	g.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words[:n]
}

func (g *randomSchema) tokens(words []string, n int) []string {
	tokens := g.some(words, n)
	for i, word := range tokens {
		module := pick(g, modules...)
		if g.style == bridged {
			module += "/" + strings.ToLower(word[:1]) + word[1:]
		}
		tokens[i] = "acme:" + module + ":" + word
	}
	return tokens
}

func (g *randomSchema) deprecation() string {
	if g.oneIn(6) {
		return "Use another."
	}
	return ""
}

func (g *randomSchema) enum() schema.ComplexTypeSpec {
	enum := schema.ComplexTypeSpec{ObjectTypeSpec: schema.ObjectTypeSpec{Type: pick(g, "string", "string", "integer", "number")}}
	for i, word := range g.some([]string{"Red", "dark-blue", "None", "x2.large"}, 1+g.IntN(4)) {
		member := schema.EnumValueSpec{Value: word, Description: pick(g, sentences...), DeprecationMessage: g.deprecation()}
		switch enum.Type {
		case "integer":
			member.Name, member.Value = word, i-1
		case "number":
			member.Name, member.Value = word, float64(i)/2
		}
		enum.Enum = append(enum.Enum, member)
	}
	return enum
}

func (g *randomSchema) resource(token string) schema.ResourceSpec {
	inputs := g.object(g.IntN(6))
	r := schema.ResourceSpec{
		ObjectTypeSpec: *g.object(g.IntN(3)), InputProperties: inputs.Properties, RequiredInputs: inputs.Required,
		IsComponent: g.style == native && g.oneIn(4), DeprecationMessage: g.deprecation(),
	}
	if g.style == kubernetes {
		for name, value := range map[string]string{"apiVersion": "v1", "kind": token[strings.LastIndexByte(token, ':')+1:]} {
			r.InputProperties[name] = schema.PropertySpec{TypeSpec: schema.TypeSpec{Type: "string"}, Const: value}
		}
	}
	maps.Copy(r.Properties, r.InputProperties)
	if g.oneIn(4) {
		r.Aliases = []schema.AliasSpec{{Type: "acme:legacy:Old" + pick(g, kindWords...)}}
	}
	return r
}

func (g *randomSchema) function() schema.FunctionSpec {
	return schema.FunctionSpec{
		Description: pick(g, sentences...), DeprecationMessage: g.deprecation(),
		Inputs: g.object(g.IntN(4)), ReturnType: &schema.ReturnTypeSpec{ObjectTypeSpec: g.object(1 + g.IntN(3))},
	}
}

func (g *randomSchema) object(fields int) *schema.ObjectTypeSpec {
	object := &schema.ObjectTypeSpec{Type: "object", Description: pick(g, sentences...), Properties: g.properties(fields)}
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		if g.oneIn(3) {
			object.Required = append(object.Required, name)
		}
	}
	return object
}

func (g *randomSchema) properties(n int) map[string]schema.PropertySpec {
	properties := map[string]schema.PropertySpec{}
	for _, name := range g.some(fieldWords, n) {
		p := schema.PropertySpec{
			TypeSpec: g.anyType(0), Description: pick(g, sentences...), DeprecationMessage: g.deprecation(),
			Secret: g.oneIn(6), ReplaceOnChanges: g.oneIn(8), WillReplaceOnChanges: g.oneIn(8),
		}
		p.Plain = g.style == native && g.oneIn(6)
		if value := g.literal(p.Type); value != nil {
			switch g.IntN(8) {
			case 0:
				p.Const = value
			case 1:
				p.Default = value
			case 2:
				p.Default, p.DefaultInfo = pick(g, value, nil), &schema.DefaultSpec{Environment: g.some([]string{"ACME_A", "ACME_B"}, 1+g.IntN(2))}
			}
		}
		properties[name] = p
	}
	return properties
}

func (g *randomSchema) literal(shape string) any {
	switch shape {
	case "string":
		return pick(g, "", "fast", "a b")
	case "integer":
		return pick(g, 0, -1, 8080)
	case "number":
		return pick(g, 0.5, 2.0, -1e6)
	case "boolean":
		return g.oneIn(2)
	}
	return nil
}

func (g *randomSchema) scalar() schema.TypeSpec {
	return schema.TypeSpec{Type: pick(g, "string", "string", "integer", "number", "boolean")}
}

func (g *randomSchema) anyType(depth int) schema.TypeSpec {
	ref := func(prefix string, tokens ...string) schema.TypeSpec {
		return schema.TypeSpec{Ref: prefix + pick(g, tokens...)}
	}
	switch n := g.IntN(16); {
	case n < 4:
		return ref("#/types/", g.objects...)
	case n == 4:
		return ref("#/types/", g.enums...)
	case n == 5:
		// In Python, a resource and a type of one name hide each other.
		if resource := pick(g, g.resources...); !slices.Contains(g.objects, resource) && g.oneIn(2) {
			return ref("#/resources/", resource)
		}
		return ref("pulumi.json#/", "Any", "Json", "Asset", "Archive")
	case n == 6:
		other := pick(g, schema.TypeSpec{Type: "integer"}, ref("#/types/", g.enums...), ref("#/types/", g.objects...))
		return schema.TypeSpec{OneOf: []schema.TypeSpec{{Type: "string"}, other}}
	case n < 9 && depth < 2:
		return schema.TypeSpec{Type: "array", Items: new(g.anyType(depth + 1))}
	case n == 9 && depth < 2:
		return schema.TypeSpec{Type: "object", AdditionalProperties: pick(g, new(g.anyType(depth+1)), nil)}
	}
	return g.scalar()
}
