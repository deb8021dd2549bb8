package lockfile

import (
	"bytes"
	"cmp"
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
	for header, entry := range root.Pairs() {
		if header == "__metadata" {
			continue
		}
		version := entry.Get("version")
		line := int(cmp.Or(version, entry).Line)
		pkg, resolution := splitDescriptor(entry.Get("resolution").Text())
		switch protocol, _, _ := strings.Cut(resolution, ":"); protocol {
		case "":
			return File{}, errorAt(name, line, "a package has no resolution")
		case "npm":
			file.Packages = append(file.Packages, nodePackage(pkg, version.Text(), line))
		case "workspace", "patch":
			// A workspace is the project's own code, and what a patch applies to has an entry of its own.
		default:
			file.Packages = append(file.Packages, lockedNodePackage(pkg, version.Text(), resolution, line))
		}
	}
	return file, nil
}

// yarnEntry is one block of a Yarn 1 lockfile.
type yarnEntry struct {
	name, version, resolved string
	// line is that of the version once it is known, and indent that of the block's own fields.
	line, indent int
}

// parseYarnClassic reads the format of Yarn 1, which only looks like YAML.
func parseYarnClassic(name, text string) (File, error) {
	var entries []yarnEntry
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if header, ok := strings.CutSuffix(content, ":"); ok && indent == 0 {
			first, _, _ := strings.Cut(header, ",")
			pkg, spec := splitDescriptor(strings.Trim(first, `"`))
			entries = append(entries, yarnEntry{name: nodePackage(pkg, spec, 0).Name, line: i + 1})
			if protocol, _, _ := strings.Cut(spec, ":"); protocol == "file" || protocol == "link" {
				entries[len(entries)-1].resolved = spec
			}
			continue
		}
		if indent == 0 || len(entries) == 0 {
			return File{}, errorAt(name, i+1, "expected the name of a package and a colon")
		}
		entry := &entries[len(entries)-1]
		if entry.indent = cmp.Or(entry.indent, indent); indent > entry.indent {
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
		file.Packages = append(file.Packages, lockedNodePackage(entry.name, entry.version, entry.resolved, entry.line))
	}
	return file, nil
}
