// Package lockfile reads which packages a project depends on, at which versions and on which lines, from lockfiles and
// from the manifests that they lock. It fetches and runs nothing.
package lockfile

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
)

// Ecosystem is a name space of packages.
type Ecosystem string

// The ecosystems.
const (
	PyPI  Ecosystem = "pypi"
	NPM   Ecosystem = "npm"
	Go    Ecosystem = "go"
	Helm  Ecosystem = "helm"
	NuGet Ecosystem = "nuget"
	Maven Ecosystem = "maven"
	// Pulumi holds the providers that a Pulumi.yaml names, which need no SDK.
	Pulumi Ecosystem = "pulumi"
)

// Form says how a file names the release of a package.
type Form uint8

// The forms.
const (
	// Pinned is one published version.
	Pinned Form = iota
	// Ranged leaves the version to the installer.
	Ranged
	// Elsewhere is a commit or an address in place of a published release.
	Elsewhere
	// Local is a folder or an archive at a relative path, as a rule in the same repository.
	Local
	// Generated is a Pulumi package that a plugin builds from parameters, such as a Terraform provider's. Its API is
	// published nowhere.
	Generated
)

// Package is one mention of a dependency.
type Package struct {
	Ecosystem Ecosystem
	// Name is the published name, never an alias. A Python name is normalized, and a Go module's has no major version.
	// A Local package may have none, as in "-e ./sdks/acme".
	Name string
	Form Form
	// Spec is the version, the range or the source, by Form. A source may hold a credential: compare it, never print it.
	// A Local package's is its path from the folder of the file.
	Spec string
	// Version is the one that the file states for a Local or Generated package, if it states one.
	Version string
	// Scope says who gets this release, in a file that holds several: a workspace, a catalog, a range. It is empty in the
	// plain list of the file's packages.
	Scope string
	// Repository is where a chart is published, or the module that replaces a Go module.
	Repository string
	// MayBeSDK marks a package that may be a provider's SDK, whatever its name: its lock says that it depends on Pulumi's
	// core SDK. go.mod does not say that, so there it marks each direct dependency of a module that requires the core SDK.
	MayBeSDK bool
	// Line is that of the version, or 0 if unknown.
	Line int
}

// File is what one lockfile or manifest says.
type File struct {
	// Name is that of the package which a manifest itself describes, if it is one.
	Name     string
	Packages []Package
	// Includes are the files that this one takes in, nearest first, relative to the same root as its own name. They need
	// not exist.
	Includes []string
	// Remote are the includes that lie outside the repository. Each is an Elsewhere with no name.
	Remote []Package
	// Members are globs for the folders of a workspace, from the folder of the file.
	Members []string
	// Variables are the names that a version may refer to, here or in a file that includes this one. See [Expand].
	Variables map[string]Variable
}

// markSDKs sets MayBeSDK on each mention of the named packages, for a file that lists what they depend on elsewhere.
func (f *File) markSDKs(names []string) {
	for i, p := range f.Packages {
		f.Packages[i].MayBeSDK = slices.Contains(names, p.Name)
	}
}

// localPackage is a package at a path. One at an absolute path is out of reach, and so counts as Elsewhere.
func localPackage(ecosystem Ecosystem, name, at string) Package {
	at = strings.ReplaceAll(at, `\`, "/")
	if strings.IndexAny(at, "/~$") == 0 || strings.Contains(at, ":") {
		return Package{Ecosystem: ecosystem, Name: name, Form: Elsewhere, Spec: at}
	}
	return Package{Ecosystem: ecosystem, Name: name, Form: Local, Spec: path.Clean(at)}
}

func errorAt(name string, line int, cause string) error {
	if line == 0 {
		return errors.New(name + ": " + cause)
	}
	return fmt.Errorf("%s:%d: %s", name, line, cause)
}

// parseMapping reads a JSON or YAML file whose last document is a mapping. Only pnpm writes several, the project's last.
func parseMapping(name string, data []byte) (*document.Node, error) {
	docs, err := document.Parse(name, data)
	if err != nil {
		return nil, err
	}
	if len(docs) == 0 {
		return nil, errorAt(name, 0, "the file is empty")
	}
	root := docs[len(docs)-1]
	if !root.Is(document.Object) {
		return nil, errorAt(name, int(root.Line), "expected keys and values")
	}
	return root, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
