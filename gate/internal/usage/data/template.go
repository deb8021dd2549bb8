package data

import (
	"bytes"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// template reads a file of templates, and reports whether it is one.
func (r *reader) template(content []byte, broken bool) bool {
	// The suffix is also found on files that are not YAML at all, so it excuses any text.
	excused := files.HasTemplateSuffix(r.name) && broken
	if !excused && (!tree.HasActions(string(content)) || !broken && !files.IsTemplate(r.name)) {
		return false
	}
	if bytes.Contains(content, []byte("urn:pulumi:")) || strings.HasPrefix(path.Base(r.name), "Pulumi") && !excused || path.Ext(r.name) == ".json" {
		// Braces there are text, and no excuse for a syntax error.
		return false
	}
	if docs, err := tree.ParseTemplate(r.path, r.raw); err == nil {
		r.keep(docs)
	} else {
		r.kindsOnly(content)
	}
	return true
}

// kindsOnly reads a template that is YAML only once it has run. Each manifest in it is a kind with unknown inputs.
func (r *reader) kindsOnly(content []byte) {
	var versions []string
	var kinds []use.Document
	flush := func() {
		if len(versions) == 0 {
			versions = []string{""}
		}
		for _, d := range kinds {
			for _, version := range versions[:min(len(versions), mostVersions)] {
				d.Kind = use.KubernetesKind(version, d.Kind.Name)
				r.Documents = append(r.Documents, d)
			}
		}
		versions, kinds = nil, nil
	}
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\uFEFF")) {
		number++
		key, value, _ := strings.Cut(line, ":")
		value, _, _ = strings.Cut(value, " #")
		if value = strings.Trim(value, " \t\r\n\"'"); strings.Contains(value, "{") {
			value = ""
		}
		at := model.Location{File: r.name, Line: number}
		switch {
		case strings.HasPrefix(line, "---"):
			flush()
		case key == "apiVersion":
			versions = append(versions, value)
		case key == "kind" && value != "":
			kinds = append(kinds, use.Document{Role: use.Inputs, Kind: model.Name{Name: value}, At: at, Value: &use.Value{At: at}})
		}
	}
	flush()
	if saysValues(r.name) && len(r.Documents) == 0 {
		at := model.Location{File: r.name, Line: 1}
		r.Documents = append(r.Documents, use.Document{Role: use.Values, At: at, Value: &use.Value{At: at}})
	}
	r.Counts = len(r.Documents) > 0
}

// mostVersions is more than the branches of any one manifest give it.
const mostVersions = 8
