// Package gitrepo reads a git repository through the user's git, without changing it or running anything from it.
package gitrepo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// Repo is a repository. Its methods take and return slash-separated paths from the root.
type Repo struct {
	// Root is the top of the work tree or, if there is none, the repository's own folder.
	Root string
	// Bare says that there is no work tree.
	Bare bool
	// Prefix is the path of the folder that the repository was opened from: empty, or ending in a slash.
	Prefix string
	// Offline keeps a partial clone from fetching the files that it lacks.
	Offline bool
}

// Commit is a commit's full hash.
type Commit string

// WorkTree stands in for a commit to mean the files on disk: those that are tracked, and those that are not ignored.
const WorkTree Commit = ""

// Open finds the repository around a folder. The empty string is the current folder.
func Open(ctx context.Context, folder string) (*Repo, error) {
	out, err := (&Repo{Root: folder}).run(ctx, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		if bare := openBare(ctx, folder); bare != nil {
			return bare, nil
		}
		return nil, err
	}
	root, prefix, _ := strings.Cut(strings.TrimSuffix(out, "\n"), "\n")
	return &Repo{Root: filepath.FromSlash(root), Prefix: prefix}, nil
}

// openBare returns the bare repository around a folder, or nil. One whose files belong to another repository does not
// count: it may come from a pull request, with a configuration that names programs to run.
func openBare(ctx context.Context, folder string) *Repo {
	find := exec.CommandContext(ctx, "git", "rev-parse", "--is-bare-repository", "--absolute-git-dir")
	find.Dir = folder
	out, err := find.Output()
	dir, isBare := strings.CutPrefix(strings.TrimSuffix(string(out), "\n"), "true\n")
	if err != nil || !isBare {
		return nil
	}
	dir = filepath.FromSlash(dir)
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err != nil {
			continue
		}
		if tracked, err := (&Repo{Root: above}).run(ctx, "ls-files", "--", ":(literal)"+filepath.Join(dir, "HEAD")); err != nil || tracked != "" {
			return nil
		}
	}
	return &Repo{Root: dir, Bare: true}
}

// Resolve returns the commit that a revision names.
func (r *Repo) Resolve(ctx context.Context, revision string) (Commit, error) {
	if revision == "" || strings.HasPrefix(revision, "-") || strings.HasPrefix(revision, "^") {
		return "", fmt.Errorf("%q is not a git revision", revision)
	}
	out, err := r.run(ctx, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if errors.Is(err, errNoAnswer) {
		return "", r.Lacks(ctx, fmt.Sprintf("revision %q", revision))
	}
	return Commit(strings.TrimSpace(out)), err
}

// MergeBase returns the commit at which two revisions parted.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (Commit, error) {
	first, err := r.Resolve(ctx, a)
	if err != nil {
		return "", err
	}
	second, err := r.Resolve(ctx, b)
	if err != nil {
		return "", err
	}
	out, err := r.run(ctx, "merge-base", string(first), string(second))
	if errors.Is(err, errNoAnswer) {
		return "", r.Lacks(ctx, fmt.Sprintf("common ancestor of %q and %q", a, b))
	}
	return Commit(strings.TrimSpace(out)), err
}

// Lacks returns the error that the repository has no such thing, with the command that mends a shallow clone.
func (r *Repo) Lacks(ctx context.Context, what string) error {
	if !r.Shallow(ctx) {
		return fmt.Errorf("the repository has no %s; check the spelling, or run git fetch --tags", what)
	}
	return fmt.Errorf("this shallow clone has no %s; run: git fetch --unshallow --tags origin "+
		`"+refs/heads/*:refs/remotes/origin/*" (in GitHub Actions, give actions/checkout "fetch-depth: 0"; `+
		`in GitLab CI, set GIT_DEPTH to 0)`, what)
}

// Shallow reports whether the clone was made without its whole history.
func (r *Repo) Shallow(ctx context.Context) bool {
	out, _ := r.run(ctx, "rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(out) == "true"
}

// Changed returns, sorted, the paths that differ between a commit and another or the [WorkTree]. A renamed file
// appears under both names, and a submodule if it is at another commit.
func (r *Repo) Changed(ctx context.Context, from, to Commit) ([]string, error) {
	diff := []string{"diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", "--ignore-submodules=dirty", string(from)}
	if to != WorkTree {
		return r.paths(ctx, append(diff, string(to), "--"))
	}
	return r.paths(ctx, append(diff, "--"), []string{"ls-files", "-z", "--others", "--exclude-standard"})
}

// Files returns, sorted, every path in a commit or the [WorkTree].
func (r *Repo) Files(ctx context.Context, at Commit) ([]string, error) {
	if at != WorkTree {
		return r.paths(ctx, []string{"ls-tree", "-r", "-z", "--name-only", string(at)})
	}
	paths, err := r.paths(ctx, []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard"})
	return slices.DeleteFunc(paths, func(p string) bool {
		_, err := os.Lstat(filepath.Join(r.Root, p))
		return errors.Is(err, fs.ErrNotExist)
	}), err
}

// Tags returns the names of all tags.
func (r *Repo) Tags(ctx context.Context) ([]string, error) {
	out, err := r.run(ctx, "for-each-ref", "--format=%(refname:strip=2)", "refs/tags")
	return strings.Fields(out), err
}

// ReadFile returns a file as it is in a commit or the [WorkTree]. It follows symbolic links that stay within the
// repository, and refuses the others. If the file is absent the error is [fs.ErrNotExist].
func (r *Repo) ReadFile(ctx context.Context, at Commit, path string) ([]byte, error) {
	read := r.readWorkTree
	if at != WorkTree {
		snapshot := r.Snapshot(ctx, at)
		defer snapshot.Close()
		read = func(path string) ([]byte, error) { return snapshot.Read(path, nil) }
	}
	data, err := read(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// RealPath returns a path of the work tree with no symbolic link in it, or [ErrOutside].
func (r *Repo) RealPath(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(filepath.Join(r.Root, filepath.FromSlash(path)))
	if err != nil {
		return "", err
	}
	// Git gives the root with its links resolved.
	if resolved, err = filepath.Rel(r.Root, resolved); err != nil || !filepath.IsLocal(resolved) {
		return "", ErrOutside
	}
	return filepath.ToSlash(resolved), nil
}

func (r *Repo) readWorkTree(path string) ([]byte, error) {
	f, err := os.OpenInRoot(r.Root, filepath.FromSlash(path))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, ErrNotFile
	}
	return limit.FileSize.ReadAll(f)
}

// paths merges the NUL-separated output of some commands.
func (r *Repo) paths(ctx context.Context, commands ...[]string) ([]string, error) {
	var paths []string
	for _, args := range commands {
		out, err := r.run(ctx, args...)
		if err != nil {
			return nil, err
		}
		paths = append(paths, strings.FieldsFunc(out, func(r rune) bool { return r == 0 })...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// errNoAnswer is git's exit status 1, by which a query says that it found nothing.
var errNoAnswer = errors.New("git found nothing")

func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	// A checkout can hold a folder that looks like a bare repository, whose configuration would name programs to run.
	guards := []string{"-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false", "-c", "diff.autoRefreshIndex=true"}
	if r.Bare {
		guards = append(guards, "--git-dir="+r.Root)
	}
	cmd := exec.CommandContext(ctx, "git", append(guards, args...)...)
	cmd.Dir = r.Root
	cmd.Env = append(cmd.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	if r.Offline {
		cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none")
	}
	return cmd
}

func (r *Repo) run(ctx context.Context, args ...string) (string, error) {
	cmd := r.command(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case err == nil:
		return string(out), nil
	case ctx.Err() == nil && cmd.ProcessState.ExitCode() == 1 && (args[0] == "rev-parse" || args[0] == "merge-base"):
		return "", errNoAnswer
	}
	return "", failure(ctx, err, stderr.String())
}

// failure words a failed git command by what git itself said.
func failure(ctx context.Context, err error, stderr string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("git is not on the PATH")
	}
	if said := strings.Join(strings.Fields(stderr), " "); said != "" {
		return fmt.Errorf("git: %s", strings.TrimPrefix(said, "fatal: "))
	}
	return fmt.Errorf("git: %w", err)
}
