// Package files presents a release as a flat, sorted list of files, whether it is one file, a folder, a zip or tar
// archive, or a stream. Archives are recognised by content and nothing is extracted by name, so no entry can be
// written anywhere. The limits on size and number are applied here, once, for every format.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// ErrOutside is the cause when an archive entry, a symbolic link or a reference would leave the input.
var ErrOutside = errors.New("leads outside the input")

// Set is the files of one release.
type Set struct {
	// Name is what messages call the input.
	Name string
	// Files is sorted by Path. An archive's paths keep its top folder, if it has one.
	Files []*File
	// Single says that the input is one plain file, which is then the only member of Files.
	Single bool
	// Folder is the base name of the input, if it is a folder.
	Folder string

	budget  *budget
	depth   int       // how many archives enclose this set
	parent  string    // the folder on disk that holds the input, if the input is a folder on disk
	storage io.Closer // what the files are read from

	mu      sync.Mutex
	reach   func(path string) (*File, error) // finds a file that Files does not list; may be nil
	root    string                           // where the set lies in the tree that reach looks in
	reached map[string]*File
}

// File is one file of a [Set].
type File struct {
	// Path is slash-separated and relative to the set.
	Path string
	// Display is the path for locations and messages: as the user would open it, or the path inside an archive.
	Display string
	Size    int64

	content content
	// held is the content, once [File.Hold] has read it.
	held atomic.Pointer[[]byte]
}

// content is where a file's bytes lie.
type content interface {
	// read returns exactly size bytes, in buf if they fit.
	read(buf []byte, size int64) ([]byte, error)
}

// Read returns the file's whole content, which the caller must not modify. It uses buf if that is large enough,
// unless the content is in memory already. It is safe for concurrent use, and its errors name the file.
func (f *File) Read(buf []byte) ([]byte, error) {
	if held := f.held.Load(); held != nil {
		return *held, nil
	}
	if err := limit.FileSize.Check(f.Size); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Display, err)
	}
	data, err := f.content.read(buf, f.Size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Display, cause(err))
	}
	return data, nil
}

// Hold is [File.Read] for a caller that keeps the content. It never changes, and later reads get it without a copy.
func (f *File) Hold() ([]byte, error) {
	data, err := f.Read(nil)
	if err == nil {
		f.held.Store(&data)
	}
	return data, err
}

// isInMemory reports whether reading the file needs no buffer.
func (f *File) isInMemory() bool {
	_, isMemory := f.content.(memory)
	return isMemory || f.held.Load() != nil
}

// FromMap makes a set from paths and their contents.
func FromMap(name string, contents map[string]string) *Set {
	s := &Set{Name: name, budget: new(budget)}
	for p, text := range contents {
		s.Files = append(s.Files, &File{Path: p, Display: p, Size: int64(len(text)), content: memory(text)})
	}
	s.sort()
	return s
}

// Lookup returns the file with this path, or nil.
func (s *Set) Lookup(path string) *File {
	if i, ok := s.search(path); ok {
		return s.Files[i]
	}
	return nil
}

// Under returns the files at any depth below a folder. The folder "." holds them all.
func (s *Set) Under(folder string) []*File {
	if folder == "." {
		return s.Files
	}
	from, _ := s.search(folder + "/")
	to, _ := s.search(folder + "0") // '0' follows '/'.
	return s.Files[from:to:to]
}

// Neighbor returns the file that a slash-separated path names, starting at the folder of from. The file need not be
// listed in Files, but it lies within the input's archive, folder or repository. One path always gives one *File.
func (s *Set) Neighbor(from *File, relative string) (*File, error) {
	if isAbsolute(relative) {
		return nil, fmt.Errorf("%s: %w", relative, ErrOutside)
	}
	p := path.Join(path.Dir(from.Path), strings.ReplaceAll(relative, `\`, "/"))
	// A path may go above the set and come back.
	if direct, err := filepath.Rel(s.root, path.Join(s.root, p)); err == nil && s.root != "" {
		p = filepath.ToSlash(direct)
	}
	if f := s.Lookup(p); f != nil {
		return f, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := s.reached[p]; f != nil {
		return f, nil
	}
	f, err := s.find(p)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", relative, cause(err))
	}
	if s.reached == nil {
		s.reached = map[string]*File{}
	}
	s.reached[p] = f
	return f, nil
}

func (s *Set) find(p string) (*File, error) {
	switch {
	case s.reach != nil:
		f, err := s.reach(p)
		if err != nil {
			return nil, err
		}
		return f, s.budget.addStored(f.Size)
	case s.Single:
		return nil, fmt.Errorf("%s has no folder to find it in; pass the path of a file instead", s.Name)
	case escapes(p):
		return nil, ErrOutside
	}
	return nil, fs.ErrNotExist
}

// ReachWith makes fetch the source of the files that [Set.Neighbor] does not find in the set. It gets a path relative
// to the set, and returns the file's name for messages and its content.
func (s *Set) ReachWith(fetch func(path string) (display string, data []byte, err error)) {
	s.reach = func(p string) (*File, error) {
		display, data, err := fetch(p)
		if err != nil {
			return nil, err
		}
		return &File{Path: p, Display: display, Size: int64(len(data)), content: memory(data)}, nil
	}
}

// Close releases what the files are read from. They cannot be read afterwards.
func (s *Set) Close() error {
	if s.storage == nil {
		return nil
	}
	return s.storage.Close()
}

func (s *Set) search(path string) (int, bool) {
	return slices.BinarySearchFunc(s.Files, path, func(f *File, p string) int { return strings.Compare(f.Path, p) })
}

// sort orders the files. Of two with one path it keeps the later, as unpacking the archive would.
func (s *Set) sort() {
	slices.Reverse(s.Files)
	slices.SortStableFunc(s.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	s.Files = slices.CompactFunc(s.Files, func(a, b *File) bool { return a.Path == b.Path })
}

// memory is content that is already at hand.
type memory []byte

func (m memory) read([]byte, int64) ([]byte, error) { return m[:len(m):len(m)], nil }

// unreadable is content whose fault matters only if a format wants it.
type unreadable struct{ err error }

func (u unreadable) read([]byte, int64) ([]byte, error) { return nil, u.err }

// sized returns a slice of this length, which is buf if it fits.
func sized(buf []byte, size int64) []byte {
	if int64(cap(buf)) < size {
		return make([]byte, size)
	}
	return buf[:size]
}

// cause strips the system call and path from an error, since our messages name the file as the user knows it.
func cause(err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapper's own words must stay.
		return pathErr.Err
	}
	return err
}
