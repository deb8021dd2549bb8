package lockfile

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
)

func parsePackageJSON(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	workspaces := root.Get("workspaces")
	file := File{Name: root.Get("name").Text(), Members: slices.Concat(workspaces.Texts(), workspaces.Get("packages").Texts())}
	for pkg, spec := range dependenciesOf(root) {
		file.Packages = append(file.Packages, nodePackage(pkg, spec.Text(), int(spec.Line)))
	}
	// Bun has two places for its catalogs.
	file.addCatalogs(root)
	file.addCatalogs(workspaces)
	file.addOverrides(root.Get("overrides"))
	file.addOverrides(root.Get("resolutions"))
	file.addOverrides(root.Get("pnpm").Get("overrides"))
	return file, nil
}

// addCatalogs reads the versions that the projects of a workspace ask for as "catalog:" or "catalog:NAME".
func (f *File) addCatalogs(holder *document.Node) {
	add := func(catalog string, entries *document.Node) {
		for name, spec := range entries.Pairs() {
			f.addScoped("catalog:"+catalog+" "+name, nodePackage(name, spec.Text(), int(spec.Line)))
		}
	}
	add("default", holder.Get("catalog"))
	for catalog, entries := range holder.Get("catalogs").Pairs() {
		add(catalog, entries)
	}
}

// addOverrides reads the overrides of npm and pnpm, and Yarn's resolutions. One that holds everywhere takes the place of
// the project's own dependency.
func (f *File) addOverrides(overrides *document.Node) {
	for selector, value := range overrides.Pairs() {
		name := selectedPackage(selector)
		if p, ok := override(name, value); ok && strings.TrimPrefix(selector, "**/") == name {
			f.Packages = slices.DeleteFunc(f.Packages, func(q Package) bool { return q.Name == p.Name && q.Scope == "" })
		}
	}
	f.addNestedOverrides(overrides)
}

// addNestedOverrides follows npm's nesting, whose depth the parser has bounded.
func (f *File) addNestedOverrides(overrides *document.Node) {
	for selector, value := range overrides.Pairs() {
		if p, ok := override(selectedPackage(selector), value); ok && selector != "." {
			f.Packages = append(f.Packages, p)
		}
		f.addNestedOverrides(value)
	}
}

// override reads the release that an override asks for. "$name" repeats a dependency, "-" drops one, and a patch leaves
// the version to the lock.
func override(name string, value *document.Node) (Package, bool) {
	if value.Is(document.Object) {
		value = value.Get(".")
	}
	spec := value.Text()
	if spec == "" || spec == "-" || strings.HasPrefix(spec, "$") || strings.HasPrefix(spec, "patch:") {
		return Package{}, false
	}
	return nodePackage(name, spec, int(value.Line)), true
}

// selectedPackage returns the package that an override is for: "@s/b" in "a>@s/b@<2", "**/a/@s/b" or "@s/b@npm:^1".
func selectedPackage(selector string) string {
	// pnpm puts ">" between a parent and its dependency, and a range can hold one too.
	for i := len(selector) - 2; i > 0; i-- {
		if selector[i] == '>' && !strings.ContainsRune("@ |", rune(selector[i-1])) {
			selector = selector[i+1:]
			break
		}
	}
	steps := strings.Split(selector, "/")
	last := len(steps) - 1
	if last > 0 && strings.HasPrefix(steps[last-1], "@") {
		last--
	}
	name, _ := splitDescriptor(strings.Join(steps[last:], "/"))
	return name
}
