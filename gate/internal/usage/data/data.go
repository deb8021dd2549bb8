// Package data reads the YAML and JSON files among a user's code: Kubernetes manifests, Helm values, the exports and
// the settings of Pulumi stacks, and Pulumi YAML programs.
package data

import (
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// File is what one file holds.
type File struct {
	Documents []use.Document
	// Program is the body of a Pulumi YAML program, or nil.
	Program *syntax.Node
	// Runtime is the language of the Pulumi project that the file describes, if it does.
	Runtime string
	// Empty says that the file is sound and sets nothing, as a values file of comments does.
	Empty bool
}

// Read tells what a file is by its content, and where that is not enough by its name. A file that the user named is
// taken for values if it is nothing else. raw is the file as it is stored, and text the same in UTF-8.
func Read(name string, raw, text []byte, named bool) (*File, error) {
	r := reader{name: name, File: &File{}}
	docs, err := document.ParseWithPlaces(name, raw)
	if r.template(text, err != nil) {
		return r.File, nil
	}
	if err != nil {
		return nil, err
	}
	base := path.Base(name)
	r.Empty = len(docs) == 0 && strings.Contains(strings.ToLower(base), "values")
	for _, doc := range docs {
		switch {
		case r.manifests(doc), r.stackExport(doc), !doc.Is(document.Object):
		case doc.Get("runtime") != nil && (strings.HasPrefix(base, "Pulumi") || doc.Get("name") != nil && doc.Get("resources") != nil):
			r.project(doc)
		case isProgram(doc):
			r.Program = program(doc)
		case strings.HasPrefix(base, "Pulumi.") && doc.Get("config") != nil:
			r.settings(doc.Get("config"))
		case base == "Chart.yaml" || doc.Get("$schema") != nil && doc.Get("properties") != nil:
		case named || strings.Contains(strings.ToLower(base), "values"):
			r.add(use.Values, model.Name{}, doc, r.value(doc))
		default:
			r.add(use.PossibleValues, model.Name{}, doc, r.value(doc))
		}
	}
	return r.File, nil
}

type reader struct {
	*File
	name string
}

func (r *reader) at(n *document.Node) model.Location {
	return model.Location{File: r.name, Line: int(n.Line)}
}

func (r *reader) add(role use.Role, kind model.Name, n *document.Node, v *use.Value) *use.Document {
	r.Documents = append(r.Documents, use.Document{Role: role, Kind: kind, At: r.at(n), Value: v})
	return &r.Documents[len(r.Documents)-1]
}

// manifests reads a Kubernetes object or a list of them, and reports whether the document is that.
func (r *reader) manifests(doc *document.Node) (found bool) {
	kind, version := doc.Get("kind"), doc.Get("apiVersion")
	items := doc
	if kind.Is(document.String) && version.Is(document.String) {
		if items = doc.Get("items"); !strings.HasSuffix(kind.Text(), "List") || !items.Is(document.Array) {
			r.manifest(doc, use.KubernetesKind(version.Text(), kind.Text()), version)
			return true
		}
		found = true
	}
	for _, item := range items.Items() {
		if found && item.Get("kind") == nil {
			// The API server states the kind of a list's items only once.
			r.manifest(item, use.KubernetesKind(version.Text(), strings.TrimSuffix(kind.Text(), "List")), item)
		} else if r.manifests(item) {
			found = true
		}
	}
	return found
}

func (r *reader) manifest(doc *document.Node, kind model.Name, at *document.Node) {
	v := r.value(doc)
	v.Entries = slices.DeleteFunc(v.Entries, func(e use.Entry) bool { return e.Key == "status" })
	r.add(use.Inputs, kind, at, v)

	// Flux and Argo CD hold a chart's values in a manifest.
	spec := v.Get("spec")
	for _, values := range [...]*use.Value{spec.Get("values"), spec.Get("source").Get("helm").Get("valuesObject")} {
		if values != nil {
			r.Documents = append(r.Documents, use.Document{Role: use.PossibleValues, At: values.At, Value: values})
		}
	}
}

func (r *reader) value(n *document.Node) *use.Value {
	v := &use.Value{Kind: use.Literal, At: r.at(n), Span: n.Place().Value}
	if n.Place().Anchored {
		v.Flags = use.Anchored
	}
	switch n.Kind {
	case document.Object:
		v.Kind, v.Entries = use.Object, make([]use.Entry, 0, n.Len())
		for key, member := range n.Pairs() {
			v.Entries = append(v.Entries, r.entry(key, member))
		}
	case document.Array:
		v.Kind, v.Items = use.List, make([]*use.Value, n.Len())
		for i, item := range n.Items() {
			v.Items[i] = r.value(item)
		}
	case document.String:
		v.Shape, v.Text = model.String, n.Text()
	default:
		v.Text = n.JSON()
		v.Shape = use.ScalarShape(v.Text)
	}
	return v
}

func (r *reader) entry(key string, member *document.Node) use.Entry {
	place := member.Place()
	return use.Entry{Key: key, At: r.at(member), KeySpan: place.Key, ValueSpan: place.Value, Value: r.value(member)}
}
