package data

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// Embedded returns the manifests that a string in a program holds as YAML or JSON. Text that is neither holds none.
func Embedded(text use.Text) (documents []use.Document) {
	// What the program fills in is as unknown as what a template does.
	raw := []byte(strings.ReplaceAll(dedent(text.Text), use.Hole, "{{ .unknown }}"))
	var docs []*tree.Value
	if strings.Contains(text.Text, use.Hole) {
		docs, _ = tree.ParseTemplate(text.At.File, raw)
	} else if nodes, err := document.ParseWithPlaces(text.At.File, raw); err == nil {
		docs = tree.FromNodes(text.At.File, raw, nodes)
	}
	c, done := newConverter(func(string) string { return text.At.File }), map[*use.Value]bool{}
	for _, doc := range docs {
		if doc.Get("apiVersion") != nil && doc.TextAt("kind") != "" {
			d := c.manifest(kustomize.Object{Value: doc})
			placeWithin(text, d.Value, done)
			d.At = lineWithin(text, d.At)
			documents = append(documents, d)
		}
	}
	return documents
}

// dedent takes off the indentation of the first line that has any text, since `---` counts only at the margin.
func dedent(text string) string {
	first := strings.TrimLeft(text, "\n")
	indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	return strings.ReplaceAll("\n"+text, "\n"+indent, "\n")[1:]
}

func lineWithin(text use.Text, at model.Location) model.Location {
	if !text.Multiline {
		return text.At
	}
	return model.Location{File: text.At.File, Line: text.At.Line + at.Line - 1}
}

// placeWithin moves a value from the lines of a string to those of its file. Its bytes there are not known.
func placeWithin(text use.Text, v *use.Value, done map[*use.Value]bool) {
	if done[v] {
		return
	}
	done[v], v.At, v.Span = true, lineWithin(text, v.At), textenc.Span{}
	for _, item := range v.Items {
		placeWithin(text, item, done)
	}
	for i, entry := range v.Entries {
		v.Entries[i] = use.Entry{Key: entry.Key, At: lineWithin(text, entry.At), Value: entry.Value, Optional: entry.Optional}
		placeWithin(text, entry.Value, done)
	}
}
