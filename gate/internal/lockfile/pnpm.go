package lockfile

import (
	"cmp"
	"strings"
)

func parsePnpmLock(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	format := root.Get("lockfileVersion").Text()
	if format == "" {
		return File{}, errorAt(name, 0, `not a lockfile: it has no "lockfileVersion"`)
	}
	major, _, _ := strings.Cut(format, ".")
	var file File
	for key, entry := range root.Get("packages").Pairs() {
		pkg, spec := splitPnpmKey(key, len(major) == 1 && major < "6")
		p := nodePackage(cmp.Or(entry.Get("name").Text(), pkg), spec, int(entry.Line))
		if p.Form != Pinned {
			// The key is a source, or the address of a package in a second registry.
			resolution := entry.Get("resolution")
			source := cmp.Or(texts(resolution, "directory", "commit", "tarball"), key)
			p = lockedNodePackage(p.Name, entry.Get("version").Text(), source, p.Line)
		}
		file.Packages = append(file.Packages, p)
	}
	return file, nil
}

// splitPnpmKey reads "/name@1.2.3(peers)" with or without its slash or, before lockfile version 6, "/name/1.2.3_peers".
func splitPnpmKey(key string, slashed bool) (name, spec string) {
	key, _, _ = strings.Cut(strings.TrimPrefix(key, "/"), "(")
	if !slashed {
		return splitDescriptor(key)
	}
	i := strings.LastIndexByte(key, '/')
	spec, _, _ = strings.Cut(key[i+1:], "_")
	return key[:max(i, 0)], spec
}
