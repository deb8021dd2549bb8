package crd

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd/untemplate"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

// Place says where files were found, and so what may be assumed of them.
type Place uint8

// The places of files.
const (
	// Loose files were named by the user. Their content tells whether they are templates.
	Loose Place = iota
	// Installed files lie in a chart's crds folder, which Helm does not render.
	Installed
	// Rendered files lie in a chart's templates folder.
	Rendered
	// Stray files lie elsewhere in a chart, from where a template may pull them in.
	Stray
)

// source is what one file holds.
type source struct {
	definitions []definition
	// others counts the documents that are no CRD.
	others int
}

// readSource finds the CRDs in a file.
func readSource(in *input.Input, f *files.File, data []byte, place Place, defaults *document.Node) (source, error) {
	promised := in.Single || kube.IsDataFile(f)
	mustParse := promised && (place == Loose || place == Installed)
	if mustParse && !bytes.Contains(kube.Text(data), []byte("{{")) { // Most files are no template.
		docs, err := in.Parse(f, data)
		return collect(f.Display, docs), err
	}
	text := string(kube.Text(data))
	declares := untemplate.Declares(text)
	if !declares && !mustParse {
		return source{}, nil
	}
	if !promised && place != Rendered && !startsAsManifest(text) {
		return source{}, nil // Prose or a program that quotes a CRD.
	}
	hasActions := strings.Contains(text, "{{")
	if hasActions && place == Rendered {
		return readTemplate(f, text, defaults)
	}

	docs, err := in.Parse(f, data)
	if err != nil {
		if _, tooBig := errors.AsType[*limit.Error](err); tooBig || !hasActions || !untemplate.IsTemplate(text) {
			return source{}, err
		}
		if !declares {
			return source{others: 1}, nil
		}
		return readTemplate(f, text, defaults)
	}
	src := collect(f.Display, docs)
	if !hasActions || place == Installed || isRendered(text) {
		return src, nil
	}
	// A template can be valid YAML, with its actions in comments and quoted strings.
	if len(src.definitions) > 0 && hasActionInComment(text) {
		return readTemplate(f, text, defaults)
	}
	for _, d := range src.definitions {
		if at := findAction(d.spec()); at != nil {
			return source{}, untemplate.Refuse(f.Display, int(at.Line))
		}
	}
	return src, nil
}

func readTemplate(f *files.File, text string, defaults *document.Node) (source, error) {
	stripped, err := untemplate.Strip(f.Display, text, func(path string) string {
		n := defaults
		for key := range strings.SplitSeq(path, ".") {
			n = n.Get(key)
		}
		if n.Text() == "" {
			return ""
		}
		return n.JSON()
	})
	if err != nil {
		return source{}, err
	}
	docs, err := document.Parse(f.Display, stripped.YAML)
	if err != nil {
		return source{}, fmt.Errorf("%w; %s", err, untemplate.Advice)
	}
	src := collect(f.Display, docs)
	src.others += stripped.Others
	for i := range src.definitions {
		src.definitions[i].templated = true
	}
	return src, nil
}

// collect sorts documents into CRDs and others, and opens lists.
func collect(file string, docs []*document.Node) source {
	var (
		src   source
		visit func(n *document.Node, impliedKind string)
	)
	visit = func(n *document.Node, impliedKind string) {
		kind, items := n.Get("kind").Text(), n.Get("items")
		if kind == "" {
			kind = impliedKind // The server leaves the kind off the items of a typed list.
		}
		if n.Is(document.Array) {
			kind, items = "List", n
		}
		switch itemKind, isList := strings.CutSuffix(kind, "List"); {
		case kind == crdKind:
			src.definitions = append(src.definitions, definition{file: file, node: n})
		case isList && items.Is(document.Array) && (itemKind == "" || itemKind == crdKind):
			for _, item := range items.Items() {
				visit(item, itemKind)
			}
		default:
			src.others++
		}
	}
	for _, doc := range docs {
		visit(doc, "")
	}
	return src
}

// startsAsManifest reports whether the first line that is no comment could open a Kubernetes object.
func startsAsManifest(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line == "---" {
			continue
		}
		key, _, _ := strings.Cut(line, ":")
		return line[0] == '{' || key == "apiVersion" || key == "kind" || key == "metadata" || key == "spec"
	}
	return false
}

// isRendered recognizes the output of helm template, in which braces are only text.
func isRendered(text string) bool { return strings.Contains(text, "\n# Source: ") }

func hasActionInComment(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") && untemplate.UsesHelm(line) {
			return true
		}
	}
	return false
}

// findAction returns a string in a spec that Helm would rewrite. Descriptions may show any template as an example, and
// the address of a webhook is not compared.
func findAction(n *document.Node) *document.Node {
	if n.Is(document.String) {
		if n.Key() != "description" && untemplate.UsesHelm(n.Text()) {
			return n
		}
		return nil
	}
	for key, member := range n.Pairs() {
		if n.Key() == "conversion" && key != "strategy" {
			continue
		}
		if at := findAction(member); at != nil {
			return at
		}
	}
	for _, item := range n.Items() {
		if at := findAction(item); at != nil {
			return at
		}
	}
	return nil
}
