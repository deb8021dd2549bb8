package data

import (
	"bytes"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// template reads a file of templates, and reports whether it is one. Only rendering would show what they set, so each
// manifest in it is a kind with unknown inputs.
func (r *reader) template(content []byte, broken bool) bool {
	inChart := strings.Contains("/"+r.name, "/templates/")
	if !bytes.Contains(content, []byte("{{")) && !bytes.Contains(content, []byte("{%")) || !broken && !inChart {
		return false
	}
	if bytes.Contains(content, []byte("urn:pulumi:")) || strings.HasPrefix(path.Base(r.name), "Pulumi") || path.Ext(r.name) == ".json" {
		// Braces there are text, and no excuse for a syntax error.
		return false
	}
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
	if strings.Contains(strings.ToLower(r.name), "values") && len(r.Documents) == 0 {
		at := model.Location{File: r.name, Line: 1}
		r.Documents = append(r.Documents, use.Document{Role: use.Values, At: at, Value: &use.Value{At: at}})
	}
	return true
}

// mostVersions is more than the branches of any one manifest give it.
const mostVersions = 8
