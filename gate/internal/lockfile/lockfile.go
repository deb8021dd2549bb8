// Package lockfile reads which packages a project depends on, at which versions and on which lines, from lockfiles and
// from the manifests that they lock. It fetches and runs nothing.
package lockfile

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Ecosystem is a name space of packages.
type Ecosystem string

// The ecosystems.
const (
	PyPI Ecosystem = "pypi"
	NPM  Ecosystem = "npm"
	Go   Ecosystem = "go"
	Helm Ecosystem = "helm"
)

// Form says how a file names the release of a package.
type Form uint8

// The forms.
const (
	// Pinned is one published version.
	Pinned Form = iota
	// Ranged leaves the version to the installer.
	Ranged
	// Elsewhere is a commit, a path or an address in place of a published release.
	Elsewhere
)

// Package is one mention of a dependency.
type Package struct {
	Ecosystem Ecosystem
	// Name is the published name, never an alias. A Python name is normalized, and a Go module's has no major version.
	Name string
	Form Form
	// Spec is the version, the range or the source, by Form. A source may hold a credential: compare it, never print it.
	Spec string
	// Repository is where a chart is published.
	Repository string
	// Line is that of the version, or 0 if unknown.
	Line int
}

// File is what one lockfile or manifest says.
type File struct {
	Packages []Package
	// Includes are the files that a requirements file takes in, relative to the same root as its own name.
	Includes []string
}

// Kind is a sort of file.
type Kind struct {
	// patterns match the end of a path.
	patterns []string
	parse    func(name string, data []byte) (File, error)
	// locks are the files that settle the ranges of a manifest.
	locks []string
	// workspace says that the lock may lie in a folder above.
	workspace bool
}

var (
	pythonLocks = []string{"uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "Pipfile.lock", "requirements.txt"}
	nodeLocks   = []string{"npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock"}
)

// Requirements is pip's format. A file of any name has it once a requirements file includes it.
var Requirements = &Kind{
	patterns: []string{"*requirements*.txt", "*constraints*.txt", "requirements/*.txt"},
	parse:    parseRequirements,
	locks:    pythonLocks,
}

var kinds = []*Kind{
	Requirements,
	{patterns: []string{"uv.lock", "poetry.lock", "pdm.lock"}, parse: parseTOMLLock("package")},
	{patterns: []string{"pylock.toml", "pylock.*.toml"}, parse: parseTOMLLock("packages")},
	{patterns: []string{"Pipfile.lock"}, parse: parsePipfileLock},
	{patterns: []string{"package-lock.json", "npm-shrinkwrap.json"}, parse: parsePackageLock},
	{patterns: []string{"yarn.lock"}, parse: parseYarnLock},
	{patterns: []string{"pnpm-lock.yaml"}, parse: parsePnpmLock},
	{patterns: []string{"go.mod"}, parse: parseGoMod},
	{patterns: []string{"Chart.lock"}, parse: parseChart},
	{patterns: []string{"pyproject.toml"}, parse: parsePyproject, locks: pythonLocks, workspace: true},
	{patterns: []string{"Pipfile"}, parse: parsePipfile, locks: []string{"Pipfile.lock"}},
	{patterns: []string{"package.json"}, parse: parsePackageJSON, locks: nodeLocks, workspace: true},
	{patterns: []string{"Chart.yaml"}, parse: parseChart, locks: []string{"Chart.lock"}},
}

// KindOf returns the kind of file that a slash-separated path names, or nil.
func KindOf(name string) *Kind {
	base := path.Base(name)
	withFolder := path.Base(path.Dir(name)) + "/" + base
	for _, k := range kinds {
		for _, pattern := range k.patterns {
			subject := base
			if strings.Contains(pattern, "/") {
				subject = withFolder
			}
			if ok, _ := path.Match(pattern, subject); ok {
				return k
			}
		}
	}
	return nil
}

// IsManifest reports whether people write such files, as against a package manager.
func (k *Kind) IsManifest() bool { return k.locks != nil }

// Locks returns the paths at which a lock for the manifest called name may lie, the nearest first.
func (k *Kind) Locks(name string) []string {
	var paths []string
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		for _, lock := range k.locks {
			paths = append(paths, path.Join(dir, lock))
		}
		if !k.workspace || dir == path.Dir(dir) {
			return slices.DeleteFunc(paths, func(p string) bool { return p == name })
		}
	}
}

// Parse reads a file of this kind, in any common encoding and with any line ends. Errors start with name.
func (k *Kind) Parse(name string, data []byte) (File, error) {
	text, err := textenc.Decode(data)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	return k.parse(name, text)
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
