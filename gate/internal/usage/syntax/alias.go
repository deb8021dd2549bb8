package syntax

import (
	"path"
	"strings"
)

// Alias is another name for a package or a folder, as package.json, tsconfig.json and go.mod give them.
type Alias struct {
	// Within is the folder whose files see it, or empty for all. Like Path it is absolute and slash-separated.
	Within string
	// Name is a specifier, or the first steps of one. If it is empty, any specifier may be a path below Path.
	Name string
	// One of Package and Path says what it stands for.
	Package, Path string
}

// cut returns what follows the alias in a specifier, and whether the alias applies.
func (a Alias) cut(from *File, specifier string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(specifier, a.Name)
	return rest, ok && (a.Name == "" || rest == "" || rest[0] == '/') && strings.HasPrefix(from.Path, strings.TrimSuffix(a.Within, "/")+"/")
}

// Aliases are all those of a program.
type Aliases []Alias

// Package returns a specifier with the real name of its package.
func (all Aliases) Package(from *File, specifier string) string {
	for _, a := range all {
		if a.Package == "" {
			continue
		}
		if rest, ok := a.cut(from, specifier); ok {
			return a.Package + rest
		}
	}
	return specifier
}

// Paths returns the paths that an import by path may mean, with or without their extension.
func (all Aliases) Paths(from *File, specifier string) (paths []string) {
	if strings.HasPrefix(specifier, ".") {
		return []string{path.Join(path.Dir(from.Path), specifier)}
	}
	for _, a := range all {
		if rest, ok := a.cut(from, specifier); ok && a.Path != "" {
			paths = append(paths, path.Join(a.Path, rest))
		}
	}
	return paths
}
