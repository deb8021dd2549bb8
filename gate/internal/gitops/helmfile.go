package gitops

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// helmfile is a state file with its bases.
type helmfile struct {
	name string
	// settings are its documents and its bases' laid over each other. The lists below add up instead.
	settings               *tree.Value
	repositories, releases []*tree.Value
	// bases holds the files that it takes in.
	bases map[string]bool
}

func (r *reader) readHelmfiles(names []string) {
	var all []*helmfile
	var repositories []*tree.Value
	isBase := map[string]bool{}
	for _, name := range names {
		if docs, _ := r.files.Objects(name); slices.ContainsFunc(docs, isHelmfile) {
			h := &helmfile{name: name, bases: map[string]bool{}}
			r.takeIn(h, docs)
			all, repositories = append(all, h), append(repositories, h.repositories...)
			for base := range h.bases {
				isBase[base], r.claimed[base] = base != name, true
			}
			r.claimed[name] = true
		}
	}
	for _, h := range all {
		if isBase[h.name] {
			continue
		}
		// A helmfile adds its repositories to helm's, so those that it runs can use them too.
		h.repositories = append(h.repositories, repositories...)
		environments := h.settings.Get("environments").Members()
		if len(environments) == 0 {
			environments = []*tree.Value{{Key: "default"}}
		}
		for _, environment := range environments {
			parameters := r.helmfileParameters(h, environment, all)
			for _, release := range h.releases {
				r.readHelmfileRelease(h, release, parameters)
			}
		}
	}
}

func isHelmfile(doc *tree.Value) bool {
	return doc.Get("kind") == nil && (doc.Get("helmfiles") != nil || doc.Get("bases") != nil ||
		slices.ContainsFunc(doc.Get("repositories").Items(), func(entry *tree.Value) bool { return entry.Get("name") != nil && entry.Get("url") != nil }) ||
		slices.ContainsFunc(doc.Get("releases").Items(), func(entry *tree.Value) bool {
			return entry.Get("chart").Is(document.String) || entry.Get("inherit") != nil
		}))
}

func (r *reader) takeIn(h *helmfile, docs []*tree.Value) {
	for _, doc := range docs {
		for _, base := range doc.Get("bases").Items() {
			if name := path.Join(path.Dir(h.name), base.Text); !h.bases[name] {
				h.bases[name] = true
				inner, _ := r.files.Docs(name)
				r.takeIn(h, inner)
			}
		}
		if doc.Is(document.Object) {
			h.settings = tree.Merge(h.settings, doc)
		}
		h.repositories = append(h.repositories, doc.Get("repositories").Items()...)
		h.releases = append(h.releases, doc.Get("releases").Items()...)
	}
}

// helmfileParameters returns what the templates of a helmfile can look up in one environment. These values do not reach
// a chart, unless a template hands them on.
func (r *reader) helmfileParameters(h *helmfile, environment *tree.Value, all []*helmfile) *tree.Value {
	parameters := tree.NewObject(h.settings.At).WithAt([]string{"Environment", "Name"}, tree.NewString(environment.At, environment.Key))
	d := r.newDraft(Helmfile, h.settings.At, setting{})
	d.helmfileValues(h, slices.Concat(h.settings.Get("values").Items(), environment.Get("values").Items()), parameters, false)
	for _, parent := range all {
		for _, entry := range parent.settings.Get("helmfiles").Items() {
			if files.Match(path.Join(path.Dir(parent.name), entry.TextAt("path")), h.name) {
				d.helmfileValues(parent, entry.Get("values").Items(), parameters, false)
			}
		}
	}
	parameters = parameters.With("Values", d.Values).With("StateValues", d.Values).WithAt([]string{"Environment", "Values"}, d.Values)
	parameters.Open = len(d.Unread) > 0
	return parameters
}

func (r *reader) readHelmfileRelease(h *helmfile, release, parameters *tree.Value) {
	release = h.inherit(release, 0)
	for key, field := range map[string]string{"Name": "name", "Namespace": "namespace", "Chart": "chart", "Labels": "labels"} {
		if value := release.Get(field); value != nil {
			parameters = parameters.WithAt([]string{"Release", key}, tree.FillActions(value, parameters.Without("Release")))
		}
	}
	// In a file that is no template, the braces in inline values are the chart's to run.
	values := release.Get("values").Items()
	release = tree.FillActions(release.Without("values"), parameters)
	if release.TextAt("installed") == "false" || release.Get("chart") == nil {
		return
	}
	d := r.newDraft(Helmfile, release.At, setting{name: h.name}.with(parameters.TextAt("Environment", "Name")))
	d.Name, d.Namespace, d.Chart = release.KnownAt("name"), release.KnownAt("namespace"), r.helmfileChart(h, release, parameters)
	handler := cmp.Or(release.TextAt("missingFileHandler"), h.settings.TextAt("missingFileHandler"), "Error")
	d.helmfileValues(h, slices.Concat(release.Get("valuesTemplate").Items(), values, release.Get("secrets").Items()), parameters, handler != "Error")
	for _, list := range [...]string{"setTemplate", "set", "setString"} {
		for _, entry := range release.Get(list).Items() {
			name, value := entry.Get("name"), cmp.Or(entry.Get("value"), entry.Get("values"), tree.NewUnknown(entry.At))
			switch {
			case name == nil:
			case list == "setString" && len(value.Children) == 0:
				d.set(name, name.Text, value.WithText(value.Text))
			default:
				d.set(name, name.Text, value.AsFlag())
			}
		}
	}
	d.finish()
}

// inherit gives a release what it lacks and its templates have. Lists of values add up.
func (h *helmfile) inherit(release *tree.Value, depth int) *tree.Value {
	const deepest, widest = 4, 8
	entries := release.Get("inherit").Items()
	for _, entry := range entries[:min(len(entries), widest)] {
		if depth == deepest {
			break
		}
		for _, member := range h.inherit(h.settings.Get("templates", entry.TextAt("template")), depth+1).Members() {
			own := release.Get(member.Key)
			switch {
			case slices.ContainsFunc(entry.Get("except").Items(), func(key *tree.Value) bool { return key.Text == member.Key }):
			case own == nil:
				release = release.With(member.Key, member)
			case own.Is(document.Array):
				release = release.With(member.Key, own.WithChildren(slices.Concat(member.Items(), own.Items())))
			}
		}
	}
	return release
}

// helmfileValues adds a list in which files and objects are mixed.
func (d draft) helmfileValues(h *helmfile, entries []*tree.Value, parameters *tree.Value, optional bool) {
	fill := func(doc *tree.Value) *tree.Value {
		return tree.FillTemplate(doc, parameters).Map(func(part *tree.Value) *tree.Value {
			if strings.HasPrefix(part.Text, "ref+") { // A secret that helmfile fetches.
				return part.AsUnknown()
			}
			return part
		})
	}
	for _, entry := range entries {
		if entry.Is(document.String) {
			entry = tree.FillActions(entry, parameters)
		}
		if entry.Is(document.String) {
			d.layerFile(entry, path.Dir(h.name), optional, fill)
		} else {
			d.layer(fill(entry))
		}
	}
}

func (r *reader) helmfileChart(h *helmfile, release, parameters *tree.Value) Chart {
	chart, version := release.Get("chart"), release.Get("version")
	if strings.HasPrefix(chart.Text, "git::") {
		address, revision, _ := strings.Cut(strings.TrimPrefix(chart.Text, "git::"), "?ref=")
		c := inGit(chart.WithText(address[strings.LastIndexAny(address, "@/")+1:]))
		c.Repository, c.Path, c.Version = address, "", revision
		return c
	}
	if strings.Contains(chart.Text, "://") {
		return atAddress(chart, version)
	}
	if local, ok := r.localChart(path.Join(path.Dir(h.name), chart.Text), chart); ok {
		return local
	}
	alias, name, _ := strings.Cut(chart.Text, "/")
	address := ""
	if i := slices.IndexFunc(h.repositories, func(entry *tree.Value) bool { return entry.TextAt("name") == alias }); i >= 0 {
		repository := tree.FillActions(h.repositories[i], parameters)
		if address = repository.KnownAt("url"); address != "" && repository.Get("oci").IsTrue() && !strings.Contains(address, "://") {
			address = "oci://" + address
		}
	}
	c := published(address, chart.WithText(cmp.Or(name, alias)), version)
	if locked := r.lockedVersion(h, c); locked != nil {
		return published(address, chart.WithText(name), locked)
	}
	return c
}

// lockedVersion returns the first version of a chart in the helmfile's lock that lies within its range, or nil.
func (r *reader) lockedVersion(h *helmfile, c Chart) *tree.Value {
	if c.Form != Ranged {
		return nil
	}
	base := path.Base(h.name)
	for files.HasTemplateSuffix(base) || path.Ext(base) == ".yaml" || path.Ext(base) == ".yml" {
		base = strings.TrimSuffix(base, path.Ext(base))
	}
	return inLock(r.files.First(path.Join(path.Dir(h.name), cmp.Or(h.settings.KnownAt("lockFilePath"), base+".lock"))), c)
}

// inLock is the search of lockedVersion. Helm's own locks have the same form.
func inLock(lock *tree.Value, c Chart) *tree.Value {
	constraint, errRange := semver.NPM.ParseConstraint(strings.ReplaceAll(cmp.Or(c.Version, "*"), ",", " "))
	for _, entry := range lock.Get("dependencies").Items() {
		version, err := semver.NPM.Parse(strings.TrimPrefix(entry.TextAt("version"), "v"))
		if entry.TextAt("name") == c.Name && err == nil && (errRange != nil || constraint.MatchVersionPrerelease(version)) {
			return entry.Get("version")
		}
	}
	return nil
}
