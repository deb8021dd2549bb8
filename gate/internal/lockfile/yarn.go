package lockfile

import (
	"bytes"
	"cmp"
	"net/url"
	"path"
	"strings"
)

func parseYarnLock(name string, data []byte) (File, error) {
	if bytes.Contains(data, []byte("__metadata:")) || bytes.Contains(data, []byte(`"__metadata":`)) {
		return parseYarnBerry(name, data)
	}
	return parseYarnClassic(name, string(data))
}

// parseYarnBerry reads the YAML of Yarn 2 and later.
func parseYarnBerry(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	var sdks []string
	for header, entry := range root.Pairs() {
		if header == "__metadata" {
			continue
		}
		version := entry.Get("version")
		line := int(cmp.Or(version, entry).Line)
		pkg, resolution := splitDescriptor(entry.Get("resolution").Text())
		if needsNodeCore(entry) {
			sdks = append(sdks, pkg)
		}
		switch protocol, _, _ := strings.Cut(resolution, ":"); protocol {
		case "":
			return File{}, errorAt(name, line, "a package has no resolution")
		case "npm":
			file.addYarnEntry(header, nodePackage(pkg, version.Text(), line))
		case "workspace":
			file.Packages = append(file.Packages, nodePackage(pkg, "link:"+strings.TrimPrefix(resolution, "workspace:"), line))
		case "patch":
			// What a patch applies to has an entry of its own.
		case "file", "link", "portal":
			at, _ := nodePath(resolution)
			file.Packages = append(file.Packages, nodePackage(pkg, "file:"+path.Join(yarnDependant(resolution), at), line))
		default:
			file.Packages = append(file.Packages, Package{Ecosystem: NPM, Name: pkg, Form: Elsewhere, Spec: resolution, Line: line})
		}
	}
	file.markSDKs(sdks)
	return file, nil
}

// yarnDependant returns the folder that a path starts from: "app" for "file:../sdk::locator=app%40workspace%3Aapp".
func yarnDependant(resolution string) string {
	_, query, _ := strings.Cut(resolution, "::")
	values, _ := url.ParseQuery(query) // What it could read is enough.
	_, folder, _ := strings.Cut(values.Get("locator"), "@workspace:")
	return folder
}

// addYarnEntry adds a release, and records that each of the ranges in its header resolves to it.
func (f *File) addYarnEntry(header string, p Package) {
	f.Packages = append(f.Packages, p)
	for descriptor := range strings.SplitSeq(header, ",") {
		f.addScoped(strings.Trim(descriptor, ` "`), p)
	}
}

// yarnEntry is one block of a Yarn 1 lockfile.
type yarnEntry struct {
	header, name, version, resolved string
	// line is that of the version once it is known, and indent that of the block's own fields.
	line, indent int
}

// parseYarnClassic reads the format of Yarn 1, which only looks like YAML.
func parseYarnClassic(name, text string) (File, error) {
	var entries []yarnEntry
	var sdks []string
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if header, ok := strings.CutSuffix(content, ":"); ok && indent == 0 {
			first, _, _ := strings.Cut(header, ",")
			pkg, spec := splitDescriptor(strings.Trim(first, `"`))
			entries = append(entries, yarnEntry{header: header, name: nodePackage(pkg, spec, 0).Name, line: i + 1})
			if _, isPath := nodePath(spec); isPath {
				entries[len(entries)-1].resolved = spec
			}
			continue
		}
		if indent == 0 || len(entries) == 0 {
			return File{}, errorAt(name, i+1, "expected the name of a package and a colon")
		}
		entry := &entries[len(entries)-1]
		if entry.indent = cmp.Or(entry.indent, indent); indent > entry.indent {
			if strings.HasPrefix(content, `"`+nodeCore+`"`) {
				sdks = append(sdks, entry.name)
			}
			continue
		}
		key, value, _ := strings.Cut(content, " ")
		switch value = strings.Trim(value, ` "`); strings.Trim(key, `":`) {
		case "version":
			entry.version, entry.line = value, i+1
		case "resolved":
			entry.resolved = value
		}
	}
	var file File
	for _, entry := range entries {
		if entry.version == "" {
			return File{}, errorAt(name, entry.line, "a package has no version")
		}
		file.addYarnEntry(entry.header, lockedNodePackage(entry.name, entry.version, entry.resolved, entry.line))
	}
	file.markSDKs(sdks)
	return file, nil
}
