// Package gitops reads what a repository deploys: its Kubernetes objects as kustomize would build them, and its Helm
// releases with their values. It knows Flux, Argo CD, Helmfile, kustomize, k3s and parent charts, by content. It runs
// nothing and fetches nothing.
//
//	files -> deployments (kustomize, Flux) -> objects -> releases -> values
//
// [Read] serves --uses, and [Compare] reads two states of a repository to find the releases that moved.
package gitops

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Repository is what some files deploy.
type Repository struct {
	// Objects are the manifests, with their patches applied. One that two overlays take in is here twice.
	Objects  []kustomize.Object
	Releases []*Release
	Remotes  []Remote
	// Unread are the bases and patches that could not be read.
	Unread []model.Unexamined

	claimed map[string]bool
	// takenIn holds the files that another builds or applies.
	takenIn map[string]bool
	// appliers holds the routes through the Applications that apply a file.
	appliers map[string][]route
}

// Claims reports whether a file is a part of a kustomization or of a release, and so no file of values on its own.
func (r *Repository) Claims(name string) bool { return r.claimed[name] }

type reader struct {
	*Repository
	files   *files.Set
	builder *kustomize.Builder
	// named finds objects by kind and name.
	named map[objectName][]placed
	// usedSources holds the places of the sources of Flux that a release takes its chart from.
	usedSources map[model.Location]bool
}

// Read reads the named files, and the bases, patches and values that they refer to. It passes over a named file that
// does not parse: whether that matters is for the caller to say.
func Read(ctx context.Context, set *files.Set, names []string) (*Repository, error) {
	r := &reader{
		Repository:  &Repository{claimed: map[string]bool{}, takenIn: map[string]bool{}, appliers: map[string][]route{}},
		files:       set,
		builder:     kustomize.NewBuilder(set),
		usedSources: map[model.Location]bool{},
	}
	deployments, err := r.deployments(ctx, names)
	if err != nil {
		return nil, err
	}
	r.substitute(deployments)
	for _, d := range deployments {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.readDeployment(d)
	}
	for _, d := range deployments {
		r.addFluxRemotes(d)
	}
	r.readHelmfiles(names)
	for _, name := range names {
		if path.Base(name) == "Chart.yaml" {
			r.readChart(path.Dir(name), names)
		}
	}
	return r.Repository, ctx.Err()
}

func (r *reader) readDeployment(d *deployment) {
	r.Objects = append(r.Objects, d.objects...)
	for _, o := range d.objects {
		o.Value = r.withChartValues(o.Value)
		at := placed{o, d}
		switch {
		case o.Partial && !slices.ContainsFunc(o.Get("spec").Members(), bearsOnChart):
		case o.IsKind("helm.toolkit.fluxcd.io", "HelmRelease"):
			r.readHelmRelease(at)
		case o.IsKind("argoproj.io", "Application"):
			r.readApplication(o.Value, d.context())
		case o.IsKind("argoproj.io", "ApplicationSet"):
			r.readApplicationSet(at)
		case o.IsKind(k3sGroup, "HelmChart"), o.IsKind(k3sGroup, "HelmChartConfig"):
			r.readK3s(at)
		case o.Get("spec", "values").Is(document.Object):
			// Other operators install charts too, and keep the values where Flux does.
			r.Releases = append(r.Releases, FromValuesFile(o.Get("spec", "values")))
		}
	}
	for _, chart := range d.build.Charts {
		r.readKustomizeChart(chart, d)
	}
	for _, reference := range d.build.Remotes {
		remote := NewRemote(reference.Text, reference.At)
		remote.route = d.route
		r.Remotes = append(r.Remotes, remote)
	}
	for _, fault := range d.build.Faults {
		entry := unexaminedAt(fault.Reference, fault.Reference.Text, cannotRead(fault.Err))
		if !slices.Contains(r.Unread, entry) {
			r.Unread = append(r.Unread, entry)
		}
	}
}

// bearsOnChart reports whether a member of a spec names a chart or holds values. Most patches do neither.
func bearsOnChart(member *tree.Value) bool {
	return member.Key == "version" || member.Key == "set" || member.Key == "template" ||
		strings.HasPrefix(member.Key, "chart") || strings.HasPrefix(member.Key, "values") || strings.HasPrefix(member.Key, "source")
}

// readKustomizeChart reads an entry of helmCharts.
func (r *reader) readKustomizeChart(chart kustomize.Chart, in *deployment) {
	entry := chart.Entry
	d := r.newDraft(Kustomize, entry.At, in.context())
	d.Name, d.Namespace = entry.KnownAt("releaseName"), cmp.Or(entry.KnownAt("namespace"), chart.Namespace)
	d.Chart = published(entry.KnownAt("repo"), entry.Get("name"), entry.Get("version"))
	if local, ok := r.localChart(path.Join(chart.Home, entry.TextAt("name")), entry); ok && entry.Get("repo") == nil {
		d.Chart = local
	}
	file, inline, order := entry.Get("valuesFile"), entry.Get("valuesInline"), entry.TextAt("valuesMerge")
	if order == "merge" {
		d.layer(inline)
	}
	if file.IsSet() && (order != "replace" || !inline.IsSet()) {
		d.layerFile(file, chart.Dir, false, nil)
	}
	if order != "merge" {
		d.layer(inline)
	}
	for _, file := range entry.Get("additionalValuesFiles").Items() {
		d.layerFile(file, chart.Dir, false, nil)
	}
	d.finish()
}

// fromRoot returns the name of a path that a file gives from the top of its repository.
func (r *reader) fromRoot(in *tree.Value, name string) string {
	return path.Join(r.files.Root(in.At.File), path.Clean("/" + name)[1:])
}
