package gitrepo

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// ErrOutside is the cause when a symbolic link leads out of the repository.
var ErrOutside = errors.New("a symbolic link leads outside the repository")

// ErrNotFile is the cause when a folder or a submodule is read as a file.
var ErrNotFile = errors.New("is not a file")

// Object is a member of a commit.
type Object struct {
	Name string
	// Type is 0 for a file, [fs.ModeDir], [fs.ModeSymlink], or [fs.ModeIrregular] for a submodule.
	Type fs.FileMode
	// Size is set for a file.
	Size int64
	Hash string
}

// Snapshot reads any number of files from one commit with two processes. It is safe for concurrent use.
//
// It walks the trees itself, because git's --follow-symlinks takes a link to "./name" for a dangling one.
type Snapshot struct {
	ctx             context.Context
	commit          Commit
	mu              sync.Mutex
	sizes, contents *batch
	folders         map[string][]Object // by hash, each sorted by name
}

// Snapshot returns a reader of the commit, which the caller closes.
func (r *Repo) Snapshot(ctx context.Context, at Commit) *Snapshot {
	return &Snapshot{
		ctx:      ctx,
		commit:   at,
		sizes:    &batch{cmd: r.command(ctx, "cat-file", "--batch-check")},
		contents: &batch{cmd: r.command(ctx, "cat-file", "--batch")},
		folders:  map[string][]Object{},
	}
}

// Stat describes a path, following symbolic links. The root is ".".
func (s *Snapshot) Stat(path string) (Object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	object, err := s.resolve(path)
	if err == nil {
		err = s.measure(&object)
	}
	return object, err
}

// RealPath returns a path with no symbolic link in it.
func (s *Snapshot) RealPath(path string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	trail, err := s.follow(path)
	if err != nil {
		return "", err
	}
	var names []string
	for _, object := range trail[1:] {
		names = append(names, object.Name)
	}
	return cmp.Or(strings.Join(names, "/"), "."), nil
}

// List returns the members of a folder, without following their links.
func (s *Snapshot) List(path string) ([]Object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	folder, err := s.resolve(path)
	if err != nil {
		return nil, err
	}
	members, err := s.members(folder)
	members = slices.Clone(members)
	for i := 0; err == nil && i < len(members); i++ {
		err = s.measure(&members[i])
	}
	return members, err
}

// Read returns a file's content, in buf if it fits. It follows symbolic links.
func (s *Snapshot) Read(path string, buf []byte) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	object, err := s.resolve(path)
	if err != nil {
		return nil, err
	}
	if !object.Type.IsRegular() {
		return nil, ErrNotFile
	}
	return s.contents.read(s.ctx, object.Hash, buf)
}

// Close ends the processes.
func (s *Snapshot) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sizes.stop()
	s.contents.stop()
	return nil
}

func (s *Snapshot) measure(object *Object) (err error) {
	if object.Type.IsRegular() {
		object.Size, err = s.sizes.size(s.ctx, object.Hash)
	}
	return err
}

func (s *Snapshot) resolve(path string) (Object, error) {
	trail, err := s.follow(path)
	if err != nil {
		return Object{}, err
	}
	return trail[len(trail)-1], nil
}

// follow walks a path as a file system would, and returns the objects from the root to its end.
func (s *Snapshot) follow(path string) ([]Object, error) {
	const maxLinks, maxTarget = 40, 4096
	trail := []Object{{Type: fs.ModeDir, Hash: string(s.commit) + "^{tree}"}}
	for steps, links := strings.Split(path, "/"), 0; len(steps) > 0; {
		step := steps[0]
		steps = steps[1:]
		switch {
		case step == "" || step == ".":
			continue
		case step == ".." && len(trail) == 1:
			return nil, ErrOutside
		case step == "..":
			trail = trail[:len(trail)-1]
			continue
		}
		object, err := s.member(trail[len(trail)-1], step)
		if err != nil {
			return nil, err
		}
		if object.Type != fs.ModeSymlink {
			trail = append(trail, object)
			continue
		}
		target, err := s.contents.read(s.ctx, object.Hash, nil)
		switch links++; {
		case err != nil:
			return nil, err
		case links > maxLinks || len(target) > maxTarget:
			return nil, errors.New("too many levels of symbolic links")
		case len(target) > 0 && target[0] == '/':
			return nil, ErrOutside
		}
		steps = append(strings.Split(string(target), "/"), steps...)
	}
	return trail, nil
}

func (s *Snapshot) member(folder Object, name string) (Object, error) {
	members, err := s.members(folder)
	if err != nil {
		return Object{}, err
	}
	i, found := slices.BinarySearchFunc(members, name, func(o Object, name string) int { return strings.Compare(o.Name, name) })
	if !found {
		return Object{}, fs.ErrNotExist
	}
	return members[i], nil
}

func (s *Snapshot) members(folder Object) ([]Object, error) {
	switch {
	case folder.Type == fs.ModeIrregular:
		return nil, errors.New("is in a submodule, whose files are not part of the commit")
	case !folder.Type.IsDir():
		return nil, fs.ErrNotExist
	}
	if members, ok := s.folders[folder.Hash]; ok {
		return members, nil
	}
	data, err := s.contents.read(s.ctx, folder.Hash, nil)
	if err != nil {
		return nil, err
	}
	members, err := parseTree(string(data), len(s.commit)/2)
	if err == nil {
		s.folders[folder.Hash] = members
	}
	return members, err
}

// parseTree reads a tree object, in which each member is a mode, a space, a name, a NUL and a binary hash.
func parseTree(data string, hashSize int) ([]Object, error) {
	var members []Object
	for data != "" {
		head, rest, _ := strings.Cut(data, "\x00")
		mode, name, _ := strings.Cut(head, " ")
		if len(rest) < hashSize || name == "" || name == "." || name == ".." || strings.Contains(name, "/") {
			return nil, errors.New("git has a malformed tree object")
		}
		object := Object{Name: name, Hash: hex.EncodeToString([]byte(rest[:hashSize]))}
		switch strings.TrimLeft(mode, "0") {
		case "40000":
			object.Type = fs.ModeDir
		case "120000":
			object.Type = fs.ModeSymlink
		case "160000":
			object.Type = fs.ModeIrregular
		}
		members, data = append(members, object), rest[hashSize:]
	}
	slices.SortFunc(members, func(a, b Object) int { return strings.Compare(a.Name, b.Name) })
	return members, nil
}
