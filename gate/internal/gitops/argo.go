package gitops

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// argoSources returns an Application's sources. The list hides the single one.
func argoSources(app *tree.Value) []*tree.Value {
	sources := app.Get("spec", "sources").Items()
	if source := app.Get("spec", "source"); len(sources) == 0 && source.IsSet() {
		return []*tree.Value{source}
	}
	return sources
}

func (r *reader) readApplication(app *tree.Value, context setting) {
	for _, source := range argoSources(app) {
		r.noteApplied(source, context.through(app))
		chart, ok := r.argoChart(source)
		if !ok || chart.Form == Local {
			r.addArgoRemote(source, context.through(app))
		}
		if !ok {
			continue
		}
		// A file of values that is named by cluster may be one of several, and each gets its turn.
		for turn, turns := 0, 1; turn < min(turns, mostTurns); turn++ {
			d := r.newDraft(ArgoCD, source.At, context.with(strconv.Itoa(turn)))
			d.Chart = chart
			d.Name = cmp.Or(source.KnownAt("helm", "releaseName"), app.KnownAt("metadata", "name"))
			d.Namespace = cmp.Or(source.KnownAt("helm", "namespace"), app.KnownAt("spec", "destination", "namespace"))
			turns = d.argoValueFiles(source.Get("helm"), turn)
			d.argoValues(source.Get("helm"))
			d.finish()
		}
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

// addArgoRemote records manifests from another repository. A folder that is in this one is read where it lies, but at a
// release's tag or a commit it is not what lies here, and may be another repository's folder of the same name.
func (r *reader) addArgoRemote(source *tree.Value, by route) {
	folder, revision := source.TextAt("path"), source.Get("targetRevision")
	if folder == "" || revision == nil {
		return
	}
	if path.Clean(folder) == "." || versionInPath().MatchString(revision.Text) || len(r.files.Below(r.fromRoot(source, folder))) == 0 {
		r.Remotes = append(r.Remotes, Remote{Address: source.TextAt("repoURL") + "//" + folder, Version: revision.Text, At: revision.Origin(), route: by})
	}
}

const mostTurns = 100

// argoValueFiles adds the files of values. It returns how many turns it takes to see every file that one may stand for.
func (d draft) argoValueFiles(helm *tree.Value, turn int) (turns int) {
	optional := helm.Get("ignoreMissingValueFiles").IsTrue()
	for _, file := range helm.Get("valueFiles").Items() {
		dir := d.Chart.Path
		switch reference, rest, _ := strings.Cut(file.Text, "/"); {
		case strings.HasPrefix(reference, "$") && !strings.Contains(reference, "{"):
			// $cfg/prod.yaml starts at the top of the source called cfg, which is most often this repository.
			file, dir = file.WithText(rest), d.reader.fromRoot(file, ".")
		case d.Chart.Form == Local && reference == "":
			dir = d.reader.fromRoot(file, ".")
		case d.Chart.Form != Local && !strings.Contains(file.Text, "://"):
			d.layerInChart(file)
			continue
		}
		if names, ok := d.candidates(file, dir); ok && (len(names) > 0 || optional) {
			if turns = max(turns, len(names)); len(names) > 0 {
				d.layerFile(tree.NewString(file.At, names[min(turn, len(names)-1)]), "", false, nil)
			}
			continue
		}
		d.layerFile(file, dir, optional, nil)
	}
	return turns
}

var parameter = lazyregexp.New(`\{\{[^{}]*\}\}`)

// candidates returns the files that a name with parameters may stand for, such as clusters/{{name}}/till.yaml. It
// returns false unless they are surely this chart's: they lie in its folder, or the name spells out the chart's.
func (d draft) candidates(file *tree.Value, dir string) ([]string, bool) {
	pattern := parameter().ReplaceAllString(file.Text, "*")
	if !file.Unknown || strings.ContainsAny(pattern, "{}:") || d.Chart.Guessed || d.Chart.Form != Local && !strings.Contains(pattern, d.Chart.Name) {
		return nil, false
	}
	if strings.HasPrefix(file.Text, "{{") {
		pattern = "**/" + pattern // It may be a folder of any depth.
	}
	return d.reader.files.Glob(path.Join(dir, pattern)), true
}

// argoValues adds the values that are written in place, which win over the files.
func (d draft) argoValues(helm *tree.Value) {
	if object := helm.Get("valuesObject"); object.IsSet() {
		d.layer(object)
	} else {
		d.layerText(helm.Get("values"))
	}
	for _, entry := range helm.Get("parameters").Items() {
		name, value := entry.Get("name"), entry.Get("value")
		switch {
		case name == nil:
			continue
		case value == nil:
		case strings.Contains(value.Text, "$ARGOCD_"):
			value = value.AsUnknown()
		case entry.Get("forceString").IsTrue():
			value = value.WithText(value.Text)
		default:
			value = value.AsFlag()
		}
		d.set(name, name.Text, value)
	}
	for _, entry := range helm.Get("fileParameters").Items() {
		if name := entry.Get("name"); name != nil {
			d.set(name, name.Text, tree.NewUnknown(name.At))
		}
	}
}
