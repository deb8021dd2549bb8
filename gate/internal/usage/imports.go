package usage

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// follower adds to a reading the source files outside its paths that its programs import.
type follower struct {
	*reading
	disk *disk
	// known are the files that are read, and searched the folders whose aliases are, for each language.
	known    map[string]bool
	searched map[searchedFolder]bool
	isFile   map[string]bool
}

type searchedFolder struct {
	language *syntax.Language
	dir      string
}

// followImports reads what the programs import from the rest of their repository. A relative import that leads to no
// file that can be read is listed as unexamined.
func (r *reading) followImports(ctx context.Context) error {
	d, err := newDisk(ctx, *r)
	if err != nil {
		return err
	}
	f := follower{reading: r, disk: d, known: map[string]bool{}, searched: map[searchedFolder]bool{}, isFile: map[string]bool{}}
	for i, s := range r.sources {
		f.known[s.path] = !r.contents[i].putOff
		f.findAliases(r.contents[i].program)
	}
	for i := 0; i < len(r.contents) && ctx.Err() == nil; i++ {
		if file := r.contents[i].program; file != nil && file.Path != "" {
			f.findAliases(file)
			for _, n := range file.Imports {
				f.follow(file, n)
			}
		}
	}
	return ctx.Err()
}

// folders returns those from a file's own up to the root of its repository. Without one, they end at the working folder.
func (f *follower) folders(file *syntax.File) (dirs []string) {
	root, here := f.disk.Root(file.Path), filepath.ToSlash(f.disk.here)
	if f.disk.unconfined && strings.HasPrefix(root, here+"/") {
		root = here
	}
	for dir := path.Dir(file.Path); ; dir = path.Dir(dir) {
		if dirs = append(dirs, dir); len(dir) <= len(root) || dir == path.Dir(dir) {
			return dirs
		}
	}
}

func (f *follower) findAliases(file *syntax.File) {
	if file == nil || file.Language.Aliases == nil {
		return
	}
	read := func(name string) []byte {
		// A file that is not there, or cannot be read, declares nothing.
		raw, _ := f.disk.Read(name)
		text, _ := textenc.Decode(raw)
		return text
	}
	for _, dir := range f.folders(file) {
		if key := (searchedFolder{file.Language, dir}); !f.searched[key] {
			f.searched[key], f.aliases = true, append(f.aliases, file.Language.Aliases(dir, read)...)
		}
	}
}

func (f *follower) follow(from *syntax.File, n *syntax.Node) {
	relative := strings.HasPrefix(n.Text, ".")
	if isSDK(from, n.Text) {
		// An SDK in the repository is no part of the program.
		return
	}
	found := f.locate(from, n.Text)
	unexamined := func(why string) {
		if f.isInfrastructure(from) {
			f.unexamined = append(f.unexamined, model.Unexamined{What: n.Text, File: from.Name, Line: int(n.Line), Why: why})
		}
	}
	if len(found) == 0 && relative && !n.Is(syntax.Optional) && !f.isOther(from, n.Text) {
		unexamined("No file was found for this import, so what it does with the package is not known.")
	}
	for _, file := range found {
		s := source{name: f.disk.shown(file), path: file, borrowed: true}
		if f.known[file] || f.exclusions.has(file, "") || strings.Contains(file, "/node_modules/") {
			continue
		}
		f.known[file] = true
		raw, err := f.disk.Read(file)
		var c content
		if err == nil {
			c, err = s.parse(raw)
		}
		if err != nil {
			unexamined("The imported file cannot be read: " + english.Code(err.Error()) + ".")
			continue
		}
		f.sources, f.contents = append(f.sources, s), append(f.contents, c)
	}
}

// isInfrastructure reports whether a file imports Pulumi or lies beside a project file. A repository also holds the
// sources of applications, whose imports are no concern of ours.
func (f *follower) isInfrastructure(file *syntax.File) bool {
	for i, c := range f.contents {
		if c.runtime != "" && languageOfRuntime(c.runtime) == file.Language && path.Dir(f.sources[i].path) == path.Dir(file.Path) {
			return true
		}
	}
	return slices.ContainsFunc(file.Imports, func(n *syntax.Node) bool { return isSDK(file, n.Text) })
}

func isSDK(from *syntax.File, specifier string) bool {
	name, _ := from.Language.Split(specifier)
	return !strings.HasPrefix(specifier, ".") && (pulumi.ProductOf(name) != "" || pulumi.IsCore(name))
}

// locate returns the source files that an import runs.
func (f *follower) locate(from *syntax.File, specifier string) []string {
	language := from.Language
	if !language.FoldersAreModules {
		for _, candidate := range f.aliases.Paths(from, specifier) {
			if found := f.module(language, candidate); len(found) > 0 {
				return found
			}
		}
		return nil
	}
	rest := strings.TrimLeft(specifier, ".")
	dirs := []string{path.Join(from.Path, strings.Repeat("../", len(specifier)-len(rest)))}
	if rest == specifier {
		dirs = f.folders(from)
	}
	for _, dir := range dirs {
		module := path.Join(dir, strings.ReplaceAll(rest, ".", "/"))
		found := f.module(language, module)
		if len(found) == 0 {
			continue
		}
		for module = path.Dir(module); len(module) > len(dir); module = path.Dir(module) {
			found = append(found, f.module(language, module)...)
		}
		return found
	}
	return nil
}

// module returns the files of the module at a path, which may have the extension of a compiled file.
func (f *follower) module(language *syntax.Language, at string) (files []string) {
	if language.SharedScope {
		entries, _ := os.ReadDir(filepath.FromSlash(at))
		for _, entry := range entries {
			if name := entry.Name(); LanguageOf(name) == language && !entry.IsDir() && (language.IsTest == nil || !language.IsTest(name)) {
				files = append(files, path.Join(at, name))
			}
		}
		return files
	}
	stems := []string{at, path.Join(at, language.FolderFile)}
	if slices.Contains(language.Extensions, path.Ext(at)) {
		stems = append(stems, strings.TrimSuffix(at, path.Ext(at)))
	}
	for _, stem := range stems {
		for _, extension := range language.Extensions {
			if f.exists(stem + extension) {
				return []string{stem + extension}
			}
		}
	}
	return nil
}

func (f *follower) exists(file string) bool {
	is, asked := f.isFile[file]
	if !asked && !f.known[file] {
		info, err := os.Stat(filepath.FromSlash(file))
		is = err == nil && info.Mode().IsRegular()
		f.isFile[file] = is
	}
	return is || f.known[file]
}

// isOther reports whether a relative import names something that holds no code: data, declarations, or a bare folder.
func (f *follower) isOther(from *syntax.File, specifier string) bool {
	at := path.Join(path.Dir(from.Path), specifier)
	if rest := strings.TrimLeft(specifier, "."); from.Language.FoldersAreModules {
		return exists(path.Join(from.Path, strings.Repeat("../", len(specifier)-len(rest)), strings.ReplaceAll(rest, ".", "/")))
	}
	return f.exists(at) || f.exists(at+".json") || f.exists(at+".d.ts") || path.Ext(at) == ".json"
}
