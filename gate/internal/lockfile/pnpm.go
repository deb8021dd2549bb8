package lockfile

import (
	"cmp"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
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
	slashed := len(major) == 1 && major < "6"
	var file File
	var sdks []string
	for key, entry := range root.Get("packages").Pairs() {
		p := pnpmPackage(key, entry, slashed)
		if needsNodeCore(entry) {
			sdks = append(sdks, p.Name)
		}
		file.Packages = append(file.Packages, p)
	}
	// Since version 9, what a package depends on is listed apart.
	for key, snapshot := range root.Get("snapshots").Pairs() {
		if needsNodeCore(snapshot) {
			pkg, _ := splitPnpmKey(key, slashed)
			sdks = append(sdks, pkg)
		}
	}
	if root.Get("importers") == nil {
		file.addImporter(".", root, slashed)
	}
	for folder, importer := range root.Get("importers").Pairs() {
		file.addImporter(folder, importer, slashed)
	}
	file.markSDKs(sdks)
	return file, nil
}

func pnpmPackage(key string, entry *document.Node, slashed bool) Package {
	name, spec := splitPnpmKey(key, slashed)
	p := nodePackage(cmp.Or(entry.Get("name").Text(), name), spec, int(entry.Line))
	resolution := entry.Get("resolution")
	source := texts(resolution, "commit", "tarball")
	version := entry.Get("version").Text()
	switch folder := resolution.Get("directory").Text(); {
	case folder != "":
		source = "file:" + folder
	case p.Form == Pinned:
		version = p.Spec
	case version != "" && strings.HasSuffix(key, "/"+version):
		source = "" // Before version 9, the key of a package from a second registry was "host/name/version".
	case source == "":
		source = key
	}
	return lockedNodePackage(p.Name, version, source, p.Line)
}

// addImporter reads which releases one project of a workspace gets. It can move between two that the lock keeps anyway.
func (f *File) addImporter(folder string, importer *document.Node, slashed bool) {
	for name, entry := range dependenciesOf(importer) {
		version := cmp.Or(entry.Get("version"), entry)
		spec, _, _ := strings.Cut(version.Text(), "(")
		if target, ok := strings.CutPrefix(spec, "link:"); ok {
			// A link has no entry among the packages.
			f.Packages = append(f.Packages, nodePackage(name, "link:"+path.Join(folder, target), int(version.Line)))
			continue
		}
		published := name
		if spec != "" && !isDigit(spec[0]) {
			published, spec = splitPnpmKey(spec, slashed) // An alias.
		} else if slashed {
			spec, _, _ = strings.Cut(spec, "_")
		}
		if p := nodePackage(published, spec, int(version.Line)); p.Form == Pinned {
			f.addScoped(folder+" "+name, p)
		}
	}
}

// parsePnpmWorkspace reads pnpm-workspace.yaml, where a workspace keeps its catalogs and overrides.
func parsePnpmWorkspace(name string, data []byte) (File, error) {
	docs, err := document.Parse(name, data)
	if err != nil || len(docs) == 0 {
		return File{}, err
	}
	file := File{Members: docs[0].Get("packages").Texts()}
	file.addCatalogs(docs[0])
	file.addOverrides(docs[0].Get("overrides"))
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
