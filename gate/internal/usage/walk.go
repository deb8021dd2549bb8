package usage

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-pkgs/gitignore"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/internal/userfile"
)

// source is a file to read.
type source struct {
	// name is the file as reports show it, and path is absolute. Both are slash-separated.
	name, path string
	// named says that the user gave this very file.
	named bool
	// borrowed says that it lies outside the user's paths, and is read because a program there imports it.
	borrowed bool
}

// find returns the files at a path: itself, or those of a folder that some reader may want.
func find(ctx context.Context, root string) ([]source, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	top := source{name: path.Clean(filepath.ToSlash(root)), path: filepath.ToSlash(absolute), named: true}
	if !info.IsDir() {
		return []source{top}, nil
	}
	w := walker{ctx: ctx, ignore: gitignore.New(""), visited: map[string]bool{}}
	within, err := w.enterRepository(absolute)
	if err != nil {
		return nil, err
	}
	err = w.walk(top, within)
	return w.found, err
}

type walker struct {
	ctx context.Context
	// ignore holds only the rules that are in the repository, so that every clone gives the same result.
	ignore  *gitignore.Matcher
	visited map[string]bool
	found   []source
}

// enterRepository reads the rules of the folders above dir, up to the root of its repository, and returns the path of
// dir from there. Rules that ignore dir itself are dropped: the user has asked for it.
func (w *walker) enterRepository(dir string) (string, error) {
	var above []string
	for at := dir; !exists(filepath.Join(at, ".git")); {
		if at == filepath.Dir(at) {
			return "", nil
		}
		at = filepath.Dir(at)
		above = append(above, at)
	}
	slices.Reverse(above)
	within := ""
	for i, at := range above {
		if err := w.readRules(at, within); err != nil {
			return "", err
		}
		within = path.Join(within, filepath.Base(append(above[i+1:len(above):len(above)], dir)[0]))
	}
	if within != "" && w.ignore.MatchPath(within, true) {
		w.ignore = gitignore.New("")
	}
	return within, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (w *walker) readRules(dir, within string) error {
	name := filepath.Join(dir, ".gitignore")
	// Like git, follow no link here.
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // Most folders have no rules.
	}
	rules, err := userfile.Read(name)
	if err == nil {
		rules, err = textenc.Decode(rules)
	}
	w.ignore.AddPatterns(rules, within)
	return err
}

func (w *walker) walk(dir source, within string) error {
	local := filepath.FromSlash(dir.path)
	// Links are followed, since shared code is often linked in, and so may lead back.
	resolved, err := filepath.EvalSymlinks(local)
	if err != nil || w.visited[resolved] {
		return err
	}
	w.visited[resolved] = true
	entries, err := os.ReadDir(local)
	if err = errors.Join(err, w.ctx.Err(), w.readRules(local, within)); err != nil {
		return err
	}
	for _, entry := range entries {
		s := source{name: path.Join(dir.name, entry.Name()), path: path.Join(dir.path, entry.Name())}
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 {
			if info, err := os.Stat(filepath.FromSlash(s.path)); err == nil {
				mode = info.Mode().Type()
			}
		}
		switch inner := path.Join(within, entry.Name()); {
		case mode.IsDir() && !isInstalled(s.path) && !w.ignore.MatchPath(inner, true):
			err = w.walk(s, inner)
		case mode.IsRegular() && isWanted(s.name) && !w.ignore.MatchPath(inner, false):
			w.found = append(w.found, s)
			err = limit.Entries.Check(int64(len(w.found)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isInstalled reports whether a folder holds what tools put there, and not the user's code.
func isInstalled(dir string) bool {
	switch path.Base(dir) {
	case ".git", "node_modules", "site-packages", "__pycache__", ".venv", ".yarn", ".mypy_cache":
		return true
	}
	local := filepath.FromSlash(dir)
	if path.Base(dir) == "vendor" && exists(filepath.Join(local, "modules.txt")) {
		return true
	}
	return exists(filepath.Join(local, "pyvenv.cfg")) || exists(filepath.Join(local, "conda-meta")) || isGeneratedSDK(local)
}

// isGeneratedSDK recognizes one that `pulumi package add` has put into the repository.
func isGeneratedSDK(dir string) bool {
	if exists(filepath.Join(dir, "pulumi-plugin.json")) {
		return true
	}
	if !exists(filepath.Join(dir, "utilities.ts")) {
		return false
	}
	var manifest struct{ Pulumi struct{ Resource bool } }
	raw, err := userfile.Read(filepath.Join(dir, "package.json"))
	return err == nil && json.Unmarshal(raw, &manifest) == nil && manifest.Pulumi.Resource
}
