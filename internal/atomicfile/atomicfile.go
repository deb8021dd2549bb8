// Package atomicfile writes a file so that a reader, an interrupt or a full disk never meets half of it.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Write replaces the file at path with what write produces. If anything fails, the old file stays as it was and
// nothing else is left behind. The file keeps its permissions, and a symbolic link keeps leading to it. A device or
// a pipe, such as /dev/stdout, cannot be replaced and is written to directly.
//
// An error from write is returned as it is, unless the file was its cause.
func Write(path string, write func(io.Writer) error) error {
	if !Replaceable(path) {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return failed(path, err)
		}
		defer f.Close()
		return fill(path, f, write)
	}

	staged, err := Stage(path, write)
	if err != nil {
		return err
	}
	defer staged.Discard()
	return staged.Commit()
}

// Replaceable reports whether path is a regular file or nothing yet, and so can be staged.
func Replaceable(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

// temporaries is the set of the paths of staged files.
var temporaries sync.Map

// DiscardAll removes every staged file, for a process that must end while some are still being written.
func DiscardAll() {
	for path := range temporaries.Range {
		_ = os.Remove(path.(string))
	}
}

// Staged is the next content of a file, complete on the disk and not yet in its place.
type Staged struct{ path, temporary, target string }

// Stage does all of [Write] for a regular file but the last step. A caller who stages several files before committing
// the first changes none of them if the disk is full.
func Stage(path string, write func(io.Writer) error) (_ *Staged, err error) {
	s := &Staged{path: path, target: followLinks(path)}
	folder, _ := filepath.Split(s.target)
	s.temporary = folder + ".schemadiff-" + rand.Text() + ".tmp"
	mode := fs.FileMode(0o666) // The umask applies, which it would not with os.CreateTemp.
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, failed(path, err)
	}
	if old != nil {
		mode = old.Mode().Perm()
	}
	f, err := os.OpenFile(s.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, failed(path, err)
	}
	temporaries.Store(s.temporary, true)
	defer func() {
		if f.Close(); err != nil {
			s.Discard()
		}
	}()
	if old != nil {
		_ = f.Chmod(mode) // Some file systems have no permissions to keep.
	}
	if err := fill(path, f, write); err != nil {
		return nil, err
	}
	if err := f.Sync(); err != nil {
		return nil, failed(path, err)
	}
	if err := f.Close(); err != nil {
		return nil, failed(path, err)
	}
	return s, nil
}

// Commit puts the content in the file's place.
func (s *Staged) Commit() error { return failed(s.path, os.Rename(s.temporary, s.target)) }

// Discard removes the content, unless it has been committed.
func (s *Staged) Discard() {
	_ = os.Remove(s.temporary)
	temporaries.Delete(s.temporary)
}

func fill(path string, f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 64<<10)
	err := write(w)
	// The buffer remembers a failed write, even one that the caller ignored.
	if _, fileErr := w.Write(nil); fileErr != nil {
		return failed(path, fileErr)
	}
	if err != nil {
		return err
	}
	return failed(path, w.Flush())
}

// followLinks returns the path that a chain of symbolic links ends at, whether or not a file is there.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path) // Not Join, whose cleaning misreads ".." after a linked folder.
			target = folder + target
		}
		path = target
	}
	return path
}

// failed names the file that the caller asked for, rather than the temporary one.
func failed(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
