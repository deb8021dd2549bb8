package golang

import (
	"path"

	"golang.org/x/mod/modfile"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// aliasesIn returns the modules that the go.mod and the go.work of a folder place in the repository.
func aliasesIn(dir string, read func(path string) []byte) (aliases []syntax.Alias) {
	add := func(within, folder string) {
		if name := modfile.ModulePath(read(path.Join(folder, "go.mod"))); name != "" {
			aliases = append(aliases, syntax.Alias{Within: within, Name: name, Path: folder})
		}
	}
	replace := func(replacements []*modfile.Replace) {
		for _, r := range replacements {
			if r.New.Version == "" {
				aliases = append(aliases, syntax.Alias{Within: dir, Name: r.Old.Path, Path: path.Join(dir, r.New.Path)})
			}
		}
	}
	add(dir, dir)
	// A file that does not parse places nothing, and go itself will say what is wrong with it.
	if mod, err := modfile.Parse("go.mod", read(path.Join(dir, "go.mod")), nil); err == nil {
		replace(mod.Replace)
	}
	if work, err := modfile.ParseWork("go.work", read(path.Join(dir, "go.work")), nil); err == nil {
		replace(work.Replace)
		for _, member := range work.Use {
			add(dir, path.Join(dir, member.Path))
		}
	}
	return aliases
}
