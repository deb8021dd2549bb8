// Package data reads the YAML and JSON files among a user's code: Kubernetes manifests, Helm values, the exports and
// the settings of Pulumi stacks, and Pulumi YAML programs.
package data

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// File is what one file holds.
type File struct {
	// Documents are those that need no other file to be understood. See [Gather] for the rest.
	Documents []use.Document
	// Program is the body of a Pulumi YAML program, or nil.
	Program *syntax.Node
	// Runtime is the language of the Pulumi project that the file describes, if it does.
	Runtime string
	// Counts says that the file is of a sort that we read, even if it sets nothing, as a values file of comments does.
	Counts bool

	// name is the file as reports show it, and path is the same without doubt about the folder that it starts from.
	name, path string
	named      bool
	raw        []byte
	// docs are the documents that are not Pulumi's: manifests, values, and the files of GitOps tools.
	docs []*tree.Value
}

// Read tells what a file is by its content, and where that is not enough by its name. A file that the user named is
// taken for values if it is nothing else. raw is the file as it is stored, and text the same in UTF-8.
func Read(name, absolute string, raw, text []byte, named bool) (*File, error) {
	r := reader{&File{name: name, path: cmp.Or(absolute, name), named: named, raw: raw}}
	nodes, err := document.ParseWithPlaces(name, raw)
	if r.template(text, err != nil) {
		return r.File, nil
	}
	if err != nil {
		return nil, err
	}
	base := path.Base(name)
	r.Counts = len(nodes) == 0 && saysValues(base)
	nodes = slices.DeleteFunc(nodes, func(doc *document.Node) bool {
		switch {
		case doc.Get("apiVersion") != nil && doc.Get("kind") != nil:
			return false
		case r.stackExport(doc):
		case doc.Get("runtime") != nil && (strings.HasPrefix(base, "Pulumi") || doc.Get("name") != nil && doc.Get("resources") != nil):
			r.project(doc)
		case doc.Is(document.Object) && isProgram(doc):
			r.Program = program(doc)
		case strings.HasPrefix(base, "Pulumi.") && doc.Get("config") != nil:
			r.settings(doc.Get("config"))
		default:
			return doc.Get("$schema") != nil && doc.Get("properties") != nil
		}
		return true
	})
	r.keep(tree.FromNodes(r.path, raw, nodes))
	r.Counts = r.Counts || len(r.Documents) > 0 || r.Program != nil || r.Runtime != ""
	return r.File, nil
}

func saysValues(name string) bool { return strings.Contains(strings.ToLower(name), "values") }

func (r *reader) keep(docs []*tree.Value) {
	r.docs = docs
	r.Counts = r.Counts || slices.ContainsFunc(docs, func(doc *tree.Value) bool {
		return doc.Is(document.Object) || doc.Is(document.Array) && bytes.Contains(r.raw, []byte("apiVersion"))
	})
}

type reader struct{ *File }

func (r *reader) at(n *document.Node) model.Location {
	return model.Location{File: r.name, Line: int(n.Line)}
}

func (r *reader) add(role use.Role, kind model.Name, n *document.Node, v *use.Value) *use.Document {
	r.Documents = append(r.Documents, use.Document{Role: role, Kind: kind, At: r.at(n), Value: v})
	return &r.Documents[len(r.Documents)-1]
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
