package gitops

import (
	"cmp"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
)

func (r *reader) readApplication(app *tree.Value, context string) {
	sources := app.Get("spec", "sources").Items()
	if source := app.Get("spec", "source"); len(sources) == 0 && source.IsSet() {
		sources = []*tree.Value{source}
	}
	for _, source := range sources {
		chart, ok := r.argoChart(source)
		if !ok {
			r.addArgoRemote(source)
			continue
		}
		d := r.newDraft(ArgoCD, source.At, context)
		d.Chart = chart
		d.Name = cmp.Or(source.KnownAt("helm", "releaseName"), app.KnownAt("metadata", "name"))
		d.Namespace = cmp.Or(source.KnownAt("helm", "namespace"), app.KnownAt("spec", "destination", "namespace"))
		d.argoValues(source.Get("helm"))
		d.finish()
	}
}

// argoChart returns the chart of a source, or false if the source holds plain manifests or only files of values.
func (r *reader) argoChart(source *tree.Value) (Chart, bool) {
	url, folder, revision := source.Get("repoURL"), source.Get("path"), source.Get("targetRevision")
	address := url.KnownAt()
	// Argo CD takes an address without a scheme for that of a registry.
	isBare := address != "" && !strings.Contains(address, "://") && !strings.Contains(address, "@")
	if isBare {
		address = "oci://" + address
	}
	switch name := source.Get("chart"); {
	case name.TextAt() != "" && strings.HasPrefix(url.TextAt(), "oci://") && path.Base(url.Text) == name.Text:
		return atAddress(url, revision), true
	case name.TextAt() != "":
		return published(address, name, revision), true
	case strings.HasPrefix(address, "oci://") && !strings.HasSuffix(address, ".git"):
		if rest := path.Clean("/" + folder.TextAt()); rest != "/" {
			address += rest
		}
		return atAddress(url.WithText(address), revision), true
	case folder == nil:
		return Chart{}, false
	}
	if local, ok := r.localChart(r.fromRoot(source, folder.Text), folder); ok {
		return local, true
	}
	c := inGit(folder)
	if c.Repository = url.TextAt(); revision != nil {
		c.Version, c.At = revision.Text, revision.Origin()
	}
	return c, source.Get("helm") != nil
}

// addArgoRemote records manifests from another repository. A folder that is in this one is read where it lies.
func (r *reader) addArgoRemote(source *tree.Value) {
	folder, revision := source.TextAt("path"), source.Get("targetRevision")
	if folder != "" && revision != nil && (path.Clean(folder) == "." || len(r.files.Below(r.fromRoot(source, folder))) == 0) {
		r.Remotes = append(r.Remotes, Remote{Address: source.TextAt("repoURL") + "//" + folder, Version: revision.Text, At: revision.Origin()})
	}
}

func (d draft) argoValues(helm *tree.Value) {
	optional := helm.Get("ignoreMissingValueFiles").IsTrue()
	for _, file := range helm.Get("valueFiles").Items() {
		root := d.reader.fromRoot(file, ".")
		switch reference, rest, _ := strings.Cut(file.Text, "/"); {
		case strings.HasPrefix(reference, "$") && !strings.Contains(reference, "{"):
			// $cfg/prod.yaml starts at the top of the source called cfg, which is most often this repository.
			d.layerFile(file.WithText(rest), root, optional, nil)
		case d.Chart.Form == Local && reference == "":
			d.layerFile(file, root, optional, nil)
		case d.Chart.Form == Local, file.Unknown, strings.Contains(file.Text, "://"):
			d.layerFile(file, d.Chart.Path, optional, nil)
		default:
			d.layerInChart(file)
		}
	}
	if object := helm.Get("valuesObject"); object.IsSet() {
		d.layer(object)
	} else {
		d.layerText(helm.Get("values"))
	}
	for _, parameter := range helm.Get("parameters").Items() {
		name, value := parameter.Get("name"), parameter.Get("value")
		switch {
		case name == nil:
			continue
		case value == nil:
		case strings.Contains(value.Text, "$ARGOCD_"):
			value = value.AsUnknown()
		case parameter.Get("forceString").IsTrue():
			value = value.WithText(value.Text)
		default:
			value = value.AsFlag()
		}
		d.set(name, name.Text, value)
	}
	for _, parameter := range helm.Get("fileParameters").Items() {
		if name := parameter.Get("name"); name != nil {
			d.set(name, name.Text, tree.NewUnknown(name.At))
		}
	}
}
