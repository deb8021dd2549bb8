package gitops

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// draft is a release whose values are being gathered. Each layer wins over those before it.
type draft struct {
	*Release
	reader *reader
}

func (r *reader) newDraft(tool Tool, at model.Location, context setting) draft {
	return draft{&Release{Tool: tool, At: at, Values: tree.NewObject(at), context: context}, r}
}

// finish adds the release to the repository, with those of its subcharts if the chart is kept there.
func (d draft) finish() {
	d.Values = d.Values.AsHelmReads()
	if d.Chart.At.File == "" {
		d.Chart.At = d.At
	}
	if d.Chart.Form == Local && d.reader.addSubcharts(d.Release, true) {
		return
	}
	d.reader.Releases = append(d.reader.Releases, d.Release)
}

// unread records that some of the release's values are out of sight.
func (d draft) unread(reference *tree.Value, what, why string) {
	d.Unread = append(d.Unread, unexaminedAt(reference, what, why))
}

// unreadObject records that a ConfigMap or a Secret with values was not found.
func (d draft) unreadObject(reference *tree.Value, kind string) {
	d.unread(reference, kind+" "+reference.TextAt("name"), "A release takes values from it, and they are not in the files that were read.")
}

func unexaminedAt(v *tree.Value, what, why string) model.Unexamined {
	return model.Unexamined{What: WithoutCredentials(what), File: v.At.File, Line: v.At.Line, Why: why}
}

// layer adds values that are written as an object.
func (d draft) layer(values *tree.Value) {
	switch {
	case !values.IsSet():
	case values.Is(document.Object):
		d.reader.claimed[values.At.File] = true
		if values.Get("sops", "mac") != nil {
			values = values.Without("sops").AsSecret()
		}
		d.Values = tree.Merge(d.Values, values)
	case values.Unknown:
		d.unread(values, d.subject(), "These values are filled in later.")
	default:
		d.unread(values, d.subject(), "These values are "+values.Kind.String()+", not an object.")
	}
}

func (d draft) subject() string { return strings.TrimSpace("values of " + d.Chart.Name) }

// layerText adds values that are written as YAML inside a string.
func (d draft) layerText(text *tree.Value) {
	if !text.Is(document.String) {
		d.layer(text)
		return
	}
	if text.IsEncrypted() {
		d.unread(text, d.subject(), "These values are encrypted.")
		return
	}
	docs, err := text.Embedded()
	switch {
	case err != nil && text.Secret:
		d.unread(text, d.subject(), "These values are not valid YAML.")
	case err != nil:
		d.unread(text, d.subject(), cannotRead(err))
	case text.Unknown && len(docs) == 0:
		d.layer(text)
	}
	for _, doc := range docs {
		d.layer(doc)
	}
}

// layerFile adds the values in a file, which a reference names from a folder. edit may be nil.
func (d draft) layerFile(reference *tree.Value, dir string, optional bool, edit func(*tree.Value) *tree.Value) {
	if reference.Unknown || strings.Contains(reference.Text, "://") {
		d.unread(reference, reference.Text, "This file of values is named by an address or a variable.")
		return
	}
	for _, name := range d.reader.files.Glob(path.Join(dir, reference.Text)) {
		docs, err := d.reader.files.Docs(name)
		if err != nil && (!optional || !errors.Is(err, fs.ErrNotExist)) {
			d.unread(reference, reference.Text, cannotRead(err))
		}
		for _, doc := range docs {
			if edit != nil {
				doc = edit(doc)
			}
			d.layer(doc)
		}
	}
}

// layerInChart notes a file of values that lies inside a published chart.
func (d draft) layerInChart(reference *tree.Value) {
	if path.Clean(reference.Text) != "values.yaml" {
		d.unread(reference, reference.Text, "This file of values lies inside the chart.")
	}
}

// set adds one value at a path that is written as for --set.
func (d draft) set(at *tree.Value, path string, value *tree.Value) {
	if value == nil {
		value = tree.NewString(at.At, "")
	}
	// The line to report is that of the path.
	placed := *value
	placed.At = at.At
	if value.At.File != at.At.File {
		placed.Place = document.Place{}
	}
	values, ok := tree.Set(d.Values, path, &placed)
	if at.Unknown && at.Text == path || !ok {
		d.unread(at, path, "The path of this value cannot be worked out.")
		return
	}
	d.Values = values
}

func cannotRead(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "It is not in the repository."
	}
	return "It cannot be read: " + english.Code(err.Error()) + "."
}

// dataOf returns the entries of a ConfigMap or a Secret, as text.
func dataOf(o kustomize.Object) *tree.Value {
	if !o.IsKind("", "Secret") {
		return o.Get("data")
	}
	decoded := o.Get("data").Map(func(part *tree.Value) *tree.Value {
		if text, err := base64.StdEncoding.DecodeString(part.Text); err == nil && part.Is(document.String) {
			return part.WithText(string(text))
		}
		return part
	})
	return tree.Merge(decoded, o.Get("stringData")).AsSecret()
}
