package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/schemadiff/schemadiff/internal/realdata"
)

// given holds the paths of what the user has at hand. Either may be empty.
type given struct {
	// baseline is the binary of [firstRelease], and upjet a clone of crossplane-contrib/provider-upjet-gcp.
	baseline, upjet string
}

// workspace is what a suite prepares its inputs with.
type workspace struct {
	ctx context.Context
	// binary is the built command, and dir a folder that is removed at the end.
	binary, dir string
	// corpus is the folder of real specs and schemas.
	corpus string
	given
}

// schemadiff returns the job of one run of the command. It starts in the scratch folder, where there is no policy file.
func (w *workspace) schemadiff(args ...string) job {
	return job{{argv: append([]string{w.binary}, args...), dir: w.dir}}
}

// fetch returns the paths of pinned packages, each a prefix and one of the versions.
func (w *workspace) fetch(prefix string, versions ...string) ([]string, error) {
	paths := make([]string, len(versions))
	for i, version := range versions {
		var err error
		if paths[i], err = realdata.Fetch(w.ctx, prefix+version); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// write creates a file below the scratch folder.
func (w *workspace) write(name, content string) error {
	path := filepath.Join(w.dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}
