package jsonschema

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// class is the broad job of a keyword.
type class uint8

const (
	// constraining is also the class of every unknown keyword, so that none passes silently.
	constraining class = iota
	// annotation keywords say nothing about which values a type has, though some say something about its place.
	annotation
	referring
	combining
)

func (c *Converter) classify(keyword string) class {
	switch keyword {
	case "$ref", "$dynamicRef", "$recursiveRef":
		return referring
	case "allOf", "anyOf", "oneOf":
		return combining
	case "nullable":
		if c.Dialect.hasNullable() {
			return annotation
		}
	case "name", "in", "collectionFormat", "allowEmptyValue": // A parameter of Swagger 2.0 is its own schema.
		if c.Dialect == OpenAPI30 {
			return annotation
		}
	case "description", "title", "summary", "default", "example", "examples", "deprecated", "readOnly", "writeOnly",
		"externalDocs", "xml", "$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$comment",
		"$vocabulary", "$defs", "definitions",
		// What editors and validators add for people.
		"markdownDescription", "enumDescriptions", "markdownEnumDescriptions", "deprecationMessage", "errorMessage",
		"patternErrorMessage", "defaultSnippets", "doNotSuggest", "enumNames", "propertyOrder", "comment",
		"x-kubernetes-patch-strategy", "x-kubernetes-patch-merge-key", "x-kubernetes-unions", "x-kubernetes-group-version-kind",
		"x-kubernetes-selectable-fields":
		return annotation
	}
	if strings.HasPrefix(keyword, "x-") && !strings.HasPrefix(keyword, "x-kubernetes-") {
		return annotation
	}
	return constraining
}

// read gathers what the parts say.
func (c *Converter) read(parts []part) *facts {
	f := &facts{types: anyType}
	for _, p := range parts {
		switch {
		case p.role == ready:
			f.add(anyType, model.Constraint{Keyword: "$ref", Value: model.StringValue(p.finished.Name.String())})
		case p.role == condition:
			f.add(anyType, model.Constraint{
				Class: model.Predicate, Keyword: p.keyword, Value: c.opaque(p.keyword, p.Get(p.keyword)), Of: c.operand(p.Schema, p.keyword),
			})
		case p.Node.Kind == document.Bool:
			f.restrict(0)
		case p.Node.Kind != document.Object:
			f.add(anyType, model.Constraint{Keyword: "schema", Value: model.Value(p.Node.JSON())})
		default:
			c.readOwn(f, p.Schema)
			c.readDialect(f, p.Node)
		}
	}
	return f
}

func (c *Converter) readOwn(f *facts, s Schema) {
	stated, typed := typesOf(s.Node.Get("type"))
	for keyword, value := range s.Node.Pairs() {
		if !c.isOwn(s.Node, keyword, value) || !c.spend(1+value.Len(), s) {
			continue
		}
		known := len(f.constraints)
		understood := c.readValue(f, s, keyword, value) || c.readObject(f, s, keyword, value) || c.readList(f, s, keyword, value) ||
			readKubernetes(f, keyword, value)
		// A keyword that cannot apply to the stated type, such as maxLength on a list, was still meant to do something.
		scope := scopeOf(keyword, value)
		if len(f.constraints) > known {
			scope = f.constraints[known].types
		}
		if !understood || typed && scope&stated == 0 {
			f.add(anyType, model.Constraint{Keyword: keyword, Value: c.opaque(keyword, s.With(value)), Of: c.operand(s, keyword)})
		}
	}
}

// scopeOf returns the types whose structure a keyword describes.
func scopeOf(keyword string, value *document.Node) typeSet {
	switch {
	case value.Len() == 0:
	case keyword == "items":
		return arrayType
	case keyword == "properties", keyword == "required", keyword == "additionalProperties":
		return objectType
	}
	return anyType
}

// readValue reads the keywords of scalars and of any value. Like its siblings, it reports whether it understood.
func (c *Converter) readValue(f *facts, s Schema, keyword string, value *document.Node) bool {
	switch keyword {
	case "type":
		types, ok := typesOf(value)
		if value.Text() == "file" {
			types, ok = stringType, c.readFormat(f, "binary")
		}
		if ok {
			if c.isNullable([]*document.Node{s.Node}) {
				types |= nullType
			}
			f.restrict(types)
		}
		return ok
	case "enum":
		var values []*document.Node
		for _, item := range value.Items() {
			values = append(values, item)
		}
		return len(values) > 0 && f.allow(values)
	case "const":
		return f.allow([]*document.Node{value})
	case "format":
		return value.Is(document.String) && c.readFormat(f, value.Text())
	case "contentEncoding":
		return value.Text() == "base64" && c.readFormat(f, "byte")
	case "contentMediaType":
		return value.Text() == "application/octet-stream" && (s.Node.Get("contentEncoding") != nil || c.readFormat(f, "binary"))
	case "pattern":
		return f.add(stringType, model.Constraint{Class: model.Predicate, Keyword: keyword, Value: model.Value(value.JSON())})
	case "multipleOf":
		return value.Is(document.Number) && f.add(numberType, model.Constraint{Class: model.Divisor, Keyword: keyword, Value: model.Value(value.JSON())})
	case "minimum":
		return f.bound(numberType, model.LowerBound, keyword, model.Value(value.JSON()), s.Node.Get("exclusiveMinimum").Bool())
	case "maximum":
		return f.bound(numberType, model.UpperBound, keyword, model.Value(value.JSON()), s.Node.Get("exclusiveMaximum").Bool())
	case "exclusiveMinimum":
		return value.Is(document.Bool) || f.bound(numberType, model.LowerBound, "minimum", model.Value(value.JSON()), true)
	case "exclusiveMaximum":
		return value.Is(document.Bool) || f.bound(numberType, model.UpperBound, "maximum", model.Value(value.JSON()), true)
	case "minLength", "maxLength":
		return f.count(stringType, keyword, value)
	}
	return false
}

func (c *Converter) readList(f *facts, s Schema, keyword string, value *document.Node) bool {
	isTuple := s.Node.Get("prefixItems") != nil || s.Node.Get("items").Is(document.Array)
	switch keyword {
	case "items", "prefixItems", "additionalItems":
		f.hinted |= arrayType
		switch {
		case value.Is(document.Array):
			f.add(arrayType, model.Constraint{Keyword: "prefixItems", Value: c.opaque("prefixItems", s.With(value)), Of: c.tupleType(s)})
		case c.acceptsAnything(value):
		case isTuple:
			f.add(arrayType, model.Constraint{Keyword: "additionalItems", Value: c.opaque("items", s.With(value)), Of: c.tupleType(s)})
		case keyword == "items":
			f.items = append(f.items, s.With(value))
		}
		return true
	case "uniqueItems":
		return f.flag(arrayType, model.Predicate, keyword, value)
	case "minItems", "maxItems":
		return f.count(arrayType, keyword, value)
	}
	return false
}

// tupleType returns the list that a schema describes by position. Its items are filled in later, like those of any list.
func (c *Converter) tupleType(s Schema) *model.Type {
	t := &model.Type{}
	c.pending = append(c.pending, func() {
		*t = *tuple(s, func(item Schema) *model.Type { return c.typeOf(c.unwrapAll([]Schema{item})) })
	})
	return t
}

func (c *Converter) readObject(f *facts, s Schema, keyword string, value *document.Node) bool {
	switch keyword {
	case "properties":
		f.hinted |= objectType
		for name, property := range value.Pairs() {
			f.declare(name, s.With(property))
		}
		return value.Is(document.Object) || value.Is(document.Null)
	case "required":
		for _, name := range value.Items() {
			f.require(name.Text())
		}
		return value.Is(document.Array) || value.Is(document.Bool) || value.Is(document.Null)
	case "additionalProperties", "unevaluatedProperties": // Once allOf is merged, the two are one.
		f.hinted |= objectType
		switch {
		case c.acceptsAnything(value):
		case value.Is(document.Bool):
			closed := model.Constraint{Class: model.Predicate, Keyword: "additionalProperties", Value: "false"}
			if s.Node.Get("patternProperties") != nil {
				closed.Of = c.operand(s, "patternProperties")
			}
			f.add(objectType, closed)
		default:
			f.values = append(f.values, s.With(value))
		}
		return true
	case "patternProperties":
		f.hinted |= objectType
		return c.readPatterns(f, s, value)
	case "dependencies", "dependentRequired", "dependentSchemas":
		for name, dependent := range value.Pairs() {
			c.readDependency(f, name, s.With(dependent))
		}
		return value.Is(document.Object)
	case "minProperties", "maxProperties":
		return f.count(objectType, keyword, value)
	case "discriminator":
		for _, constraint := range discriminator(value, nil) {
			f.add(anyType, constraint)
		}
		return true
	}
	return false
}

// readPatterns reads the usual patternProperties, a map whose keys have one pattern, so that its values are compared
// field by field.
func (c *Converter) readPatterns(f *facts, s Schema, patterns *document.Node) bool {
	var values []Schema
	for _, value := range patterns.Pairs() {
		if !c.acceptsAnything(value) {
			values = append(values, s.With(value))
		}
	}
	if others := s.Node.Get("additionalProperties"); len(values) != 1 || others.Is(document.Object) && !c.acceptsAnything(others) {
		return false
	}
	f.values = append(f.values, values[0])
	for pattern := range patterns.Pairs() {
		f.add(objectType, model.Constraint{Keyword: "patternProperties", Value: model.StringValue(pattern), Of: c.operand(s, "patternProperties")})
	}
	return true
}

func (c *Converter) readDependency(f *facts, name string, dependent Schema) {
	key := "{" + model.StringValue(name) + ":"
	if !dependent.Node.Is(document.Array) {
		f.add(objectType, model.Constraint{Keyword: "dependentSchemas", Value: key + c.opaque("not", dependent) + "}", Of: c.ifPresent(name, dependent)})
	}
	for _, other := range dependent.Node.Items() {
		f.add(objectType, model.Constraint{Class: model.Predicate, Keyword: "dependentRequired", Value: key + "[" + model.Value(other.JSON()) + "]}"})
	}
}

func (c *Converter) readFormat(f *facts, format string) bool {
	constraint := model.Constraint{Class: model.Predicate, Keyword: "format", Value: model.StringValue(format)}
	switch format {
	case "", "int64", "double", "password": // As wide as no format at all.
		return true
	case "int-or-string":
		f.intOrString = true
		return true
	case "int32", "float":
		return f.add(numberType, constraint)
	case "bsonobjectid", "uri", "email", "hostname", "ipv4", "ipv6", "cidr", "mac", "uuid", "uuid3", "uuid4", "uuid5", "isbn",
		"isbn10", "isbn13", "creditcard", "ssn", "hexcolor", "rgbcolor", "byte", "date", "duration", "date-time",
		"k8s-short-name", "k8s-long-name":
		return f.add(stringType, constraint)
	case "datetime":
		return c.readFormat(f, "date-time")
	}
	if c.Dialect == CRD {
		return true // The API server enforces no other format.
	}
	switch format {
	case "dateTime":
		return c.readFormat(f, "date-time")
	case "int8", "int16":
		return f.add(numberType, constraint)
	case "uint", "uint64":
		return f.bound(numberType, model.LowerBound, "minimum", "0", false)
	case "uint8", "uint16", "uint32":
		return c.readFormat(f, "uint") && f.add(numberType, constraint)
	case "time", "idn-email", "idn-hostname", "uri-reference", "iri", "iri-reference", "uri-template", "json-pointer",
		"relative-json-pointer", "regex":
		return f.add(stringType, constraint)
	}
	return f.add(anyType, model.Constraint{Keyword: "format", Value: constraint.Value})
}
