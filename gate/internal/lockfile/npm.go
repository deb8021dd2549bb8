package lockfile

import (
	"cmp"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/schemadiff/schemadiff/internal/document"
)

// splitDescriptor separates "name@range" at the first "@" after the scope.
func splitDescriptor(descriptor string) (name, spec string) {
	if i := strings.IndexByte(descriptor[min(1, len(descriptor)):], '@'); i >= 0 {
		return descriptor[:i+1], descriptor[i+2:]
	}
	return descriptor, ""
}

// nodePackage reads a version, a range, an alias ("npm:real@range") or a source, as npm and its kin write them.
func nodePackage(name, spec string, line int) Package {
	if target, ok := strings.CutPrefix(spec, "npm:"); ok {
		spec = target
		if published, rest := splitDescriptor(target); rest != "" || strings.HasPrefix(target, "@") {
			name, spec = published, rest
		}
	}
	p := Package{Ecosystem: NPM, Name: name, Line: line}
	if strings.ContainsAny(spec, ":/") && !strings.HasPrefix(spec, "catalog:") {
		p.Form, p.Spec = Elsewhere, spec
	} else {
		p.Form, p.Spec = semverForm(spec)
	}
	return p
}

// semverForm tells one whole version from a range.
func semverForm(spec string) (Form, string) {
	version := strings.TrimLeft(spec, "= ")
	prefixed := "v" + strings.TrimPrefix(version, "v")
	if semver.Canonical(prefixed)+semver.Build(prefixed) == prefixed {
		return Pinned, version
	}
	return Ranged, spec
}

// lockedNodePackage is a package whose version counts only if it was resolved from a registry.
func lockedNodePackage(name, version, resolved string, line int) Package {
	fromRegistry := strings.HasPrefix(resolved, "http") && !strings.Contains(resolved, "://codeload.") &&
		!strings.Contains(resolved, ".git#")
	if resolved != "" && !fromRegistry {
		return Package{Ecosystem: NPM, Name: name, Form: Elsewhere, Spec: resolved, Line: line}
	}
	return nodePackage(name, version, line)
}

func parsePackageLock(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	packages := root.Get("packages")
	if packages == nil {
		if root.Get("dependencies") == nil && root.Get("lockfileVersion") == nil {
			return File{}, errorAt(name, 0, `not a lockfile: it has no "lockfileVersion"`)
		}
		file.addDependencyTree(root)
		return file, nil
	}
	const folder = "node_modules/"
	for place, entry := range packages.Pairs() {
		// The other entries are the project and its workspaces.
		if i := strings.LastIndex(place, folder); i >= 0 {
			file.addLockEntry(cmp.Or(entry.Get("name").Text(), place[i+len(folder):]), entry)
		}
	}
	return file, nil
}

// addDependencyTree reads the nested form of lockfile version 1. The parser has bounded its depth.
func (f *File) addDependencyTree(parent *document.Node) {
	for name, entry := range parent.Get("dependencies").Pairs() {
		f.addLockEntry(name, entry)
		f.addDependencyTree(entry)
	}
}

func (f *File) addLockEntry(name string, entry *document.Node) {
	version := entry.Get("version")
	line := int(cmp.Or(version, entry).Line)
	f.Packages = append(f.Packages, lockedNodePackage(name, version.Text(), entry.Get("resolved").Text(), line))
}

func parsePackageJSON(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	for _, section := range []string{"dependencies", "devDependencies", "optionalDependencies"} {
		for pkg, spec := range root.Get(section).Pairs() {
			if !strings.HasPrefix(spec.Text(), "workspace:") {
				file.Packages = append(file.Packages, nodePackage(pkg, spec.Text(), int(spec.Line)))
			}
		}
	}
	return file, nil
}
