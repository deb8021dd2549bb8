package gitops

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// Release is one installation of a chart.
type Release struct {
	Tool Tool
	// Name and Namespace are what helm is given. Either is empty if it is not known.
	Name, Namespace string
	// At is where the release is declared.
	At    model.Location
	Chart Chart
	// Values are the user's, merged in the tool's order and without the chart's defaults. They are never nil. For a
	// [ParentChart], their Key is the dependency's alias, or else its name.
	Values *tree.Value
	// Unread are the sources of values that could not be read, such as an encrypted Secret.
	Unread []model.Unexamined
	// Before is the same release before a change, in a [Move].
	Before *Release

	// context tells apart the releases that one declaration gives: the cluster, overlay or environment.
	context setting
	// installed says of a chart's dependency that some tool installs that chart.
	installed bool
	// spare says that both states of a repository have the declaration, and that nothing is seen to install it in this
	// one, like a base that its overlay has left. It neither replaces another file's release nor is replaced by one.
	spare bool
}

// Tool is what declares a release.
type Tool uint8

// The tools.
const (
	// ValuesFile is a file of values that no tool is seen to use.
	ValuesFile Tool = iota
	Flux
	ArgoCD
	Helmfile
	Kustomize
	K3s
	// ParentChart is a chart that has the release's chart among its dependencies.
	ParentChart
)

// Chart says which chart a release installs.
type Chart struct {
	Name string
	// Guessed says that the name is only that of a source which was not found, or is empty.
	Guessed bool
	Form    Form
	// Repository is the address of the chart's repository, or of the archive. It may hold a credential.
	Repository string
	// Path is the chart's folder, in git or in this repository.
	Path string
	// Version is the version, the range or the revision, by Form.
	Version string
	// Digest pins a chart in an OCI registry. It wins over Version.
	Digest string
	// At is the line that gives the version, or else the chart.
	At model.Location

	// inputs are the values from which a Computed version seems to come.
	inputs string
}

// Form says how a release names its chart.
type Form uint8

// The forms.
const (
	// Unresolved has a version or a range, and a repository that could not be found.
	Unresolved Form = iota
	// Pinned is one published version.
	Pinned
	// Ranged leaves the version to the tool, so it can move with no commit.
	Ranged
	// Computed has a version that comes from a variable or a template which could not be worked out.
	Computed
	// Git is a folder at a revision of a git repository.
	Git
	// Local is a folder of this repository.
	Local
	// Archive is the address of a packaged chart.
	Archive
)

var (
	wholeVersion = lazyregexp.New(`^v?\d+\.\d+\.\d+(?:[-+_][\w.+-]+)?$`)
	archiveName  = lazyregexp.New(`^(.+?)-(v?\d+\.\d+.*)\.(?:tgz|tar\.gz)$`)
)

// HasWholeVersion reports whether Version names one release. To helm, 1.2 is a range.
func (c Chart) HasWholeVersion() bool { return wholeVersion().MatchString(c.Version) }

// published returns a chart from a repository. The address is empty if it is not known, and the version may be nil.
func published(address string, name, version *tree.Value) Chart {
	c := Chart{Repository: strings.TrimRight(address, "/"), Name: name.KnownAt(), Version: strings.TrimSpace(version.TextAt())}
	// In a registry, a chart's name may carry folders.
	if dir, base := path.Split(c.Name); dir != "" {
		if c.Name = base; c.Repository != "" {
			c.Repository += "/" + strings.Trim(dir, "/")
		}
	}
	c.Name, c.Digest, _ = strings.Cut(c.Name, "@")
	if version, digest, ok := strings.Cut(c.Version, "@"); ok {
		c.Version, c.Digest = version, digest
	} else if strings.HasPrefix(c.Version, "sha256:") {
		c.Version, c.Digest = "", c.Version
	}
	if name, tag, ok := strings.Cut(c.Name, ":"); ok {
		c.Name, c.Version = name, tag
	}
	if exact := strings.TrimLeft(c.Version, "= "); wholeVersion().MatchString(exact) {
		// A tag cannot hold a plus sign, so helm pushes 1.0.0+2 as 1.0.0_2.
		c.Version = strings.ReplaceAll(exact, "_", "+")
	}
	c.Guessed = c.Name == ""
	if version != nil {
		c.At = version.Origin()
	} else if name != nil {
		c.At = name.Origin()
	}
	switch {
	case version != nil && version.Unknown:
		c.Form = Computed
		for _, input := range version.Inputs() {
			c.inputs, c.At = c.inputs+string(input.JSON()), input.At
		}
	case c.Repository == "" || c.Guessed:
		c.Form = Unresolved
	case c.HasWholeVersion():
		c.Form = Pinned
	default:
		c.Form = Ranged
	}
	return c
}

// atAddress returns the chart at an address that includes it: oci://example.com/charts/shop, or that of an archive.
func atAddress(address, version *tree.Value) Chart {
	dir, base := path.Split(strings.TrimRight(address.Text, "/"))
	if match := archiveName().FindStringSubmatch(base); match != nil {
		c := Chart{Name: match[1], Version: match[2], At: address.Origin()}
		if !address.Unknown && strings.HasPrefix(address.Text, "http") && !strings.Contains(address.Text, "%{") {
			c.Form, c.Repository = Archive, address.Text
		}
		return c
	}
	name := address.WithText(base)
	name.Unknown = address.Unknown && strings.ContainsAny(base, "${}")
	if address.Unknown && strings.ContainsAny(dir, "${") {
		dir = ""
	}
	return published(dir, name, version)
}

// FromValuesFile returns the release that a document of values stands for, of whichever chart.
func FromValuesFile(values *tree.Value) *Release {
	if values.Get("sops", "mac") != nil {
		values = values.Without("sops").AsSecret()
	}
	return &Release{At: values.At, Chart: Chart{Guessed: true, At: values.At}, Values: values.AsHelmReads()}
}

// Distinct returns the releases without those that say nothing new, as when two clusters take one file as it is.
func Distinct(releases []*Release) []*Release {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(releases), func(r *Release) bool {
		key := r.fingerprint()
		if r.Before != nil {
			key += r.Before.fingerprint()
		}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func (r *Release) fingerprint() string {
	var key strings.Builder
	fmt.Fprintln(&key, r.Name, r.Namespace, r.At, r.Chart, r.Unread, string(r.Values.JSON()))
	// Equal values in different files are different lines to report.
	r.Values.Map(func(part *tree.Value) *tree.Value {
		if len(part.Children) == 0 {
			key.WriteString(part.At.File)
		}
		return part
	})
	return key.String()
}

// WithFileNames returns the release with another name for each of its files.
func (r *Release) WithFileNames(rename func(string) string) *Release {
	if r == nil {
		return nil
	}
	renamed := *r
	renamed.At.File, renamed.Chart.At.File = rename(r.At.File), rename(r.Chart.At.File)
	renamed.context.root, renamed.context.name = rename(r.context.root), rename(r.context.name)
	renamed.Values = r.Values.Map(func(part *tree.Value) *tree.Value {
		moved := *part
		moved.At.File = rename(part.At.File)
		return &moved
	})
	renamed.Unread = slices.Clone(r.Unread)
	for i := range renamed.Unread {
		renamed.Unread[i].File = rename(r.Unread[i].File)
	}
	renamed.Before = r.Before.WithFileNames(rename)
	return &renamed
}

// Under returns what a parent chart's values give to its subchart: those under the subchart's key, and the globals.
// The result has that key.
func Under(values *tree.Value, key string, at model.Location) *tree.Value {
	own := values.Get(key)
	switch {
	case own != nil && own.Unknown:
		at = own.At
		own = tree.NewObject(at)
		own.Open = true
	case !own.Is(document.Object):
		own = tree.NewObject(at)
	}
	// A subchart is given this key even if nobody sets it, and the parent's win.
	global := tree.Merge(tree.NewObject(own.At), own.Get("global"))
	if values.Get("global").IsSet() {
		global = tree.Merge(global, values.Get("global"))
	}
	return own.With("global", global).Named(key)
}
