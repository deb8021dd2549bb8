package lockfile

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Kind is a sort of file.
type Kind struct {
	// patterns match a file's name. "folder/" before one asks for that folder above the file, "folder/**/" at any depth.
	patterns []string
	parse    parser
	// manifest says that people write such files, as against a package manager.
	manifest bool
	// locks are the files that settle the ranges of a manifest. A "*" stands for its own name, less the extension.
	locks []string
	// workspace says that the lock may lie in a folder above.
	workspace bool
	// includes says that such a file can take in others.
	includes bool
}

type parser func(name string, data []byte) (File, error)

// ErrOtherFile is the answer for a file that has the name of a kind and is something else, such as Ansible's
// requirements.yaml.
var ErrOtherFile = errors.New("not a dependency file")

var (
	pythonLocks = []string{
		"uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "Pipfile.lock", "requirements.lock", "requirements-dev.lock", "requirements.txt",
	}
	nodeLocks = []string{"npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"}
)

// requirements is pip's format. A file of any name has it once a requirements file includes it.
var requirements = &Kind{
	patterns: []string{"*requirements*.txt", "*constraints*.txt", "requirements/*.txt"},
	parse:    parseRequirements, manifest: true, locks: pythonLocks, includes: true,
}

// kinds is every sort of dependency file. The first whose pattern matches has the file.
var kinds = []*Kind{
	requirements,
	{
		patterns: []string{"requirements/**/*.txt", "requirements/**/*.in", "*requirements*.in", "*constraints*.in", "*requirements*.pip"},
		parse:    ifItParses(parseRequirements), manifest: true, locks: append([]string{"*.txt"}, pythonLocks...), includes: true,
	},
	{patterns: []string{"requirements.lock", "requirements-dev.lock"}, parse: byContent(listsCharts, parseChart, parseRequirements)},
	{patterns: []string{"uv.lock", "poetry.lock", "pdm.lock"}, parse: parseTOMLLock("package")},
	{patterns: []string{"pylock.toml", "pylock.*.toml"}, parse: parseTOMLLock("packages")},
	{patterns: []string{"Pipfile.lock"}, parse: parsePipfileLock},
	{patterns: []string{"pyproject.toml"}, parse: parsePyproject, manifest: true, locks: pythonLocks, workspace: true},
	{patterns: []string{"Pipfile"}, parse: parsePipfile, manifest: true, locks: []string{"Pipfile.lock"}},

	{patterns: []string{"package-lock.json", "npm-shrinkwrap.json"}, parse: parsePackageLock},
	{patterns: []string{"yarn.lock"}, parse: parseYarnLock},
	{patterns: []string{"pnpm-lock.yaml"}, parse: parsePnpmLock},
	{patterns: []string{"bun.lock"}, parse: parseBunLock},
	{patterns: []string{"package.json"}, parse: parsePackageJSON, manifest: true, locks: nodeLocks, workspace: true},
	{patterns: []string{"pnpm-workspace.yaml"}, parse: parsePnpmWorkspace, manifest: true, locks: []string{"pnpm-lock.yaml"}},

	{patterns: []string{"go.mod"}, parse: parseGoMod},
	{patterns: []string{"go.work"}, parse: ifItParses(parseGoWork), manifest: true},
	// These hold the checksums of releases that are not in use, too. go.mod says which are.
	{patterns: []string{"go.sum", "go.work.sum"}, parse: func(string, []byte) (File, error) { return File{}, nil }},

	{patterns: []string{"Chart.lock"}, parse: parseChart},
	{patterns: []string{"Chart.yaml"}, parse: parseChart, manifest: true, locks: []string{"Chart.lock"}},
	{patterns: []string{"requirements.yaml"}, parse: byContent(listsCharts, parseChart, otherFile), manifest: true, locks: []string{"requirements.lock"}},

	{patterns: []string{"Pulumi.yaml", "Pulumi.yml", "Pulumi.json", "Main.yaml", "PulumiPlugin.yaml"}, parse: ifItParses(parsePulumiProject), manifest: true},

	{patterns: []string{"packages.lock.json"}, parse: ifItParses(parseNuGetLock)},
	{
		patterns: []string{"*.csproj", "*.fsproj", "*.vbproj", "Directory.Packages.props", "Directory.Build.props", "Directory.Build.targets"},
		parse:    ifItParses(parseMSBuild), manifest: true, locks: []string{"packages.lock.json"}, includes: true,
	},

	{patterns: []string{"pom.xml"}, parse: ifItParses(parsePOM), manifest: true, includes: true},
	{patterns: []string{"gradle.lockfile"}, parse: parseGradleScript},
	{patterns: []string{"*.gradle", "*.gradle.kts"}, parse: ifItParses(parseGradleScript), manifest: true, locks: []string{"gradle.lockfile"}, includes: true},
	{patterns: []string{"gradle.properties"}, parse: parseGradleProperties, manifest: true},
	{patterns: []string{"*.versions.toml"}, parse: ifItParses(parseGradleCatalog), manifest: true, locks: []string{"../gradle.lockfile"}},
}

// ifItParses is for names that templates and other files bear too. One that does not parse is not of the kind.
func ifItParses(parse parser) parser {
	return func(name string, data []byte) (File, error) {
		file, err := parse(name, data)
		if err != nil {
			return File{}, fmt.Errorf("%w: %w", err, ErrOtherFile)
		}
		return file, nil
	}
}

// byContent is for a name that two tools use.
func byContent(isFirst func([]byte) bool, first, second parser) parser {
	return func(name string, data []byte) (File, error) {
		if isFirst(data) {
			return first(name, data)
		}
		return second(name, data)
	}
}

func otherFile(name string, _ []byte) (File, error) {
	return File{}, fmt.Errorf("%s: %w", name, ErrOtherFile)
}

// KindOf returns the kind of file that a slash-separated path names, or nil.
func KindOf(name string) *Kind {
	for _, k := range kinds {
		if slices.ContainsFunc(k.patterns, func(pattern string) bool { return matches(pattern, name) }) {
			return k
		}
	}
	return nil
}

func matches(pattern, name string) bool {
	// This is asked of every file in a repository, and the last letters rule out nearly all.
	if !strings.HasSuffix(name, pattern[strings.LastIndexByte(pattern, '*')+1:]) {
		return false
	}
	above, pattern := path.Split(pattern)
	folder, base := path.Split("/" + name)
	if ok, _ := path.Match(pattern, base); !ok {
		return false
	}
	if top, anyDepth := strings.CutSuffix(above, "**/"); anyDepth {
		return strings.Contains(folder, "/"+top)
	}
	return strings.HasSuffix(folder, "/"+above)
}

// Included returns the kind of a file that one of this kind takes in, whatever it is called.
func (k *Kind) Included(name string) *Kind {
	if own := KindOf(name); own != nil {
		return own
	}
	return k
}

// IsManifest reports whether people write such files, as against a package manager.
func (k *Kind) IsManifest() bool { return k.manifest }

// CanInclude reports whether such a file can change its meaning through another.
func (k *Kind) CanInclude() bool { return k.includes }

// Anchors returns the folders that a relative path in the file called name may start from, the likeliest first. pip starts
// from wherever it is run.
func (k *Kind) Anchors(name string) []string {
	if k.includes {
		return inFoldersAbove(name, ".")
	}
	return []string{path.Dir(name)}
}

// Locks returns the paths at which a lock for the manifest called name may lie, the nearest first.
func (k *Kind) Locks(name string) []string {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	var paths []string
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		for _, lock := range k.locks {
			paths = append(paths, path.Join(dir, strings.Replace(lock, "*", stem, 1)))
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

// Workspaces returns the paths at which a file may list the workspace that the file called name belongs to.
func Workspaces(ecosystem Ecosystem, name string) []string {
	return append(inFoldersAbove(name, workspaceFiles[ecosystem]...), name)
}

var workspaceFiles = map[Ecosystem][]string{PyPI: {"pyproject.toml"}, NPM: {"package.json", "pnpm-workspace.yaml"}, Go: {"go.work"}}

// ManifestNames holds the file in which a package states its own name.
var ManifestNames = map[Ecosystem]string{PyPI: "pyproject.toml", NPM: "package.json", Go: "go.mod"}

// inFoldersAbove returns the paths that files of these names have beside a file and above it, the nearest first.
func inFoldersAbove(name string, bases ...string) []string {
	return (&Kind{locks: bases, workspace: true}).Locks(name)
}
