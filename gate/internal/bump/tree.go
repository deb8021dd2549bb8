package bump

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/internal/gitrepo"
)

// tree is one state of the repository.
type tree struct {
	read   func(path string) ([]byte, error)
	list   func() ([]string, error)
	close  func()
	parsed map[string]*parsedFile
}

type parsedFile struct {
	lockfile.File
	// locked holds, by name, the packages that are not left to a range.
	locked map[string][]lockfile.Package
	err    error
}

func openTree(ctx context.Context, repo *gitrepo.Repo, at gitrepo.Commit) *tree {
	t := &tree{
		read:  func(path string) ([]byte, error) { return repo.ReadFile(ctx, at, path) },
		list:  func() ([]string, error) { return repo.Files(ctx, at) },
		close: func() {},
	}
	if at != gitrepo.WorkTree {
		// The search for a manifest's lock tries many paths, and a git process for each would outlast the comparison.
		snapshot := repo.Snapshot(ctx, at)
		t.read = func(path string) ([]byte, error) { return snapshot.Read(path, nil) }
		t.close = func() { snapshot.Close() }
	}
	return t
}

// file reads a lockfile or manifest once. One that is absent names no packages.
func (t *tree) file(path string, kind *lockfile.Kind) *parsedFile {
	if f := t.parsed[path]; f != nil {
		return f
	}
	f := &parsedFile{locked: map[string][]lockfile.Package{}}
	if data, err := t.read(path); err == nil {
		f.File, f.err = kind.Parse(path, data)
	} else if !errors.Is(err, fs.ErrNotExist) {
		f.err = err
	}
	for _, pkg := range f.Packages {
		if pkg.Form != lockfile.Ranged {
			f.locked[pkg.Name] = append(f.locked[pkg.Name], pkg)
		}
	}
	if t.parsed == nil {
		t.parsed = map[string]*parsedFile{}
	}
	t.parsed[path] = f
	return f
}

// withIncludes returns paths, and all that the requirements files among them take in, however indirectly.
func (t *tree) withIncludes(paths []string) []string {
	seen := map[string]bool{}
	for _, path := range paths {
		seen[path] = true
	}
	for i := 0; i < len(paths); i++ {
		// A file that cannot be read is reported if it changed, and is otherwise not this change's fault.
		for _, path := range t.file(paths[i], kindOrRequirements(paths[i])).Includes {
			if !seen[path] && fs.ValidPath(path) {
				seen[path], paths = true, append(paths, path)
			}
		}
	}
	return paths
}

func kindOrRequirements(path string) *lockfile.Kind {
	return cmp.Or(lockfile.KindOf(path), lockfile.Requirements)
}
