package lockfile

import (
	"cmp"
	"iter"
	"net/url"
	"path"
	"slices"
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
	if at, ok := nodePath(spec); ok {
		local := localPackage(NPM, name, at)
		p.Form, p.Spec = local.Form, local.Spec
	} else if strings.ContainsAny(spec, ":/") && !strings.HasPrefix(spec, "catalog:") && !strings.HasPrefix(spec, "workspace:") {
		p.Form, p.Spec = Elsewhere, spec
	} else {
		p.Form, p.Spec = semverForm(spec)
	}
	return p
}

// nodePath returns the path in a source such as "file:sdks/acme", without what Yarn appends to it.
func nodePath(spec string) (string, bool) {
	protocol, at, _ := strings.Cut(spec, ":")
	switch {
	case protocol == "file", protocol == "link", protocol == "portal", protocol == "workspace" && strings.HasPrefix(at, "."):
		at, _, _ = strings.Cut(at, "::")
		at, _, _ = strings.Cut(at, "#")
		return at, true
	case strings.HasPrefix(spec, "./"), strings.HasPrefix(spec, "../"):
		return spec, true
	}
	return "", false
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
	p := nodePackage(name, version, line)
	if resolved == "" || isRegistryArchive(resolved, p) {
		return p
	}
	if _, ok := nodePath(resolved); ok {
		p = nodePackage(p.Name, resolved, line)
		p.Version = version
		return p
	}
	return Package{Ecosystem: NPM, Name: p.Name, Form: Elsewhere, Spec: resolved, Line: line}
}

// isRegistryArchive tells a registry's address for a release from a tarball that someone built, which may state any
// version. Registries differ, but all keep a release below a folder that has the package's name, as in
// "/@pulumi/aws/-/aws-7.0.0.tgz" or "/download/@pulumi/aws/7.0.0/0a1b".
func isRegistryArchive(address string, p Package) bool {
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = unescaped
	}
	_, below, ok := strings.Cut(address, "/"+p.Name+"/")
	version, _, _ := strings.Cut(p.Spec, "+")
	return ok && strings.HasPrefix(address, "http") && !strings.Contains(address, "://codeload.") && strings.Contains(below, version)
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
	installed := map[string]Package{}
	for place, entry := range packages.Pairs() {
		if i := strings.LastIndex(place, folder); i >= 0 {
			p := lockEntry(cmp.Or(entry.Get("name").Text(), place[i+len(folder):]), entry)
			if target := entry.Get("resolved").Text(); entry.Get("link").Bool() {
				p = lockedNodePackage(p.Name, packages.Get(target).Get("version").Text(), "link:"+target, p.Line)
			}
			installed[place], file.Packages = p, append(file.Packages, p)
		}
	}
	// The other entries are the project and its workspaces. Each gets the copy in the nearest node_modules above it.
	for place, entry := range packages.Pairs() {
		if strings.Contains(place, folder) {
			continue
		}
		for dependency := range dependenciesOf(entry) {
			for dir := path.Clean(place); ; dir = path.Dir(dir) {
				p, ok := installed[path.Join(dir, folder, dependency)]
				if ok {
					file.addScoped(place+" "+dependency, p)
				}
				if ok || dir == path.Dir(dir) {
					break
				}
			}
		}
	}
	return file, nil
}

// dependenciesOf yields the direct dependencies of a package.json, or of a workspace as a lock repeats it.
func dependenciesOf(project *document.Node) iter.Seq2[string, *document.Node] {
	return func(yield func(string, *document.Node) bool) {
		for _, section := range []string{"dependencies", "devDependencies", "optionalDependencies"} {
			for name, spec := range project.Get(section).Pairs() {
				if !yield(name, spec) {
					return
				}
			}
		}
	}
}

// addScoped records which release one dependant gets.
func (f *File) addScoped(scope string, p Package) {
	p.Scope = scope
	f.Packages = append(f.Packages, p)
}

// addDependencyTree reads the nested form of lockfile version 1. The parser has bounded its depth.
func (f *File) addDependencyTree(parent *document.Node) {
	for name, entry := range parent.Get("dependencies").Pairs() {
		f.Packages = append(f.Packages, lockEntry(name, entry))
		f.addDependencyTree(entry)
	}
}

func lockEntry(name string, entry *document.Node) Package {
	version := entry.Get("version")
	line := int(cmp.Or(version, entry).Line)
	p := lockedNodePackage(name, version.Text(), entry.Get("resolved").Text(), line)
	p.MayBeSDK = needsNodeCore(entry)
	return p
}

// nodeCore is Pulumi's core SDK.
const nodeCore = "@pulumi/pulumi"

// needsNodeCore reports whether a lock's entry depends on [nodeCore].
func needsNodeCore(entry *document.Node) bool {
	return slices.ContainsFunc([]string{"dependencies", "peerDependencies", "requires"}, func(section string) bool {
		return entry.Get(section).Get(nodeCore) != nil
	})
}
