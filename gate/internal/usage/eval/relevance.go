package eval

import (
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// filesFor returns the files that can lead to a use of a package: those that name it, and those that import one of them at
// any remove. The others are run only if they are imported. A repository holds much code that deploys nothing.
func (p *Program) filesFor(target pulumi.Target) []*syntax.File {
	relevant := map[*syntax.File]bool{}
	queue := slices.DeleteFunc(slices.Clone(p.files), func(f *syntax.File) bool { return !p.names(f, target) })
	for ; len(queue) > 0; queue = queue[1:] {
		if f := queue[0]; !relevant[f] {
			relevant[f], queue = true, append(queue, p.importedBy[keyOf(f)]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(p.files), func(f *syntax.File) bool { return !relevant[f] })
}

// names reports whether a file may use a package without the help of another file.
func (p *Program) names(f *syntax.File, target pulumi.Target) bool {
	isToken := func(text string) bool {
		product, _ := pulumi.ParseToken(text)
		return target.HasProduct(product)
	}
	isImport := func(n *syntax.Node) bool {
		name, _ := f.Language.Split(p.layout.Aliases.Package(f, n.Text))
		_, isBelow := target.Below(n.Text)
		return isBelow || target.Has(name)
	}
	return f.ComputesImports || f.MayHoldManifests && target.TakesManifests() ||
		slices.ContainsFunc(f.Tokens, isToken) || slices.ContainsFunc(f.Imports, isImport)
}

// findImporters fills in importedBy. An import that leads to no module may mean any that has its last name.
func (p *Program) findImporters() {
	byLastName := map[string][]moduleKey{}
	for _, key := range p.keys {
		byLastName[path.Base(key.path)] = append(byLastName[path.Base(key.path)], key)
	}
	p.importedBy = map[moduleKey][]*syntax.File{}
	for _, f := range p.files {
		for _, n := range f.Imports {
			keys, steps := p.find(f, p.layout.Aliases.Package(f, n.Text))
			if len(keys) == 0 {
				keys = byLastName[lastName(f.Language, n.Text)]
			}
			for _, key := range keys {
				p.importedBy[key] = append(p.importedBy[key], f)
				for _, step := range steps {
					key = key.child(step)
					p.importedBy[key] = append(p.importedBy[key], f)
				}
			}
		}
	}
}

// lastName returns the name of the file or folder that a specifier ends with.
func lastName(language *syntax.Language, specifier string) string {
	return strings.TrimSuffix(path.Base(strings.TrimSuffix(specifier, "/"+language.FolderFile)), path.Ext(specifier))
}
