package files

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// Open lists the file, folder or archive at a path on disk. A named pipe is read to its end.
func Open(ctx context.Context, path string) (*Set, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return fromStream(ctx, path, func() (io.ReadCloser, error) { return os.Open(path) })
	}
	if info.IsDir() {
		return openFolder(ctx, path)
	}
	s, err := OpenFile(ctx, filepath.ToSlash(path), path)
	if err != nil || !s.Single {
		return s, err
	}
	// Without a place on disk, as with a descriptor under /dev/fd, the file is still readable but has no neighbours.
	if tree, at, err := locate(path); err == nil {
		s.Files[0].Path = filepath.Base(at)
		s.reachWithin(tree, filepath.ToSlash(filepath.Dir(at)), displayBeside(path))
	}
	return s, nil
}

// OpenFile lists the regular file or archive at path, under another name. Nothing around it can be reached.
func OpenFile(ctx context.Context, name, path string) (*Set, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	s := &Set{Name: name, budget: new(budget), storage: f}
	info, err := f.Stat()
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	s.budget.stored.Add(info.Size())
	return s.fill(ctx, region{from: f}, info.Size())
}

// FromReader lists the file or archive that r yields.
func FromReader(ctx context.Context, name string, r io.Reader) (*Set, error) {
	return fromStream(ctx, name, func() (io.ReadCloser, error) { return io.NopCloser(r), nil })
}

// FromBytes lists the file or archive in data, which it keeps.
func FromBytes(ctx context.Context, name string, data []byte) (*Set, error) {
	s := &Set{Name: name, budget: new(budget)}
	s.budget.stored.Add(int64(len(data)))
	return s.fill(ctx, memory(data), int64(len(data)))
}

// Unpack lists an archive that is a file of s, such as a packaged subchart. It counts against the limits of s, and
// its files are displayed below the archive's own path. The caller closes it.
func (s *Set) Unpack(ctx context.Context, f *File) (*Set, error) {
	if err := limit.Nesting.Check(int64(s.depth)); err != nil {
		return nil, fmt.Errorf("archives within archives: %w", err)
	}
	data, err := f.Read(nil)
	if err != nil {
		return nil, err
	}
	inner := &Set{Name: f.Display, budget: s.budget, depth: s.depth + 1}
	if _, err := inner.fill(ctx, memory(data), f.Size); err != nil {
		return nil, err
	}
	if inner.Single {
		return nil, fmt.Errorf("%s: not a zip or tar archive", f.Display)
	}
	for _, member := range inner.Files {
		member.Display = f.Display + "/" + member.Path
	}
	return inner, nil
}

// fromStream works in a goroutine, because opening or reading a pipe can block for ever and an interrupt must not.
func fromStream(ctx context.Context, name string, open func() (io.ReadCloser, error)) (*Set, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		r, err := open()
		if err == nil {
			data, err = limit.Download.ReadAll(r)
			r.Close()
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, cause(err))
		}
		return FromBytes(ctx, name, data)
	}
}
