package lockfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
)

// parseTOMLLock returns the reader of the locks that list packages in an array of tables: those of uv, Poetry and PDM,
// and pylock.toml.
func parseTOMLLock(array string) func(string, []byte) (File, error) {
	return func(name string, data []byte) (File, error) {
		root, err := parseTOML(name, data)
		if err != nil {
			return File{}, err
		}
		if root.get(array) == nil && root.get("version") == nil && root.get("metadata") == nil && root.get("lock-version") == nil {
			return File{}, errorAt(name, 0, "not a lockfile: it has neither packages nor a format version")
		}
		var file File
		for _, entry := range root.get(array).list() {
			pkg, version := entry.get("name"), entry.get("version")
			if pkg.text() == "" {
				return File{}, errorAt(name, entry.line, "a package has no name")
			}
			p := pythonPackage(pkg.text(), "=="+version.text())
			if at := lockedPath(entry); at != "" {
				p = pythonSource(pkg.text(), at)
				p.Version = version.text()
			} else if source := lockedSource(entry); source != "" {
				p = pythonRemote(pkg.text(), source)
			} else if p.Form != Pinned {
				return File{}, errorAt(name, pkg.line, "a package has neither a version nor a source")
			}
			p.Line, p.MayBeSDK = cmp.Or(version, pkg).line, slices.ContainsFunc(entry.get("dependencies").list(), isPythonCore)
			file.Packages = append(file.Packages, p)
		}
		return file, nil
	}
}

// isPythonCore reports whether a locked package's dependency is Pulumi's core SDK. uv writes {name = "pulumi"}, Poetry
// pulumi = ">=3", and PDM "pulumi>=3".
func isPythonCore(dependency *tomlValue) bool {
	p, _ := parseRequirement(cmp.Or(dependency.key, dependency.get("name").text(), dependency.text()))
	return p.Name == "pulumi"
}

// lockedPath returns the folder or archive that a locked package is installed from, or "" if it is downloaded.
func lockedPath(entry *tomlValue) string {
	source := entry.get("source")
	if kind := source.get("type").text(); kind == "directory" || kind == "file" {
		return source.get("url").text() // Poetry
	}
	return cmp.Or(
		source.get("editable").text(), source.get("directory").text(), source.get("path").text(), // uv
		entry.get("directory").get("path").text(), entry.get("archive").get("path").text(), // pylock.toml
		entry.get("path").text(), // PDM
	)
}

// lockedSource returns where a locked package comes from, or "" for an index.
func lockedSource(entry *tomlValue) string {
	source := entry.get("source")
	if source != nil && source.get("registry") == nil && source.get("type").text() != "legacy" {
		return source.flatten()
	}
	for _, key := range []string{"vcs", "directory", "archive", "revision", "path", "url"} {
		if v := entry.get(key); v != nil {
			return v.flatten()
		}
	}
	return ""
}

func parsePipfileLock(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	if root.Get("_meta") == nil && root.Get("default") == nil {
		return File{}, errorAt(name, 0, `not a Pipfile.lock: it has neither "_meta" nor "default"`)
	}
	var file File
	for section, packages := range root.Pairs() {
		if section == "_meta" {
			continue
		}
		for pkg, entry := range packages.Pairs() {
			p := pythonPackage(pkg, entry.Get("version").Text())
			if source := texts(entry, "git", "hg", "svn", "bzr", "ref"); source != "" {
				p = pythonRemote(pkg, source)
			} else if at := texts(entry, "file", "path"); at != "" {
				p = pythonSource(pkg, at)
			}
			p.Line = int(cmp.Or(entry.Get("version"), entry).Line)
			file.Packages = append(file.Packages, p)
		}
	}
	return file, nil
}

// texts joins the values that a mapping has for keys.
func texts(n *document.Node, keys ...string) string {
	var values []string
	for _, key := range keys {
		if value := n.Get(key).Text(); value != "" {
			values = append(values, value)
		}
	}
	return strings.Join(values, " ")
}
