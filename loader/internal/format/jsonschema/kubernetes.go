package jsonschema

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

const (
	listType = "x-kubernetes-list-type"
	mapType  = "x-kubernetes-map-type"
)

// celSpacing matches a string of CEL, in any of its forms, or else a run of white space and comments.
var celSpacing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\b[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"]*"|'[^']*')|"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|` +
		`"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|(?:\s|//[^\n]*)+`)
})

// collapseSpace puts a CEL rule on one line, with single spaces and without its comments.
func collapseSpace(rule string) string {
	rule = strings.TrimSpace(rule)
	if !strings.ContainsAny(rule, "\t\r\n") && !strings.Contains(rule, "  ") && !strings.Contains(rule, "//") {
		return rule
	}
	return strings.TrimSpace(celSpacing().ReplaceAllStringFunc(rule, func(match string) string {
		if match[0] == '/' || match[0] <= ' ' {
			return " "
		}
		return match
	}))
}

// readKubernetes reads Kubernetes' extensions, which charts and other APIs copy too.
func readKubernetes(f *facts, keyword string, value *document.Node) bool {
	switch keyword {
	case "x-kubernetes-int-or-string":
		f.intOrString = f.intOrString || value.Bool()
		return true
	case "x-kubernetes-preserve-unknown-fields":
		return f.flag(anyType, model.Permission, keyword, value)
	case "x-kubernetes-embedded-resource":
		f.embedded = f.embedded || value.Bool()
		return f.flag(objectType, model.Predicate, keyword, value)
	case listType:
		return f.add(arrayType, model.Constraint{Class: model.Merging, Keyword: keyword, Value: model.Value(value.JSON())})
	case mapType:
		return f.add(objectType, model.Constraint{Class: model.Merging, Keyword: keyword, Value: model.Value(value.JSON())})
	case "x-kubernetes-list-map-keys":
		return f.add(arrayType, model.Constraint{Class: model.Merging, Keyword: keyword, Value: setValue(value)})
	case "x-kubernetes-validations":
		for _, entry := range value.Items() {
			rule := collapseSpace(entry.Get("rule").Text())
			if entry.Get("optionalOldSelf").Bool() {
				rule += " (optionalOldSelf)"
			}
			f.add(anyType, model.Constraint{Class: model.Predicate, Keyword: "CEL rule", Value: model.StringValue(rule), Note: entry.Get("message").Text()})
		}
		return value.Is(document.Array)
	}
	return false
}

// repeatsIntOrString reports whether branches only repeat x-kubernetes-int-or-string or its format.
func (c *Converter) repeatsIntOrString(branches *document.Node) bool {
	return (c.Dialect == CRD || c.Dialect == Kubernetes) && branches.Len() == 2 &&
		setValue(branches) == `[{"type":"integer"},{"type":"string"}]`
}

// implyMerging states how the API server merges a list or an object when its schema does not say.
func implyMerging(t *model.Type) {
	implied := model.Constraint{Class: model.Merging, Keyword: mapType, Value: `"granular"`}
	switch t.Shape {
	case model.List:
		implied.Keyword, implied.Value = listType, `"atomic"`
	case model.Object, model.Map:
	default:
		return
	}
	if !slices.ContainsFunc(t.Constraints, func(c model.Constraint) bool { return c.Keyword == implied.Keyword }) {
		t.Constraints = append(t.Constraints, implied)
	}
}

// implyResourceFields adds the fields that an embedded resource has whether or not it declares them.
func implyResourceFields(t *model.Type) {
	metadata := &model.Type{Shape: model.Object}
	implyMerging(metadata)
	for _, implied := range []*model.Field{
		{Name: "apiVersion", Type: &model.Type{Shape: model.String}},
		{Name: "kind", Type: &model.Type{Shape: model.String}},
		{Name: "metadata", Type: metadata},
	} {
		if !slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Name == implied.Name }) {
			t.Fields = append(t.Fields, implied)
		}
	}
}
