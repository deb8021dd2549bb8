package bump

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/internal/gitrepo"
)

// tree is one state of the repository. Its paths are slash-separated, from the root.
type tree struct {
	// root is the folder of the work tree.
	root string
	// read follows symbolic links. For a file that is absent, its error is [fs.ErrNotExist].
	read func(path string) ([]byte, error)
	// list returns every file, sorted. The list is shared: do not change it.
	list func() ([]string, error)
	// realPath resolves the symbolic links in a path.
	realPath func(path string) (string, error)
	// locator returns the locator that loads a file or folder of this state.
	locator func(path string) string
	close   func()

	parsed      map[string]*parsedFile
	lockedBy    map[string]map[string][]mention
	workspaces  map[string]map[string]string
	knownByName []string
}

func openTree(ctx context.Context, repo *gitrepo.Repo, at gitrepo.Commit) *tree {
	list := sync.OnceValues(func() ([]string, error) { return repo.Files(ctx, at) })
	if at == gitrepo.WorkTree {
		return &tree{
			root:     repo.Root,
			read:     func(path string) ([]byte, error) { return repo.ReadFile(ctx, at, path) },
			list:     list,
			realPath: repo.RealPath,
			locator:  func(path string) string { return onDisk(filepath.Join(repo.Root, filepath.FromSlash(path))) },
			close:    func() {},
		}
	}
	// The search for a manifest's lock tries many paths, and a git process for each would outlast the comparison.
	snapshot := repo.Snapshot(ctx, at)
	return &tree{
		root:     repo.Root,
		read:     func(path string) ([]byte, error) { return snapshot.Read(path, nil) },
		list:     list,
		realPath: snapshot.RealPath,
		locator:  func(path string) string { return "git:" + string(at) + ":" + path },
		close:    func() { snapshot.Close() },
	}
}

// onDisk spells a path from the working folder, as reports show it, and so that no locator can be read into it.
func onDisk(path string) string {
	if here, err := os.Getwd(); err == nil {
		if here, err = filepath.EvalSymlinks(here); err == nil {
			if relative, err := filepath.Rel(here, path); err == nil {
				path = relative
			}
		}
	}
	if !filepath.IsAbs(path) && (strings.Contains(path, ":") || path == "-") {
		return "./" + path
	}
	return path
}

// files is the tree's list, whose error has been reported by the time that any reader runs.
func (t *tree) files() []string {
	paths, _ := t.list()
	return paths
}

// holds reports whether there is a file at a path, or a folder with files in it.
func (t *tree) holds(path string) bool { return len(within(t.files(), path)) > 0 }

// resolved returns a path with its symbolic links resolved, or as it is if they lead nowhere.
func (t *tree) resolved(path string) string {
	if target, err := t.realPath(path); err == nil {
		return target
	}
	return path
}

// dependencyFiles returns the files whose names say that they hold dependencies.
func (t *tree) dependencyFiles() []string {
	if t.knownByName == nil {
		t.knownByName = slices.DeleteFunc(slices.Clone(t.files()), func(path string) bool { return lockfile.KindOf(path) == nil })
	}
	return t.knownByName
}

// parsedFile is a lockfile or a manifest. One that is absent or cannot be read names no packages.
type parsedFile struct {
	lockfile.File
	path string
	kind *lockfile.Kind
	err  error
}

// file reads a dependency file once.
func (t *tree) file(path string, kind *lockfile.Kind) *parsedFile {
	if f := t.parsed[path]; f != nil {
		return f
	}
	f := &parsedFile{path: path, kind: kind}
	if data, err := t.read(path); err == nil {
		f.File, f.err = kind.Parse(path, data)
	} else if !errors.Is(err, fs.ErrNotExist) {
		f.err = err
	}
	if t.parsed == nil {
		t.parsed = map[string]*parsedFile{}
	}
	t.parsed[path] = f
	return f
}

// withIncludes returns a dependency file and all that it takes in, however indirectly, the nearest first.
func (t *tree) withIncludes(path string) []*parsedFile {
	kind := lockfile.KindOf(path)
	if kind == nil {
		return nil
	}
	files, seen := []*parsedFile{t.file(path, kind)}, map[string]bool{path: true}
	for i := 0; i < len(files); i++ {
		for _, included := range files[i].Includes {
			if !seen[included] && fs.ValidPath(included) {
				seen[included], files = true, append(files, t.file(included, files[i].kind.Included(included)))
			}
		}
	}
	return files
}
