package edit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/atomicfile"
	"github.com/schemadiff/schemadiff/internal/userfile"
)

// ErrOutside says that a file may not be edited, because it is no regular file below one of the workspace's paths.
var ErrOutside = errors.New("the file lies outside the paths of `--uses`")

// Workspace holds edited files in memory. They are named as reports name them.
type Workspace struct {
	// roots are the paths below which files may be edited, with their links resolved.
	roots []string
	files map[string]*openFile
}

type openFile struct {
	path             string
	original, edited *File
}

// NewWorkspace returns a workspace for the files and folders at some paths.
func NewWorkspace(paths []string) *Workspace {
	w := &Workspace{files: map[string]*openFile{}}
	for _, path := range paths {
		if root, err := RealPath(path); err == nil {
			w.roots = append(w.roots, root)
		}
	}
	return w
}

// RealPath returns the absolute path of a file, with no symbolic link in it.
func RealPath(path string) (string, error) {
	// Links come first: the system resolves ".." from the real folder, and Abs would from the link.
	folder, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		path = folder + string(filepath.Separator) + path
	}
	return filepath.EvalSymlinks(path)
}

func holds(root, path string) bool {
	rest, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(rest)
}

// Open returns a file with the edits that it has had so far.
func (w *Workspace) Open(name string) (*File, error) {
	if f := w.files[name]; f != nil {
		return f.edited, nil
	}
	path, err := RealPath(name)
	if err != nil || !slices.ContainsFunc(w.roots, func(root string) bool { return holds(root, path) }) {
		return nil, ErrOutside
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, ErrOutside
	}
	for other, f := range w.files {
		if f.path == path {
			return nil, fmt.Errorf("it is the same file as %s", other)
		}
	}
	data, err := userfile.Read(path)
	if err != nil {
		return nil, err
	}
	f, err := NewFile(data)
	if err != nil {
		return nil, err
	}
	w.files[name] = &openFile{path: path, original: f, edited: f}
	return f, nil
}

// Set replaces the content of a file that is open.
func (w *Workspace) Set(name string, f *File) { w.files[name].edited = f }

// Edited returns, in order, the names of the files that differ from those on disk.
func (w *Workspace) Edited() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.files)), func(name string) bool {
		return bytes.Equal(w.files[name].original.Data, w.files[name].edited.Data)
	})
}

// Patch returns all edits as a unified patch, and the folder in which it applies. That is "." unless a file lies
// outside the working folder, since git takes no name that leads upward.
func (w *Workspace) Patch() (patch, folder string) {
	names := w.Edited()
	holdsAll := func(folder string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !holds(folder, w.files[name].path) })
	}
	base, _ := RealPath(".")
	if folder = "."; !holdsAll(base) {
		for base = filepath.Dir(w.files[names[0]].path); !holdsAll(base) && base != filepath.Dir(base); {
			base = filepath.Dir(base)
		}
		folder = base
	}
	var out strings.Builder
	for _, name := range names {
		f := w.files[name]
		rest, _ := filepath.Rel(base, f.path)
		out.WriteString(Patch(filepath.ToSlash(rest), f.original.Data, f.edited.Data))
	}
	return out.String(), folder
}

// Write puts the edits on disk. It writes nothing if a file has changed since it was read, if one cannot be written,
// or if the context ends first.
func (w *Workspace) Write(ctx context.Context) error {
	names := w.Edited()
	var staged []*atomicfile.Staged
	for _, name := range names {
		s, err := atomicfile.Stage(w.files[name].path, func(to io.Writer) error {
			_, err := to.Write(w.files[name].edited.Data)
			return err
		})
		if err != nil {
			return err
		}
		defer s.Discard()
		if staged = append(staged, s); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for _, name := range names {
		f := w.files[name]
		if now, err := userfile.Read(f.path); err != nil || !bytes.Equal(now, f.original.Data) {
			return fmt.Errorf("%s has changed since it was read, so nothing was written", name)
		}
	}
	for _, s := range staged {
		if err := s.Commit(); err != nil {
			return err
		}
	}
	return nil
}
