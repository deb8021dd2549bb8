package helm

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// defaults is a values.yaml with its comments.
type defaults struct {
	root  *document.Node
	file  string
	lines []string
	// params holds the comments of the form "@param image.tag The tag", which may stand anywhere, by their path.
	params map[string]string
}

var paramComment = lazyregexp.New(`^\s*#+ *@param +(\S+) +(?:\[[^\]]*\] *)?(.*)`)

func newDefaults(root *document.Node, file, text string) *defaults {
	d := &defaults{root: root, file: file, lines: strings.Split(text, "\n"), params: map[string]string{}}
	for _, line := range d.lines {
		if !strings.Contains(line, "@param") {
			continue
		}
		if m := paramComment().FindStringSubmatch(line); m != nil {
			d.params[m[1]] = strings.TrimSpace(m[2])
		}
	}
	return d
}

// given is a default at one key.
type given struct {
	*document.Node
	in *defaults
	// path leads to it from the root of its file, with a dot after each key.
	path string
}

func (g given) member(key string) given { return given{g.Get(key), g.in, g.path + key + "."} }

func (g given) location() model.Location { return model.Location{File: g.in.file, Line: int(g.Line)} }

// doc returns the comment that documents the key: the lines right above it, at its own indentation. Those that are
// indented further are examples for the key before.
func (g given) doc() string {
	if doc, ok := g.in.params[strings.TrimSuffix(g.path, ".")]; ok {
		return doc
	}
	at := int(g.Line) - 1
	if at < 0 || at >= len(g.in.lines) {
		return ""
	}
	own := strings.TrimLeft(g.in.lines[at], " ")
	if !strings.HasPrefix(strings.TrimLeft(own, `"'`), g.Key()) {
		return "" // The key is in flow style, so the comment is its parent's.
	}
	marker := g.in.lines[at][:len(g.in.lines[at])-len(own)] + "#"
	first := at
	for first > 0 && strings.HasPrefix(g.in.lines[first-1], marker) {
		first--
	}

	var doc []string
	inSchema := false
	for _, line := range g.in.lines[first:at] {
		line = strings.TrimSpace(strings.TrimLeft(line, " #"))
		switch description, starts := strings.CutPrefix(line, "-- "); {
		case line == "@schema":
			inSchema = !inSchema
		case starts:
			// This is where a description starts for helm-docs.
			doc = []string{description}
		case line != "" && line[0] != '@' && !inSchema:
			doc = append(doc, line)
		}
	}
	return strings.Join(doc, "\n")
}

// shape returns the shape of the default. Null has none.
func (g given) shape() model.Shape {
	return [...]model.Shape{
		document.Null: model.Any, document.Bool: model.Boolean, document.Number: model.Number,
		document.String: model.String, document.Array: model.List, document.Object: model.Object,
	}[g.Kind]
}
