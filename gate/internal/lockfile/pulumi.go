package lockfile

import (
	"cmp"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// parsePulumiProject reads the packages of a Pulumi.yaml, and the versions that a YAML program gives its resources, calls
// and plugins.
func parsePulumiProject(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	// Other tools have a Main.yaml too, and Pulumi's holds only the program.
	if path.Base(name) != "Main.yaml" {
		for key, entry := range root.Get("packages").Pairs() {
			file.Packages = append(file.Packages, pulumiPackage(key, entry))
		}
	}
	for key, resource := range root.Get("resources").Pairs() {
		file.addProvider(key, resource.Get("type"), resource.Get("options").Get("version"))
	}
	for key, variable := range root.Get("variables").Pairs() {
		call := variable.Get("fn::invoke")
		file.addProvider(key, call.Get("function"), call.Get("options").Get("version"))
	}
	for _, plugin := range root.Get("plugins").Get("providers").Items() {
		// A plugin is run from a path, and need not be any published release.
		if version := plugin.Get("version"); version.Text() != "" {
			p := Package{Ecosystem: Pulumi, Name: plugin.Get("name").Text(), Form: Generated, Spec: version.Text(), Version: version.Text()}
			p.Line = int(version.Line)
			file.Packages = append(file.Packages, p)
		}
	}
	return file, nil
}

// addProvider records the version that one part of a program asks of the provider in a token, such as tls:PrivateKey.
func (f *File) addProvider(scope string, token, version *document.Node) {
	provider, _, _ := strings.Cut(strings.TrimPrefix(token.Text(), "pulumi:providers:"), ":")
	if form, spec := semverForm(version.Text()); form == Pinned && provider != "" && strings.Contains(token.Text(), ":") {
		p := Package{Ecosystem: Pulumi, Name: provider, Spec: spec, Line: int(version.Line)}
		f.Packages = append(f.Packages, p)
		f.addScoped(scope, p)
	}
}

var providerName = lazyregexp.New(`^[a-z][a-z0-9-]*$`)

// pulumiPackage reads "source@version", or the same as a mapping, which may add parameters.
func pulumiPackage(key string, entry *document.Node) Package {
	source, version, _ := strings.Cut(cmp.Or(entry.Get("source"), entry).Text(), "@")
	at := cmp.Or(entry.Get("version"), entry.Get("source"), entry)
	version = cmp.Or(entry.Get("version").Text(), version)
	p := Package{Ecosystem: Pulumi, Name: key, Line: int(at.Line)}
	// The registry knows "aws" as "pulumi/pulumi/aws" too.
	provider := strings.TrimPrefix(strings.TrimPrefix(source, "pulumi/"), "pulumi/")
	switch parameters := entry.Get("parameters"); {
	case parameters.Len() > 0:
		// The parameters decide the API, and the last is its version: [hashicorp/random, 3.7.1].
		last := parameters.At(parameters.Len() - 1)
		p.Form, p.Spec, p.Line = Generated, strings.Join(parameters.Texts(), " "), int(cmp.Or(last, parameters).Line)
		if form, spec := semverForm(last.Text()); form == Pinned {
			p.Version = spec
		}
	case providerName().MatchString(provider):
		p.Name = provider
		p.Form, p.Spec = semverForm(version)
	case strings.HasPrefix(source, ".") && version == "":
		p.Form, p.Spec = Local, path.Clean(source)
	default:
		// A component that is built from a git repository, or a package of a private registry.
		p.Form, p.Spec = Generated, source+"@"+version
		if form, spec := semverForm(version); form == Pinned {
			p.Version = spec
		}
	}
	return p
}
