package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// disk is the [Tree] below a folder, whose path is absolute and holds no symbolic link.
type disk string

func openFolder(ctx context.Context, folder string) (*Set, error) {
	s := &Set{Name: filepath.ToSlash(folder), budget: new(budget)}
	tree, at, err := locate(folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, cause(err))
	}
	s.parent, s.Folder = filepath.Split(tree.native(at))
	if err := s.listFolder(ctx, tree, at, s.Name); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, cause(err))
	}
	return s, nil
}

// locate finds the tree that an input may refer to, and the input's path in it. That is the git repository around
// the input, or else the folder that it is or lies in.
func locate(input string) (tree disk, at string, err error) {
	resolved, err := resolve(input)
	if err != nil {
		return "", "", err
	}
	root := resolved
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		root = filepath.Dir(resolved)
	}
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			root = dir
			break
		}
	}
	at, err = filepath.Rel(root, resolved)
	return disk(root), filepath.ToSlash(at), err
}

// resolve makes a path absolute and free of links. Links go first, as ".." after one does not mean what it seems to.
func resolve(p string) (string, error) {
	if !filepath.IsAbs(p) && filepath.VolumeName(p) == "" && !os.IsPathSeparator(p[0]) {
		wd, err := os.Getwd()
		if err != nil {
			return "", err
		}
		p = wd + string(filepath.Separator) + p
	}
	p, err := filepath.EvalSymlinks(p)
	if err != nil {
		return "", err
	}
	return filepath.Abs(p)
}

// displayBeside returns how the user would name the folder that a file really lies in.
func displayBeside(file string) string {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	}
	return filepath.ToSlash(filepath.Dir(file))
}

func (d disk) native(p string) string { return filepath.Join(string(d), filepath.FromSlash(p)) }

func (d disk) Stat(p string) (Entry, error) {
	resolved, err := filepath.EvalSymlinks(d.native(p))
	if err != nil {
		return Entry{}, err
	}
	info, err := os.Stat(resolved)
	if err != nil {
		return Entry{}, err
	}
	within, err := filepath.Rel(string(d), resolved)
	if within = filepath.ToSlash(within); err != nil || escapes(within) || inGitFolder(within) {
		return Entry{Type: info.Mode().Type()}, fmt.Errorf("a symbolic link %w's folder or repository", ErrOutside)
	}
	return Entry{Name: path.Base(p), Type: info.Mode().Type(), Size: info.Size(), Identity: resolved}, nil
}

func (d disk) List(p string) ([]Entry, error) {
	members, err := os.ReadDir(d.native(p))
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(members))
	for i, member := range members {
		entries[i] = Entry{Name: member.Name(), Type: member.Type()}
		if member.Type().IsRegular() {
			info, err := member.Info()
			if err != nil {
				return nil, err
			}
			entries[i].Size = info.Size()
		}
	}
	return entries, nil
}

func (d disk) Read(p string, buf []byte) error {
	f, err := os.Open(d.native(p))
	if err != nil {
		return err
	}
	defer f.Close()
	n, err := io.ReadFull(f, buf)
	if err == nil {
		var more int
		more, err = f.Read(make([]byte, 1))
		n += more
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	if n != len(buf) {
		return errors.New("changed while it was being read")
	}
	return nil
}

func (disk) Close() error { return nil }

// Beside returns the regular files that match a pattern of [path.Match] in the folder that holds the input, if the
// input is a folder on disk. An installed Python package has its name and version there, in "*.dist-info/METADATA".
// Their paths start with "../".
func (s *Set) Beside(pattern string) []*File {
	if s.parent == "" {
		return nil
	}
	tree := disk(filepath.Clean(s.parent))
	matches, _ := fs.Glob(os.DirFS(s.parent), pattern) // Only a malformed pattern fails.
	var found []*File
	for _, match := range matches {
		if entry, err := tree.Stat(match); err == nil && entry.Type.IsRegular() {
			p := "../" + match
			found = append(found, &File{Path: p, Display: path.Join(s.Name, p), Size: entry.Size, content: treeFile{tree, match}})
		}
	}
	return found
}
